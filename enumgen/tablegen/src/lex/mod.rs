//! From files to one stream of tokens, with includes and conditionals resolved.
//!
//! The grammar runs over a string that holds one byte per token. pest then pays per token and not
//! per character, and can skip a body by looking for brackets alone.

mod conditionals;
mod cursor;
pub(crate) mod kind;
mod lexer;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use enumgen_support::{Error, Source, Span};

pub(crate) use lexer::tokenize;

/// How many links of a chain of includes or instantiations an error shows.
pub(crate) const LONGEST_CHAIN: usize = 6;

/// A run of tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

/// All the tokens of a file and what it includes.
#[derive(Default)]
pub(crate) struct Tokens {
    /// One byte per token; see [`kind`].
    kinds: String,
    extents: Vec<Extent>,
    inclusions: Vec<Inclusion>,
    /// The files that were read from disk.
    pub(crate) files: Vec<PathBuf>,
    /// Where each `!instances` is.
    listings: Vec<u32>,
    /// What to tell users about the built-in file that stood in for an include, if one did.
    pub(crate) fallback_hint: Option<&'static str>,
}

#[derive(Clone, Copy)]
struct Extent {
    inclusion: u32,
    start: u32,
    end: u32,
}

/// One reading of a file.
struct Inclusion {
    source: Arc<Source>,
    /// The name in the `include` that led here. The main file has none.
    included_at: Option<Extent>,
}

impl Place {
    pub(crate) fn token(index: u32) -> Self {
        Self { start: index, end: index + 1 }
    }

    pub(crate) fn first(self) -> Self {
        Self::token(self.start)
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Tokens {
    pub(crate) fn kinds(&self) -> &str {
        &self.kinds
    }

    /// The kind of a token, or 0 past the last one.
    pub(crate) fn kind(&self, token: u32) -> u8 {
        self.kinds.as_bytes().get(token as usize).copied().unwrap_or(0)
    }

    pub(crate) fn text(&self, token: u32) -> &str {
        let Extent { inclusion, start, end } = self.extents[token as usize];
        &self.inclusions[inclusion as usize].source.text()[start as usize..end as usize]
    }

    /// The name in the angle brackets of each `!instances`.
    pub(crate) fn listed_classes(&self) -> impl Iterator<Item = &str> {
        let names = self.listings.iter().map(|operator| operator + 2);
        names.filter(|&name| self.kind(name) == kind::NAME).map(|name| self.text(name))
    }

    /// The error for the first byte in a string that was not UTF-8, and so was replaced.
    #[cfg(feature = "json")]
    pub(crate) fn replaced_byte(&self) -> Option<Error> {
        let strings = (0..).zip(self.kinds.bytes());
        let mut strings = strings.filter(|(_, kind)| matches!(*kind, kind::STRING | kind::CODE));
        strings.find_map(|(token, _)| {
            let offset = self.text(token).find(char::REPLACEMENT_CHARACTER)?;
            let extent = self.extents[token as usize];
            let start = extent.start + offset as u32;
            Some(
                self.error_in(Extent { start, end: start + 1, ..extent }, "this is not UTF-8 text"),
            )
        })
    }

    pub(crate) fn span(&self, place: Place) -> Span {
        self.extent_span(self.extent(place))
    }

    pub(crate) fn on_one_line(&self, a: Place, b: Place) -> bool {
        let (a, b) = (self.span(a), self.span(b));
        Arc::ptr_eq(a.source(), b.source()) && a.line() == b.line()
    }

    pub(crate) fn is_included(&self, place: Place) -> bool {
        self.extent(place).inclusion != 0
    }

    /// An error at `place`, with the includes that led there.
    pub(crate) fn error(&self, place: Place, message: impl Into<String>) -> Error {
        self.error_in(self.extent(place), message)
    }

    /// Points `error` at `place`, and adds the includes that led there.
    pub(crate) fn locate(&self, place: Place, error: Error) -> Error {
        self.locate_in(self.extent(place), error)
    }

    /// Adds to an error about a missing name that a built-in file may be the cause.
    pub(crate) fn blame_fallback(&self, error: Error) -> Error {
        match self.fallback_hint {
            Some(hint) => error.help(hint),
            None => error,
        }
    }

    fn error_in(&self, extent: Extent, message: impl Into<String>) -> Error {
        self.locate_in(extent, Error::new(message))
    }

    fn locate_in(&self, extent: Extent, error: Error) -> Error {
        let includer = |extent: &Extent| self.inclusions[extent.inclusion as usize].included_at;
        let chain = std::iter::successors(includer(&extent), includer).take(LONGEST_CHAIN);
        chain.fold(error.at(self.extent_span(extent)), |error, include| {
            error.note(format!("included from {}", self.extent_span(include)))
        })
    }

    fn extent(&self, place: Place) -> Extent {
        let Some(&first) = self.extents.get(place.start as usize) else {
            let last = self.extents.last().copied();
            let last = last.unwrap_or(Extent { inclusion: 0, start: 0, end: 0 });
            return Extent { start: last.end, ..last };
        };
        let last = self.extents.get(place.end.saturating_sub(1) as usize);
        let end = last.filter(|last| last.inclusion == first.inclusion).map_or(0, |last| last.end);
        Extent { end: end.max(first.end), ..first }
    }

    fn extent_span(&self, Extent { inclusion, start, end }: Extent) -> Span {
        self.inclusions[inclusion as usize].source.span(start as usize..end as usize)
    }
}
