//! Finding a case by its string, and the errors of every enum.

use proc_macro2::TokenStream;
use quote::quote;

pub(crate) fn base() -> TokenStream {
    quote! {
        pub(super) trait Enum: Copy + 'static {
            const NAME: &str;
            const SPELLINGS: &[(&str, Self)];

            #[inline]
            fn find(text: &[u8]) -> Option<Self> {
                lookup(Self::SPELLINGS, text)
            }
        }

        #[inline(always)]
        pub(super) fn lookup<T: Copy>(table: &[(&str, T)], text: &[u8]) -> Option<T> {
            table.iter().find(|row| row.0.as_bytes() == text).map(|row| row.1)
        }

        /// The error for text that names no case. It lists the valid spellings.
        #[derive(Clone, Copy)]
        pub struct ParseEnumError {
            name: &'static str,
            spelling: fn(usize) -> Option<&'static str>,
        }

        pub(super) fn unknown<T: Enum>() -> ParseEnumError {
            ParseEnumError { name: T::NAME, spelling: |row| Some(T::SPELLINGS.get(row)?.0) }
        }

        impl ParseEnumError {
            /// The valid spellings.
            pub fn expected(self) -> impl Iterator<Item = &'static str> {
                (0..).map_while(self.spelling)
            }
        }

        impl PartialEq for ParseEnumError {
            fn eq(&self, other: &Self) -> bool {
                self.name == other.name && self.expected().eq(other.expected())
            }
        }

        impl Eq for ParseEnumError {}

        impl fmt::Display for ParseEnumError {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "invalid {}", self.name)?;
                let mut lead = ", expected one of";
                for spelling in self.expected() {
                    write!(f, "{lead} `{spelling}`")?;
                    lead = ",";
                }
                Ok(())
            }
        }

        impl fmt::Debug for ParseEnumError {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "ParseEnumError({self})")
            }
        }

        impl core::error::Error for ParseEnumError {}

        /// The error for an integer that is no value of the enum.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct InvalidEnumValue {
            name: &'static str,
            value: i128,
        }

        pub(super) fn invalid<T: Enum>(value: i128) -> InvalidEnumValue {
            InvalidEnumValue { name: T::NAME, value }
        }

        impl fmt::Display for InvalidEnumValue {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{} is not a valid {}", self.value, self.name)
            }
        }

        impl core::error::Error for InvalidEnumValue {}
    }
}

/// rustc fills the table, so the source holds no opaque numbers.
pub(crate) fn index() -> TokenStream {
    quote! {
        /// A hash table of `N` slots over the spellings of `T`, filled at compile time.
        pub(super) struct Index<T, const N: usize>(T);

        impl<T: Enum, const N: usize> Index<T, N> {
            #[allow(long_running_const_eval)]
            const ROWS: &[u32; N] = &{
                let (mut rows, mut row) = ([u32::MAX; N], 0);
                while row < T::SPELLINGS.len() {
                    let mut slot = hash(T::SPELLINGS[row].0.as_bytes());
                    while rows[slot % N] != u32::MAX {
                        slot += 1;
                    }
                    rows[slot % N] = row as u32;
                    row += 1;
                }
                rows
            };

            #[inline]
            pub(super) fn find(text: &[u8]) -> Option<T> {
                let mut slot = hash(text);
                loop {
                    let (spelling, case) = T::SPELLINGS.get(Self::ROWS[slot % N] as usize)?;
                    if spelling.as_bytes() == text {
                        return Some(*case);
                    }
                    slot += 1;
                }
            }
        }

        /// Reads four words that may overlap, so that text of 4 to 16 bytes takes no branch.
        #[inline]
        const fn hash(text: &[u8]) -> usize {
            const fn mix(hash: u64, word: u64) -> u64 {
                (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            }

            const fn word(text: &[u8], at: usize) -> u64 {
                match text.split_at(at).1.first_chunk() {
                    Some(word) => u32::from_le_bytes(*word) as u64,
                    None => 0,
                }
            }

            let (length, mut hash) = (text.len(), 0);
            if length >= 4 {
                let (last, step) = (length - 4, (length >= 8) as usize * 4);
                hash = mix(hash, word(text, 0) | (word(text, step) << 32));
                hash = mix(hash, word(text, last) | (word(text, last - step) << 32));
                let mut at = 8;
                while at + 8 < length {
                    hash = mix(hash, word(text, at) | (word(text, at + 4) << 32));
                    at += 8;
                }
            } else if let [first, ..] = *text {
                hash = u32::from_le_bytes([first, text[length / 2], text[length - 1], 0]) as u64;
            }
            (mix(hash, length as u64) >> 40) as usize
        }
    }
}
