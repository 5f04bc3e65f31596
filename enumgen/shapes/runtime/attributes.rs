//! Printing and parsing MLIR's attributes.

use proc_macro2::TokenStream;
use quote::quote;

pub(crate) fn error() -> TokenStream {
    quote! {
        /// The error for text that is not the attribute, or has no valid value in it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct ParseAttrError(Expected);

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        enum Expected {
            Integer(&'static str, u32),
            Syntax(&'static str, &'static str),
            Case(ParseEnumError),
        }

        impl fmt::Display for ParseAttrError {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.0 {
                    Expected::Integer(name, width) => write!(f, "expected a value of {name} as `... : i{width}`"),
                    Expected::Syntax(before, after) => write!(f, "expected `{before}...{after}`"),
                    Expected::Case(error) => error.fmt(f),
                }
            }
        }

        impl core::error::Error for ParseAttrError {}
    }
}

pub(crate) fn integer() -> TokenStream {
    quote! {
        /// The bits of a signless integer, which may be given as signed or as unsigned.
        pub(super) fn unsigned<N: TryFrom<i128>>(width: u32, value: i128) -> Option<N> {
            let count = 1 << width;
            let fits = (-count / 2..count).contains(&value);
            N::try_from(value.rem_euclid(count)).ok().filter(|_| fits)
        }

        /// MLIR prints a signless integer as signed, and one of a single bit as a boolean.
        pub(super) fn write_integer(f: &mut fmt::Formatter<'_>, width: u32, value: i128) -> fmt::Result {
            let unused = 128 - width;
            match width {
                1 => write!(f, "{}", value != 0),
                _ => write!(f, "{} : i{width}", (value << unused) >> unused),
            }
        }

        pub(super) fn parse_integer<T: Enum, N: TryFrom<i128>>(
            text: &str,
            width: u32,
            from_value: fn(N) -> Option<T>,
        ) -> Result<T, ParseAttrError> {
            let value = integer(text.trim(), width).and_then(|value| unsigned(width, value));
            value.and_then(from_value).ok_or(ParseAttrError(Expected::Integer(T::NAME, width)))
        }

        fn integer(text: &str, width: u32) -> Option<i128> {
            if let (1, Ok(bit)) = (width, text.parse::<bool>()) {
                return Some(bit.into());
            }
            let (number, kind) = text.split_once(':').unwrap_or((text, "i64"));
            if text.contains('+') || kind.trim().strip_prefix('i')?.parse() != Ok(width) {
                return None;
            }
            match number.trim().strip_prefix("0x") {
                Some(digits) => u64::from_str_radix(digits, 16).ok().map(i128::from),
                None => number.trim().parse().ok(),
            }
        }
    }
}

pub(crate) fn dialect() -> TokenStream {
    quote! {
        pub(super) fn write_attr(
            f: &mut fmt::Formatter<'_>,
            before: &str,
            case: &str,
            after: &str,
        ) -> fmt::Result {
            f.write_str(before)?;
            write_keyword(f, case)?;
            f.write_str(after)
        }

        /// MLIR reads any other text only in quotes.
        fn write_keyword(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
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

        pub(super) fn parse_attr<T: Enum>(
            text: &str,
            before: &'static str,
            after: &'static str,
        ) -> Result<T, ParseAttrError> {
            let value = unframe(text, before, after).ok_or(Expected::Syntax(before, after));
            let case = |value| keyword(value).ok_or(Expected::Case(unknown::<T>()));
            value.and_then(case).map_err(ParseAttrError)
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
        fn keyword<T: Enum>(text: &[u8]) -> Option<T> {
            let [b'"', quoted @ .., b'"'] = text else { return T::find(text) };
            let row = T::SPELLINGS.iter().find(|row| unescape(quoted).eq(row.0.bytes().map(Some)));
            Some(row?.1)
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
    }
}

pub(crate) fn dialect_flags() -> TokenStream {
    quote! {
        pub(super) fn write_flags_attr<T: Flags>(
            f: &mut fmt::Formatter<'_>,
            before: &str,
            flags: T,
            after: &str,
        ) -> fmt::Result {
            let (mut result, mut lead) = (f.write_str(before), "");
            pieces(flags, |text, is_printed| {
                if is_printed && result.is_ok() {
                    result = f.write_str(lead).and_then(|()| write_keyword(f, text));
                    lead = T::SEPARATOR;
                }
            });
            result.and_then(|()| f.write_str(after))
        }

        pub(super) fn parse_flags_attr<T: Flags>(
            text: &str,
            before: &'static str,
            after: &'static str,
        ) -> Result<T, ParseAttrError> {
            let value = unframe(text, before, after).ok_or(Expected::Syntax(before, after));
            let in_one_string = |value: &[u8]| split(value.strip_prefix(b"\"")?.strip_suffix(b"\"")?, T::find);
            let flags = |value| {
                let flags = split(value, keyword).or_else(|| in_one_string(value));
                flags.ok_or(Expected::Case(unknown::<T>()))
            };
            value.and_then(flags).map_err(ParseAttrError)
        }
    }
}
