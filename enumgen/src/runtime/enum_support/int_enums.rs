//! The methods of an enum whose value is one case.

/// Gives a plain enum that implements [`Enum`](super::Enum) its methods and conversions.
macro_rules! int_enum_methods {
    ($name:ident, $int:ident) => {
        #[allow(dead_code, long_running_const_eval, unreachable_code)]
        impl $name {
            /// Every case, in the order of declaration and without aliases.
            pub const ALL: &[Self] = Self::BY_VALUE.variants().as_slice();

            /// The largest value of any case.
            pub const MAX_VALUE: $int = Self::BY_VALUE.max as $int;

            const CASE_COUNT: usize = <Self as enum_support::Enum>::CASES.len();

            const BY_VALUE: &enum_support::ByValue<{ $name::CASE_COUNT }> = &{
                let mut table = enum_support::ByValue::new();
                while table.rows != Self::CASE_COUNT {
                    table.push(<Self as enum_support::Enum>::CASES[table.rows].1 as i128);
                }
                table
            };

            /// How this case is written.
            #[inline]
            pub const fn stringify(self) -> &'static str {
                Self::BY_VALUE.string::<Self>(self as u64)
            }

            /// The case that is written exactly as `text`.
            #[inline]
            pub fn symbolize(text: &str) -> ::core::option::Option<Self> {
                enum_support::ByString::<Self, { $name::CASE_COUNT }>::find(text.as_bytes())
            }

            /// The case that has this value.
            #[inline]
            pub const fn from_value(value: $int) -> ::core::option::Option<Self> {
                Self::BY_VALUE.case(value as u64)
            }

            /// The value of this case.
            #[inline]
            pub const fn value(self) -> $int {
                self as $int
            }
        }

        enum_support::conversions!($name, $int);
        enum_support::checked_conversion!($name, $int);
    };
}

pub(crate) use int_enum_methods;
