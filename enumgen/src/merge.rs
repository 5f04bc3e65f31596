//! Keeping one copy of each definition that several inputs share.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use enumgen_support::{Error, Result};

use crate::model::{Case, Constant, CppPath, Enum, Model, Origin};

/// `model` with each path once. Two definitions of a path must agree in all but their docs.
pub(crate) fn merge(model: Model) -> Result<Model> {
    Ok(Model {
        enums: unique(model.enums, |item| &item.path, merge_enums)?,
        constants: unique(model.constants, |item| &item.path, merge_constants)?,
        unreadable: model.unreadable,
    })
}

fn unique<T>(
    items: Vec<T>,
    path: fn(&T) -> &CppPath,
    merge: fn(&mut T, T) -> Result<()>,
) -> Result<Vec<T>> {
    let (mut kept, mut positions) = (Vec::new(), HashMap::new());
    for item in items {
        match positions.entry(path(&item).clone()) {
            Entry::Occupied(position) => merge(&mut kept[*position.get()], item)?,
            Entry::Vacant(position) => {
                position.insert(kept.len());
                kept.push(item);
            }
        }
    }
    Ok(kept)
}

fn merge_enums(first: &mut Enum, second: Enum) -> Result<()> {
    if let Some(difference) = difference(first, &second) {
        return Err(conflict(&first.path, &first.origin, &second.origin, &difference));
    }
    first.origin.included &= second.origin.included;
    // One input may see only the enum, and another the attributes that wrap it.
    for attribute in second.attributes {
        if !first.attributes.contains(&attribute) {
            first.attributes.push(attribute);
        }
    }
    let new_uses: Vec<_> =
        second.uses.into_iter().filter(|new| !first.uses.contains(new)).collect();
    first.uses.extend(new_uses);
    Ok(())
}

fn difference(first: &Enum, second: &Enum) -> Option<String> {
    let same = |a: &Case, b: &Case| {
        (&a.symbol, &a.string, a.value, a.role) == (&b.symbol, &b.string, b.value, b.role)
    };
    let shared = first.cases.iter().zip(&second.cases).take_while(|(a, b)| same(a, b)).count();
    if let Some(case) = second.cases.get(shared).or(first.cases.get(shared)) {
        return Some(format!("at the case `{}`", case.symbol));
    }
    if first.repr != second.repr {
        return Some("in their integer type".to_owned());
    }
    if first.kind != second.kind {
        return Some("in how cases combine".to_owned());
    }
    if first.fields != second.fields
        || first.cases.iter().zip(&second.cases).any(|(a, b)| a.values != b.values)
    {
        return Some("in the fields or defaults of their cases".to_owned());
    }
    let mut changed = second.attributes.iter().filter(|new| !first.attributes.contains(new));
    let clash = changed.find(|new| {
        first.attributes.iter().any(|old| old.path == new.path && !second.attributes.contains(old))
    });
    clash.map(|attribute| format!("in the syntax of `{}`", attribute.path))
}

fn merge_constants(first: &mut Constant, second: Constant) -> Result<()> {
    if first.value != second.value {
        return Err(conflict(&first.path, &first.origin, &second.origin, "in their value or type"));
    }
    first.origin.included &= second.origin.included;
    Ok(())
}

fn conflict(path: &CppPath, first: &Origin, second: &Origin, difference: &str) -> Error {
    (second.span.error(format!("`{path}` has two definitions, which differ {difference}")))
        .note_at(first.span.clone(), "the other is here")
        .help(format!("generate them separately, or leave both out with `--skip {path}`"))
}
