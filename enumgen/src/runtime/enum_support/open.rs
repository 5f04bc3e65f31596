//! Enums that hold any integer, as a C function may return one.

use core::fmt::{self, Write};

use super::Enum;
use super::text::{LONGEST_NUMBER, Text, from_number};

/// Gives an open enum of either kind the conversions from its integer, and to and from `$known`.
macro_rules! open_conversions {
    ($name:ident, $int:ident, $known:ident) => {
        #[allow(dead_code)]
        impl $name {
            /// This value in the closed form, unless the cases do not give it.
            #[inline]
            pub const fn known(self) -> ::core::option::Option<$known> {
                $known::from_value(self.0)
            }
        }

        impl ::core::convert::From<$int> for $name {
            #[inline]
            fn from(value: $int) -> Self {
                Self(value)
            }
        }

        impl ::core::convert::From<$known> for $name {
            #[inline]
            fn from(known: $known) -> Self {
                Self(known.value())
            }
        }

        enum_support::checked_conversion!($known, $name);
    };
}

/// Gives the open form of the plain enum `$known` its methods and traits.
macro_rules! open_enum_methods {
    ($name:ident, $int:ident, $known:ident) => {
        #[allow(dead_code, long_running_const_eval)]
        impl $name {
            /// Every case, in the order of declaration and without aliases.
            pub const ALL: &[Self] = &{
                let (mut all, mut row) = ([Self(0); $known::ALL.len()], 0);
                while row < all.len() {
                    all[row] = Self($known::ALL[row].value());
                    row += 1;
                }
                all
            };

            /// The largest value of any case.
            pub const MAX_VALUE: $int = $known::MAX_VALUE;

            /// How this value is written: as its case, or else as a number.
            #[inline]
            pub fn stringify(self) -> impl ::core::ops::Deref<Target = str> + ::core::fmt::Display {
                enum_support::spell(self, self.known().map($known::stringify))
            }

            /// The case that is written exactly as `text`, or else the number that it spells.
            #[inline]
            pub fn symbolize(text: &str) -> ::core::option::Option<Self> {
                enum_support::parse_open::<Self, $known>(text)
            }

            /// This value. There always is one, as with `From`.
            #[inline]
            pub const fn from_value(value: $int) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(Self(value))
            }

            /// The integer.
            #[inline]
            pub const fn value(self) -> $int {
                self.0
            }
        }

        impl enum_support::Enum for $name {
            type Int = $int;

            const NAME: &str = stringify!($name);
            const IS_OPEN: bool = true;

            #[allow(long_running_const_eval)]
            const CASES: &[(&str, Self)] = &{
                const KNOWN: &[(&str, $known)] = <$known as enum_support::Enum>::CASES;
                let (mut cases, mut row) = ([("", Self(0)); KNOWN.len()], 0);
                while row < cases.len() {
                    cases[row] = (KNOWN[row].0, Self(KNOWN[row].1.value()));
                    row += 1;
                }
                cases
            };
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                enum_support::debug_open(*self, self.known(), f)
            }
        }

        enum_support::conversions!($name, $int);
    };
}

pub(crate) use {open_conversions, open_enum_methods};

/// How a value of an open enum is written.
pub(crate) enum Spelling {
    Case(&'static str),
    Number(Text<LONGEST_NUMBER>),
}

pub(crate) fn spell<T: Enum>(value: T, case: Option<&'static str>) -> Spelling {
    if let Some(case) = case {
        return Spelling::Case(case);
    }
    let mut text = Text { bytes: [0; LONGEST_NUMBER], length: 0 };
    // There is room for any number. Digits that are a case's string would read back as that case.
    let _ = write!(text, "{}", value.value());
    if T::symbolize(&text) != Some(value) {
        text.length = 0;
        let _ = write!(text, "{:#x}", value.value());
    }
    Spelling::Number(text)
}

impl core::ops::Deref for Spelling {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Case(text) => text,
            Self::Number(text) => text,
        }
    }
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

pub(crate) fn parse_open<T: Enum + From<Known>, Known: Enum>(text: &str) -> Option<T> {
    Known::symbolize(text).map(T::from).or_else(|| from_number(text.as_bytes()))
}

pub(crate) fn debug_open<T: Enum>(
    value: T,
    known: Option<impl Enum>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    match known {
        Some(known) => write!(f, "{known:?}"),
        None => write!(f, "{}({})", T::NAME, value.value()),
    }
}
