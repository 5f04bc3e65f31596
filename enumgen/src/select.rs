//! Choosing which definitions to keep.

use std::collections::HashSet;

use enumgen_support::{Error, Result};

use crate::header::unreadable;
use crate::model::{CppPath, Model};

/// `--only`, `--skip` and `--own`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub(crate) only: Vec<Glob>,
    pub(crate) skip: Vec<Glob>,
    pub(crate) own: bool,
}

/// A pattern over C++ paths, in which `*` stands for any text and `?` for one character.
#[derive(Clone, Debug)]
pub(crate) struct Glob(String);

impl Selection {
    pub(crate) fn apply(&self, mut model: Model) -> Result<Model> {
        let everything = || model.paths().chain(model.attribute_paths());
        self.skip.iter().try_for_each(|glob| glob.require("definition", everything()))?;
        self.only.iter().try_for_each(|glob| glob.require("enum or constant", model.paths()))?;

        if self.own {
            drop_included(&mut model);
            for glob in &self.only {
                glob.require("enum or constant", model.paths()).map_err(|error| {
                    error.note("what it matches is in included files, which `--own` leaves out")
                })?;
            }
        }
        self.filter(model)
    }

    /// Leaves out what is not wanted, whether or not each pattern matches.
    pub(crate) fn filter(&self, mut model: Model) -> Result<Model> {
        if self.own {
            drop_included(&mut model);
        }
        model.enums.retain(|item| self.keeps(&item.path));
        model.constants.retain(|item| self.keeps(&item.path));
        for item in &mut model.enums {
            item.attributes.retain(|attribute| !self.skips(&attribute.path));
        }
        unreadable::check(&mut model.unreadable, self)?;
        Ok(model)
    }

    pub(crate) fn keeps(&self, path: &CppPath) -> bool {
        let is_asked_for = self.only.is_empty() || self.only.iter().any(|glob| glob.matches(path));
        is_asked_for && !self.skips(path)
    }

    pub(crate) fn skips(&self, path: &CppPath) -> bool {
        self.skip.iter().any(|glob| glob.matches(path))
    }

    /// Whether `--only` gives `path` in full.
    pub(crate) fn names(&self, path: &CppPath) -> bool {
        self.only.iter().any(|glob| glob.0 == path.to_string())
    }
}

/// An input's own enum also stays where another includes it, since that one may add attributes.
fn drop_included(model: &mut Model) {
    let own = model.enums.iter().filter(|item| !item.origin.included);
    let own: HashSet<CppPath> = own.map(|item| item.path.clone()).collect();
    model.enums.retain(|item| own.contains(&item.path));
    model.constants.retain(|item| !item.origin.included);
}

impl Glob {
    pub(crate) fn new(pattern: &str) -> Self {
        let pattern = pattern.trim();
        Self(pattern.strip_prefix("::").unwrap_or(pattern).to_owned())
    }

    pub(crate) fn matches(&self, path: &CppPath) -> bool {
        matches(&self.0, &path.to_string())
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
        let error = Error::new(format!("the pattern `{}` matches no {kind}", self.0));
        let (inside, is_wild) = (Self(format!("{}::*", self.0)), self.0.contains('*'));
        if paths.clone().any(|path| inside.matches(path)) {
            return Err(error.help(format!("for all that is in the namespace, use `{}`", inside.0)));
        }
        let known = paths
            .clone()
            .map(|path| if is_wild { path.namespace.join("::") + "::*" } else { path.to_string() });
        let anywhere = Self(format!("*::{}", self.0));
        Err(match paths.find(|path| anywhere.matches(path)) {
            Some(path) => error.help(format!("a pattern matches the whole path, such as `{path}`")),
            None => error.suggest(&self.0, known),
        })
    }
}

fn matches(pattern: &str, text: &str) -> bool {
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    // Only the last `*` ever needs to take more.
    let mut after_star = None;
    loop {
        match pattern.next() {
            Some('*') => after_star = Some((pattern.clone(), text.clone())),
            wanted => match (wanted, text.next(), &mut after_star) {
                (None, None, _) => return true,
                (Some(wanted), Some(found), _) if wanted == '?' || wanted == found => {}
                (_, Some(_), Some((star_pattern, star_text))) => {
                    star_text.next();
                    (pattern, text) = (star_pattern.clone(), star_text.clone());
                }
                _ => return false,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn globs() {
        for pattern in ["*", "a::b::Cab", "a::*", "*::C?b", "*b", "a*b*b**"] {
            assert!(matches(pattern, "a::b::Cab"), "{pattern}");
        }
        for pattern in ["", "Cab", "a::b", "*::c*", "a::b::Cab?", "*a"] {
            assert!(!matches(pattern, "a::b::Cab"), "{pattern}");
        }
    }
}
