//! Printing, parsing and walking a set of flags.

use proc_macro2::TokenStream;
use quote::quote;

pub(crate) fn text() -> TokenStream {
    quote! {
        pub(super) trait Flags: Enum + Default + PartialEq + fmt::LowerHex
            + core::ops::BitOr<Output = Self> + core::ops::Sub<Output = Self>
        {
            /// The constants, by their names in Rust.
            const NAMES: &[(&str, Self)];
            const SEPARATOR: &str;
            const ZERO: Option<&str> = None;
            /// Printed first, and in place of their bits.
            const GROUPS: &[(&str, Self)] = &[];
            const PRINTED: &[(&str, Self)] = Self::SPELLINGS;
        }

        /// Calls `visit` with each string that could be printed, and whether it is.
        #[inline(always)]
        fn pieces<T: Flags>(mut flags: T, mut visit: impl FnMut(&'static str, bool)) {
            let none = T::default();
            if let Some(zero) = T::ZERO {
                visit(zero, flags == none);
            }
            for &(text, group) in T::GROUPS {
                let is_set = group - flags == none;
                visit(text, is_set);
                flags = flags - if is_set { group } else { none };
            }
            for &(text, case) in T::PRINTED {
                if case != none {
                    visit(text, case - flags == none);
                }
            }
        }

        /// The text of a set of flags, on the stack.
        #[repr(C, align(16))]
        pub(super) struct Text<const N: usize> {
            bytes: [u8; N],
            length: usize,
        }

        /// Every piece is copied and only some are kept, which is quicker than branching.
        #[inline]
        pub(super) fn join<T: Flags, const N: usize>(flags: T) -> Text<N> {
            let (mut bytes, mut end, separator) = ([0; N], 0, T::SEPARATOR.as_bytes());
            pieces(flags, |text, is_printed| {
                let next = end + text.len();
                bytes[end..next].copy_from_slice(text.as_bytes());
                bytes[next..next + separator.len()].copy_from_slice(separator);
                end += usize::from(is_printed) * (text.len() + separator.len());
            });
            Text { bytes, length: end.saturating_sub(separator.len()) }
        }

        impl<const N: usize> core::ops::Deref for Text<N> {
            type Target = str;

            /// Checking the whole array is quicker, since its length is known.
            #[inline]
            fn deref(&self) -> &str {
                match core::str::from_utf8(&self.bytes) {
                    Ok(whole) => &whole[..self.length],
                    Err(_) => core::str::from_utf8(&self.bytes[..self.length]).unwrap_or(""),
                }
            }
        }

        impl<const N: usize> fmt::Display for Text<N> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self)
            }
        }

        #[inline]
        pub(super) fn parse_flags<T: Flags>(text: &str) -> Option<T> {
            if Some(text) == T::ZERO {
                return Some(T::default());
            }
            let flag = |piece: &[u8]| T::find(piece).filter(|case| *case != T::default());
            split(text.as_bytes(), flag)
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
        fn split<T: Flags>(mut text: &[u8], flag: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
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
    }
}

pub(crate) fn iteration() -> TokenStream {
    quote! {
        /// An iterator over the flags in a set.
        #[derive(Clone, Debug)]
        pub struct FlagsIter<T: 'static> {
            names: core::slice::Iter<'static, (&'static str, T)>,
            flags: T,
            rest: T,
        }

        pub(super) fn iter<T: Flags>(flags: T) -> FlagsIter<T> {
            FlagsIter { names: T::NAMES.iter(), flags, rest: flags }
        }

        pub(super) fn iter_names<T: Flags>(flags: T) -> impl Iterator<Item = (&'static str, T)> {
            let mut flags = iter(flags);
            core::iter::from_fn(move || flags.next_named())
        }

        impl<T: Copy + Default + PartialEq + core::ops::Sub<Output = T>> FlagsIter<T> {
            fn next_named(&mut self) -> Option<(&'static str, T)> {
                let (flags, rest) = (self.flags, self.rest);
                let is_next = |case| case - flags == T::default() && rest - case != rest;
                let &(name, case) = self.names.find(|row| is_next(row.1))?;
                self.rest = rest - case;
                Some((name, case))
            }
        }

        impl<T: Copy + Default + PartialEq + core::ops::Sub<Output = T>> Iterator for FlagsIter<T> {
            type Item = T;

            fn next(&mut self) -> Option<T> {
                match self.next_named() {
                    Some((_, case)) => Some(case),
                    None if self.rest == T::default() => None,
                    None => Some(core::mem::take(&mut self.rest)),
                }
            }
        }

        pub(super) fn debug<T: Flags>(flags: T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
    }
}
