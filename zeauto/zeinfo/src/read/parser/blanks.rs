//! Passing spaces, line breaks and comments, and counting columns.

use super::{END, MID_LINE, Parser, TAB_WIDTH};
use crate::read::scan::{self, is_blank};

impl Parser<'_> {
    /// Moves to the first token from `offset` on, which is in `column`.
    #[inline]
    pub(super) fn advance(&mut self, offset: usize, column: usize) {
        self.offset = scan::spaces_end(self.bytes(), offset);
        self.column = column.saturating_add(self.offset - offset);
        if self.byte(0) <= b'#' || self.column == 1 {
            self.pass_blanks();
        }
    }

    fn pass_blanks(&mut self) {
        while self.offset < self.text.len() {
            let (end, column) = match self.byte(0) {
                b'\n' | b'\r' => (self.offset + 1, 1),
                b'\t' => (self.offset + 1, self.column.saturating_add(TAB_WIDTH)),
                b'#' => (scan::line_end(self.bytes(), self.offset), MID_LINE),
                _ if self.column == 1 && self.is_at_document_mark() => break,
                _ => return,
            };
            self.offset = scan::spaces_end(self.bytes(), end);
            self.column = column.saturating_add(self.offset - end);
        }
        self.column = END;
    }

    fn is_at_document_mark(&self) -> bool {
        matches!(self.bytes()[self.offset..].first_chunk(), Some(b"---" | b"..."))
            && is_blank(self.byte(3))
    }
}
