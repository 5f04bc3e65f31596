//! The newtype of an MLIR attribute, and its text in either syntax.

use proc_macro2::TokenStream;
use quote::quote;

pub(crate) fn newtype() -> TokenStream {
    quote! {
        /// The MLIR attribute __Outline.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(__Lints)]
        pub struct __Name(pub __Enum);

        impl __From<__Enum> for __Name {
            fn from(value: __Enum) -> Self {
                Self(value)
            }
        }
    }
}

pub(crate) fn integer() -> TokenStream {
    quote! {
        #[allow(__Lints)]
        impl __Name {
            /// The width of the integer type, in bits.
            pub const WIDTH: u32 = __Width;

            /// The attribute for an integer, if the width is right and the value is valid.
            ///
            /// The value may be extended to 64 bits with zeros or with its sign.
            pub fn from_integer(width: u32, value: i64) -> __Option<Self> {
                let value = enum_support::unsigned(Self::WIDTH, value.into())?;
                __Enum::from_value(value).filter(|_| width == Self::WIDTH).map(Self)
            }
        }

        impl __core::fmt::Display for __Name {
            fn fmt(&self, f: &mut __core::fmt::Formatter<'_>) -> __core::fmt::Result {
                enum_support::write_integer(f, Self::WIDTH, self.0.value().into())
            }
        }

        impl __core::str::FromStr for __Name {
            type Err = enum_support::ParseAttrError;

            fn from_str(text: &str) -> __Result<Self, Self::Err> {
                enum_support::parse_integer(text, Self::WIDTH, __Enum::from_value).map(Self)
            }
        }
    }
}

pub(crate) fn dialect() -> TokenStream {
    quote! {
        impl __core::fmt::Display for __Name {
            fn fmt(&self, f: &mut __core::fmt::Formatter<'_>) -> __core::fmt::Result {
                let value = __Value;
                enum_support::__write(f, __Before, value, __After)
            }
        }

        impl __core::str::FromStr for __Name {
            type Err = enum_support::ParseAttrError;

            fn from_str(text: &str) -> __Result<Self, Self::Err> {
                enum_support::__parse(text, __Before, __After).map(Self)
            }
        }
    }
}
