//! The private module at the end of a generated file, which holds what its enums share.
//!
//! It keeps each enum's own code short without a crate to depend on. A file gets only the
//! sections that it uses.

use proc_macro2::TokenStream;
use quote::quote;

use super::conversions::MOST_WITHOUT_INDEX;
use super::{RustOptions, nodes, shapes};
use crate::layout::{Layout, NamedAttribute, NamedEnum};
use crate::model::{AttributeSyntax, EnumKind};

/// A group of items that is needed or not as a whole.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub(super) text: &'static str,
    /// The types that users meet.
    exports: &'static [&'static str],
}

pub(super) fn sections(layout: &Layout, options: &RustOptions) -> Vec<Section> {
    let enums = || layout.enums.iter();
    let flags = || enums().filter(|item| item.model.kind != EnumKind::Int);
    let attributes = || enums().flat_map(|item| &item.attributes);
    let is_integer = |attribute: &NamedAttribute| {
        matches!(attribute.model.syntax, AttributeSyntax::Integer { .. })
    };
    let has_dialect_attribute = |item: &NamedEnum| !item.attributes.iter().all(is_integer);
    let section = |needed: bool, text, exports| needed.then_some(Section { text, exports });
    let sections = [
        section(
            !layout.enums.is_empty(),
            shapes::RUNTIME_BASE,
            &["InvalidEnumValue", "ParseEnumError"],
        ),
        section(
            enums().any(|item| item.cases.len() > MOST_WITHOUT_INDEX),
            shapes::RUNTIME_INDEX,
            &[],
        ),
        section(flags().next().is_some(), shapes::RUNTIME_FLAGS, &[]),
        section(flags().next().is_some(), shapes::RUNTIME_ITERATION, &["FlagsIter"]),
        section(
            attributes().next().is_some(),
            shapes::RUNTIME_ATTRIBUTE_ERROR,
            &["ParseAttrError"],
        ),
        section(attributes().any(is_integer), shapes::RUNTIME_INTEGER, &[]),
        section(enums().any(has_dialect_attribute), shapes::RUNTIME_DIALECT, &[]),
        section(flags().any(has_dialect_attribute), shapes::RUNTIME_DIALECT_FLAGS, &[]),
        section(options.serde && !layout.enums.is_empty(), shapes::RUNTIME_SERDE, &[]),
    ];
    sections.into_iter().flatten().collect()
}

pub(super) fn exports(sections: &[Section]) -> TokenStream {
    let mut names: Vec<_> = sections.iter().flat_map(|section| section.exports).collect();
    names.sort();
    let names = names.into_iter().map(|name| nodes::ident(name));
    quote! {
        #[allow(unused_imports)]
        pub use self::enum_support::{#(#names),*};
    }
}
