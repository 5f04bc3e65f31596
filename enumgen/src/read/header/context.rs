//! What every stage needs: the input file, to point errors at, and the limits.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use enumgen_support::{Error, Limits, Result, Source, Span};

use super::lexer::Token;

/// A token is held in up to three lists at once.
const BYTES_PER_TOKEN: usize = 3 * size_of::<Token>();

/// A range of bytes in the input file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Place {
    pub(super) fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From the start of this to the end of `last`.
    pub(super) fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end.max(self.end))
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

pub(super) struct Context {
    pub(super) source: Arc<Source>,
    pub(super) limits: Limits,
    spent: Cell<usize>,
}

impl Context {
    pub(super) fn new(source: Arc<Source>, limits: Limits) -> Self {
        Self { source, limits, spent: Cell::new(0) }
    }

    pub(super) fn span(&self, place: Place) -> Span {
        self.source.span(place.range())
    }

    pub(super) fn error(&self, place: Place, message: impl Into<String>) -> Error {
        self.span(place).error(message)
    }

    /// Counts memory that is about to be filled. It is never given back, so this bounds time too.
    pub(super) fn spend(&self, bytes: usize, place: Place) -> Result<()> {
        self.spent.set(self.spent.get().saturating_add(bytes));
        if self.is_exhausted() {
            let limit = self.limits.memory_bytes;
            return Err(self.error(place, format!("this expands past the limit of {limit} bytes")));
        }
        Ok(())
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.spent.get() > self.limits.memory_bytes
    }

    pub(super) fn spend_on(&self, token: &Token) -> Result<()> {
        self.spend(BYTES_PER_TOKEN + token.text.len(), token.place)
    }

    /// Refuses `what`, a plural, if it is `depth` levels deep and that is too many.
    pub(super) fn check_nesting(&self, depth: usize, what: &str, place: Place) -> Result<()> {
        let limit = self.limits.nesting;
        if depth > limit {
            return Err(self.error(place, format!("{what} nest deeper than the limit of {limit}")));
        }
        Ok(())
    }
}
