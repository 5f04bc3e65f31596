//! What an enum and its cases are called in Rust.
//!
//! A case's name follows from its own symbol and the enum's name, never from the other cases, so
//! that a new case renames nothing.

use enumgen_support::names::{Name, Scope};

use crate::model::{Case, Enum, EnumKind};
use crate::read::is_tablegen;

pub(crate) fn type_name(item: &Enum) -> Name {
    Name::camel(stem(item))
}

pub(crate) fn case_names(item: &Enum) -> Vec<Name> {
    let (style, mut scope): (fn(&str) -> Name, _) = match item.kind {
        EnumKind::Int => (Name::camel, Scope::reserving(["ALL"])),
        EnumKind::Bits { .. } => (Name::screaming, Scope::default()),
    };
    let prefix = follows_c_habits(item).then(|| Name::snake(stem(item)));
    let name =
        |symbol: &str| style(prefix.as_ref().map_or(symbol, |prefix| unprefixed(symbol, prefix)));
    let name = |case: &Case| match attribute_name(case).filter(|_| !item.settings.is_empty()) {
        Some(string) => style(string),
        None => name(&case.symbol),
    };
    item.cases.iter().map(|case| scope.claim(name(case))).collect()
}

/// The string of a table's row, if the symbol only puts a prefix such as `ATTR_` before it.
fn attribute_name(case: &Case) -> Option<&str> {
    let [symbol, string] = [&case.symbol, &case.string].map(|text| text.replace('_', ""));
    let is_word = string.starts_with(|first: char| first.is_ascii_alphabetic());
    (is_word && symbol != string && symbol.ends_with(&string)).then_some(&case.string)
}

/// Whether types may end in `_t`, and cases may repeat the name of their type.
fn follows_c_habits(item: &Enum) -> bool {
    !is_tablegen(item.origin.span.source().path())
}

fn stem(item: &Enum) -> &str {
    let name = &item.path.name;
    name.strip_suffix("_t").filter(|_| follows_c_habits(item)).unwrap_or(name)
}

/// `symbol` without the leading words that it shares with `type_name`, as long as what remains
/// starts with a letter.
fn unprefixed<'a>(symbol: &'a str, type_name: &Name) -> &'a str {
    // In `KernelOp::KernelName` the first word is no prefix. In `LLVMOpcode::LLVMAdd` it is.
    let starts_with_acronym = symbol.bytes().take(2).all(|byte| byte.is_ascii_uppercase());
    if !starts_with_acronym && !symbol.contains('_') {
        return symbol;
    }
    let (mut rest, mut best) = (symbol.trim_start_matches('_'), symbol);
    for word in type_name.unraw().split('_').filter(|word| !word.is_empty()) {
        let split = rest.split_at_checked(word.len());
        let Some((taken, after)) = split.filter(|(taken, _)| taken.eq_ignore_ascii_case(word))
        else {
            break;
        };
        rest = after.trim_start_matches('_');
        let starts_word = match after.as_bytes() {
            [b'_', ..] => true,
            [b'A'..=b'Z', b'a'..=b'z', ..] => true,
            [b'A'..=b'Z', ..] => taken.ends_with(|last: char| last.is_ascii_lowercase()),
            _ => false,
        };
        if starts_word && rest.starts_with(|first: char| first.is_ascii_alphabetic()) {
            best = rest;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_only_whole_words_of_the_type_name() {
        for (type_name, symbol, expected) in [
            ("gl_status", "GL_STATUS_OK", "OK"),
            ("gl_status", "GL_OK", "OK"),
            ("gl_status", "GL_STATUS", "STATUS"),
            ("gl_status", "GLOW_UP", "GLOW_UP"),
            ("gl_image", "GL_IMAGE_2D", "IMAGE_2D"),
            ("MemOrder", "MEMORDER_WEAK", "WEAK"),
            ("GLOpcode", "GLAdd", "Add"),
            ("KernelOp", "KernelName", "KernelName"),
            ("gl_status", "gé_x", "gé_x"),
        ] {
            assert_eq!(unprefixed(symbol, &Name::snake(type_name)), expected);
        }
    }
}
