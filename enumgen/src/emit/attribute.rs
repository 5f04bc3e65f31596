//! An MLIR attribute that holds an enum: a newtype whose text is MLIR's.

use enumgen_support::docs;
use proc_macro2::Literal;
use quote::quote;

use super::emitter::Emitter;
use super::shape::Shape;
use crate::layout::{NamedAttribute, NamedEnum};
use crate::model::{AttributeSyntax, EnumKind};

pub(super) fn render(item: &NamedEnum, attribute: &NamedAttribute, emitter: &Emitter) -> String {
    let NamedAttribute { model, path, frame } = attribute;
    let [before, after] =
        [&frame.before, &frame.after].map(|text| Literal::string(text).to_string());
    let (write, parse) = match item.model.kind {
        EnumKind::Int => ("write_attr", "parse_attr"),
        EnumKind::Bits { .. } => ("write_flags_attr", "parse_flags_attr"),
    };
    let holes = [
        ("Name", path.name.as_str()),
        ("Enum", &item.path.seen_from(path)),
        ("Outline", &docs::code(&frame.outline())),
        ("Before", &before),
        ("After", &after),
        ("Width", &item.model.repr.width.to_string()),
        ("write", write),
        ("parse", parse),
    ];
    let syntax = if model.syntax == AttributeSyntax::Integer { &INTEGER } else { &DIALECT };
    let mut text = String::new();
    emitter.stamp(&mut text, &NEWTYPE, &holes);
    emitter.stamp(&mut text, syntax, &holes);
    text
}

pub(super) static NEWTYPE: Shape = Shape::new(|unused| {
    quote! {
        /// The MLIR attribute __Outline.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #unused
        pub struct __Name(pub __Enum);

        impl __From<__Enum> for __Name {
            fn from(value: __Enum) -> Self {
                Self(value)
            }
        }
    }
});

pub(super) static INTEGER: Shape = Shape::new(|unused| {
    quote! {
        #unused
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
});

pub(super) static DIALECT: Shape = Shape::new(|_| {
    quote! {
        impl __core::fmt::Display for __Name {
            fn fmt(&self, f: &mut __core::fmt::Formatter<'_>) -> __core::fmt::Result {
                enum_support::__write(f, __Before, self.0, __After)
            }
        }

        impl __core::str::FromStr for __Name {
            type Err = enum_support::ParseAttrError;

            fn from_str(text: &str) -> __Result<Self, Self::Err> {
                enum_support::__parse(text, __Before, __After).map(Self)
            }
        }
    }
});
