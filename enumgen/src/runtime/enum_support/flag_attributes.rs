//! A dialect's attributes that hold a set of flags. Both forms are read, whichever is written.

use core::fmt;

use super::dialect_attributes::{escaped, keyword, write_keyword};
use super::flags::{pieces, split};
use super::{Flags, Keyword, ParseAttrError, Syntax};

/// A keyword for each flag, between these two texts: `#arith.fastmath<nnan,ninf>`.
pub(crate) struct FlagList(pub(crate) &'static str, pub(crate) &'static str);

/// One string for several flags, between these two texts: `#d.f<"a|b">`.
pub(crate) struct QuotedFlags(pub(crate) &'static str, pub(crate) &'static str);

impl<T: Flags> Syntax<T> for FlagList {
    fn write(self, flags: T, _: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut result, mut lead) = (f.write_str(self.0), "");
        pieces(flags, |text, is_printed| {
            if is_printed && result.is_ok() {
                result = f.write_str(lead).and_then(|()| write_keyword(f, text));
                lead = T::SEPARATOR;
            }
        });
        result.and_then(|()| f.write_str(self.1))
    }

    fn parse(self, text: &str) -> Result<T, ParseAttrError> {
        Keyword(self.0, self.1).parse_with(text, |inside| {
            let in_one_string = || split(inside.strip_prefix(b"\"")?.strip_suffix(b"\"")?, escaped);
            split(inside, keyword).or_else(in_one_string)
        })
    }
}

impl<T: Flags> Syntax<T> for QuotedFlags {
    fn write(self, flags: T, text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Keyword(self.0, self.1).write(flags, text, f)
    }

    fn parse(self, text: &str) -> Result<T, ParseAttrError> {
        FlagList(self.0, self.1).parse(text)
    }
}
