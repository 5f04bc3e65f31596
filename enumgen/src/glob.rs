//! The patterns that options take.

use std::path::Path;

use enumgen_support::{Error, Result};
use wildmatch::WildMatch;

use crate::model::CppPath;

/// A pattern in which `*` stands for any text and `?` for one character.
#[derive(Clone, Debug)]
pub(crate) struct Glob {
    text: String,
    compiled: WildMatch,
}

impl Glob {
    pub(crate) fn new(pattern: &str) -> Self {
        let pattern = pattern.trim();
        let text = pattern.strip_prefix("::").unwrap_or(pattern);
        Self { text: text.to_owned(), compiled: WildMatch::new(text) }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn matches(&self, path: &CppPath) -> bool {
        self.matches_text(&path.to_string())
    }

    /// Whether this matches a case's symbol or, if it has a `::`, the symbol after its enum's path.
    pub(crate) fn matches_case(&self, item: &CppPath, symbol: &str) -> bool {
        match self.text.contains("::") {
            true => self.matches(&item.member(symbol)),
            false => self.matches_text(symbol),
        }
    }

    pub(crate) fn matches_text(&self, text: &str) -> bool {
        self.compiled.matches(text)
    }

    /// Whether this matches `path`, or what is left of it without its first folders.
    pub(crate) fn matches_file(&self, path: &Path) -> bool {
        let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let mut tails = text.match_indices('/').map(|(slash, _)| &text[slash + 1..]);
        self.matches_text(&text) || tails.any(|tail| self.matches_text(tail))
    }

    /// Fails unless one of `paths`, which name a `kind` of thing, matches.
    pub(crate) fn require<'a>(
        &self,
        kind: &str,
        mut paths: impl Iterator<Item = &'a CppPath> + Clone,
    ) -> Result<()> {
        if paths.clone().any(|path| self.matches(path)) {
            return Ok(());
        }
        let error = Error::new(format!("the pattern `{}` matches no {kind}", self.text));
        let (inside, is_wild) = (Self::new(&format!("{}::*", self.text)), self.text.contains('*'));
        if paths.clone().any(|path| inside.matches(path)) {
            return Err(
                error.help(format!("for all that is in the namespace, use `{}`", inside.text))
            );
        }
        let known = paths
            .clone()
            .map(|path| if is_wild { path.namespace.join("::") + "::*" } else { path.to_string() });
        let anywhere = Self::new(&format!("*::{}", self.text));
        Err(match paths.find(|path| anywhere.matches(path)) {
            Some(path) => error.help(format!("a pattern matches the whole path, such as `{path}`")),
            None => error.suggest(&self.text, known),
        })
    }
}
