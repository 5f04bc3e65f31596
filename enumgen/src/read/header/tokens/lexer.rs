//! From text to preprocessing tokens.

use std::ops::Range;

/// A file that was read. The default stands for text that is in none, such as that of `-D`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(pub(super) u32);

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub(crate) file: FileId,
    start: u32,
    end: u32,
}

impl Place {
    pub(crate) fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// From the start of this to the end of `last`, if that is in the same file.
    pub(crate) fn to(self, last: Self) -> Self {
        if last.file == self.file { Self { end: last.end.max(self.end), ..self } } else { self }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Number,
    Character,
    String,
    Punctuation,
    Comment,
    /// A quote with no partner, and the rest of its line. A group that is skipped may have one.
    Unmatched,
    /// A comment or raw string that runs to the end of the file.
    Unclosed,
    /// A word with a `\u` escape, or a line break in the middle of a token.
    Escaped,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind,
    pub(crate) text: &'a str,
    /// What a macro gives has the place of the call.
    pub(crate) place: Place,
    pub(crate) starts_line: bool,
    pub(crate) follows_space: bool,
    /// It names a macro that was being expanded when it was met, so it never expands.
    pub(crate) frozen: bool,
    /// For an opening bracket, how many tokens later it is closed.
    pub(crate) extent: u32,
}

impl<'a> Token<'a> {
    /// Another token in the place of this one.
    pub(crate) fn with(self, kind: Kind, text: &'a str) -> Self {
        Self { kind, text, frozen: false, ..self }
    }

    pub(crate) fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub(crate) fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub(crate) fn starts_directive(&self) -> bool {
        self.starts_line && self.is("#")
    }
}

/// The tokens of a text, without its comments.
#[derive(Clone)]
pub(crate) struct Lexer<'a> {
    text: &'a str,
    file: FileId,
    offset: usize,
    starts_line: bool,
    follows_space: bool,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        std::iter::from_fn(|| self.token_or_comment()).find(|token| token.kind != Kind::Comment)
    }
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(text: &'a str, file: FileId) -> Self {
        Self { text, file, offset: 0, starts_line: true, follows_space: false }
    }

    pub(super) fn token_or_comment(&mut self) -> Option<Token<'a>> {
        self.skip_space();
        let rest = &self.text[self.offset..];
        let (kind, length) = measure(rest)?;
        let token = Token {
            kind,
            text: match &rest[..length] {
                "<%" => "{",
                "%>" => "}",
                "%:" => "#",
                text => text,
            },
            place: Place::new(self.file, self.offset..self.offset + length),
            starts_line: self.starts_line,
            follows_space: self.follows_space,
            frozen: false,
            extent: 0,
        };
        self.offset += length;
        self.follows_space = kind == Kind::Comment;
        self.starts_line &= kind == Kind::Comment;
        Some(token)
    }

    fn skip_space(&mut self) {
        let bytes = self.text.as_bytes();
        loop {
            let length = match bytes.get(self.offset) {
                Some(b' ' | b'\t' | 0x0b..=b'\r') => 1,
                Some(b'\n') => {
                    self.starts_line = true;
                    1
                }
                Some(b'\\') => {
                    let Some(length) = splice(&bytes[self.offset..]) else { return };
                    let (before, after) = (&bytes[..self.offset], &bytes[self.offset + length..]);
                    if before.last().zip(after.first()).is_some_and(|(&a, &b)| could_join(a, b)) {
                        return;
                    }
                    self.offset += length;
                    continue;
                }
                Some(0x80..) => match self.text[self.offset..].chars().next() {
                    Some(space) if is_wide_space(space) => space.len_utf8(),
                    _ => return,
                },
                _ => return,
            };
            self.offset += length;
            self.follows_space = true;
        }
    }
}

