//! What an enum, its cases and its methods are called in Rust.
//!
//! A case's name follows from its own symbol and the enum's name, never from the other cases, so
//! that a new case renames nothing.

use std::cell::LazyCell;

use enumgen_support::Result;
use enumgen_support::names::{Name, Scope};

use super::prefix::{Prefix, without};
use super::renames::{Renames, Style, require_granted};
use crate::model::{Case, Enum, Naming};
use crate::runtime;

/// What the name of the type is made from.
pub(super) fn stem(item: &Enum) -> &str {
    let name = &item.path.name;
    name.strip_suffix("_t").filter(|_| item.naming == Naming::C).unwrap_or(name)
}

pub(super) fn case_names(item: &Enum, renames: &Renames) -> Result<Vec<Name>> {
    let (style, mut scope): (Style, _) = match item.is_bits() {
        false => (Name::camel, Scope::reserving(["ALL"])),
        true => (Name::screaming, Scope::default()),
    };
    let prefix = LazyCell::new(|| Prefix::of(stem(item)));
    let name = |case: &Case| {
        style(match (setting_name(case), &item.naming) {
            (Some(string), _) => string,
            (None, Naming::Whole) => &case.symbol,
            (None, Naming::C) => prefix.strip(&case.symbol),
            (None, Naming::WithoutPrefix(prefix)) => without(prefix, &case.symbol),
        })
    };
    let chosen = item.cases.iter().map(|case| renames.of_case(item, &case.symbol, style));
    let chosen = chosen.collect::<Result<Vec<_>>>()?;
    // The user's names come last, so that none can take the name of another case.
    let others = item
        .cases
        .iter()
        .zip(&chosen)
        .map(|(case, chosen)| chosen.is_none().then(|| scope.claim(name(case))));
    let mut names: Vec<_> = others.collect();
    for ((case, chosen), name) in item.cases.iter().zip(chosen).zip(&mut names) {
        let Some(chosen) = chosen else { continue };
        let given = name.insert(scope.claim(chosen.clone()));
        require_granted(&item.path.member(&case.symbol), &chosen, given)?;
    }
    Ok(names.into_iter().flatten().collect())
}

/// The name of each field's method.
pub(super) fn method_names(item: &Enum) -> Vec<Name> {
    if item.fields.is_empty() {
        return Vec::new();
    }
    let own = [
        ("lookup", item.is_intrinsics),
        ("value_type", item.has_defaults()),
        ("description", item.has_defaults()),
    ];
    let own = own.into_iter().filter_map(|(name, is_there)| is_there.then_some(name));
    let mut scope = Scope::reserving(runtime::methods(item.is_bits()).chain(own));
    item.fields.iter().map(|field| scope.claim(Name::snake(&field.name))).collect()
}

/// The string of a table's row, if the symbol only puts a prefix such as `ATTR_` before it.
fn setting_name(case: &Case) -> Option<&str> {
    case.default_value()?;
    let [symbol, string] = [&case.symbol, &case.string].map(|text| text.replace('_', ""));
    let is_word = string.starts_with(|first: char| first.is_ascii_alphabetic());
    (is_word && symbol != string && symbol.ends_with(&string)).then_some(&case.string)
}
