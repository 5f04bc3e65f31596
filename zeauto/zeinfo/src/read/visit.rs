//! Handing a scalar to a serde visitor, as the type that it asks for.

use std::borrow::Cow;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{Deserializer, Expected, IntoDeserializer, Visitor};

use super::scalar::{Meaning, Scalar, number};
use crate::{Error, Result, write};

/// What the visitor of a generated `Value` says that it expects. serde has no other way for it to
/// ask for a spelling and still suit every format.
const WANTS_SPELLING: &str = "any value, as it is spelt";

/// What the visitor of a generated `f32` says.
const WANTS_FLOAT: &str = "a 32-bit float";

/// The type that a visitor asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Any,
    Bool,
    Integer,
    Float,
    Text,
    List,
    Map,
}

/// The methods of `Deserializer` that differ only in their [`Want`]. They call `self.visit`.
macro_rules! by_want {
    () => {
        by_want!(Any: deserialize_any, deserialize_unit);
        by_want!(Bool: deserialize_bool);
        by_want!(Integer: deserialize_i8, deserialize_i16, deserialize_i32, deserialize_i64);
        by_want!(Integer: deserialize_u8, deserialize_u16, deserialize_u32, deserialize_u64);
        by_want!(Integer: deserialize_i128, deserialize_u128);
        by_want!(Float: deserialize_f32, deserialize_f64);
        by_want!(Text: deserialize_char, deserialize_str, deserialize_string);
        by_want!(Text: deserialize_identifier, deserialize_bytes, deserialize_byte_buf);
        by_want!(List: deserialize_seq, deserialize_tuple(usize));
        by_want!(List: deserialize_tuple_struct(&str, usize));
        by_want!(Map: deserialize_map, deserialize_struct(&str, &[&str]));
        by_want!(Any: deserialize_unit_struct(&str));

        fn deserialize_newtype_struct<V: Visitor<'de>>(
            self,
            _: &str,
            visitor: V,
        ) -> Result<V::Value> {
            visitor.visit_newtype_struct(self)
        }
    };
    ($want:ident: $($method:ident $(($($unused:ty),*))?),*) => {$(
        #[inline(always)]
        fn $method<V: Visitor<'de>>(self, $($(_: $unused,)*)? visitor: V) -> Result<V::Value> {
            self.visit(Want::$want, visitor)
        }
    )*};
}
pub(super) use by_want;

impl<'de> Scalar<'de> {
    #[inline(always)]
    pub(super) fn visit<V: Visitor<'de>>(self, want: Want, visitor: V) -> Result<V::Value> {
        let meaning = match want {
            Want::Text => Meaning::Text,
            Want::Integer if self.is_plain() => match self.raw.parse() {
                Ok(value) => return visitor.visit_u64(value),
                Err(_) => number(&self.raw.to_ascii_lowercase()).unwrap_or_else(|| self.meaning()),
            },
            Want::Float if self.is_plain() => {
                self.raw.parse().map_or_else(|_| self.meaning(), Meaning::Float)
            }
            Want::Bool if self.is_plain() => match &*self.raw.to_ascii_lowercase() {
                "true" | "y" | "yes" | "on" => Meaning::Bool(true),
                "false" | "n" | "no" | "off" => Meaning::Bool(false),
                _ => self.meaning(),
            },
            _ => self.meaning(),
        };
        match meaning {
            Meaning::Text if !self.is_encoded => visitor.visit_borrowed_str(self.raw),
            Meaning::Bool(value) if self.is_written_as(meaning) => visitor.visit_bool(value),
            _ => self.visit_rare(meaning, visitor),
        }
    }

    #[inline(never)]
    fn visit_rare<V: Visitor<'de>>(self, meaning: Meaning, visitor: V) -> Result<V::Value> {
        let expects = |words| (&visitor as &dyn Expected).to_string() == words;
        if !self.is_written_as(meaning) && expects(WANTS_SPELLING) {
            return visitor.visit_newtype_struct(BorrowedStrDeserializer::new(self.raw));
        }
        match meaning {
            // JSON has no infinity or NaN, so saved files have this in their place.
            Meaning::Null if self.raw == "null" && expects(WANTS_FLOAT) => {
                visitor.visit_f64(f64::NAN)
            }
            Meaning::Null => visitor.visit_unit(),
            Meaning::Bool(value) => visitor.visit_bool(value),
            Meaning::Unsigned(wide) => match wide.try_into() {
                Ok(narrow) => visitor.visit_u64(narrow),
                Err(_) => visitor.visit_u128(wide),
            },
            Meaning::Negative(wide) => match wide.try_into() {
                Ok(narrow) => visitor.visit_i64(narrow),
                Err(_) => visitor.visit_i128(wide),
            },
            Meaning::Float(value) => visitor.visit_f64(value),
            Meaning::Text => match self.text()? {
                Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
                Cow::Owned(text) => visitor.visit_string(text),
            },
        }
    }

    /// Whether our writer would spell `meaning` as this scalar does.
    #[inline]
    fn is_written_as(&self, meaning: Meaning) -> bool {
        let mut digits = itoa::Buffer::new();
        match meaning {
            Meaning::Null => matches!(self.raw, "null" | ""),
            Meaning::Bool(_) => matches!(self.raw, "true" | "false"),
            Meaning::Unsigned(value) => {
                i128::try_from(value).is_ok_and(|value| digits.format(value) == self.raw)
            }
            Meaning::Negative(value) => digits.format(value) == self.raw,
            Meaning::Float(value) => write::untyped_float(value) == self.raw,
            Meaning::Text => true,
        }
    }
}

/// For keys.
impl<'de> Deserializer<'de> for Scalar<'de> {
    type Error = Error;

    by_want!();
    by_want!(Text: deserialize_ignored_any);

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.meaning() == Meaning::Null {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(self.text()?.into_deserializer())
    }
}
