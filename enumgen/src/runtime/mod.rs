//! The module at the end of a generated file, which holds what its enums share.
//!
//! It keeps each enum's own code short without a crate to depend on. The files in `enum_support/`
//! are copied as they are, and a generated file gets only those that it uses.

#[cfg(test)]
mod enum_support;
#[cfg(test)]
mod tests;

use enumgen_support::render;

use crate::model::{AttributeSyntax, Enum};

/// The name of the module.
pub(crate) const MODULE: &str = "enum_support";

/// One file of the runtime.
pub(crate) struct Section {
    name: &'static str,
    text: &'static str,
    /// The types that the root of the generated file exports too.
    pub(crate) exports: &'static [&'static str],
    /// Whether these enums need it, with or without serde.
    is_needed: fn(&[Enum], bool) -> bool,
}

macro_rules! section {
    ($name:literal, $exports:expr, $is_needed:expr) => {
        Section {
            name: $name,
            text: include_str!(concat!("enum_support/", $name, ".rs")),
            exports: &$exports,
            is_needed: $is_needed,
        }
    };
}

pub(crate) const SECTIONS: &[Section] = &[
    section!("enums", ["InvalidEnumValue", "ParseEnumError"], |enums, _| !enums.is_empty()),
    section!("index", [], |enums, _| !enums.is_empty()),
    section!("int_enums", [], |enums, _| enums.iter().any(|item| !item.is_bits())),
    section!("text", [], |enums, _| enums.iter().any(|item| item.is_bits() || item.is_open)),
    section!("flags", ["FlagsIter"], |enums, _| enums.iter().any(Enum::is_bits)),
    section!("flag_methods", [], |enums, _| enums.iter().any(Enum::is_bits)),
    section!("open", [], |enums, _| enums.iter().any(|item| item.is_open)),
    section!("attributes", ["ParseAttrError"], |enums, _| enums
        .iter()
        .any(|item| !item.attributes.is_empty())),
    section!("integer_attributes", [], |enums, _| enums.iter().any(has_integer_attribute)),
    section!("dialect_attributes", [], |enums, _| enums.iter().any(has_dialect_attribute)),
    section!("flag_attributes", [], |enums, _| enums
        .iter()
        .any(|item| item.is_bits() && has_dialect_attribute(item))),
    section!("intrinsics", [], |enums, _| enums.iter().any(|item| item.is_intrinsics)),
    section!("serde_impls", [], |enums, serde| serde && !enums.is_empty()),
];

/// The sections that `enums` use.
pub(crate) fn sections(enums: &[Enum], serde: bool) -> Vec<&'static Section> {
    SECTIONS.iter().filter(|section| (section.is_needed)(enums, serde)).collect()
}

/// The text of the module.
pub(crate) fn module(sections: &[&Section]) -> String {
    let mut body = "//! The traits and errors that the types in this file share.\n\n".to_owned();
    body += "#![allow(dead_code, unreachable_pub, unused_imports, unused_macros)]\n\n";
    body.extend(sections.iter().map(|section| format!("pub use self::{}::*;\n", section.name)));
    for Section { name, text, .. } in sections {
        body.extend(["\n", &render::inline_module(&format!("mod {name};"), text)]);
    }
    render::inline_module(&format!("pub mod {MODULE};"), &body)
}

/// The names of the methods that the runtime gives to a bit enum, or to a plain one.
pub(crate) fn methods(is_bits: bool) -> impl Iterator<Item = &'static str> {
    let text = match is_bits {
        true => include_str!("enum_support/flag_methods.rs"),
        false => include_str!("enum_support/int_enums.rs"),
    };
    let declared = text.split(" fn ").skip(1).filter_map(|rest| rest.split(['(', '<']).next());
    let of_traits = [
        "clone",
        "cmp",
        "default",
        "eq",
        "from",
        "from_str",
        "hash",
        "into",
        "max",
        "min",
        "to_string",
        "try_from",
    ];
    declared.chain(of_traits)
}

fn has_integer_attribute(item: &Enum) -> bool {
    item.attributes.iter().any(|held| matches!(held.syntax, AttributeSyntax::Integer { .. }))
}

fn has_dialect_attribute(item: &Enum) -> bool {
    item.attributes.iter().any(|held| matches!(held.syntax, AttributeSyntax::Dialect { .. }))
}
