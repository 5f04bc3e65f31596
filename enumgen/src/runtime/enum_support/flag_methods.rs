//! The methods and operators of a bit enum, as `bitflags` made them usual.

/// Gives a newtype that implements [`Flags`](super::Flags) its methods and traits.
macro_rules! bit_enum_methods {
    ($name:ident, $int:ident) => {
        #[allow(dead_code, clippy::self_named_constructors)]
        impl $name {
            /// How these flags are written. The text is not on the heap.
            #[inline]
            pub fn stringify(self) -> impl ::core::ops::Deref<Target = str> + ::core::fmt::Display {
                enum_support::join::<Self, { enum_support::flags_capacity::<$name>() }>(self)
            }

            /// The flags that `text` lists.
            #[inline]
            pub fn symbolize(text: &str) -> ::core::option::Option<Self> {
                enum_support::parse_flags::<Self, { <$name as enum_support::Enum>::CASES.len() }>(
                    text,
                )
            }

            /// The flags that have this value, unless it has a bit that the type cannot hold.
            #[inline]
            pub const fn from_value(value: $int) -> ::core::option::Option<Self> {
                use ::core::option::Option::{None, Some};
                if value & !Self::valid_bits() == 0 { Some(Self(value)) } else { None }
            }

            #[inline]
            const fn valid_bits() -> $int {
                if <Self as enum_support::Enum>::IS_OPEN { !0 } else { Self::all().0 }
            }

            /// The bits, as an integer.
            #[inline]
            pub const fn value(self) -> $int {
                self.0
            }

            /// The same as [`Self::value`].
            #[inline]
            pub const fn bits(self) -> $int {
                self.0
            }

            /// The flags in `bits`, unless it has an unknown bit.
            #[inline]
            pub const fn from_bits(bits: $int) -> ::core::option::Option<Self> {
                use ::core::option::Option::{None, Some};
                if bits & !Self::all().0 == 0 { Some(Self(bits)) } else { None }
            }

            /// The flags in `bits`, without its unknown bits.
            #[inline]
            pub const fn from_bits_truncate(bits: $int) -> Self {
                Self(bits & Self::all().0)
            }

            /// The constant that has this name in Rust.
            #[inline]
            pub fn from_name(name: &str) -> ::core::option::Option<Self> {
                let names = <Self as enum_support::Flags>::NAMES;
                names.iter().find(|row| row.0 == name).map(|row| row.1)
            }

            /// No flags.
            #[inline]
            pub const fn empty() -> Self {
                Self(0)
            }

            /// Every flag.
            #[inline]
            pub const fn all() -> Self {
                const {
                    let (names, mut all, mut row) = (<Self as enum_support::Flags>::NAMES, 0, 0);
                    while row < names.len() {
                        all |= names[row].1.0;
                        row += 1;
                    }
                    Self(all)
                }
            }

            /// Whether no flag is set.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether every flag is set.
            #[inline]
            pub const fn is_all(self) -> bool {
                self.contains(Self::all())
            }

            /// Whether all of `other` is set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether any of `other` is set.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The flags in either.
            #[must_use]
            #[inline]
            pub const fn union(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            /// The flags in both.
            #[must_use]
            #[inline]
            pub const fn intersection(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }

            /// These flags without those in `other`.
            #[must_use]
            #[inline]
            pub const fn difference(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }

            /// The flags in one but not both.
            #[must_use]
            #[inline]
            pub const fn symmetric_difference(self, other: Self) -> Self {
                Self(self.0 ^ other.0)
            }

            /// The flags that are not set.
            #[must_use]
            #[inline]
            pub const fn complement(self) -> Self {
                Self(!self.0 & Self::valid_bits())
            }

            /// Sets the flags in `other`.
            #[inline]
            pub const fn insert(&mut self, other: Self) {
                self.0 |= other.0;
            }

            /// Clears the flags in `other`.
            #[inline]
            pub const fn remove(&mut self, other: Self) {
                self.0 &= !other.0;
            }

            /// Flips the flags in `other`.
            #[inline]
            pub const fn toggle(&mut self, other: Self) {
                self.0 ^= other.0;
            }

            /// Sets or clears the flags in `other`.
            #[inline]
            pub const fn set(&mut self, other: Self, on: bool) {
                if on { self.insert(other) } else { self.remove(other) }
            }

            /// The constants that make up this value, then any bits that remain.
            #[inline]
            pub fn iter(self) -> enum_support::FlagsIter<Self> {
                enum_support::iter(self)
            }

            /// The constants that make up this value, with their names in Rust.
            #[inline]
            pub fn iter_names(self) -> impl ::core::iter::Iterator<Item = (&'static str, Self)> {
                enum_support::iter_names(self)
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                enum_support::debug(*self, f)
            }
        }

        impl ::core::ops::Not for $name {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                self.complement()
            }
        }

        impl ::core::iter::IntoIterator for $name {
            type Item = Self;
            type IntoIter = enum_support::FlagsIter<Self>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }

        impl ::core::iter::FromIterator<Self> for $name {
            fn from_iter<I: ::core::iter::IntoIterator<Item = Self>>(flags: I) -> Self {
                flags.into_iter().fold(Self::empty(), Self::union)
            }
        }

        impl ::core::iter::Extend<Self> for $name {
            fn extend<I: ::core::iter::IntoIterator<Item = Self>>(&mut self, flags: I) {
                self.insert(flags.into_iter().collect());
            }
        }

        enum_support::conversions!($name, $int);
        enum_support::flag_radixes!($name, Binary, LowerHex, UpperHex);
        enum_support::flag_operator!($name, union, BitOr, bitor, BitOrAssign, bitor_assign);
        enum_support::flag_operator!(
            $name,
            intersection,
            BitAnd,
            bitand,
            BitAndAssign,
            bitand_assign
        );
        enum_support::flag_operator!(
            $name,
            symmetric_difference,
            BitXor,
            bitxor,
            BitXorAssign,
            bitxor_assign
        );
        enum_support::flag_operator!($name, difference, Sub, sub, SubAssign, sub_assign);
    };
}

macro_rules! flag_radixes {
    ($name:ident, $($radix:ident),*) => {$(
        impl ::core::fmt::$radix for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::$radix::fmt(&self.0, f)
            }
        }
    )*};
}

macro_rules! flag_operator {
    ($name:ident, $method:ident, $op:ident, $op_fn:ident, $assign:ident, $assign_fn:ident) => {
        impl ::core::ops::$op for $name {
            type Output = Self;

            #[inline]
            fn $op_fn(self, other: Self) -> Self {
                self.$method(other)
            }
        }

        impl ::core::ops::$assign for $name {
            #[inline]
            fn $assign_fn(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

pub(crate) use {bit_enum_methods, flag_operator, flag_radixes};
