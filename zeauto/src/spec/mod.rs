//! Reading a spec: Markdown, to tables, to the model.

mod cell;
mod reflowed;
mod resolve;
mod syntax;

use std::path::PathBuf;
use std::sync::Arc;

use enumgen_support::{Error, Limits, Result, Source};

use crate::model::Spec;

/// The model of the spec in `source`, and the files that it came from.
pub(crate) fn read(source: &Arc<Source>, limits: &Limits) -> Result<(Spec, Vec<PathBuf>)> {
    let path = source.path();
    let mut inputs = vec![path.to_owned()];
    let mut document = syntax::parse(source, limits)?;
    if document.tables.is_empty() {
        let error = Error::new(format!("`{}` has no table with a marker", path.display()));
        return Err(error.note("a table counts if a comment such as `<!--- Kernel -->` follows it"));
    }
    let beside = path.with_file_name("version.md");
    if document.version.is_none() && beside.is_file() {
        document.version = syntax::parse(&Source::read(&beside, limits)?, limits)?.version;
        inputs.push(beside);
    }
    Ok((resolve::spec(&document, limits)?, inputs))
}
