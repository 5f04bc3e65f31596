//! Printing, parsing and walking a set of flags.

use core::fmt::{self, Write};
use core::ops::{BitAnd, BitOr, BitXor, Not, Sub};

use super::text::{LONGEST_NUMBER, Text, from_number};
use super::{ByString, Enum};

/// A bit enum, whose value is a set of cases. Its `Default` is the empty set.
pub trait Flags:
    Enum
    + Default
    + fmt::LowerHex
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
    + Not<Output = Self>
    + IntoIterator<Item = Self>
    + FromIterator<Self>
{
    /// The constants, by their names in Rust.
    const NAMES: &[(&str, Self)];

    /// What stands between two flags in the text.
    const SEPARATOR: &str;

    /// The text of the empty set, if it is a case.
    const ZERO: Option<&str> = None;

    /// The cases that are printed first, and in place of their bits.
    const GROUPS: &[(&str, Self)] = &[];

    /// The cases that are printed when all their bits are set.
    const PRINTED: &[(&str, Self)] = Self::CASES;

    /// Whether bits that no printed case has are written as a number. MLIR leaves them out.
    const PRINTS_REST: bool = false;

    /// Every flag.
    fn all() -> Self {
        Self::NAMES.iter().map(|row| row.1).collect()
    }

    /// Whether all of `other` is set.
    fn contains(self, other: Self) -> bool {
        self & other == other
    }
}

/// Calls `visit` with each string that could be printed, and whether it is. Returns what is left.
#[inline(always)]
pub(super) fn pieces<T: Flags>(mut flags: T, mut visit: impl FnMut(&'static str, bool)) -> T {
    let none = T::default();
    if let Some(zero) = T::ZERO {
        visit(zero, flags == none);
    }
    for &(text, group) in T::GROUPS {
        let is_set = flags.contains(group);
        visit(text, is_set);
        flags = flags - if is_set { group } else { none };
    }
    let mut rest = flags;
    for &(text, case) in T::PRINTED {
        if case != none {
            let is_set = flags.contains(case);
            visit(text, is_set);
            rest = rest - if is_set { case } else { none };
        }
    }
    rest
}

pub(crate) const fn flags_capacity<T: Flags>() -> usize {
    let number = if T::PRINTS_REST { LONGEST_NUMBER + T::SEPARATOR.len() } else { 0 };
    let (mut bytes, mut row) = (number, 0);
    while row < T::CASES.len() {
        bytes += T::CASES[row].0.len() + T::SEPARATOR.len();
        row += 1;
    }
    bytes.next_multiple_of(16)
}

/// Every piece is copied and only some are kept, which is quicker than branching.
#[inline]
pub(crate) fn join<T: Flags, const N: usize>(flags: T) -> Text<N> {
    let (mut bytes, mut end, separator) = ([0; N], 0, T::SEPARATOR.as_bytes());
    let rest = pieces(flags, |text, is_printed| {
        let next = end + text.len();
        bytes[end..next].copy_from_slice(text.as_bytes());
        bytes[next..next + separator.len()].copy_from_slice(separator);
        end += usize::from(is_printed) * (text.len() + separator.len());
    });
    if T::PRINTS_REST && rest != T::default() {
        let mut text = Text { bytes, length: end };
        // `flags_capacity` leaves room for it.
        let _ = write!(text, "{rest:#x}");
        return text;
    }
    Text { bytes, length: end.saturating_sub(separator.len()) }
}

#[inline]
pub(crate) fn parse_flags<T: Flags, const ROWS: usize>(text: &str) -> Option<T> {
    if Some(text) == T::ZERO || (T::PRINTS_REST && text.is_empty()) {
        return Some(T::default());
    }
    split(text.as_bytes(), |piece| match ByString::<T, ROWS>::find(piece) {
        None if T::PRINTS_REST => from_number(piece),
        found => found.filter(|case| T::PRINTS_REST || *case != T::default()),
    })
}

/// Looks for a separator of one byte in eight bytes at a time.
#[inline(always)]
fn position(text: &[u8], separator: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    let (&[byte], Some(last)) = (separator, text.len().checked_sub(8)) else {
        return text.windows(separator.len()).position(|here| here == separator);
    };
    let mut at = 0;
    loop {
        let word = u64::from_le_bytes(*text[at..].first_chunk()?) ^ (ONES * u64::from(byte));
        let found = word.wrapping_sub(ONES) & !word & (ONES << 7);
        if found != 0 || at == last {
            return (found != 0).then_some(at + found.trailing_zeros() as usize / 8);
        }
        at = last.min(at + 8);
    }
}

/// The union of what `flag` makes of each piece between separators.
#[inline]
pub(super) fn split<T: Flags>(mut text: &[u8], flag: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
    let separator = match T::SEPARATOR.trim_ascii() {
        "" => T::SEPARATOR.as_bytes(),
        trimmed => trimmed.as_bytes(),
    };
    let mut flags = T::default();
    loop {
        let end = position(text, separator);
        let mut piece = &text[..end.unwrap_or(text.len())];
        while let [b' ' | b'\t'..=b'\r', rest @ ..] | [rest @ .., b' ' | b'\t'..=b'\r'] = piece {
            piece = rest;
        }
        flags = flags | flag(piece)?;
        match end {
            Some(end) => text = &text[end + separator.len()..],
            None => return Some(flags),
        }
    }
}

/// An iterator over the flags in a set.
#[derive(Clone, Debug)]
pub struct FlagsIter<T: 'static> {
    names: core::slice::Iter<'static, (&'static str, T)>,
    flags: T,
    rest: T,
}

pub(crate) fn iter<T: Flags>(flags: T) -> FlagsIter<T> {
    FlagsIter { names: T::NAMES.iter(), flags, rest: flags }
}

pub(crate) fn iter_names<T: Flags>(flags: T) -> impl Iterator<Item = (&'static str, T)> {
    let mut flags = iter(flags);
    core::iter::from_fn(move || flags.next_named())
}

impl<T: Flags> FlagsIter<T> {
    fn next_named(&mut self) -> Option<(&'static str, T)> {
        let (flags, rest) = (self.flags, self.rest);
        let is_next = |case| flags.contains(case) && rest - case != rest;
        let &(name, case) = self.names.find(|row| is_next(row.1))?;
        self.rest = rest - case;
        Some((name, case))
    }
}

impl<T: Flags> Iterator for FlagsIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        match self.next_named() {
            Some((_, case)) => Some(case),
            None if self.rest == T::default() => None,
            None => Some(core::mem::take(&mut self.rest)),
        }
    }
}

pub(crate) fn debug<T: Flags>(flags: T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, "{}(", T::NAME)?;
    let (mut flags, mut lead) = (iter(flags), "");
    while let Some((name, _)) = flags.next_named() {
        write!(f, "{lead}{name}")?;
        lead = " | ";
    }
    if lead.is_empty() || flags.rest != T::default() {
        write!(f, "{lead}{:#x}", flags.rest)?;
    }
    f.write_str(")")
}
