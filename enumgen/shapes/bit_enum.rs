//! The methods and operators of a bit enum.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

pub(crate) fn methods() -> TokenStream {
    quote! {
        #[allow(__Lints)]
        impl __Name {
            /// How these flags are written. The text is not on the heap.
            #[inline]
            pub fn stringify(self) -> impl __core::ops::Deref<Target = str> + __core::fmt::Display {
                enum_support::join::<Self, __Capacity>(self)
            }

            /// The flags that `text` lists.
            pub fn symbolize(text: &str) -> __Option<Self> {
                enum_support::parse_flags(text)
            }

            /// The flags that have this value, unless it has an unknown bit.
            pub const fn from_value(value: __Int) -> __Option<Self> {
                if Self::all().contains(Self(value)) { __Some(Self(value)) } else { __None }
            }

            /// The bits, as an integer.
            pub const fn value(self) -> __Int { self.0 }

            /// The same as [`Self::value`].
            pub const fn bits(self) -> __Int { self.0 }

            /// The same as [`Self::from_value`].
            pub const fn from_bits(bits: __Int) -> __Option<Self> { Self::from_value(bits) }

            /// The flags in `bits`, without its unknown bits.
            pub const fn from_bits_truncate(bits: __Int) -> Self { Self(bits & Self::all().0) }

            /// The constant that has this name in Rust.
            pub fn from_name(name: &str) -> __Option<Self> {
                enum_support::lookup(enum_support::Flags::NAMES, name.as_bytes())
            }

            /// No flags.
            pub const fn empty() -> Self { Self(0) }

            /// Every flag.
            pub const fn all() -> Self { Self(__All) }

            /// Whether no flag is set.
            pub const fn is_empty(self) -> bool { self.0 == 0 }

            /// Whether every flag is set.
            pub const fn is_all(self) -> bool { self.0 == Self::all().0 }

            /// Whether all of `other` is set.
            pub const fn contains(self, other: Self) -> bool { self.0 & other.0 == other.0 }

            /// Whether any of `other` is set.
            pub const fn intersects(self, other: Self) -> bool { self.0 & other.0 != 0 }

            /// The flags in either.
            #[must_use]
            pub const fn union(self, other: Self) -> Self { Self(self.0 | other.0) }

            /// The flags in both.
            #[must_use]
            pub const fn intersection(self, other: Self) -> Self { Self(self.0 & other.0) }

            /// These flags without those in `other`.
            #[must_use]
            pub const fn difference(self, other: Self) -> Self { Self(self.0 & !other.0) }

            /// The flags in one but not both.
            #[must_use]
            pub const fn symmetric_difference(self, other: Self) -> Self { Self(self.0 ^ other.0) }

            /// The flags that are not set.
            #[must_use]
            pub const fn complement(self) -> Self { Self::all().difference(self) }

            /// Sets the flags in `other`.
            pub const fn insert(&mut self, other: Self) { self.0 |= other.0; }

            /// Clears the flags in `other`.
            pub const fn remove(&mut self, other: Self) { self.0 &= !other.0; }

            /// Flips the flags in `other`.
            pub const fn toggle(&mut self, other: Self) { self.0 ^= other.0; }

            /// Sets or clears the flags in `other`.
            pub const fn set(&mut self, other: Self, on: bool) {
                if on { self.insert(other) } else { self.remove(other) }
            }

            /// The constants that make up this value, then any bits that remain.
            pub fn iter(self) -> enum_support::FlagsIter<Self> { enum_support::iter(self) }

            /// The constants that make up this value, with their names in Rust.
            pub fn iter_names(self) -> impl __Iterator<Item = (&'static str, Self)> {
                enum_support::iter_names(self)
            }
        }
    }
}

pub(crate) fn set_traits() -> TokenStream {
    let operators = [
        ("BitOr", "union"),
        ("BitAnd", "intersection"),
        ("BitXor", "symmetric_difference"),
        ("Sub", "difference"),
    ];
    let operators = operators.map(|(operator, method)| {
        let function = operator.to_lowercase();
        let [operator, assign_operator, function, assign_function, method] = [
            operator,
            &format!("{operator}Assign"),
            &function,
            &format!("{function}_assign"),
            method,
        ]
        .map(|name| format_ident!("{name}"));
        quote! {
            impl __core::ops::#operator for __Name {
                type Output = Self;

                fn #function(self, other: Self) -> Self { self.#method(other) }
            }

            impl __core::ops::#assign_operator for __Name {
                fn #assign_function(&mut self, other: Self) { *self = self.#method(other); }
            }
        }
    });
    let radixes = ["Binary", "LowerHex", "UpperHex"].map(|name| format_ident!("{name}"));
    quote! {
        impl __core::fmt::Debug for __Name {
            fn fmt(&self, f: &mut __core::fmt::Formatter<'_>) -> __core::fmt::Result {
                enum_support::debug(*self, f)
            }
        }

        #(impl __core::fmt::#radixes for __Name {
            fn fmt(&self, f: &mut __core::fmt::Formatter<'_>) -> __core::fmt::Result {
                __core::fmt::#radixes::fmt(&self.0, f)
            }
        })*

        #(#operators)*

        impl __core::ops::Not for __Name {
            type Output = Self;

            fn not(self) -> Self { self.complement() }
        }

        impl __IntoIterator for __Name {
            type Item = Self;
            type IntoIter = enum_support::FlagsIter<Self>;

            fn into_iter(self) -> Self::IntoIter { self.iter() }
        }

        impl __FromIterator<Self> for __Name {
            fn from_iter<I: __IntoIterator<Item = Self>>(flags: I) -> Self {
                flags.into_iter().fold(Self::empty(), Self::union)
            }
        }

        impl __Extend<Self> for __Name {
            fn extend<I: __IntoIterator<Item = Self>>(&mut self, flags: I) {
                self.insert(flags.into_iter().collect());
            }
        }
    }
}
