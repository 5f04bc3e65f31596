//! What the standard headers of C and C++ define, so that they need not be read.

use super::integer::{Int, signed, unsigned};
use crate::model::IntType;

const C_HEADERS: [&str; 24] = [
    "assert",
    "complex",
    "ctype",
    "errno",
    "fenv",
    "float",
    "inttypes",
    "iso646",
    "limits",
    "locale",
    "math",
    "setjmp",
    "signal",
    "stdalign",
    "stdarg",
    "stdatomic",
    "stdbool",
    "stddef",
    "stdint",
    "stdio",
    "stdlib",
    "string",
    "time",
    "wchar",
];

/// Whether `name` in `#include <name>` is a standard header. Those of C++ have no extension.
pub(super) fn is_header(name: &str) -> bool {
    match name.strip_suffix(".h") {
        Some(stem) => C_HEADERS.contains(&stem),
        None => name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'),
    }
}

/// Whether `name` has a standard meaning, which other headers define only for compilers that lack it.
pub(super) fn defines(name: &str) -> bool {
    matches!(name, "bool" | "true" | "false" | "const" | "constexpr" | "inline")
        || constant(name).is_some()
        || integer_type(name).or(literal_macro(name)).is_some()
}

/// A type of `<stdint.h>` or `<stddef.h>`.
pub(super) fn integer_type(name: &str) -> Option<IntType> {
    let name = name.strip_suffix("_t")?;
    let (make, name): (fn(u32) -> IntType, _) =
        name.strip_prefix('u').map_or((signed, name), |name| (unsigned, name));
    Some(match name {
        "int8" | "int_least8" => make(8),
        "int16" | "int_least16" => make(16),
        "int32" | "int_least32" => make(32),
        "int64" | "int_least64" | "intmax" | "intptr" | "ptrdiff" | "ssize" => make(64),
        "char8" => unsigned(8),
        "char16" => unsigned(16),
        "char32" => unsigned(32),
        "size" => unsigned(64),
        _ => return None,
    })
}

/// The type that a macro such as `UINT64_C` gives its argument.
pub(super) fn literal_macro(name: &str) -> Option<IntType> {
    macro_type(name.strip_suffix("_C")?)
}

/// A limit such as `INT_MAX` or `UINT32_MAX`.
pub(super) fn constant(name: &str) -> Option<Int> {
    let (ty, value) = match name.rsplit_once('_')? {
        ("CHAR", "BIT") => (signed(32), 8),
        (stem, "MAX") => macro_type(stem).map(|ty| (ty, *ty.range().end()))?,
        (stem, "MIN") => {
            macro_type(stem).filter(|ty| ty.signed).map(|ty| (ty, *ty.range().start()))?
        }
        _ => return None,
    };
    Some(Int { value, ty: Int { value, ty }.promoted() })
}

fn macro_type(stem: &str) -> Option<IntType> {
    Some(match stem {
        "CHAR" | "SCHAR" => signed(8),
        "UCHAR" => unsigned(8),
        "SHRT" => signed(16),
        "USHRT" => unsigned(16),
        "INT" => signed(32),
        "UINT" => unsigned(32),
        "LONG" | "LLONG" => signed(64),
        "ULONG" | "ULLONG" | "SIZE" => unsigned(64),
        _ if stem.contains("INT") => integer_type(&format!("{}_t", stem.to_ascii_lowercase()))?,
        _ => return None,
    })
}
