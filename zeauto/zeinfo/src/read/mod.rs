//! From text to types, in one pass.

mod de;
mod load;
mod mends;
mod parser;
mod scalar;
mod scan;
mod tolerance;
mod visit;

use std::mem::take;

use serde::Deserialize;

use self::de::Reader;
pub use self::load::Loaded;
use self::mends::MendedAt;
pub(crate) use self::mends::Mends;
pub(crate) use self::parser::{Collection, Layout, Node, Parser};
pub(crate) use self::scalar::{Meaning, Scalar};
use self::tolerance::{ROOT, Tolerance};
use crate::{Error, ErrorKind, Result};

/// How much YAML one file may hold. The defaults keep memory under 2 GiB.
///
/// ```
/// let mut limits = zeinfo::Limits::default();
/// limits.tokens *= 4;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The length of the text, in bytes.
    pub text_bytes: usize,
    /// How many keys, values and punctuation marks it has. The compiler writes one in nine bytes.
    pub tokens: usize,
    /// How deep lists and mappings nest. More than 128 counts as 128.
    pub nesting: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { text_bytes: 128 << 20, tokens: 16_000_000, nesting: 32 }
    }
}

impl Limits {
    /// For text that has already passed the caller's limits, or that we wrote.
    pub(crate) const NONE: Self =
        Self { text_bytes: usize::MAX, tokens: usize::MAX, nesting: usize::MAX };
}

/// Reads one document of YAML or JSON. `T` may borrow strings from `text`.
///
/// A required key that the driver does without, such as `grf_count`, gets the driver's value.
///
/// ```
/// use zeinfo::types::Container;
///
/// let text = "version: 1.20\nkernels:\n  - name: add\n    execution_env: {grf_count: 128}\n";
/// let error = zeinfo::from_str::<Container>(text).unwrap_err();
/// assert_eq!(error.path(), Some("kernels[0].execution_env.simd_size"));
/// assert_eq!(error.position(), Some((4, 20)));
/// ```
pub fn from_str<'de, T: Deserialize<'de>>(text: &'de str) -> Result<T> {
    let Documents { values, .. } = documents(text, Roots::Whole, &mut Limits::default())?;
    let count = values.len();
    let [document] = values
        .try_into()
        .map_err(|_| Error::invalid(format_args!("expected one document, and found {count}")))?;
    Ok(document)
}

/// What a list at the top of a document is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Roots {
    Whole,
    /// A module in each item, as in our JSON for several devices.
    Modules,
}

impl Roots {
    /// Calls `read` at each value that stands for a document.
    pub(crate) fn each<'de>(
        self,
        parser: &mut Parser<'de>,
        mut read: impl FnMut(&mut Parser<'de>) -> Result<()>,
    ) -> Result<()> {
        parser.each_document(|parser| {
            let mut ahead = *parser;
            let (Self::Modules, Node::List(mut list)) = (self, ahead.node()?) else {
                return read(parser);
            };
            *parser = ahead;
            while parser.next_item(&mut list)? {
                read(parser)?;
            }
            Ok(())
        })
    }
}

pub(crate) struct Documents<T> {
    /// At least one.
    pub(crate) values: Vec<T>,
    /// The first fault of each kind that the driver puts up with.
    pub(crate) tolerated: Vec<Error>,
    pub(crate) mended: MendedAt,
    /// See [`Tolerance::of_driver`].
    overridden: Vec<Error>,
}

/// Reads every document in `text`, and takes what it used out of `limits`.
pub(crate) fn documents<'de, T: Deserialize<'de>>(
    text: &'de str,
    roots: Roots,
    limits: &mut Limits,
) -> Result<Documents<T>> {
    documents_with(text, roots, limits, Tolerance::default())
}

fn documents_with<'de, T: Deserialize<'de>>(
    text: &'de str,
    roots: Roots,
    limits: &mut Limits,
    mut tolerance: Tolerance,
) -> Result<Documents<T>> {
    let text = text.trim_end_matches('\0');
    let too_long = || Error::new(ErrorKind::Refused, "the text is longer than the limit");
    limits.text_bytes = limits.text_bytes.checked_sub(text.len()).ok_or_else(too_long)?;
    let mut tolerated = Vec::new();
    loop {
        let (mut parser, mut values) = (Parser::new(text, limits), Vec::new());
        let result = roots.each(&mut parser, |parser| {
            let start = parser.offset();
            let value = T::deserialize(Reader { parser, tolerance: &mut tolerance, key: ROOT });
            value.map(|value| values.push(value)).map_err(|error| error.at(start))
        });
        let (mended, overridden) = (take(&mut tolerance.mended), take(&mut tolerance.overridden));
        match (result, tolerance.remedy.take()) {
            (Ok(()), _) if values.is_empty() => return Err(Error::invalid("the text is empty")),
            (Ok(()), _) => {
                limits.tokens = parser.tokens_left;
                return Ok(Documents { values, tolerated, mended, overridden });
            }
            (Err(error), Some(remedy)) => tolerated.push(error.and(format_args!(", {remedy}"))),
            (Err(error), None) => return Err(with_note_on_tabs(error, text).located(text)),
        }
    }
}

/// An editor may show a tab wider or narrower than the driver counts it, which hides such a fault.
fn with_note_on_tabs(error: Error, text: &str) -> Error {
    let has_tabs = text.lines().any(|line| line.trim_start_matches(' ').starts_with('\t'));
    match error.kind() {
        ErrorKind::Invalid if has_tabs => {
            error.and(" (a tab in the indentation counts as 4 spaces)")
        }
        _ => error,
    }
}
