//! What every enum has.

use core::fmt;
use core::hash::Hash;
use core::str::FromStr;

/// Any enum of this file: a plain one, a set of flags, or an open one.
pub trait Enum:
    Copy
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + fmt::Debug
    + fmt::Display
    + FromStr<Err = ParseEnumError>
    + Into<Self::Int>
    + TryFrom<Self::Int>
{
    /// The integer type that holds a value.
    type Int: Copy + Ord + fmt::Debug + fmt::Display + fmt::LowerHex + Into<i128> + TryFrom<i128>;

    /// The name of the type.
    const NAME: &str;

    /// The string of each case, with the case. Aliases are among them.
    const CASES: &[(&str, Self)];

    /// Whether every integer is a value.
    const IS_OPEN: bool = false;

    /// The value that is written exactly as `text`.
    fn symbolize(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    /// The value that this integer stands for, if it is valid.
    fn from_value(value: Self::Int) -> Option<Self> {
        value.try_into().ok()
    }

    /// The integer that stands for this value.
    fn value(self) -> Self::Int {
        self.into()
    }
}

/// Implements the conversions to and from text, and to the integer.
macro_rules! conversions {
    ($name:ident, $int:ident) => {
        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(&self.stringify())
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = enum_support::ParseEnumError;

            #[inline]
            fn from_str(text: &str) -> ::core::result::Result<Self, enum_support::ParseEnumError> {
                Self::symbolize(text).ok_or(enum_support::unknown::<Self>())
            }
        }

        impl ::core::convert::From<$name> for $int {
            #[inline]
            fn from(case: $name) -> Self {
                case.value()
            }
        }
    };
}

/// Implements the conversion from an integer, or from an open enum, that may be invalid.
macro_rules! checked_conversion {
    ($name:ident, $from:ident) => {
        impl ::core::convert::TryFrom<$from> for $name {
            type Error = enum_support::InvalidEnumValue;

            #[inline]
            fn try_from(from: $from) -> enum_support::Checked<Self> {
                let value = from.into();
                Self::from_value(value).ok_or(enum_support::invalid::<Self>(value.into()))
            }
        }
    };
}

pub(crate) use {checked_conversion, conversions};

pub(crate) type Checked<T> = Result<T, InvalidEnumValue>;

/// The error for text that names no case. It lists the valid spellings.
#[derive(Clone, Copy)]
pub struct ParseEnumError {
    name: &'static str,
    /// The string of a row, unless an earlier row has the same. Past the last there is nothing.
    spelling: fn(usize) -> Option<Option<&'static str>>,
}

pub(crate) fn unknown<T: Enum>() -> ParseEnumError {
    let spelling = |row| {
        let &(text, case) = T::CASES.get::<usize>(row)?;
        Some((T::symbolize(text) == Some(case)).then_some(text))
    };
    ParseEnumError { name: T::NAME, spelling }
}

impl ParseEnumError {
    /// The valid spellings.
    pub fn expected(self) -> impl Iterator<Item = &'static str> {
        (0..).map_while(self.spelling).flatten()
    }
}

impl PartialEq for ParseEnumError {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.expected().eq(other.expected())
    }
}

impl Eq for ParseEnumError {}

impl fmt::Display for ParseEnumError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "invalid {}", self.name)?;
        let mut lead = ", expected one of";
        for spelling in self.expected() {
            write!(f, "{lead} `{spelling}`")?;
            lead = ",";
        }
        Ok(())
    }
}

impl fmt::Debug for ParseEnumError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ParseEnumError({self})")
    }
}

impl core::error::Error for ParseEnumError {}

/// The error for an integer that is no value of the enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidEnumValue {
    name: &'static str,
    value: i128,
}

pub(crate) fn invalid<T: Enum>(value: i128) -> InvalidEnumValue {
    InvalidEnumValue { name: T::NAME, value }
}

impl fmt::Display for InvalidEnumValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not a valid {}", self.value, self.name)
    }
}

impl core::error::Error for InvalidEnumValue {}
