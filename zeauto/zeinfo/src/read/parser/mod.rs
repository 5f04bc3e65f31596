//! The structure of the text, one node at a time and with no tree.
//!
//! This is YAML without anchors, tags, block scalars or explicit keys. It also takes what only the
//! driver does: tabs as indentation, `key:value`, and keys that do not line up with the one after
//! a dash.

mod blanks;
mod errors;
mod tokens;

use super::Limits;
use super::scalar::Scalar;
use super::scan::{self, Step};
use crate::Result;

/// The column of the end of a document, which is left of everything.
const END: usize = 0;
/// The column of whatever does not start its line.
const MID_LINE: usize = usize::MAX;
/// As the driver counts it.
pub(super) const TAB_WIDTH: usize = 4;
/// A key, its colon and its value; a dash or comma, and its value.
const TOKENS_OF_ENTRY: usize = 3;
const TOKENS_OF_ITEM: usize = 2;
/// Reading recurses, so no [`Limits`] may allow more.
const DEEPEST: usize = 128;

/// A position in the text. A copy reads on from the same place.
#[derive(Clone, Copy)]
pub(crate) struct Parser<'a> {
    text: &'a str,
    /// The next byte that is neither blank nor part of a comment.
    offset: usize,
    /// Its column, from 1.
    column: usize,
    /// What the next node follows, where that ends, and its column.
    lead: Lead,
    lead_end: usize,
    lead_column: usize,
    depth: usize,
    nesting: usize,
    pub(super) tokens_left: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lead {
    Key,
    Dash,
    Bracket,
    Document,
}

#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Scalar(Scalar<'a>),
    /// To be read to its end with [`Parser::next_item`].
    List(Collection),
    /// To be read to its end with [`Parser::next_key`].
    Map(Collection),
}

#[derive(Clone, Copy)]
pub(crate) struct Collection {
    pub(crate) start: usize,
    pub(crate) layout: Layout,
    /// How many items or keys have been read.
    pub(crate) count: usize,
    pub(super) is_closed: bool,
    column: usize,
    lead_column: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Indented,
    /// A list whose dashes stand right under its key.
    Flush,
    AfterDash,
    Brackets,
}

impl Node<'_> {
    #[inline]
    pub(crate) fn start(&self) -> usize {
        match self {
            Self::Scalar(scalar) => scalar.start,
            Self::List(collection) | Self::Map(collection) => collection.start,
        }
    }
}

impl<'a> Parser<'a> {
    pub(crate) fn new(text: &'a str, limits: &Limits) -> Self {
        let mut parser = Self {
            text,
            offset: 0,
            column: END,
            lead: Lead::Document,
            lead_end: 0,
            lead_column: END,
            depth: 0,
            nesting: limits.nesting.min(DEEPEST),
            tokens_left: limits.tokens,
        };
        parser.advance(text.len() - text.trim_start_matches('\u{feff}').len(), 1);
        parser
    }

    /// Where the next token starts.
    pub(crate) fn offset(&self) -> usize {
        self.offset
    }