/// The kind and length of the token that `text` starts with.
fn measure(text: &str) -> Option<(Kind, usize)> {
    Some(match text.as_bytes() {
        [] => return None,
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number(text.as_bytes())),
        [first, ..] if is_word_byte(*first) || !first.is_ascii() => word(text),
        [b'\\', b'u' | b'U', ..] => word(text),
        bytes @ [b'\\', ..] => splice(bytes).map_or((Kind::Punctuation, 1), |n| (Kind::Escaped, n)),
        [b'"' | b'\'', ..] => quoted(text.as_bytes(), 0),
        [b'/', b'/', ..] => {
            let mut ends = text.match_indices('\n').map(|(end, _)| end);
            let end = ends.find(|&end| !text[..end].trim_end_matches([' ', '\t']).ends_with('\\'));
            (Kind::Comment, end.unwrap_or(text.len()))
        }
        [b'/', b'*', ..] => {
            let mut slashes = text.match_indices('/').map(|(slash, _)| slash);
            let end = slashes.find(|&slash| slash > 2 && text[..slash].ends_with('*'));
            end.map_or((Kind::Unclosed, text.len()), |slash| (Kind::Comment, slash + 1))
        }
        [b'.', b'.', b'.', ..] => (Kind::Punctuation, 3),
        [a @ (b':' | b'<' | b'>' | b'=' | b'&' | b'|' | b'#' | b'-' | b'+'), b, ..] if a == b => {
            (Kind::Punctuation, 2)
        }
        [b'<' | b'>' | b'!', b'=', ..] | [b'<', b'%', ..] | [b'%', b'>' | b':', ..] => {
            (Kind::Punctuation, 2)
        }
        _ => (Kind::Punctuation, 1),
    })
}

/// A word, or a literal whose prefix it is.
fn word(text: &str) -> (Kind, usize) {
    let (bytes, mut kind, mut length) = (text.as_bytes(), Kind::Word, 0);
    loop {
        length += bytes[length..].iter().take_while(|&&byte| is_word_byte(byte)).count();
        match (&text[..length], &bytes[length..]) {
            (_, [b'\\', b'u' | b'U', ..]) => (kind, length) = (Kind::Escaped, length + 2),
            (_, [0x80..=0xff, ..]) => match text[length..].chars().next() {
                Some(letter) if !is_wide_space(letter) => length += letter.len_utf8(),
                _ => return (kind, length),
            },
            ("u8" | "u" | "U" | "L", [b'"' | b'\'', ..]) => return quoted(bytes, length),
            ("R" | "u8R" | "uR" | "UR" | "LR", [b'"', ..]) => {
                let end = text[length + 1..].split_once('(').and_then(|(fence, inside)| {
                    let closer = format!("){fence}\"");
                    Some(text.len() - inside.len() + inside.find(&closer)? + closer.len())
                });
                return end.map_or((Kind::Unclosed, text.len()), |end| (Kind::String, end));
            }
            _ => return (kind, length),
        }
    }
}

fn number(bytes: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += match bytes[length..] {
            [b'e' | b'E' | b'p' | b'P', b'+' | b'-', ..] => 2,
            [b'\'', digit, ..] if is_word_byte(digit) => 2,
            [byte, ..] if is_word_byte(byte) || byte == b'.' => 1,
            _ => return length,
        };
    }
}

/// The literal whose opening quote is at `open`.
fn quoted(bytes: &[u8], open: usize) -> (Kind, usize) {
    let mut length = open + 1;
    loop {
        length += match bytes[length..] {
            [] | [b'\n', ..] => return (Kind::Unmatched, length),
            [b'\\', _, ..] => splice(&bytes[length..]).unwrap_or(2),
            [b'"', ..] if bytes[open] == b'"' => return (Kind::String, length + 1),
            [b'\'', ..] if bytes[open] == b'\'' => return (Kind::Character, length + 1),
            _ => 1,
        };
    }
}

/// The length of the backslash and line break that `bytes` starts with.
fn splice(bytes: &[u8]) -> Option<usize> {
    let length = 1 + bytes[1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    (bytes.get(length) == Some(&b'\n')).then_some(length + 1)
}

fn could_join(left: u8, right: u8) -> bool {
    let is_operator = |byte| b"<>=!&|+-#:./*".contains(&byte);
    (is_word_byte(left) && is_word_byte(right)) || (is_operator(left) && is_operator(right))
}

fn is_word_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// What text that was pasted from a web page or another file may hold.
fn is_wide_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}')
}

/// The text of `tokens`, spaced as they were.
pub(crate) fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.follows_space && !text.is_empty() {
            text.push(' ');
        }
        text += token.text;
    }
    text
}
