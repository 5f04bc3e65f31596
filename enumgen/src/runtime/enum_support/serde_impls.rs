//! Serde, in upstream's spelling wherever that loses nothing.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Enum, invalid, unknown};

/// Implements `Serialize` and `Deserialize` for an enum of any kind.
macro_rules! serde_traits {
    ($name:ident) => {
        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(
                &self,
                to: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                enum_support::serialize(*self, &self.stringify(), to)
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(
                from: D,
            ) -> ::core::result::Result<Self, D::Error> {
                enum_support::deserialize(from, |value: Self| Self::symbolize(&value.stringify()))
            }
        }
    };
}

pub(crate) use serde_traits;

pub(crate) fn serialize<T: Enum<Int: Serialize>, S: Serializer>(
    value: T,
    text: &str,
    to: S,
) -> Result<S::Ok, S::Error> {
    let is_nameless =
        || T::IS_OPEN && T::CASES.iter().all(|row| row.0 != text) && text.parse::<i128>().is_ok();
    if to.is_human_readable() && T::symbolize(text) == Some(value) && !is_nameless() {
        return to.serialize_str(text);
    }
    value.value().serialize(to)
}

/// `read_back` gives what the text of a value parses as.
pub(crate) fn deserialize<'de, T: Enum<Int: DeserializeOwned>, D: Deserializer<'de>>(
    from: D,
    read_back: fn(T) -> Option<T>,
) -> Result<T, D::Error> {
    if from.is_human_readable() {
        return from.deserialize_any(Visitor { read_back });
    }
    from_integer(T::Int::deserialize(from)?.into())
}

fn from_integer<T: Enum, E: de::Error>(value: i128) -> Result<T, E> {
    let valid = value.try_into().ok().and_then(T::from_value);
    valid.ok_or_else(|| E::custom(invalid::<T>(value)))
}

struct Visitor<T> {
    read_back: fn(T) -> Option<T>,
}

impl<T: Enum> de::Visitor<'_> for Visitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a string or integer for {}", T::NAME)
    }

    /// A value that was written as an integer comes back as a string if it is a map's key.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        let key = || from_integer::<T, E>(text.parse().ok()?).ok();
        let value =
            T::symbolize(text).or_else(|| key().filter(|&key| (self.read_back)(key) != Some(key)));
        value.ok_or_else(|| E::custom(format_args!("{text:?}: {}", unknown::<T>())))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<T, E> {
        from_integer(value.into())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<T, E> {
        from_integer(value.into())
    }
}

/// Reads a string as a `T`. Serde itself does that for `String` only with its `alloc` feature.
pub(crate) struct OwnedText<T>(PhantomData<T>);

impl<T> OwnedText<T> {
    pub(crate) fn new() -> Self {
        Self(PhantomData)
    }
}

impl<'de, T: for<'a> From<&'a str>> de::DeserializeSeed<'de> for OwnedText<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<T, D::Error> {
        from.deserialize_string(self)
    }
}

impl<T: for<'a> From<&'a str>> de::Visitor<'_> for OwnedText<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<T, E> {
        Ok(text.into())
    }
}
