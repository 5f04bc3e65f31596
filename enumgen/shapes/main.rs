//! enumgen's build script. It prints the code that does not depend on the input.
//!
//! For a small input that code would be most of the run's time. In each shape, identifiers such as
//! `__Name` are holes, which the emitters fill with a name, a path or a literal.

mod attribute;
mod bit_enum;
mod conversions;
mod runtime;

use enumgen_support::{Generated, Result, render};
use quote::{format_ident, quote};

fn main() -> Result<()> {
    let shapes = [
        ("ATTRIBUTE", attribute::newtype()),
        ("DIALECT_ATTRIBUTE", attribute::dialect()),
        ("INTEGER_ATTRIBUTE", attribute::integer()),
        ("CORE_TRAITS", conversions::core_traits()),
        ("SERDE_TRAITS", conversions::serde_traits()),
        ("SET_METHODS", bit_enum::methods()),
        ("SET_TRAITS", bit_enum::set_traits()),
        ("RUNTIME_MODULE", runtime::module()),
        ("RUNTIME_BASE", runtime::enums::base()),
        ("RUNTIME_INDEX", runtime::enums::index()),
        ("RUNTIME_FLAGS", runtime::flags::text()),
        ("RUNTIME_ITERATION", runtime::flags::iteration()),
        ("RUNTIME_ATTRIBUTE_ERROR", runtime::attributes::error()),
        ("RUNTIME_INTEGER", runtime::attributes::integer()),
        ("RUNTIME_DIALECT_FLAGS", runtime::attributes::dialect_flags()),
        ("RUNTIME_DIALECT", runtime::attributes::dialect()),
        ("RUNTIME_SERDE", runtime::serde::both_ways()),
    ];
    let mut constants = String::new();
    for (name, tokens) in shapes {
        let (name, text) = (format_ident!("{name}"), render::items(tokens)?);
        constants += &render::items(quote!(pub(super) const #name: &str = #text;))?;
    }
    Generated::new(constants, vec!["shapes".into()]).write_to_out_dir("shapes.rs")
}
