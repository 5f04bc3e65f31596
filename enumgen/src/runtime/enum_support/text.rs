//! Text on the stack, and the numbers that stand in it for values without a name.

use core::fmt;

use super::Enum;

/// Text of at most `N` bytes.
#[repr(C, align(16))]
pub(crate) struct Text<const N: usize> {
    pub(super) bytes: [u8; N],
    pub(super) length: usize,
}

/// How many bytes a number of 64 bits takes at most.
pub(super) const LONGEST_NUMBER: usize = 20;

impl<const N: usize> fmt::Write for Text<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.length + text.len();
        self.bytes.get_mut(self.length..end).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.length = end;
        Ok(())
    }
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

/// The value of `T` that `text` gives in decimal, or as a pattern of bits after `0x`.
pub(super) fn from_number<T: Enum>(text: &[u8]) -> Option<T> {
    let text = core::str::from_utf8(text).ok()?;
    let Some(digits) = text.strip_prefix("0x") else {
        return T::from_value(text.parse::<i128>().ok()?.try_into().ok()?);
    };
    let bits = i128::from(u64::from_str_radix(digits, 16).ok()?);
    let count = 1 << (8 * size_of::<T::Int>());
    let negative = || T::Int::try_from(bits - count).ok().filter(|_| bits < count);
    T::from_value(T::Int::try_from(bits).ok().or_else(negative)?)
}
