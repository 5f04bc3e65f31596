//! The names that a compiler or a standard header may define, and that we therefore cannot settle.

use crate::read::header::expressions::{Target, standard};
use crate::read::header::tokens::Token;

/// The headers that only declare integer types and their limits, which the evaluator knows.
pub(super) const KNOWN_HEADERS: [&str; 5] =
    ["stdint.h", "cstdint", "stddef.h", "cstddef", "stdbool.h"];

/// What compilers predefine although the names are not reserved.
const UNRESERVED: [&str; 16] = [
    "linux", "unix", "i386", "sun", "sparc", "mips", "MIPSEB", "MIPSEL", "PPC", "powerpc",
    "mc68000", "AVR", "WIN32", "WIN64", "WINNT", "ANDROID",
];

/// How the names in the [`KNOWN_HEADERS`] start.
const STANDARD_STARTS: [&str; 16] = [
    "INT",
    "UINT",
    "SIZE_",
    "RSIZE_",
    "PTRDIFF_",
    "SIG_ATOMIC_",
    "WCHAR_",
    "WINT_",
    "int_fast",
    "uint_fast",
    "wint_t",
    "NULL",
    "offsetof",
    "bool",
    "true",
    "false",
];

/// Whether the compiler could define `name`, or one of the [`KNOWN_HEADERS`] if any was included.
pub(super) fn may_be_defined(name: &str, has_standard_header: bool) -> bool {
    let is_reserved =
        name.strip_prefix('_').is_some_and(|rest| !rest.starts_with(char::is_lowercase));
    is_reserved || UNRESERVED.contains(&name) || (has_standard_header && is_standard(name))
}

/// Whether `word`, outside a directive, may mean something that only the compiler knows.
pub(super) fn may_be_replaced(word: &str, has_standard_header: bool, target: &Target) -> bool {
    match word {
        "__attribute__" | "bool" | "true" | "false" | "NULL" => false,
        "_Pragma" | "__cplusplus" => true,
        _ if word.starts_with("__") => {
            has_standard_header || (word.ends_with("__") && !word.contains(char::is_lowercase))
        }
        _ => has_standard_header && is_standard(word) && !standard::defines(word, target),
    }
}

/// Whether `name` is spelt as an include guard, but not as that of a standard header.
pub(super) fn is_guard(name: &str) -> bool {
    let last = name.trim_end_matches('_').rsplit('_').next().unwrap_or(name).to_ascii_uppercase();
    matches!(&*last, "H" | "HH" | "HPP" | "HXX" | "INC" | "DEF" | "INCLUDED")
        && !name.trim_start_matches('_').starts_with("STD")
}

/// Whether `operand` of a pragma is the option that changes the size of enums.
pub(super) fn resizes_enums(operand: &Token) -> bool {
    operand.text.contains("short-enums")
}

/// Whether one of the [`KNOWN_HEADERS`] may define `name`.
pub(super) fn is_standard(name: &str) -> bool {
    let is_limit = ["_MIN", "_MAX", "_WIDTH", "_C"].iter().any(|end| name.ends_with(end));
    STANDARD_STARTS.iter().any(|start| match start.starts_with(char::is_uppercase) {
        true => name == *start || (is_limit && name.starts_with(start)),
        false => name == *start || (name.ends_with("_t") && name.starts_with(start)),
    })
}
