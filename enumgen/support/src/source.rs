//! Input text, and places in it.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use bstr::{ByteSlice, ByteVec};

use crate::{Error, Limits, Result};

/// One input file, with LF line ends and no byte-order mark.
pub struct Source {
    path: PathBuf,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

/// A range of bytes in a [`Source`]. Cheap to keep: lines are only counted to report.
#[derive(Clone)]
pub struct Span {
    source: Arc<Source>,
    range: Range<usize>,
}

impl Source {
    /// Reads a file as UTF-8. A bad byte, which is harmless in a comment, becomes U+FFFD.
    pub fn read(path: &Path, limits: &Limits) -> Result<Arc<Self>> {
        let unreadable = |cause| Error::io("read", path, &cause);
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        let allowed = (limits.input_bytes as u64).saturating_add(1);
        let mut bytes = Vec::with_capacity(size.saturating_add(1).min(allowed) as usize);
        // `take` also ends a device or pipe that never would.
        file.take(allowed).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() > limits.input_bytes {
            let (path, limit) = (path.display(), limits.input_bytes);
            return Err(Error::new(format!("`{path}` is larger than the limit of {limit} bytes")));
        }
        let is_utf16 = matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        let source = Self::new(path, bytes.into_string_lossy());
        if is_utf16 {
            return Err(source.span(0..0).error("this file is not UTF-8 text, but UTF-16"));
        }
        Ok(source)
    }

    /// Wraps text that is already in memory. `path` names it in errors.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        let mut text: String = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if text.as_bytes().find_byte(b'\r').is_some() {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Arc::new(Self { path: path.into(), text, line_starts: OnceLock::new() })
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The given bytes, widened to whole characters and cut at the end of the text.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let boundary = |offset: &usize| self.text.is_char_boundary(*offset);
        let length = self.text.len();
        let start = (0..=range.start.min(length)).rfind(boundary).unwrap_or(0);
        let end = (range.end.max(start)..length).find(boundary).unwrap_or(length);
        Span { source: Arc::clone(self), range: start..end }
    }

    /// The number of the line that holds `offset`, counting from 1.
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The bytes of the line `number`, counting from 1, without its end. There are none past the last.
    pub fn line_range(&self, number: usize) -> Range<usize> {
        let (starts, length) = (self.line_starts(), self.text.len());
        let start = starts.get(number.saturating_sub(1)).copied().unwrap_or(length);
        start..starts.get(number.max(1)).map_or(length, |next| next - 1)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(offset, _)| offset + 1);
            std::iter::once(0).chain(breaks).collect()
        })
    }
}

impl Span {
    /// The file that this is part of.
    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// The byte offsets in [`Source::text`].
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The text that is covered.
    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// The line of the first character, counting from 1.
    pub fn line(&self) -> usize {
        self.source.line_number(self.range.start)
    }

    /// The column of the first character, counting characters from 1.
    pub fn column(&self) -> usize {
        let (line, within) = self.first_line();
        line[..within.start].chars().count() + 1
    }

    /// An error that points here.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).at(self.clone())
    }

    /// The line on which this starts, and the part of that line which it covers.
    pub(crate) fn first_line(&self) -> (&str, Range<usize>) {
        let start = self.source.line_starts()[self.line() - 1];
        let line = self.source.text[start..].lines().next().unwrap_or("");
        (line, self.range.start - start..(self.range.end - start).min(line.len()))
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.path).finish()
    }
}

/// Prints `file:line:column`.
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.source.path.display(), self.line(), self.column())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
