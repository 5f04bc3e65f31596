//! Stepping over the pieces of one file's text.

use std::ops::Range;

use super::kind;

/// Text that is not TableGen: where, and why.
pub(super) struct Malformed(pub(super) Range<usize>, pub(super) String);

pub(super) struct Cursor<'t> {
    pub(super) text: &'t str,
    pub(super) offset: usize,
}

impl<'t> Cursor<'t> {
    /// The byte that is `ahead` of the cursor, or 0 past the end.
    pub(super) fn peek(&self, ahead: usize) -> u8 {
        let (bytes, offset) = (self.text.as_bytes(), self.offset + ahead);
        if offset < bytes.len() { bytes[offset] } else { 0 }
    }

    pub(super) fn at_end(&self) -> bool {
        self.offset >= self.text.len()
    }

    /// Skips white space and comments, and returns whether a line ended among them.
    #[inline]
    pub(super) fn skip_blanks(&mut self) -> Result<bool, Malformed> {
        let bytes = self.text.as_bytes();
        let mut new_line = false;
        while self.offset < bytes.len() {
            match bytes[self.offset] {
                b' ' | b'\t' | b'\x0b' | b'\x0c' => self.offset += 1,
                b'\n' => {
                    new_line = true;
                    self.offset += 1;
                }
                b'/' if self.peek(1) == b'/' => self.skip_line(),
                b'/' if self.peek(1) == b'*' => self.skip_block_comment()?,
                _ => break,
            }
        }
        Ok(new_line)
    }

    /// Moves to the end of the line.
    pub(super) fn skip_line(&mut self) {
        self.offset = self.find(b'\n').unwrap_or(self.text.len());
    }

    /// Takes a run of letters, digits and underscores.
    pub(super) fn word(&mut self) -> &'t [u8] {
        let (bytes, start) = (self.text.as_bytes(), self.offset);
        let mut end = start;
        while end < bytes.len() && IN_WORD[bytes[end] as usize] {
            end += 1;
        }
        self.offset = end;
        &bytes[start..end]
    }

    /// Takes one token, and returns its kind.
    #[inline]
    pub(super) fn token(&mut self) -> Result<u8, Malformed> {
        let start = self.offset;
        let first = self.peek(0);
        let (kind, length) = match first {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => return Ok(kind::of_word(self.word())),
            b'0'..=b'9' => {
                return Ok(if is_number(self.word()) { kind::INTEGER } else { kind::NAME });
            }
            b'"' => return self.string(),
            b'[' if self.peek(1) == b'{' => return self.code(),
            b'$' | b'!' if IN_WORD[self.peek(1) as usize] => {
                self.offset += 1;
                self.word();
                return Ok(if first == b'$' { kind::DAG_NAME } else { kind::BANG });
            }
            b'+' | b'-' if self.peek(1).is_ascii_digit() => {
                let digits = self.text.as_bytes()[start + 1..].iter();
                (kind::INTEGER, 1 + digits.take_while(|byte| byte.is_ascii_digit()).count())
            }
            b'.' if self.peek(1) == b'.' && self.peek(2) == b'.' => (kind::ELLIPSIS, 3),
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' => (first, 1),
            b',' | b';' | b':' | b'=' | b'.' | b'?' | b'#' | b'-' => (first, 1),
            _ => {
                let found = self.text[start..].chars().next().unwrap_or('\0');
                let message = match found {
                    char::REPLACEMENT_CHARACTER => "this is not UTF-8 text".to_owned(),
                    _ => format!("unexpected character {found:?}"),
                };
                return Err(Malformed(start..start + 1, message));
            }
        };
        self.offset += length;
        Ok(kind)
    }

    fn find(&self, wanted: u8) -> Option<usize> {
        Some(self.offset + memchr::memchr(wanted, &self.text.as_bytes()[self.offset..])?)
    }

    /// Block comments nest.
    fn skip_block_comment(&mut self) -> Result<(), Malformed> {
        let start = self.offset;
        let mut depth = 0;
        while !self.at_end() {
            match (self.peek(0), self.peek(1)) {
                (b'/', b'*') => depth += 1,
                (b'*', b'/') => depth -= 1,
                _ => {
                    self.offset += 1;
                    continue;
                }
            }
            self.offset += 2;
            if depth == 0 {
                return Ok(());
            }
        }
        Err(Malformed(start..start + 2, "this comment is never closed".into()))
    }

    fn string(&mut self) -> Result<u8, Malformed> {
        let (bytes, start) = (self.text.as_bytes(), self.offset);
        let mut end = start + 1;
        while end < bytes.len() {
            match bytes[end] {
                b'"' => {
                    self.offset = end + 1;
                    return Ok(kind::STRING);
                }
                b'\n' => break,
                b'\\' => match bytes.get(end + 1) {
                    Some(b'\\' | b'\'' | b'"' | b't' | b'n') => end += 2,
                    _ => {
                        let message =
                            r#"unknown escape; TableGen has `\\`, `\'`, `\"`, `\t` and `\n`"#;
                        return Err(Malformed(end..end + 2, message.into()));
                    }
                },
                _ => end += 1,
            }
        }
        Err(Malformed(start..end, "this string is not closed on its line".into()))
    }

    fn code(&mut self) -> Result<u8, Malformed> {
        let start = self.offset;
        while let Some(bracket) = self.find(b']') {
            self.offset = bracket + 1;
            if self.text.as_bytes()[bracket - 1] == b'}' {
                return Ok(kind::CODE);
            }
        }
        Err(Malformed(start..start + 2, "this code block is never closed".into()))
    }
}

static IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
        byte += 1;
    }
    table
};

/// A name may start with digits, as `2d` and `0xg` do.
fn is_number(word: &[u8]) -> bool {
    match word {
        [b'0', b'x', digits @ ..] if !digits.is_empty() => digits.iter().all(u8::is_ascii_hexdigit),
        [b'0', b'b', digits @ ..] if !digits.is_empty() => {
            digits.iter().all(|digit| b"01".contains(digit))
        }
        digits => digits.iter().all(u8::is_ascii_digit),
    }
}
