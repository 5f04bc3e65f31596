//! The doc comments of generated items.

use enumgen_support::docs::{self, code};
use proc_macro2::TokenStream;

use crate::layout::{NamedCase, NamedEnum};
use crate::model::Use;

/// Upstream's `prose`, if it has any, and then `ours`, which is Markdown.
pub(super) fn described(prose: &str, ours: &str) -> TokenStream {
    match prose {
        "" => docs::comment(ours),
        _ => docs::comment(&[&docs::prose(prose), "\n\n", ours].concat()),
    }
}

/// The docs of a type for `item`. `noun` says what kind of type it is.
pub(super) fn of_enum(item: &NamedEnum, noun: &str) -> TokenStream {
    let mut ours = format!("The {noun} {}.", code(&item.model.path.to_string()));
    if !item.model.uses.is_empty() {
        ours += "\n\nThese operations take it:\n";
        ours.extend(item.model.uses.iter().map(usage));
    }
    described(&item.model.doc, &ours)
}

pub(super) fn of_open_enum(item: &NamedEnum) -> TokenStream {
    let (path, closed) = (code(&item.model.path.to_string()), &item.closed.name);
    let ours = format!(
        "Any value of {path}, known or not, so that C code may return it.\n[`{closed}`] holds only the known ones."
    );
    described(&item.model.doc, &ours)
}

pub(super) fn of_case(case: &NamedCase) -> TokenStream {
    described(&case.model.doc, &["Written ", &code(&case.model.string), "."].concat())
}

/// A line of a list.
fn usage(Use { op, argument, attribute, default, is_property }: &Use) -> String {
    let mut line = format!("\n- {}, as {}", code(op), code(argument));
    line.extend(attribute.iter().map(|class| format!(", a {}", code(&class.name))));
    line.extend(default.iter().map(|default| format!(", by default {}", code(default))));
    line + if *is_property {
        ". It is a property, which cannot be set as an attribute."
    } else {
        "."
    }
}
