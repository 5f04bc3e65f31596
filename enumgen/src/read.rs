//! What every reader is told, and which reader an input goes to.

use std::path::{Path, PathBuf};

use enumgen_support::{Error, Limits, Result};

use crate::model::Model;

pub(crate) const HEADER_EXTENSIONS: [&str; 6] = ["h", "hh", "hpp", "hxx", "def", "inc"];

/// The options that affect reading.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) defines: Vec<Define>,
    pub(crate) undefines: Vec<String>,
    /// Row patterns, as `--table` takes them.
    pub(crate) tables: Vec<String>,
    pub(crate) preprocess: bool,
    pub(crate) limits: Limits,
    pub(crate) evaluate_everything: bool,
}

/// A macro from `-D NAME` or `-D NAME=VALUE`.
#[derive(Clone, Debug)]
pub(crate) struct Define {
    pub(crate) name: String,
    pub(crate) value: Option<String>,
}

/// The definitions in `input`, and the files that were read. Called on a deep stack.
pub(crate) fn read(input: &Path, options: &ReadOptions) -> Result<(Model, Vec<PathBuf>)> {
    if is_tablegen(input) {
        return crate::mlir::read(input, options);
    }

    let (model, files) = crate::header::read(input, options)?;
    // Any text can pass for a header that declares nothing, and would then empty the output.
    let is_empty = model.paths().next().is_none() && model.unreadable.is_empty();
    if is_empty && !has_extension(input, &HEADER_EXTENSIONS) {
        let error = Error::new(format!("found no enum or constant in `{}`", input.display()));
        return Err(error.note("it was read as C or C++; a TableGen file's name ends in `.td`"));
    }
    Ok((model, files))
}

pub(crate) fn is_tablegen(path: &Path) -> bool {
    has_extension(path, &["td"])
}

fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension()
        .is_some_and(|extension| any_of.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

impl From<&str> for Define {
    fn from(definition: &str) -> Self {
        match definition.split_once('=') {
            Some((name, value)) => Self { name: name.to_owned(), value: Some(value.to_owned()) },
            None => Self { name: definition.to_owned(), value: None },
        }
    }
}
