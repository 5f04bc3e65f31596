//! What every reader is told, and which reader an input goes to.

use std::path::{Path, PathBuf};

use enumgen_support::{Limits, Result};

use crate::model::Model;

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

    crate::header::read(input, options)
}

pub(crate) fn is_tablegen(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("td"))
}

impl From<&str> for Define {
    fn from(definition: &str) -> Self {
        match definition.split_once('=') {
            Some((name, value)) => Self { name: name.to_owned(), value: Some(value.to_owned()) },
            None => Self { name: definition.to_owned(), value: None },
        }
    }
}
