//! A pass over the tokens before yaml_serde sees them.
//!
//! yaml_serde holds a whole document in memory, takes quadratic time over nested brackets, and
//! copies what an alias names. So what would run away is refused here. The pass also mends the two
//! spellings that LLVM writes and yaml_serde misreads. Syntax errors are left to yaml_serde.

use std::borrow::Cow;
use std::ops::Range;

use super::Limits;
use crate::{Error, ErrorKind, Result};

/// `text`, fit for yaml_serde. What it used is taken out of `limits`.
pub(super) fn screen<'a>(text: &'a str, limits: &mut Limits) -> Result<Cow<'a, str>> {
    let too_long = || Error::new(ErrorKind::Refused, "the text is longer than the limit");
    limits.text_bytes = limits.text_bytes.checked_sub(text.len()).ok_or_else(too_long)?;
    let mut scanner = Scanner { text: text.as_bytes(), ..Scanner::default() };
    // yaml_serde acts on these, which this pass does not follow. LLVM escapes them.
    let breaks = ['\u{85}', '\u{2028}', '\u{2029}', '\u{feff}'];
    let outcome = match breaks.into_iter().filter_map(|character| text.find(character)).min() {
        Some(offset) => {
            Err((offset, "a Unicode line separator or byte-order mark must be escaped".to_owned()))
        }
        None => scanner.run(limits),
    };
    outcome.map_err(|(offset, why)| Error::new(ErrorKind::Refused, why).after(&text[..offset]))?;
    if scanner.mends.is_empty() {
        return Ok(text.into());
    }
    let (mut mended, mut done) = (String::with_capacity(text.len()), 0);
    for Range { start, end } in scanner.mends {
        mended += &text[done..start];
        mended += &match &text[start..end] {
            quoted if quoted.starts_with('"') => quoted.replace('\x7f', r"\x7F"),
            plain => format!("'{plain}'"),
        };
        done = end;
    }
    Ok((mended + &text[done..]).into())
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a [u8],
    offset: usize,
    line_start: usize,
    /// How many brackets are open.
    brackets: usize,
    /// The column of each open block list or mapping.
    blocks: Vec<usize>,
    /// The column of the value on this line that a colon would make a key.
    key_column: Option<usize>,
    /// Strings that hold a raw DEL, and strings such as `0b1` that would pass for numbers.
    mends: Vec<Range<usize>>,
}

impl Scanner<'_> {
    fn run(&mut self, limits: &mut Limits) -> Result<(), (usize, String)> {
        loop {
            self.skip_space();
            let start = self.offset;
            let Some(&byte) = self.text.get(start) else { return Ok(()) };
            if byte == b'#' || (byte == b'%' && start == self.line_start) {
                self.skip_while(|byte| !matches!(byte, b'\n' | b'\r'));
                continue;
            }
            self.token(byte).map_err(|what| (start, format!("zeInfo has no YAML {what}")))?;
            if self.brackets + self.blocks.len() > limits.nesting {
                return Err((
                    start,
                    format!("this nests deeper than the limit of {}", limits.nesting),
                ));
            }
            let too_many =
                || (start, "the text has more keys and values than the limit".to_owned());
            limits.tokens = limits.tokens.checked_sub(1).ok_or_else(too_many)?;
        }
    }

    /// Passes the token that starts with `byte`, or names the feature of YAML that it is.
    fn token(&mut self, byte: u8) -> Result<(), &'static str> {
        let column = self.offset - self.line_start;
        let in_block = self.brackets == 0;
        if in_block {
            while self.blocks.pop_if(|open| *open > column).is_some() {}
        }
        if self.at_document_mark() {
            self.blocks.clear();
            self.offset += 3;
            return Ok(());
        }
        match byte {
            b'&' | b'*' => return Err("anchors or aliases"),
            b'!' => return Err("tags"),
            b'|' | b'>' => return Err("block scalars"),
            b'?' if !in_block || self.is_space(self.offset + 1) => return Err("explicit keys"),
            b'-' | b':' if in_block && self.is_space(self.offset + 1) => {
                let column = self.key_column.take().unwrap_or(column);
                if self.blocks.last().is_none_or(|&open| open < column) {
                    self.blocks.push(column);
                }
            }
            b':' if !in_block => {}
            b',' => {}
            b']' | b'}' => self.brackets = self.brackets.saturating_sub(1),
            _ => {
                if in_block {
                    self.key_column = Some(column);
                }
                match byte {
                    b'[' | b'{' => self.brackets += 1,
                    b'\'' | b'"' => self.quoted(byte),
                    _ => {
                        self.plain();
                        return Ok(());
                    }
                }
            }
        }
        self.offset += 1;
        Ok(())
    }

    /// Moves to the closing quote.
    fn quoted(&mut self, quote: u8) {
        let start = self.offset;
        loop {
            self.offset += 1;
            self.skip_while(|byte| byte != quote && (byte != b'\\' || quote == b'\''));
            if !matches!(self.text.get(self.offset..), Some([b'\\', ..] | [b'\'', b'\'', ..])) {
                break;
            }
            self.offset += 1;
        }
        let string = self.text.get(start..self.offset);
        if quote == b'"' && string.is_some_and(|string| string.contains(&0x7f)) {
            self.mends.push(start..self.offset);
        }
    }

    /// Passes a string without quotes, which may go on over lines that are indented further.
    fn plain(&mut self) {
        let start = self.offset;
        let in_block = self.brackets == 0;
        let mut end;
        loop {
            self.offset += 1;
            self.skip_while(|byte| !MAY_END_PLAIN[usize::from(byte)]);
            end = self.offset;
            let line = self.line_start;
            self.skip_space();
            let is_outdented = self.line_start != line
                && in_block
                && self.blocks.last().is_some_and(|&open| self.offset - self.line_start <= open);
            let has_ended = match self.text.get(self.offset) {
                None => true,
                Some(b'#') => self.offset > end,
                Some(b':') => self.is_space(self.offset + 1),
                Some(b',' | b'[' | b']' | b'{' | b'}') => !in_block,
                Some(_) => false,
            };
            if has_ended || is_outdented || self.at_document_mark() {
                break;
            }
        }
        if let [b'0', b'b', digits @ ..] = &self.text[start..end]
            && digits.iter().all(|digit| matches!(digit, b'0' | b'1'))
        {
            self.mends.push(start..end);
        }
    }

    fn skip_space(&mut self) {
        loop {
            self.skip_while(|byte| matches!(byte, b' ' | b'\t'));
            if !matches!(self.text.get(self.offset), Some(b'\n' | b'\r')) {
                return;
            }
            self.offset += 1;
            self.line_start = self.offset;
            self.key_column = None;
        }
    }

    fn skip_while(&mut self, passes: impl Fn(u8) -> bool) {
        let rest = self.text.get(self.offset..).unwrap_or_default();
        self.offset += rest.iter().position(|&byte| !passes(byte)).unwrap_or(rest.len());
    }

    fn at_document_mark(&self) -> bool {
        self.offset == self.line_start
            && matches!(self.text.get(self.offset..self.offset + 3), Some(b"---" | b"..."))
            && self.is_space(self.offset + 3)
    }

    fn is_space(&self, offset: usize) -> bool {
        matches!(self.text.get(offset), None | Some(b' ' | b'\t' | b'\n' | b'\r'))
    }
}

const MAY_END_PLAIN: [bool; 256] = {
    let (mut table, mut bytes) = ([false; 256], b" \t\r\n:,[]{}".as_slice());
    while let [byte, rest @ ..] = bytes {
        table[*byte as usize] = true;
        bytes = rest;
    }
    table
};
