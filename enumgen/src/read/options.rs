//! What every reader is told, and what it leaves behind besides the model.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use enumgen_support::{Generated, Limits};

use super::tablegen;
use crate::glob::Glob;
use crate::model::CppPath;

/// The options that affect reading.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) defines: Vec<Define>,
    pub(crate) limits: Limits,
    /// The included files whose items count as the input's own.
    pub(crate) from: Vec<Glob>,
    pub(crate) headers: HeaderOptions,
    pub(crate) tablegen: tablegen::Options,
}

/// The options that only headers have.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeaderOptions {
    /// The macros whose last mention is a `-U`. None of them is among the `defines`.
    pub(crate) undefines: Vec<String>,
    /// Row patterns, as `--table` takes them.
    pub(crate) tables: Vec<String>,
    pub(crate) macros: Vec<MacroPattern>,
    pub(crate) ignored_includes: Vec<Glob>,
    pub(crate) target: Option<String>,
    pub(crate) preprocess: bool,
}

/// A macro from `-D NAME` or `-D NAME=VALUE`. The name may be followed by parameters.
#[derive(Clone, Debug)]
pub(crate) struct Define {
    pub(crate) name: String,
    pub(crate) value: Option<String>,
}

/// The `#define`s to take, and the enum that they make, if they are not to be constants.
#[derive(Clone, Debug)]
pub(crate) struct MacroPattern {
    pub(crate) path: Option<CppPath>,
    pub(crate) glob: Glob,
}

/// What reading leaves behind besides the model.
#[derive(Debug, Default)]
pub(crate) struct Trail {
    /// Every file that was read.
    pub(crate) files: Vec<PathBuf>,
    /// The files that would have been read if they existed.
    pub(crate) absent: Vec<PathBuf>,
    /// The environment variables that had a part.
    pub(crate) variables: Vec<String>,
    pub(crate) warnings: Vec<String>,
    /// The positions in [`HeaderOptions::macros`] of the patterns that matched.
    pub(crate) matched_macros: Vec<usize>,
    pub(crate) tablegen: Vec<tablegen::Findings>,
    /// Known once every input is read.
    pub(crate) unmet: Vec<tablegen::Unmet>,
}

impl ReadOptions {
    /// Whether `--from` takes the items of the included file at `path`.
    pub(crate) fn takes_from(&self, path: &Path) -> bool {
        self.from.iter().any(|glob| glob.matches_file(path))
    }

    /// Obeys `-D`, which overrides all that was said of the macro before.
    pub(crate) fn define(&mut self, definition: &str) {
        let (name, value) = definition
            .split_once('=')
            .map_or((definition, None), |(name, value)| (name, Some(value)));
        self.forget(name);
        self.defines.push(Define { name: name.to_owned(), value: value.map(str::to_owned) });
    }

    /// Obeys `-U`, which does the same.
    pub(crate) fn undefine(&mut self, name: String) {
        self.forget(&name);
        self.headers.undefines.push(name);
    }

    fn forget(&mut self, name: &str) {
        let is_other = |other: &str| other.split('(').next() != name.split('(').next();
        self.defines.retain(|define| is_other(&define.name));
        self.headers.undefines.retain(|undefined| is_other(undefined));
    }
}

impl HeaderOptions {
    pub(crate) fn takes_macro(&self, name: &str) -> bool {
        self.macros.iter().any(|pattern| pattern.glob.matches_text(name))
    }
}

impl From<&str> for MacroPattern {
    fn from(text: &str) -> Self {
        let (name, glob) = text.split_once('=').unwrap_or(("", text));
        let path = Some(CppPath::parse(name)).filter(|path| !path.name.is_empty());
        Self { path, glob: Glob::new(glob) }
    }
}

impl Trail {
    pub(super) fn append(&mut self, other: Self) {
        self.files.extend(other.files);
        self.absent.extend(other.absent);
        self.variables.extend(other.variables);
        self.warnings.extend(other.warnings);
        self.matched_macros.extend(other.matched_macros);
        self.tablegen.extend(other.tablegen);
    }

    /// `text`, as what was made of these files.
    pub(crate) fn attach(self, text: String) -> Generated {
        Generated::new(text, distinct(self.files))
            .watching(distinct(self.absent), distinct(self.variables))
            .with_warnings(self.warnings)
    }
}

fn distinct<T: Clone + Eq + std::hash::Hash>(mut items: Vec<T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.clone()));
    items
}
