//! Numbers and strings, as a person would write them.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use crate::model::ConstantValue;

pub(super) fn literal(value: &ConstantValue) -> TokenStream {
    match value {
        ConstantValue::Bool(value) => quote!(#value),
        ConstantValue::Int(value, _) => integer(*value).into_token_stream(),
        ConstantValue::String(value) => quote!(#value),
    }
}

/// Decimal, or hexadecimal where the value is more likely a pattern of bits than a count.
pub(super) fn integer(value: i128) -> Literal {
    if value < 0x1_0000 || value % 1000 == 0 {
        Literal::i128_unsuffixed(value)
    } else {
        hexadecimal(value)
    }
}

pub(super) fn hexadecimal(value: i128) -> Literal {
    let mut digits = format!("{:x}", value.unsigned_abs());
    (1..digits.len()).rev().skip(3).step_by(4).for_each(|position| digits.insert(position, '_'));
    let sign = if value < 0 { "-" } else { "" };
    format!("{sign}0x{digits}").parse().expect("it is a literal")
}
