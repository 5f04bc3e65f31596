//! Telling keys, scalars and dashes apart.

use super::{END, Lead, MID_LINE, Node, Parser};
use crate::Result;
use crate::read::scalar::{Scalar, Style};
use crate::read::scan::{self, is_blank};

impl<'a> Parser<'a> {
    /// The key that starts here, and the offset of its colon.
    #[inline]
    pub(super) fn key(&self) -> Option<(Scalar<'a>, usize)> {
        let end = scan::word_end(self.bytes(), self.offset);
        if self.byte(0).is_ascii_alphabetic() && self.is_colon(end) {
            return Some((self.plain_between(self.offset, end), end));
        }
        self.unusual_key()
    }

    fn unusual_key(&self) -> Option<(Scalar<'a>, usize)> {
        let key = self.quoted().or_else(|| self.is_at_plain().then(|| self.plain_line()))?;
        let colon = scan::gap_end(self.bytes(), key.end());
        self.is_colon(colon).then_some((key, colon))
    }

    pub(super) fn key_without_space(&self) -> Option<(Scalar<'a>, usize)> {
        let is_other = |byte: u8| !byte.is_ascii_alphanumeric() && byte != b'_';
        let end = scan::until(self.bytes(), self.offset, is_other);
        (self.byte(0).is_ascii_alphabetic() && scan::byte(self.bytes(), end) == b':')
            .then(|| (self.plain_between(self.offset, end), end))
    }

    pub(super) fn scalar(&mut self) -> Result<Scalar<'a>> {
        if let Some(quoted) = self.quoted() {
            self.advance(quoted.end(), MID_LINE);
            return Ok(quoted);
        }
        if self.column == END || !self.is_at_plain() {
            return Err(self.unexpected("a value"));
        }
        let mut scalar = self.plain_line();
        // It goes on over lines that are indented further, up to a comment or a key.
        loop {
            self.advance(scalar.end(), MID_LINE);
            if self.column == MID_LINE || self.column <= self.lead_column {
                return Ok(scalar);
            }
            let more = self.plain_line();
            if more.raw.is_empty()
                || self.text[scalar.end()..self.offset].contains('#')
                || self.is_colon(scan::gap_end(self.bytes(), more.end()))
                || (self.lead != Lead::Bracket && self.key_without_space().is_some())
            {
                return Ok(scalar);
            }
            scalar = Scalar { is_encoded: true, ..self.plain_between(scalar.start, more.end()) };
        }
    }

    pub(super) fn quoted(&self) -> Option<Scalar<'a>> {
        let style = match self.byte(0) {
            b'\'' => Style::SingleQuoted,
            b'"' => Style::DoubleQuoted,
            _ => return None,
        };
        let (end, is_encoded) = scan::quoted_end(self.bytes(), self.offset)?;
        Some(Scalar {
            raw: &self.text[self.offset + 1..end],
            start: self.offset,
            style,
            is_encoded,
        })
    }

    fn plain_line(&self) -> Scalar<'a> {
        let in_brackets = self.lead == Lead::Bracket;
        self.plain_between(self.offset, scan::plain_end(self.bytes(), self.offset, in_brackets))
    }

    #[inline(always)]
    pub(super) fn plain_between(&self, start: usize, end: usize) -> Scalar<'a> {
        Scalar::plain(&self.text[start..end], start)
    }

    pub(super) fn empty(&self) -> Node<'a> {
        Node::Scalar(Scalar::plain("", self.lead_end))
    }

    fn is_at_plain(&self) -> bool {
        match self.byte(0) {
            b'-' | b'?' | b':' => !is_blank(self.byte(1)) && !self.plain_line().raw.is_empty(),
            first => first > b' ' && !b",[]{}#&*!|>'\"%@`".contains(&first),
        }
    }

    #[inline]
    pub(super) fn is_at_dash(&self) -> bool {
        self.byte(0) == b'-' && is_blank(self.byte(1))
    }

    #[inline]
    fn is_colon(&self, offset: usize) -> bool {
        scan::byte(self.bytes(), offset) == b':' && is_blank(scan::byte(self.bytes(), offset + 1))
    }
}
