//! The integer types and limits of the standard headers, which tables use without including them.

use super::integer::{Int, signed, unsigned};
use super::target::Target;
use crate::model::IntType;

/// Whether `name` is one of those types or macros.
pub(crate) fn defines(name: &str, target: &Target) -> bool {
    constant(name, target).is_some()
        || integer_type(name, target).or(literal_macro(name, target)).is_some()
}

/// A type of `<stdint.h>` or `<stddef.h>`.
pub(crate) fn integer_type(name: &str, target: &Target) -> Option<IntType> {
    let name = name.strip_suffix("_t")?;
    let (make, name): (fn(u32) -> IntType, _) =
        name.strip_prefix('u').map_or((signed, name), |name| (unsigned, name));
    Some(match name {
        "int8" | "int_least8" => make(8),
        "int16" | "int_least16" => make(16),
        "int32" | "int_least32" => make(32),
        "int64" | "int_least64" | "intmax" => make(64),
        "intptr" | "ptrdiff" | "ssize" => make(target.pointer),
        "char8" => unsigned(8),
        "char16" => unsigned(16),
        "char32" => unsigned(32),
        "size" => unsigned(target.pointer),
        _ => return None,
    })
}

/// The type that a macro such as `UINT64_C` gives its argument.
pub(super) fn literal_macro(name: &str, target: &Target) -> Option<IntType> {
    macro_type(name.strip_suffix("_C")?, target).map(|ty| Int { value: 0, ty }.promoted())
}

/// A limit such as `INT_MAX` or `UINT32_MAX`.
pub(super) fn constant(name: &str, target: &Target) -> Option<Int> {
    let (ty, value) = match name.rsplit_once('_')? {
        ("CHAR", "BIT") => (signed(32), 8),
        (stem, "MAX") => macro_type(stem, target).map(|ty| (ty, *ty.range().end()))?,
        (stem, "MIN") => macro_type(stem, target)
            .filter(|ty| ty.signed || stem == "CHAR")
            .map(|ty| (ty, *ty.range().start()))?,
        _ => return None,
    };
    Some(Int { value, ty: Int { value, ty }.promoted() })
}

fn macro_type(stem: &str, target: &Target) -> Option<IntType> {
    Some(match stem {
        "CHAR" => target.char,
        "SCHAR" => signed(8),
        "UCHAR" => unsigned(8),
        "SHRT" => signed(16),
        "USHRT" => unsigned(16),
        "INT" => signed(32),
        "UINT" => unsigned(32),
        "LONG" => signed(target.long),
        "ULONG" => unsigned(target.long),
        "LLONG" => signed(64),
        "ULLONG" => unsigned(64),
        "SIZE" => unsigned(target.pointer),
        _ if stem.contains("INT") => {
            integer_type(&format!("{}_t", stem.to_ascii_lowercase()), target)?
        }
        _ => return None,
    })
}
