//! Reading values as Rust types.

use super::{Dag, Record, Value};

/// A Rust type that [`Record::get`] can read a field as.
///
/// An integer type takes an `int`, a `bit` or `bits`, if the number fits. `bits` are unsigned,
/// except that 64 of them also read as the `i64` that TableGen makes of them.
pub trait FromValue<'a>: Sized {
    /// What the field has to hold, such as "a string".
    fn expected() -> String;

    /// The conversion, if `value` is of the right kind.
    fn from_value(value: Value<'a>) -> Option<Self>;
}

macro_rules! from_value {
    ($($ty:ty, $expected:expr, $($pattern:pat => $result:expr),+;)*) => {$(
        impl<'a> FromValue<'a> for $ty {
            fn expected() -> String {
                $expected.into()
            }

            fn from_value(value: Value<'a>) -> Option<Self> {
                match value {
                    $($pattern => $result,)+
                    _ => None,
                }
            }
        }
    )*};
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        from_value! {
            $ty, concat!("an integer that fits in `", stringify!($ty), "`"),
                Value::Int(int) => int.try_into().ok(),
                Value::Bit(bit) => Some(bit.into()),
                Value::Bits(bits) => unsigned(&bits)?.try_into().ok();
        }
    )*};
}

integers!(i8 i16 i32 i128 isize u8 u16 u32 u64 u128 usize);

from_value! {
    bool, "a bit",
        Value::Bit(bit) => Some(bit),
        Value::Int(int @ (0 | 1)) => Some(int == 1),
        Value::Bits(bits) => unsigned(&bits).filter(|_| bits.len() == 1).map(|bit| bit == 1);
    i64, "an integer",
        Value::Int(int) => Some(int),
        Value::Bit(bit) => Some(bit.into()),
        Value::Bits(bits) => u64::try_from(unsigned(&bits)?).ok().map(u64::cast_signed);
    &'a str, "a string", Value::String(text) => Some(text);
    String, "a string", Value::String(text) => Some(text.to_owned());
    Record<'a>, "a record", Value::Record(record) => Some(record);
    Dag<'a>, "a dag", Value::Dag(dag) => Some(*dag);
}

/// Any value that is set.
impl<'a> FromValue<'a> for Value<'a> {
    fn expected() -> String {
        "a value".to_owned()
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        (value != Value::Unset).then_some(value)
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    fn expected() -> String {
        T::expected()
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        if value == Value::Unset { Some(None) } else { T::from_value(value).map(Some) }
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Vec<T> {
    fn expected() -> String {
        format!("a list with {} as each element", T::expected())
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        match value {
            Value::List(items) | Value::Bits(items) => {
                items.into_iter().map(T::from_value).collect()
            }
            _ => None,
        }
    }
}

fn unsigned(bits: &[Value<'_>]) -> Option<u128> {
    bits.iter().rev().try_fold(0, |high: u128, bit| match *bit {
        Value::Bit(bit) => Some(high.checked_mul(2)? | u128::from(bit)),
        _ => None,
    })
}
