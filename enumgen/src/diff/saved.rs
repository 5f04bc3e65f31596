//! A saved model as one side of a comparison.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use enumgen_support::{Error, Limits, Result, Source, saved};
use serde_json::Value;

use crate::json::{Document, Enum, FORMAT_VERSION};
use crate::model::CppPath;
use crate::read::HEADER_EXTENSIONS;
use crate::reshape::Reshaping;
use crate::select::Selection;

/// The model that `path` holds, unless it holds a schema.
pub(crate) fn read(path: &Path, limits: &Limits) -> Result<Option<Document>> {
    // A file with one of these extensions is a schema, even if it starts as JSON does.
    let mut schemas = HEADER_EXTENSIONS.iter().chain(&["td"]);
    if path.extension().is_some_and(|actual| schemas.any(|known| actual == *known)) {
        return Ok(None);
    }
    let source = Source::read(path, limits)?;
    if !saved::is_model(&source) {
        // A pipe is now empty, and has no extension to tell its language by.
        if !path.is_file() {
            let message =
                format!("`{}` is a pipe, which can only hold a saved model", path.display());
            return Err(Error::new(message).help("write the schema to a file"));
        }
        return Ok(None);
    }
    let document = saved::read_model(&source, FORMAT_VERSION)?;
    match fault(&document) {
        Some(fault) => Err(Error::new(format!("`{}` is damaged: {fault}", path.display()))),
        None => Ok(Some(document)),
    }
}

/// The path of each enum, and the symbols of its cases.
pub(crate) fn enums(document: &Document) -> impl Iterator<Item = (CppPath, Vec<String>)> {
    document.enums.iter().map(|item| {
        let symbols = item.cases.iter().map(|case| case.symbol.clone());
        (cpp_path(&item.namespace, &item.name), symbols.collect())
    })
}

/// The paths of the attributes and constants.
pub(crate) fn other_paths(document: &Document) -> impl Iterator<Item = CppPath> {
    let attributes = document.enums.iter().flat_map(|item| &item.attributes);
    let constants = document.constants.iter().map(|item| cpp_path(&item.namespace, &item.name));
    constants.chain(attributes.map(|item| cpp_path(&item.namespace, &item.name)))
}

pub(crate) fn select(
    mut document: Document,
    selection: &Selection,
    reshaping: &Reshaping,
) -> Document {
    let all: HashSet<_> = document.enums.iter().map(closed_path).map(str::to_owned).collect();
    document.enums.retain(|item| selection.keeps(&cpp_path(&item.namespace, &item.name)));
    document.constants.retain(|item| selection.keeps(&cpp_path(&item.namespace, &item.name)));
    for item in &mut document.enums {
        item.attributes.retain(|item| !selection.skips(&cpp_path(&item.namespace, &item.name)));
        let path = cpp_path(&item.namespace, &item.name);
        item.cases.retain(|case| !reshaping.skips(&path, &case.symbol));
    }
    drop_dangling_fields(&mut document.enums, &all);
    document
}

/// Drops the fields that refer to what was left out, as selecting from a schema does.
/// `all` has the Rust paths of the enums that there were.
fn drop_dangling_fields(enums: &mut [Enum], all: &HashSet<String>) {
    let symbols = |item: &Enum| item.cases.iter().map(|case| case.symbol.clone()).collect();
    let kept: HashMap<String, HashSet<String>> =
        enums.iter().map(|item| (closed_path(item).to_owned(), symbols(item))).collect();
    for Enum { fields, cases, .. } in enums {
        fields.retain(|field| {
            let innermost = field.rust_type.rsplit(['<', '[']).next().unwrap_or_default();
            let referred = innermost.trim_end_matches(['>', ']']);
            let mut values = cases.iter().filter_map(|case| case.fields.get(&field.name));
            match kept.get(referred) {
                Some(symbols) => values.all(|value| is_among(symbols, value)),
                None => !all.contains(referred),
            }
        });
    }
}

/// The path by which a field's type names `item`.
fn closed_path(item: &Enum) -> &str {
    item.closed.as_ref().unwrap_or(&item.rust)
}

/// Whether each case in `value` is one of `symbols`.
fn is_among(symbols: &HashSet<String>, value: &Value) -> bool {
    match value {
        Value::Array(values) => values.iter().all(|value| is_among(symbols, value)),
        _ => value.as_str().is_some_and(|symbol| symbols.contains(symbol)),
    }
}

fn cpp_path(namespace: &str, name: &str) -> CppPath {
    let namespace = namespace.split_terminator("::").map(str::to_owned).collect();
    CppPath { namespace, name: name.to_owned() }
}

/// Something that no generated model has, and that would make the comparison meaningless.
fn fault(document: &Document) -> Option<String> {
    let mut enums = HashSet::new();
    for item in &document.enums {
        let (name, mut symbols) = (&item.name, HashSet::new());
        if !enums.insert((&item.namespace, name)) {
            return Some(format!("it has the enum `{name}` twice"));
        }
        if !(1..=64).contains(&item.width) {
            return Some(format!("`{name}` is {} bits wide", item.width));
        }
        if let Some(case) = item.cases.iter().find(|case| !symbols.insert(&case.symbol)) {
            return Some(format!("`{name}` has the case `{}` twice", case.symbol));
        }
    }
    let mut constants = HashSet::new();
    let repeated =
        document.constants.iter().find(|item| !constants.insert((&item.namespace, &item.name)));
    repeated.map(|item| format!("it has the constant `{}` twice", item.name))
}