    /// What has been passed since this was `earlier`.
    pub(super) fn text_since(&self, earlier: &Self) -> &'a str {
        &self.text[earlier.offset..self.offset]
    }

    /// Whether the next line is indented as far as the key that was just read.
    pub(crate) fn is_level_with_key(&self) -> bool {
        self.column == self.lead_column
    }

    /// Calls `read` at the root of each document that is not empty.
    pub(crate) fn each_document(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        while self.offset < self.text.len() {
            if self.column == END {
                self.advance(self.offset + "---".len(), MID_LINE);
            } else if self.column == 1 && self.byte(0) == b'%' {
                self.advance(scan::line_end(self.bytes(), self.offset), MID_LINE);
            } else {
                (self.lead, self.lead_column) = (Lead::Document, END);
                read(self)?;
                if self.column != END {
                    return Err(self.surplus());
                }
            }
        }
        Ok(())
    }

    /// Reads a scalar, or opens a list or mapping.
    #[inline]
    pub(crate) fn node(&mut self) -> Result<Node<'a>> {
        self.word().map_or_else(|| self.any_node(), |word| Ok(Node::Scalar(word)))
    }

    /// Reads the usual value, which is one word between a key and the end of its line.
    #[inline(always)]
    pub(super) fn word(&mut self) -> Option<Scalar<'a>> {
        let Step { word, spaces, length } = scan::step(self.bytes(), self.offset, b"\n")?;
        if self.column != MID_LINE
            || self.lead != Lead::Key
            || !(1..self.lead_column).contains(&spaces)
        {
            return None;
        }
        let word = self.plain_between(self.offset, self.offset + word);
        (self.offset, self.column) = (self.offset + length, spaces + 1);
        Some(word)
    }

    /// Reads the usual key, whose value is on the same line, and moves to that.
    #[inline(always)]
    fn usual_key(&mut self, map: &mut Collection) -> Option<Scalar<'a>> {
        if self.column != map.column || map.layout == Layout::Brackets {
            return None;
        }
        let Step { word, length, .. } = scan::step(self.bytes(), self.offset, b": ")?;
        self.tokens_left = self.tokens_left.checked_sub(TOKENS_OF_ENTRY)?;
        map.count += 1;
        let key = self.plain_between(self.offset, self.offset + word);
        (self.lead, self.lead_column) = (Lead::Key, map.column);
        (self.offset, self.column) = (self.offset + length, MID_LINE);
        Some(key)
    }

    /// Moves to the list's next item, if it has one.
    #[inline]
    pub(crate) fn next_item(&mut self, list: &mut Collection) -> Result<bool> {
        if list.layout == Layout::Brackets {
            return self.next_in_brackets(list, b']');
        }
        if self.column > list.column {
            return Err(self.surplus());
        }
        if self.column < list.column || !self.is_at_dash() {
            self.close(list);
            return Ok(false);
        }
        self.count(list, TOKENS_OF_ITEM)?;
        let dash = self.offset;
        self.pass_lead(Lead::Dash, dash, list.column);
        if self.column == MID_LINE {
            self.column = list.column + self.offset - dash;
        }
        Ok(true)
    }

    /// Reads the mapping's next key, if it has one, and moves to its value.
    #[inline(always)]
    pub(crate) fn next_key(&mut self, map: &mut Collection) -> Result<Option<Scalar<'a>>> {
        self.usual_key(map).map_or_else(|| self.any_key(map), |key| Ok(Some(key)))
    }

    fn any_key(&mut self, map: &mut Collection) -> Result<Option<Scalar<'a>>> {
        if map.layout == Layout::Brackets {
            return self.next_key_in_brackets(map);
        }
        if self.column != map.column {
            let is_under_dash = self.column > map.lead_column && self.column != MID_LINE;
            if map.layout == Layout::AfterDash && map.count == 1 && is_under_dash {
                map.column = self.column;
            } else if self.column > map.column {
                return Err(self.surplus());
            } else {
                self.close(map);
                return Ok(None);
            }
        }
        let Some((key, colon)) = self.key().or_else(|| self.key_without_space()) else {
            return Err(self.unexpected("a key and a colon"));
        };
        self.count(map, TOKENS_OF_ENTRY)?;
        self.pass_lead(Lead::Key, colon, map.column);
        Ok(Some(key))
    }

    /// Passes a whole node.
    pub(crate) fn skip(&mut self) -> Result<()> {
        match self.node()? {
            Node::Scalar(_) => {}
            Node::List(mut list) => {
                while self.next_item(&mut list)? {
                    self.skip()?;
                }
            }
            Node::Map(mut map) => {
                while self.next_key(&mut map)?.is_some() {
                    self.skip()?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn any_node(&mut self) -> Result<Node<'a>> {
        if self.lead == Lead::Bracket {
            if matches!(self.byte(0), b',' | b'}') {
                return Ok(self.empty());
            }
        } else if self.column <= self.lead_column {
            if self.lead == Lead::Key && self.is_level_with_key() && self.is_at_dash() {
                return self.open(Layout::Flush).map(Node::List);
            }
            return Ok(self.empty());
        } else if self.column != MID_LINE {
            let is_after_dash = self.lead == Lead::Dash
                && scan::gap_end(self.bytes(), self.lead_end) == self.offset;
            let layout = if is_after_dash { Layout::AfterDash } else { Layout::Indented };
            if self.is_at_dash() {
                return self.open(layout).map(Node::List);
            }
            // `- a:b` is a string, unless more keys follow.
            let is_tight_key =
                || self.key_without_space().is_some() && (!is_after_dash || self.item_goes_on());
            if self.key().is_some() || is_tight_key() {
                return self.open(layout).map(Node::Map);
            }
        }
        let bracket = self.byte(0);
        if !matches!(bracket, b'[' | b'{') {
            return self.scalar().map(Node::Scalar);
        }
        let collection = self.open(Layout::Brackets)?;
        self.advance(self.offset + 1, MID_LINE);
        Ok(if bracket == b'[' { Node::List(collection) } else { Node::Map(collection) })
    }

    fn item_goes_on(mut self) -> bool {
        self.advance(scan::line_end(self.bytes(), self.offset), MID_LINE);
        self.column > self.lead_column
    }

    fn next_in_brackets(&mut self, collection: &mut Collection, closing: u8) -> Result<bool> {
        if collection.count > 0 && self.byte(0) != closing {
            if self.byte(0) != b',' {
                return Err(self.unexpected(&format!("`,` or `{}`", char::from(closing))));
            }
            self.advance(self.offset + 1, MID_LINE);
        }
        if self.byte(0) == closing {
            self.advance(self.offset + 1, MID_LINE);
            self.close(collection);
            return Ok(false);
        }
        if matches!(self.byte(0), b',' | b'}') {
            return Err(self.unexpected("a value"));
        }
        (self.lead, self.lead_end, self.lead_column) = (Lead::Bracket, self.offset, END);
        self.count(collection, TOKENS_OF_ITEM).map(|()| true)
    }

    fn next_key_in_brackets(&mut self, map: &mut Collection) -> Result<Option<Scalar<'a>>> {
        if !self.next_in_brackets(map, b'}')? {
            return Ok(None);
        }
        let key = self.scalar()?;
        match self.byte(0) {
            b':' => self.pass_lead(Lead::Bracket, self.offset, END),
            b',' | b'}' => {}
            _ => return Err(self.unexpected("a colon")),
        }
        Ok(Some(key))
    }

    #[inline]
    fn open(&mut self, layout: Layout) -> Result<Collection> {
        self.depth += 1;
        if self.depth > self.nesting {
            let limit = self.nesting;
            return Err(self.refusal(format_args!("this nests deeper than the limit of {limit}")));
        }
        let Self { offset: start, column, lead_column, .. } = *self;
        Ok(Collection { start, layout, count: 0, is_closed: false, column, lead_column })
    }

    #[inline]
    fn close(&mut self, collection: &mut Collection) {
        collection.is_closed = true;
        self.depth -= 1;
        // What follows a closing bracket is read as its container sees fit.
        self.lead = Lead::Document;
    }

    #[inline]
    fn count(&mut self, collection: &mut Collection, tokens: usize) -> Result<()> {
        collection.count += 1;
        self.tokens_left = self.tokens_left.checked_sub(tokens).ok_or_else(|| {
            self.refusal(format_args!("the text has more keys and values than the limit"))
        })?;
        Ok(())
    }

    /// Passes the colon or dash at `offset`.
    #[inline]
    fn pass_lead(&mut self, lead: Lead, offset: usize, column: usize) {
        (self.lead, self.lead_end, self.lead_column) = (lead, offset + 1, column);
        self.advance(offset + 1, MID_LINE);
    }

    #[inline]
    fn bytes(&self) -> &'a [u8] {
        self.text.as_bytes()
    }

    #[inline]
    fn byte(&self, ahead: usize) -> u8 {
        scan::byte(self.bytes(), self.offset + ahead)
    }
}
