//! Serde, in MLIR's spelling wherever that loses nothing.

use quote::quote;

use crate::emit::shape::Shape;

pub(super) static BOTH_WAYS: Shape = Shape::new(|_| {
    quote! {
        /// Writes `text` if the format is for people and it reads back, and otherwise the integer.
        pub(super) fn serialize<T, N, S>(value: T, text: &str, to: S) -> Result<S::Ok, S::Error>
        where
            T: core::str::FromStr + PartialEq + Into<N>,
            N: serde::Serialize,
            S: serde::Serializer,
        {
            if to.is_human_readable() && text.parse().is_ok_and(|read: T| read == value) {
                return to.serialize_str(text);
            }
            value.into().serialize(to)
        }

        pub(super) fn deserialize<'de, T, N, D>(from: D) -> Result<T, D::Error>
        where
            T: Enum + core::str::FromStr + TryFrom<N>,
            N: serde::Deserialize<'de> + TryFrom<i128> + Into<i128>,
            D: serde::Deserializer<'de>,
        {
            let visitor = Visitor::<T>(|value| T::try_from(N::try_from(value).ok()?).ok());
            if from.is_human_readable() {
                return from.deserialize_any(visitor);
            }
            visitor.integer(N::deserialize(from)?.into())
        }

        /// Holds the conversion from an integer.
        struct Visitor<T>(fn(i128) -> Option<T>);

        impl<T: Enum> Visitor<T> {
            fn integer<E: serde::de::Error>(self, value: i128) -> Result<T, E> {
                self.0(value).ok_or_else(|| E::custom(invalid::<T>(value)))
            }
        }

        impl<T: Enum + core::str::FromStr> serde::de::Visitor<'_> for Visitor<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "a string or integer for {}", T::NAME)
            }

            fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
                // As the key of a JSON map, an integer comes back as a string.
                let value = text.parse().ok().or_else(|| self.0(text.parse().ok()?));
                value.ok_or_else(|| E::custom(format_args!("{text:?}: {}", unknown::<T>())))
            }

            fn visit_u64<E: serde::de::Error>(self, value: u64) -> Result<T, E> {
                self.integer(value.into())
            }

            fn visit_i64<E: serde::de::Error>(self, value: i64) -> Result<T, E> {
                self.integer(value.into())
            }
        }
    }
});
