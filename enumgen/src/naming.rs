//! What an enum and its cases are called in Rust.
//!
//! A case's name follows from its own symbol and the enum's name, never from the other cases, so
//! that a new case renames nothing.

mod prefix;

use enumgen_support::names::{Name, Scope};

use self::prefix::Prefix;
use crate::model::{Case, Enum, EnumKind};

pub(crate) fn type_name(item: &Enum) -> Name {
    Name::camel(stem(item))
}

pub(crate) fn case_names(item: &Enum) -> Vec<Name> {
    let (style, mut scope): (fn(&str) -> Name, _) = match item.kind {
        EnumKind::Int => (Name::camel, Scope::reserving(["ALL"])),
        EnumKind::Bits { .. } => (Name::screaming, Scope::default()),
    };
    let prefix = follows_c_habits(item).then(|| Prefix::of(stem(item)));
    let name = |symbol: &str| style(prefix.as_ref().map_or(symbol, |prefix| prefix.strip(symbol)));
    let name = |case: &Case| match attribute_name(case).filter(|_| item.has_defaults()) {
        Some(string) => style(string),
        None => name(&case.symbol),
    };
    item.cases.iter().map(|case| scope.claim(name(case))).collect()
}

/// The string of a table's row, if the symbol only puts a prefix such as `ATTR_` before it.
fn attribute_name(case: &Case) -> Option<&str> {
    let [symbol, string] = [&case.symbol, &case.string].map(|text| text.replace('_', ""));
    let is_word = string.starts_with(|first: char| first.is_ascii_alphabetic());
    (is_word && symbol != string && symbol.ends_with(&string)).then_some(&case.string)
}

/// Whether types may end in `_t`, and cases may repeat the name of their type.
fn follows_c_habits(item: &Enum) -> bool {
    item.naming == crate::model::Naming::C
}

fn stem(item: &Enum) -> &str {
    let name = &item.path.name;
    name.strip_suffix("_t").filter(|_| follows_c_habits(item)).unwrap_or(name)
}
