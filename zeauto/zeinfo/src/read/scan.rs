//! Where words, spaces and strings end. The hot loops look at eight bytes at a time.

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

/// The first byte from `offset` on in which `marks` sets a bit. It must mark a NUL.
#[inline]
fn first_marked(text: &[u8], mut offset: usize, marks: impl Fn(u64) -> u64) -> usize {
    loop {
        let eight = match text.get(offset..offset + 8).and_then(<[u8]>::first_chunk) {
            Some(eight) => *eight,
            None => padded(text, offset),
        };
        match marks(u64::from_le_bytes(eight)) {
            0 => offset += 8,
            marked => return offset + marked.trailing_zeros() as usize / 8,
        }
    }
}

#[cold]
fn padded(text: &[u8], offset: usize) -> [u8; 8] {
    std::array::from_fn(|index| text.get(offset + index).copied().unwrap_or(0))
}

/// Marks the first of eight bytes that is less than `limit`, and perhaps later ones.
#[inline]
fn below(eight: u64, limit: u8) -> u64 {
    eight.wrapping_sub(ONES * u64::from(limit)) & !eight & HIGH_BITS
}

#[inline]
pub(super) fn spaces_end(text: &[u8], offset: usize) -> usize {
    first_marked(text, offset, |eight| eight ^ (ONES * u64::from(b' ')))
}

/// The next space, control character or colon.
#[inline]
pub(super) fn word_end(text: &[u8], offset: usize) -> usize {
    first_marked(text, offset, |eight| {
        below(eight, b'!') | below(eight ^ (ONES * u64::from(b':')), 1)
    })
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
