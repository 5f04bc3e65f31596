//! What a scalar says: its text, and the number or boolean that this may spell.

use std::borrow::Cow;

use crate::{Error, Result};

#[derive(Clone, Copy)]
pub(crate) struct Scalar<'a> {
    /// As it is written, without its quotes.
    pub(crate) raw: &'a str,
    /// Where it starts, with its quotes.
    pub(crate) start: usize,
    pub(crate) style: Style,
    /// Whether `raw` may have escapes or line breaks.
    pub(crate) is_encoded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    SingleQuoted,
    DoubleQuoted,
}

/// A scalar's type and value, where no type is asked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    Null,
    Bool(bool),
    Unsigned(u128),
    /// Also `-0`, whose sign a float keeps.
    Negative(i128),
    Float(f64),
    Text,
}

impl<'a> Scalar<'a> {
    #[inline]
    pub(crate) fn plain(raw: &'a str, start: usize) -> Self {
        Self { raw, start, style: Style::Plain, is_encoded: false }
    }

    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.style == Style::Plain
    }

    /// Whether nothing at all is written.
    pub(crate) fn is_absent(&self) -> bool {
        self.is_plain() && self.raw.is_empty()
    }

    pub(crate) fn end(&self) -> usize {
        self.start + self.raw.len() + if self.is_plain() { 0 } else { 2 }
    }

    #[inline]
    pub(crate) fn meaning(&self) -> Meaning {
        if !self.is_plain() {
            return Meaning::Text;
        }
        match self.raw.as_bytes() {
            [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => number(self.raw).unwrap_or(Meaning::Text),
            b"true" | b"True" | b"TRUE" => Meaning::Bool(true),
            b"false" | b"False" | b"FALSE" => Meaning::Bool(false),
            b"" | b"~" | b"null" | b"Null" | b"NULL" => Meaning::Null,
            _ => Meaning::Text,
        }
    }

    /// The text, which is borrowed unless it has escapes or line breaks.
    pub(crate) fn text(&self) -> Result<Cow<'a, str>> {
        if !self.is_encoded {
            return Ok(self.raw.into());
        }
        let escape = match self.style {
            Style::Plain => '\n',
            Style::SingleQuoted => '\'',
            Style::DoubleQuoted => '\\',
        };
        let (mut text, mut rest) = (String::with_capacity(self.raw.len()), self.raw);
        while let Some(index) = rest.find([escape, '\n', '\r']) {
            let (before, special) = rest.split_at(index);
            if special.starts_with(['\n', '\r']) {
                text += before.trim_end_matches([' ', '\t']);
                rest = fold(special, " ", &mut text);
                continue;
            }
            text += before;
            rest = if self.style == Style::SingleQuoted {
                text.push('\'');
                &special["''".len()..]
            } else if special[1..].starts_with(['\n', '\r']) {
                fold(&special[1..], "", &mut text)
            } else {
                let offset = self.end() - 1 - special.len();
                let invalid = || Error::invalid("this is not a valid escape").at(offset);
                let (character, after) = unescape(&special[1..]).ok_or_else(invalid)?;
                text.push(character);
                after
            };
        }
        Ok((text + rest).into())
    }
}

/// Joins two lines with `joint`, or with a line break for each blank line between them.
fn fold<'a>(from_break: &'a str, joint: &str, text: &mut String) -> &'a str {
    let rest = from_break.trim_start_matches([' ', '\t', '\n', '\r']);
    let blank = &from_break[..from_break.len() - rest.len()];
    match blank.matches(['\n', '\r']).count() - blank.matches("\r\n").count() {
        1 => text.push_str(joint),
        breaks => text.push_str(&"\n".repeat(breaks - 1)),
    }
    rest
}

/// The character that the text after a backslash stands for, and the rest of that text.
fn unescape(text: &str) -> Option<(char, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let (code, rest) = match letter.as_bytes()[0] {
        b'x' => hexadecimal(rest, 2)?,
        b'U' => hexadecimal(rest, 8)?,
        b'u' => match hexadecimal(rest, 4)? {
            // JSON's surrogate pair.
            (high @ 0xd800..0xdc00, rest) => {
                let (low, rest) = hexadecimal(rest.strip_prefix("\\u")?, 4)?;
                return Some((char::decode_utf16([high as u16, low as u16]).next()?.ok()?, rest));
            }
            single => single,
        },
        itself @ (b' ' | b'\t' | b'"' | b'/' | b'\\') => (itself.into(), rest),
        b'0' => (0, rest),
        b'e' => (0x1b, rest),
        b'N' => (0x85, rest),
        b'_' => (0xa0, rest),
        b'L' => (0x2028, rest),
        b'P' => (0x2029, rest),
        _ => (7 + "abtnvfr".find(letter)? as u32, rest),
    };
    Some((char::from_u32(code)?, rest))
}

fn hexadecimal(text: &str, length: usize) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at_checked(length)?;
    Some((digits.chars().try_fold(0, |code, digit| Some(code << 4 | digit.to_digit(16)?))?, rest))
}

/// Reads a number. As in the driver, leading zeros do not make it octal.
pub(super) fn number(text: &str) -> Option<Meaning> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_negative = text.starts_with('-');
    let (digits, radix) = match unsigned.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0o", digits)) => (digits, 8),
        _ => (unsigned, 10),
    };
    if let Ok(magnitude) = u128::from_str_radix(digits, radix)
        && !digits.starts_with('+')
    {
        if !is_negative {
            return Some(Meaning::Unsigned(magnitude));
        } else if let Some(value) = 0_i128.checked_sub_unsigned(magnitude) {
            return Some(Meaning::Negative(value));
        }
    }
    Some(Meaning::Float(match unsigned {
        ".inf" | ".Inf" | ".INF" if is_negative => f64::NEG_INFINITY,
        ".inf" | ".Inf" | ".INF" => f64::INFINITY,
        ".nan" | ".NaN" | ".NAN" if unsigned == text => f64::NAN,
        // Rust would also read words such as `-inf`.
        _ if unsigned.starts_with(char::is_alphabetic) => return None,
        _ => text.parse().ok()?,
    }))
}
