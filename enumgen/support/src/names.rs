//! Rust names for anything that upstream may call a thing.
//!
//! Every [`Name`] is ASCII, is valid in editions 2021 and 2024, and passes rustc's naming lints.
//!
//! ```
//! use enumgen_support::names::{Name, Scope};
//!
//! let mut variants = Scope::default();
//! assert_eq!(variants.claim(Name::camel("read_only")).as_str(), "ReadOnly");
//! assert_eq!(variants.claim(Name::camel("READ_ONLY")).as_str(), "ReadOnly_");
//! assert_eq!(Name::snake("Type").as_str(), "r#type");
//! ```

use std::borrow::Cow;
use std::fmt;

use heck::ToSnakeCase;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, TokenStreamExt};
use rustc_hash::FxHashMap;

/// Strict and reserved keywords of every edition that can be raw identifiers, sorted.
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// An identifier. It prints, and interpolates in `quote!`, as it is written in source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name(String);

/// Hands out names that differ from each other.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// Each name that is taken, and how many others have asked for it.
    taken: FxHashMap<Name, usize>,
}

impl Name {
    /// `UpperCamelCase`, for a type or variant. A name that is already so is kept as it is.
    pub fn camel(text: &str) -> Self {
        if text.starts_with(|first: char| first.is_ascii_uppercase())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && text.bytes().any(|byte| byte.is_ascii_lowercase())
        {
            return Self::escaped(text.to_owned());
        }
        let mut name = String::with_capacity(text.len());
        for word in words(text).split('_') {
            let (first, rest) = word.split_at(1);
            // `V_1_10` and `V_11_0` must stay apart.
            if name.ends_with(is_digit) && first.starts_with(is_digit) {
                name.push('_');
            }
            name.extend(first.chars().map(|first| first.to_ascii_uppercase()));
            name += rest;
        }
        Self::escaped(name)
    }

    /// `snake_case`, for a module, field or function.
    pub fn snake(text: &str) -> Self {
        Self::escaped(words(text))
    }

    /// `SCREAMING_SNAKE_CASE`, for a constant.
    pub fn screaming(text: &str) -> Self {
        let mut name = words(text);
        name.make_ascii_uppercase();
        Self::escaped(name)
    }

    /// The name as it is written in source, with `r#` if it is a keyword.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name without `r#`, as serde and rustdoc know it.
    pub fn unraw(&self) -> &str {
        self.0.strip_prefix("r#").unwrap_or(&self.0)
    }

    /// The name as a token.
    pub fn ident(&self) -> Ident {
        match self.0.strip_prefix("r#") {
            Some(keyword) => Ident::new_raw(keyword, Span::call_site()),
            None => Ident::new(&self.0, Span::call_site()),
        }
    }

    fn escaped(mut name: String) -> Self {
        if name.starts_with(is_digit) {
            name.insert(0, '_');
        } else if matches!(&*name, "self" | "Self" | "super" | "crate") {
            name.push('_');
        } else if KEYWORDS.binary_search(&&*name).is_ok() {
            name.insert_str(0, "r#");
        }
        Self(name)
    }
}

impl Scope {
    /// A scope in which `reserved`, the generated code's own names, are already taken.
    pub fn reserving<'a>(reserved: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: reserved.into_iter().map(|name| (Name(name.to_owned()), 0)).collect() }
    }

    /// Takes `wanted` if it is free, and otherwise the first free of `Name_`, `Name2_`, `Name3_`...
    ///
    /// Case conversion never ends a name in `_`, so a collision leaves all other names alone.
    pub fn claim(&mut self, wanted: Name) -> Name {
        let mut name = wanted.clone();
        while self.taken.contains_key(&name) {
            let rivals = self.taken.entry(wanted.clone()).or_default();
            *rivals += 1;
            let stem = wanted.unraw().trim_end_matches('_');
            name = Name(if *rivals == 1 { format!("{stem}_") } else { format!("{stem}{rivals}_") });
        }
        self.taken.insert(name.clone(), 0);
        name
    }
}

/// The words of `text`, in lower-case ASCII with `_` between them. There is at least one.
fn words(text: &str) -> String {
    // Rust allows other letters, but lints against most and takes some pairs to be one.
    let spell = |character: char| match character {
        '\0'..='\x7f' => character.to_string(),
        _ => format!("_u{:04x}_", u32::from(character)),
    };
    let ascii: Cow<str> =
        if text.is_ascii() { text.into() } else { text.chars().map(spell).collect() };
    let words = ascii.to_snake_case();
    if words.is_empty() { "unnamed".to_owned() } else { words }
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

impl ToTokens for Name {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append(self.ident());
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn converts_case() {
        for (text, expected) in [
            ("read_only", ["ReadOnly", "read_only", "READ_ONLY"]),
            ("InstMD", ["InstMD", "inst_md", "INST_MD"]),
            ("ADDF", ["Addf", "addf", "ADDF"]),
            ("V_1_10", ["V1_10", "v_1_10", "V_1_10"]),
            ("non-leaf", ["NonLeaf", "non_leaf", "NON_LEAF"]),
            ("8k", ["_8k", "_8k", "_8K"]),
            ("gen", ["Gen", "r#gen", "GEN"]),
            ("Self", ["Self_", "self_", "SELF"]),
            ("_", ["Unnamed", "unnamed", "UNNAMED"]),
            ("é", ["U00e9", "u00e9", "U00E9"]),
        ] {
            let names = [Name::camel, Name::snake, Name::screaming].map(|style| style(text));
            assert_eq!(names.map(|name| name.ident().to_string()), expected);
        }
        assert!(KEYWORDS.is_sorted());
    }

    #[test]
    fn a_collision_leaves_other_names_alone() {
        let mut scope = Scope::reserving(["all"]);
        let names = ["all", "ALL", "all2", "type", "Type", "self", "Self"]
            .map(|text| scope.claim(Name::snake(text)).to_string());
        assert_eq!(names, ["all_", "all2_", "all2", "r#type", "type_", "self_", "self2_"]);
    }
}
