//! A saved model as one side of a comparison.

use std::collections::HashSet;
use std::path::Path;

use enumgen_support::{Error, Limits, Result, Source, saved};

use crate::json::{Document, FORMAT_VERSION};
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
    document.enums.retain(|item| selection.keeps(&cpp_path(&item.namespace, &item.name)));
    document.constants.retain(|item| selection.keeps(&cpp_path(&item.namespace, &item.name)));
    for item in &mut document.enums {
        item.attributes.retain(|item| !selection.skips(&cpp_path(&item.namespace, &item.name)));
        let path = cpp_path(&item.namespace, &item.name);
        item.cases.retain(|case| !reshaping.skips(&path, &case.symbol));
    }
    document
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
