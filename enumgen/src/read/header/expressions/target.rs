//! What differs between the machines that a header may be compiled for.

use super::integer::{INT, signed, unsigned};
use crate::model::IntType;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    /// The width of `long`.
    pub(crate) long: u32,
    /// The width of a pointer.
    pub(crate) pointer: u32,
    pub(crate) char: IntType,
    pub(crate) wchar: IntType,
    pub(crate) enums: EnumSize,
    /// The macro that a compiler for this processor defines.
    pub(crate) processor: &'static str,
}

/// How an enum that names no type is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EnumSize {
    AtLeastInt,
    /// As with `-fshort-enums`.
    Smallest,
    /// As in MSVC, which cuts the values to fit.
    AlwaysInt,
}

/// How a triple may start, the processor's macro, a pointer's width, and whether `char` is signed.
const PROCESSORS: [(&[&str], &str, u32, bool); 10] = [
    (&["x86_64"], "__x86_64__", 64, true),
    (&["i386", "i586", "i686"], "__i386__", 32, true),
    (&["aarch64"], "__aarch64__", 64, false),
    (&["arm-", "armv", "thumbv"], "__arm__", 32, false),
    (&["riscv64"], "__riscv", 64, false),
    (&["riscv32"], "__riscv", 32, false),
    (&["powerpc64"], "__powerpc64__", 64, false),
    (&["s390x"], "__s390x__", 64, false),
    (&["loongarch64"], "__loongarch__", 64, true),
    (&["wasm32"], "__wasm32__", 32, true),
];

impl Target {
    pub(crate) const X86_64_LINUX: Self = Self {
        long: 64,
        pointer: 64,
        char: signed(8),
        wchar: INT,
        enums: EnumSize::AtLeastInt,
        processor: "__x86_64__",
    };

    /// The target that Rust calls `triple`, unless only a compiler can tell what it is like.
    pub(crate) fn named(triple: &str) -> Option<Self> {
        let starts = |starts: &[&str]| starts.iter().any(|start| triple.starts_with(start));
        let (_, processor, pointer, is_signed) =
            PROCESSORS.into_iter().find(|row| starts(row.0))?;
        let has = |part| triple.split('-').any(|word| word == part);
        let (is_windows, is_apple) = (has("windows"), has("apple"));
        let is_known = is_windows || is_apple || has("linux") || processor == "__wasm32__";
        if !is_known || triple.ends_with("x32") || triple.ends_with("ilp32") {
            return None;
        }
        let is_arm = matches!(processor, "__arm__" | "__aarch64__");
        Some(Self {
            long: if is_windows { 32 } else { pointer },
            pointer,
            char: IntType { width: 8, signed: is_signed || is_windows || is_apple },
            wchar: if is_windows {
                unsigned(16)
            } else {
                IntType { signed: is_apple || !is_arm, ..INT }
            },
            enums: if has("msvc") { EnumSize::AlwaysInt } else { EnumSize::AtLeastInt },
            processor,
        })
    }

    /// The type that holds an enum which names none, if one is wide enough for its `values`.
    pub(crate) fn storage(
        &self,
        values: impl Iterator<Item = i128>,
        is_packed: bool,
    ) -> Option<IntType> {
        match self.enums {
            EnumSize::AlwaysInt => Some(INT),
            EnumSize::AtLeastInt if !is_packed => IntType::holding(values, INT.width),
            _ => IntType::holding(values, 8),
        }
    }
}
