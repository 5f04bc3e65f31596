//! What every reader is told, and which reader an input goes to.

mod header;
pub(crate) mod tablegen;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use enumgen_support::{Error, Generated, Limits, Result, parallel};

use crate::glob::Glob;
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
    /// The included files whose items count as the input's own.
    pub(crate) from: Vec<Glob>,
    pub(crate) tablegen: tablegen::Options,
}

/// What reading leaves behind besides the model.
#[derive(Debug, Default)]
pub(crate) struct Trail {
    /// Every file that was read.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) warnings: Vec<String>,
    pub(crate) tablegen: Vec<tablegen::Findings>,
}

impl ReadOptions {
    /// Whether `--from` takes the items of the included file at `path`.
    pub(crate) fn takes_from(&self, path: &Path) -> bool {
        self.from.iter().any(|glob| glob.matches_file(path))
    }
}

impl Trail {
    /// `text`, as what was made of these files.
    pub(crate) fn attach(self, text: String) -> Generated {
        Generated::new(text, self.files).with_warnings(self.warnings)
    }
}

/// All that the `inputs` define.
pub(crate) fn read_all(inputs: &[PathBuf], options: &ReadOptions) -> Result<(Model, Trail)> {
    let reader = || |input: &PathBuf| read(input, options);
    let (mut all, mut trail) = (Model::default(), Trail::default());
    for (model, Trail { files, warnings, tablegen }) in
        parallel::map(inputs, Some(&options.limits), reader)?
    {
        all.append(model);
        trail.files.extend(files);
        trail.warnings.extend(warnings);
        trail.tablegen.extend(tablegen);
    }
    let mut seen = HashSet::new();
    trail.files.retain(|file| seen.insert(file.clone()));
    header::require_tables(&all, options)?;
    tablegen::finish(&mut all, &mut trail, options)?;
    Ok((all, trail))
}

/// A macro from `-D NAME` or `-D NAME=VALUE`.
#[derive(Clone, Debug)]
pub(crate) struct Define {
    pub(crate) name: String,
    pub(crate) value: Option<String>,
}

/// The definitions in `input`. Called on a deep stack.
fn read(input: &Path, options: &ReadOptions) -> Result<(Model, Trail)> {
    if is_tablegen(input) {
        return tablegen::read(input, options);
    }

    let (model, files) = header::read(input, options)?;
    // Any text can pass for a header that declares nothing, and would then empty the output.
    let is_empty = model.paths().next().is_none() && model.unreadable.is_empty();
    if is_empty && !has_extension(input, &HEADER_EXTENSIONS) {
        let error = Error::new(format!("found no enum or constant in `{}`", input.display()));
        return Err(error.note("it was read as C or C++; a TableGen file's name ends in `.td`"));
    }
    Ok((model, Trail { files, ..Trail::default() }))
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
