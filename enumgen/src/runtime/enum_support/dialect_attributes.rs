//! Attributes that MLIR writes as those of a dialect: `#gpu<dim x>`.

use core::fmt;

use super::attributes::Expected;
use super::{Enum, ParseAttrError, Syntax, unknown};

/// One case, between these two texts.
pub(crate) struct Keyword(pub(crate) &'static str, pub(crate) &'static str);

impl<T: Enum> Syntax<T> for Keyword {
    fn write(self, _: T, text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)?;
        write_keyword(f, text)?;
        f.write_str(self.1)
    }

    fn parse(self, text: &str) -> Result<T, ParseAttrError> {
        self.parse_with(text, keyword)
    }
}

impl Keyword {
    pub(super) fn parse_with<T: Enum>(
        self,
        text: &str,
        value: fn(&[u8]) -> Option<T>,
    ) -> Result<T, ParseAttrError> {
        let inside = unframe(text, self.0, self.1).ok_or(Expected::Syntax(self.0, self.1));
        let value = |inside| value(inside).ok_or(Expected::Case(unknown::<T>()));
        inside.and_then(value).map_err(ParseAttrError)
    }
}

/// MLIR reads any other text only in quotes.
pub(super) fn write_keyword(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    let first = text.bytes().next();
    if matches!(first, Some(b'A'..=b'Z' | b'a'..=b'z' | b'_')) && text.bytes().all(is_word) {
        return f.write_str(text);
    }
    f.write_str("\"")?;
    for byte in text.bytes() {
        match byte {
            b'\\' => f.write_str("\\\\")?,
            b' '..=b'~' if byte != b'"' => write!(f, "{}", char::from(byte))?,
            _ => write!(f, "\\{byte:02X}")?,
        }
    }
    f.write_str("\"")
}

/// What stands between `before` and `after`, however the tokens of those are spaced.
fn unframe<'a>(text: &'a str, mut before: &str, after: &str) -> Option<&'a [u8]> {
    let mut text = text.trim();
    if let Some((dialect, name)) = before.split_once('.') {
        // `#a.b<c>` is short for `#a<b<c>>`.
        let long = text.strip_prefix(dialect).and_then(|rest| rest.strip_prefix('<'));
        if let Some(long) = long {
            (text, before) = (long.strip_suffix('>')?, name);
        }
    }
    let joined = |a: &u8, b: &u8| is_word(*a) && is_word(*b);
    let mut text = text.as_bytes();
    for token in before.as_bytes().chunk_by(joined).filter(|token| token != b" ") {
        text = text.trim_ascii();
        text.chunk_by(joined).next().filter(|found| *found == token)?;
        text = &text[token.len()..];
    }
    for token in after.as_bytes().chunk_by(joined).rev().filter(|token| token != b" ") {
        text = text.trim_ascii();
        text.chunk_by(joined).next_back().filter(|found| *found == token)?;
        text = &text[..text.len() - token.len()];
    }
    Some(text.trim_ascii())
}

/// The case for a bare word or a string in quotes.
pub(super) fn keyword<T: Enum>(text: &[u8]) -> Option<T> {
    match text {
        [b'"', inside @ .., b'"'] => escaped(inside),
        _ => Some(T::CASES.iter().find(|row| row.0.as_bytes() == text)?.1),
    }
}

/// The case for what stands inside quotes.
pub(super) fn escaped<T: Enum>(text: &[u8]) -> Option<T> {
    Some(T::CASES.iter().find(|row| unescape(text).eq(row.0.bytes().map(Some)))?.1)
}

/// The bytes of a string, with `None` for a bad escape.
fn unescape(text: &[u8]) -> impl Iterator<Item = Option<u8>> + '_ {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let mut rest = text;
    core::iter::from_fn(move || {
        let (byte, length) = match *rest {
            [] => return None,
            [b'\\', byte @ (b'\\' | b'"'), ..] => (Some(byte), 2),
            [b'\\', b'n', ..] => (Some(b'\n'), 2),
            [b'\\', b't', ..] => (Some(b'\t'), 2),
            [b'\\', high, low, ..] => {
                let digits = digit(high).zip(digit(low));
                (digits.map(|(high, low)| (high * 16 + low) as u8), 3)
            }
            [b'\\' | b'"', ..] => (None, 1),
            [byte, ..] => (Some(byte), 1),
        };
        rest = &rest[length..];
        Some(byte)
    })
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$.".contains(&byte)
}
