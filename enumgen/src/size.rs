//! Refusing enums whose output would not fit in memory.
//!
//! A short input can give many enums the same long list of cases, so its size says nothing.

use enumgen_support::{Limits, Result, Span};

use crate::model::{Case, CppPath, Enum, EnumKind};

/// Generous bounds, in bytes, on what each part adds to the model and the output.
const PER_TYPE: usize = 8 << 10;
const PER_CASE: usize = 1 << 10;
const PER_BYTE_OF_TEXT: usize = 8;
/// The syntax of one enum is in memory all at once, and is far larger than its text.
const PER_CASE_WHILE_RENDERED: usize = 12 << 10;

/// What is left of [`Limits::memory_bytes`].
pub(crate) struct Budget {
    limit: usize,
    left: usize,
}

impl Budget {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self { limit: limits.memory_bytes, left: limits.memory_bytes }
    }

    /// Counts a case of the enum at `path`.
    pub(crate) fn case(&mut self, path: &CppPath, case: &Case) -> Result<()> {
        let text = case.symbol.len() + case.string.len() + case.doc.len();
        self.spend(indented(PER_CASE, path) + text * PER_BYTE_OF_TEXT, &case.span)
    }

    /// Counts all of `item` but its cases.
    pub(crate) fn rest(&mut self, item: &Enum) -> Result<()> {
        let (path, most) = (&item.path, self.limit / PER_CASE_WHILE_RENDERED);
        if item.cases.len() > most {
            let message = format!("`{path}` has more cases than the limit of {most}");
            return Err(item.origin.span.error(message).help(RAISE));
        }
        let types = item.attributes.len() + if item.kind == EnumKind::Int { 1 } else { 3 };
        // The name is written in every `impl`.
        let text = item.doc.len() + path.name.len() * 8 + path.namespace.concat().len();
        self.spend(types * indented(PER_TYPE, path) + text * PER_BYTE_OF_TEXT, &item.origin.span)
    }

    fn spend(&mut self, bytes: usize, span: &Span) -> Result<()> {
        self.left = self.left.checked_sub(bytes).ok_or_else(|| {
            let limit = self.limit;
            span.error(format!("the enums need more memory than the limit of {limit} bytes"))
                .help(RAISE)
        })?;
        Ok(())
    }
}

const RAISE: &str = "`Builder::limits` can raise `memory_bytes`";

/// Every line is indented once for each namespace.
fn indented(bytes: usize, path: &CppPath) -> usize {
    bytes + bytes / 16 * path.namespace.len().min(1 << 10)
}
