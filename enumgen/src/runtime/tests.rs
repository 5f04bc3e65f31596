//! The runtime's tables, on enums that are written by hand as the emitter would write them.

#![allow(unreachable_pub)]

use super::enum_support::{self, Enum};

macro_rules! int_enum {
    ($name:ident: $int:ident { $($variant:ident = $value:literal),* } $($text:literal => $case:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr($int)]
        enum $name { $($variant = $value),* }

        impl Enum for $name {
            type Int = $int;

            const NAME: &str = stringify!($name);
            const CASES: &[(&str, Self)] = &[$(($text, Self::$case)),*];
        }

        enum_support::int_enum_methods!($name, $int);
    };
}

int_enum! {
    Sparse: i64 { A = -2, B = -1, C = 0, D = 0x7fff_ffff_ffff_ffff, E = -9 }
    "a" => A, "" => B, "also b" => B, "exactly 16 bytes" => C,
    "a string of far more than 16 bytes" => D, "a" => E
}

int_enum! {
    Intrinsic: u32 { Copy = 1, CopyInline = 2, CopyWide = 3, Trap = 4 }
    "llvm.copy" => Copy, "llvm.copy.inline" => CopyInline, "llvm.copy.very.wide" => CopyWide,
    "llvm.trap" => Trap
}

#[test]
fn values_are_found_in_a_run_and_past_it() {
    assert_eq!(Sparse::ALL, [Sparse::A, Sparse::B, Sparse::C, Sparse::D, Sparse::E]);
    assert_eq!(Sparse::MAX_VALUE, i64::MAX);
    for value in (-12..12).chain([i64::MIN, i64::MAX]) {
        let case = Sparse::ALL.iter().copied().find(|case| case.value() == value);
        assert_eq!(Sparse::from_value(value), case, "{value}");
    }
    assert_eq!([Sparse::B, Sparse::E].map(Sparse::stringify), ["", "a"]);
}

#[test]
fn a_string_is_found_only_if_every_byte_agrees() {
    for &(text, case) in Sparse::CASES {
        assert_eq!(Sparse::symbolize(text), Some(if text == "a" { Sparse::A } else { case }));
        assert_eq!(Sparse::symbolize(&format!("{text}\0")), None);
        for at in 0..text.len() {
            assert_eq!(Sparse::symbolize(&[&text[..at], "?", &text[at + 1..]].concat()), None);
        }
    }
}

#[test]
fn an_intrinsic_is_found_with_its_types_if_it_is_overloaded() {
    for (name, expected) in [
        ("llvm.copy", Some(Intrinsic::Copy)),
        ("llvm.copy.p0.i64", Some(Intrinsic::Copy)),
        ("llvm.copy.inline.p0", Some(Intrinsic::CopyInline)),
        ("llvm.copy.very.narrow", None),
        ("llvm.copycat", None),
        ("llvm.trap", Some(Intrinsic::Trap)),
        ("llvm.trap.i32", None),
        ("llvm", None),
        ("", None),
    ] {
        let found = enum_support::lookup_intrinsic(name, |case| case != Intrinsic::Trap);
        assert_eq!(found, expected, "{name}");
    }
}
