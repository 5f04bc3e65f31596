//! Serde, in MLIR's spelling wherever that loses nothing.

use proc_macro2::TokenStream;
use quote::quote;

pub(crate) fn both_ways() -> TokenStream {
    quote! {
        pub(super) trait Serde: Enum + core::str::FromStr {
            type Int: From<Self> + TryInto<Self> + TryFrom<i128> + Into<i128>
                + serde::Serialize + serde::de::DeserializeOwned;

            /// Whether parsing the text of this value gives it again.
            fn reads_back(&self) -> bool;
        }

        pub(super) fn serialize<T: Serde, S: serde::Serializer>(value: T, text: &str, to: S) -> Result<S::Ok, S::Error> {
            if to.is_human_readable() && value.reads_back() {
                return to.serialize_str(text);
            }
            serde::Serialize::serialize(&T::Int::from(value), to)
        }

        pub(super) fn deserialize<'de, T: Serde, D: serde::Deserializer<'de>>(from: D) -> Result<T, D::Error> {
            if from.is_human_readable() {
                return from.deserialize_any(Visitor(core::marker::PhantomData));
            }
            let value: T::Int = serde::Deserialize::deserialize(from)?;
            from_integer(value.into())
        }

        fn from_integer<T: Serde, E: serde::de::Error>(value: i128) -> Result<T, E> {
            let valid = T::Int::try_from(value).ok().and_then(|value| value.try_into().ok());
            valid.ok_or_else(|| E::custom(invalid::<T>(value)))
        }

        struct Visitor<T>(core::marker::PhantomData<T>);

        impl<T: Serde> serde::de::Visitor<'_> for Visitor<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "a string or integer for {}", T::NAME)
            }

            /// A value that was written as an integer comes back as a string if it is a map's key.
            fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
                let key = || from_integer::<T, E>(text.parse().ok()?).ok();
                let value = text.parse().ok().or_else(|| key().filter(|key| !key.reads_back()));
                value.ok_or_else(|| E::custom(format_args!("{text:?}: {}", unknown::<T>())))
            }

            fn visit_u64<E: serde::de::Error>(self, value: u64) -> Result<T, E> {
                from_integer(value.into())
            }

            fn visit_i64<E: serde::de::Error>(self, value: i64) -> Result<T, E> {
                from_integer(value.into())
            }
        }
    }
}
