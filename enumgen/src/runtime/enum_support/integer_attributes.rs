//! Attributes that MLIR writes as an integer: `3 : i64`.

use core::fmt;

use super::attributes::Expected;
use super::{Enum, ParseAttrError, Syntax};

/// Gives a newtype around `$value` the methods and traits of an integer attribute.
macro_rules! integer_attribute {
    ($name:ident, $value:ty, $class:literal, $width:literal) => {
        #[allow(dead_code)]
        impl $name {
            /// The width of the integer type, in bits.
            pub const WIDTH: u32 = $width;

            /// The attribute for an integer, if the width is right and the value is valid.
            ///
            /// The value may be extended to 64 bits with zeros or with its sign.
            #[inline]
            pub fn from_integer(width: u32, value: i64) -> ::core::option::Option<Self> {
                enum_support::signless($width, value.into()).filter(|_| width == $width).map(Self)
            }
        }

        enum_support::attribute_traits!($name, $value, $class, Integer($width));
    };
}

pub(crate) use integer_attribute;

/// A signless integer of this many bits.
pub(crate) struct Integer(pub(crate) u32);

impl<T: Enum> Syntax<T> for Integer {
    /// MLIR prints a signless integer as signed, and one of a single bit as a boolean.
    fn write(self, value: T, _: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, unused): (i128, _) = (value.value().into(), 128 - self.0);
        match self.0 {
            1 => write!(f, "{}", value != 0),
            width => write!(f, "{} : i{width}", (value << unused) >> unused),
        }
    }

    fn parse(self, text: &str) -> Result<T, ParseAttrError> {
        let value = integer(text.trim(), self.0).and_then(|value| signless(self.0, value));
        value.ok_or(ParseAttrError(Expected::Integer(T::NAME, self.0)))
    }
}

/// The case for the bits of an integer, which may be given as signed or as unsigned.
pub(crate) fn signless<T: Enum>(width: u32, value: i128) -> Option<T> {
    let count = 1 << width;
    let fits = (-count / 2..count).contains(&value);
    T::from_value(value.rem_euclid(count).try_into().ok().filter(|_| fits)?)
}

fn integer(text: &str, width: u32) -> Option<i128> {
    if let (1, Ok(bit)) = (width, text.parse::<bool>()) {
        return Some(bit.into());
    }
    let (number, kind) = text.split_once(':').unwrap_or((text, "i64"));
    if text.contains('+') || kind.trim().strip_prefix('i')?.parse() != Ok(width) {
        return None;
    }
    match number.trim().strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(i128::from),
        None => number.trim().parse().ok(),
    }
}
