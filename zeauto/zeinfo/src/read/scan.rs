//! Where words, spaces and strings end. The hot loops look at eight bytes at a time.

use std::num::NonZero;

const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = ONES << 7;

/// The byte at `offset`. Past the end it is a line break, so that the last line needs none.
#[inline]
pub(super) fn byte(text: &[u8], offset: usize) -> u8 {
    text.get(offset).copied().unwrap_or(b'\n')
}

#[inline]
pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

#[inline]
pub(super) fn is_bracket_or_comma(byte: u8) -> bool {
    matches!(byte, b',' | b'[' | b']' | b'{' | b'}')
}

/// The first byte in which `marks` sets a bit, not counting any last few that do not make eight.
#[inline(always)]
fn marked_within(text: &[u8], marks: impl Fn(u64) -> u64) -> Option<usize> {
    text.as_chunks().0.iter().enumerate().find_map(|(index, &eight)| {
        let marked = NonZero::new(marks(u64::from_le_bytes(eight)))?;
        Some(index * 8 + marked.trailing_zeros() as usize / 8)
    })
}

/// The first byte from `offset` on in which `marks` sets a bit. It must mark a NUL.
#[inline]
fn first_marked(text: &[u8], offset: usize, marks: impl Fn(u64) -> u64) -> usize {
    let rest = &text[offset..];
    offset
        + marked_within(rest, &marks).unwrap_or_else(|| {
            let last = rest.as_chunks::<8>().1;
            let padded = last.iter().rfold(0, |eight, &byte| eight << 8 | u64::from(byte));
            rest.len() - last.len() + marks(padded).trailing_zeros() as usize / 8
        })
}

/// Marks the first of eight bytes that is less than `limit`, and perhaps later ones.
#[inline]
fn below(eight: u64, limit: u8) -> u64 {
    eight.wrapping_sub(ONES * u64::from(limit)) & !eight & HIGH_BITS
}

#[inline]
fn not_spaces(eight: u64) -> u64 {
    eight ^ (ONES * u64::from(b' '))
}

/// Marks the first space, control character or colon.
#[inline]
fn word_ends(eight: u64) -> u64 {
    below(eight, b'!') | below(eight ^ (ONES * u64::from(b':')), 1)
}

#[inline]
pub(super) fn spaces_end(text: &[u8], offset: usize) -> usize {
    first_marked(text, offset, not_spaces)
}

#[inline]
pub(super) fn word_end(text: &[u8], offset: usize) -> usize {
    first_marked(text, offset, word_ends)
}

/// The shape of nearly all the compiler's text: a short word, a separator, and spaces up to a token.
pub(super) struct Step {
    pub(super) word: usize,
    pub(super) spaces: usize,
    /// All of it, up to the token.
    pub(super) length: usize,
}

/// Measures the [`Step`] at `offset`. Within a window of fixed size, no index needs a check.
#[inline(always)]
pub(super) fn step<const N: usize>(
    text: &[u8],
    offset: usize,
    separator: &[u8; N],
) -> Option<Step> {
    let window: &[u8; 64] = text.get(offset..)?.first_chunk()?;
    let word = marked_within(&window[..40], word_ends)?;
    let rest = window[word..].strip_prefix(separator)?;
    let spaces = marked_within(&rest[..16], not_spaces)?;
    let is_step = window[0].is_ascii_alphanumeric() && rest[spaces] > b'#';
    is_step.then_some(Step { word, spaces, length: word + N + spaces })
}

/// The first byte from `offset` on that `stops`, or else the end of the text.
#[inline]
pub(super) fn until(text: &[u8], offset: usize, stops: impl Fn(u8) -> bool) -> usize {
    text[offset..].iter().position(|&byte| stops(byte)).map_or(text.len(), |count| offset + count)
}

pub(super) fn gap_end(text: &[u8], offset: usize) -> usize {
    until(text, offset, |byte| !matches!(byte, b' ' | b'\t'))
}

pub(super) fn line_end(text: &[u8], offset: usize) -> usize {
    until(text, offset, |byte| matches!(byte, b'\n' | b'\r'))
}

/// The end of as much of an unquoted scalar as lies on this line.
pub(super) fn plain_end(text: &[u8], mut offset: usize, in_brackets: bool) -> usize {
    let is_separator = |byte| in_brackets && is_bracket_or_comma(byte);
    loop {
        let end = until(text, offset, |byte| byte <= b' ' || byte == b':' || is_separator(byte));
        let next = gap_end(text, end);
        let has_ended = match byte(text, next) {
            b':' => is_blank(byte(text, next + 1)) || is_separator(byte(text, next + 1)),
            other => other < b' ' || other == b'#' || is_separator(other),
        };
        if has_ended {
            return end;
        }
        offset = next + usize::from(text[next] == b':');
    }
}

/// The closing quote for the one at `start`, and whether there are escapes or line breaks between.
pub(super) fn quoted_end(text: &[u8], start: usize) -> Option<(usize, bool)> {
    let quote = text[start];
    let (mut offset, mut is_encoded) = (start + 1, false);
    loop {
        offset = until(text, offset, |byte| byte == quote || matches!(byte, b'\\' | b'\n' | b'\r'));
        offset += match (quote, &text[offset..]) {
            (_, []) => return None,
            (b'\'', [b'\'', b'\'', ..]) | (b'"', [b'\\', _, ..]) => 2,
            (_, [first, ..]) if *first == quote => return Some((offset, is_encoded)),
            _ => 1,
        };
        is_encoded = true;
    }
}
