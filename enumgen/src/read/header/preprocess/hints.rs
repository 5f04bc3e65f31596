//! Signs in a file that a name in it is a macro from an `#include` that was not found.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::read::header::lexer::{Token, split_line};

pub(super) struct Hints<'a> {
    /// Where each name is last given to `#undef`.
    undefined_at: FxHashMap<&'a str, usize>,
    /// The offsets of the names that may stand for a list of rows.
    lists: FxHashSet<usize>,
}

impl<'a> Hints<'a> {
    pub(super) fn new(tokens: &[Token<'a>]) -> Self {
        let (mut undefined_at, mut rest) = (FxHashMap::default(), tokens);
        let mut definitions = Vec::new();
        while !rest.is_empty() {
            let line;
            (line, rest) = split_line(rest);
            match line {
                [hash, undef, name] if hash.is("#") && undef.is("undef") => {
                    undefined_at.insert(name.text, name.place.start);
                }
                [hash, define, name, open, ..]
                    if hash.is("#")
                        && define.is("define")
                        && open.is("(")
                        && !open.follows_space =>
                {
                    definitions.push(name.text);
                }
                _ => {}
            }
        }
        let mut callbacks: FxHashSet<_> =
            definitions.into_iter().filter(|name| undefined_at.contains_key(name)).collect();
        if callbacks.is_empty() {
            return Self { undefined_at, lists: FxHashSet::default() };
        }
        for pair in tokens.windows(2).filter(|pair| !matches!(pair[0].text, "define" | "undef")) {
            callbacks.remove(pair[1].text);
        }
        Self { undefined_at, lists: lists(tokens, &callbacks) }
    }

    pub(super) fn suggest_macro(&self, name: &Token) -> bool {
        let at = name.place.start;
        self.lists.contains(&at) || self.undefined_at.get(name.text).is_some_and(|&end| at < end)
    }
}

/// The lone names in capitals in the declaration at or after the `#define` of any of `callbacks`.
///
/// The file never calls those macros, so they are there for another file's macro to call.
fn lists(tokens: &[Token], callbacks: &FxHashSet<&str>) -> FxHashSet<usize> {
    let (mut defined, mut lists) = (FxHashSet::default(), FxHashSet::default());
    for window in tokens.windows(3) {
        let [before, name, after] = window else { continue };
        match before.text {
            "define" if callbacks.contains(name.text) => drop(defined.insert(name.text)),
            "undef" => drop(defined.remove(name.text)),
            ";" if !defined.is_empty() => defined = FxHashSet::default(),
            _ if !defined.is_empty()
                && name.looks_like_macro()
                && (name.starts_line || matches!(before.text, "{" | ","))
                && matches!(after.text, "," | "}" | "#") =>
            {
                lists.insert(name.place.start);
            }
            _ => {}
        }
    }
    lists
}
