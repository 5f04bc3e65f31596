//! A named string, integer or boolean.

use enumgen_support::docs::code;
use proc_macro2::TokenStream;
use quote::quote;

use super::context::{allow_unused, int_type};
use super::docs;
use super::literals::literal;
use crate::layout::NamedConstant;
use crate::model::ConstantValue;

pub(super) fn tokens(NamedConstant { model, path }: &NamedConstant) -> TokenStream {
    let doc =
        docs::described(&model.doc, &format!("The constant {}.", code(&model.path.to_string())));
    let (allow, name, value) = (allow_unused(path), &path.name, literal(&model.value));
    let ty = match model.value {
        ConstantValue::Int(_, int) => int_type(int),
        ConstantValue::Bool(_) => quote!(bool),
        ConstantValue::String(_) => quote!(&str),
    };
    quote! {
        #doc
        #allow
        pub const #name: #ty = #value;
    }
}
