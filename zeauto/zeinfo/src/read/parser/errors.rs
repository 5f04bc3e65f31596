//! Saying what is wrong with the next token.

use super::{END, MID_LINE, Parser};
use crate::read::scan::is_blank;
use crate::{Error, ErrorKind};

impl Parser<'_> {
    #[cold]
    pub(super) fn refusal(&self, why: std::fmt::Arguments<'_>) -> Error {
        Error::new(ErrorKind::Refused, why).at(self.offset)
    }

    /// The error for a token that belongs to no list or mapping.
    #[cold]
    pub(super) fn surplus(&self) -> Error {
        self.unexpected(match self.column {
            MID_LINE => "the end of the line",
            _ => "this to line up with the keys or dashes above it",
        })
    }

    /// Says why the next token is not what was `expected`.
    #[cold]
    pub(super) fn unexpected(&self, expected: &str) -> Error {
        let lacking = |what: &str| self.refusal(format_args!("zeInfo has no YAML {what}"));
        let message = match self.byte(0) {
            _ if self.column == END => format!("the document ends before {expected}"),
            b'&' | b'*' => return lacking("anchors or aliases"),
            b'!' => return lacking("tags"),
            b'|' | b'>' => return lacking("block scalars"),
            b'?' if is_blank(self.byte(1)) => return lacking("explicit keys"),
            ..=0x1f => "control characters are not allowed".to_owned(),
            b'\'' | b'"' if self.quoted().is_none() => "this quote is never closed".to_owned(),
            _ => format!("expected {expected}"),
        };
        Error::invalid(message).at(self.offset)
    }
}
