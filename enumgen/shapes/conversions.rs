//! The traits of every enum. `__Text` is `self` as a `&str`.

use proc_macro2::TokenStream;
use quote::quote;

pub(crate) fn core_traits() -> TokenStream {
    quote! {
        impl __core::fmt::Display for __Name {
            fn fmt(&self, f: &mut __core::fmt::Formatter<'_>) -> __core::fmt::Result {
                f.pad(__Text)
            }
        }

        impl __core::str::FromStr for __Name {
            type Err = enum_support::ParseEnumError;

            fn from_str(text: &str) -> __Result<Self, enum_support::ParseEnumError> {
                Self::symbolize(text).ok_or(enum_support::unknown::<Self>())
            }
        }

        impl __TryFrom<__Int> for __Name {
            type Error = enum_support::InvalidEnumValue;

            fn try_from(value: __Int) -> __Result<Self, enum_support::InvalidEnumValue> {
                Self::from_value(value).ok_or(enum_support::invalid::<Self>(value.into()))
            }
        }

        impl __From<__Name> for __Int {
            fn from(case: __Name) -> Self {
                case.value()
            }
        }
    }
}

pub(crate) fn serde_traits() -> TokenStream {
    quote! {
        impl enum_support::Serde for __Name {
            type Int = __Int;

            fn reads_back(&self) -> bool {
                Self::symbolize(__Text).as_ref() == __Some(self)
            }
        }

        impl __serde::Serialize for __Name {
            fn serialize<S: __serde::Serializer>(&self, to: S) -> __Result<S::Ok, S::Error> {
                enum_support::serialize(*self, __Text, to)
            }
        }

        impl<'de> __serde::Deserialize<'de> for __Name {
            fn deserialize<D: __serde::Deserializer<'de>>(from: D) -> __Result<Self, D::Error> {
                enum_support::deserialize(from)
            }
        }
    }
}
