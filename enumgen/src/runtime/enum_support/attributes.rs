//! What every MLIR attribute has.

use core::fmt;
use core::hash::Hash;
use core::str::FromStr;

use super::{Enum, ParseEnumError};

/// An MLIR attribute that holds an enum. `Display` and `FromStr` use MLIR's own text.
pub trait Attr:
    Copy
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + fmt::Debug
    + fmt::Display
    + FromStr<Err = ParseAttrError>
    + From<Self::Value>
{
    /// The enum that it holds.
    type Value: Enum;

    /// Its class in C++, such as `mlir::gpu::DimensionAttr`.
    const CLASS: &str;

    /// The attribute that holds `value`.
    fn new(value: Self::Value) -> Self {
        Self::from(value)
    }

    /// The value that it holds.
    fn get(self) -> Self::Value;
}

/// A way in which MLIR writes an attribute that holds a `T`.
pub(crate) trait Syntax<T> {
    /// Writes `value`, whose own string is `text`.
    fn write(self, value: T, text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    fn parse(self, text: &str) -> Result<T, ParseAttrError>;
}

/// Implements the traits of a newtype around `$value`, which is written in a [`Syntax`].
macro_rules! attribute_traits {
    ($name:ident, $value:ty, $class:literal, $syntax:ident $arguments:tt) => {
        impl enum_support::Attr for $name {
            type Value = $value;

            const CLASS: &str = $class;

            #[inline]
            fn get(self) -> $value { self.0 }
        }

        impl ::core::convert::From<$value> for $name {
            #[inline]
            fn from(value: $value) -> Self { Self(value) }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let syntax = enum_support::$syntax $arguments;
                enum_support::Syntax::write(syntax, self.0, &self.0.stringify(), f)
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = enum_support::ParseAttrError;

            #[inline]
            fn from_str(text: &str) -> ::core::result::Result<Self, Self::Err> {
                enum_support::Syntax::parse(enum_support::$syntax $arguments, text).map(Self)
            }
        }
    };
}

pub(crate) use attribute_traits;

/// The error for text that is not the attribute, or has no valid value in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseAttrError(pub(super) Expected);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expected {
    Integer(&'static str, u32),
    Syntax(&'static str, &'static str),
    Case(ParseEnumError),
}

impl fmt::Display for ParseAttrError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Expected::Integer(name, width) => {
                write!(f, "expected a value of {name} as `... : i{width}`")
            }
            Expected::Syntax(before, after) => write!(f, "expected `{before}...{after}`"),
            Expected::Case(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for ParseAttrError {}
