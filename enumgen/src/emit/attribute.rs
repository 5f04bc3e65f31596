//! An MLIR attribute that holds an enum: a newtype whose text is MLIR's.

use enumgen_support::docs;
use proc_macro2::Literal;

use super::emitter::Emitter;
use super::shapes;
use crate::layout::{NamedAttribute, NamedEnum};
use crate::model::{AttributeSyntax, EnumKind};

pub(super) fn render(item: &NamedEnum, attribute: &NamedAttribute, emitter: &Emitter) -> String {
    let NamedAttribute { model, path, frame } = attribute;
    let [before, after] =
        [&frame.before, &frame.after].map(|text| Literal::string(text).to_string());
    let (value, write, parse) = match item.model.kind {
        EnumKind::Int => ("self.0.stringify()", "write_attr", "parse_attr"),
        EnumKind::Bits { .. } => ("self.0", "write_flags_attr", "parse_flags_attr"),
    };
    let (syntax, width) = match model.syntax {
        AttributeSyntax::Integer { width } => (shapes::INTEGER_ATTRIBUTE, width.to_string()),
        AttributeSyntax::Dialect { .. } => (shapes::DIALECT_ATTRIBUTE, String::new()),
    };
    let holes = [
        ("Lints", if emitter.at_root { "dead_code" } else { "" }),
        ("Name", path.name.as_str()),
        ("Enum", &item.path.seen_from(path)),
        ("Outline", &docs::code(&frame.outline())),
        ("Before", &before),
        ("After", &after),
        ("Width", &width),
        ("Value", value),
        ("write", write),
        ("parse", parse),
    ];

    let mut text = String::new();
    emitter.stamp(&mut text, shapes::ATTRIBUTE, &holes);
    emitter.stamp(&mut text, syntax, &holes);
    text
}
