//! Choosing which definitions to keep.

use std::collections::HashSet;

use enumgen_support::{Error, Result};

use crate::glob::Glob;
use crate::model::{CppPath, Field, Model};
use crate::unreadable;

/// `--only`, `--skip` and `--own`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub(crate) only: Vec<Glob>,
    pub(crate) skip: Vec<Glob>,
    pub(crate) own: bool,
}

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
        model.unreadable.retain(|item| {
            item.paths.iter().any(|path| self.keeps(path))
                && !item.paths.iter().any(|path| self.skips(path))
        });
        unreadable::check(&model.unreadable, |path| self.names(path))?;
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
        self.only.iter().any(|glob| glob.as_str() == path.to_string())
    }
}

/// An input's own enum also stays where another includes it, since that one may add attributes.
fn drop_included(model: &mut Model) {
    let own = model.enums.iter().filter(|item| !item.origin.included);
    let own: HashSet<CppPath> = own.map(|item| item.path.clone()).collect();
    model.enums.retain(|item| own.contains(&item.path));
    model.constants.retain(|item| !item.origin.included);
}

/// Drops the fields that refer to an enum that was left out, unless the user asked for them.
pub(crate) fn drop_dangling_fields(model: &mut Model) -> Result<()> {
    let kept: HashSet<CppPath> = model.enums.iter().map(|item| item.path.clone()).collect();
    for item in &mut model.enums {
        let is_dangling =
            |field: &mut Field| field.ty.referred_enum().is_some_and(|path| !kept.contains(path));
        for Field { name, ty, is_asked_for, .. } in item.fields.extract_if(.., is_dangling) {
            if let Some(other) = ty.referred_enum().filter(|_| is_asked_for) {
                let message = format!(
                    "the field `{name}` of `{}` needs `{other}`, which is left out",
                    item.path
                );
                return Err(Error::new(message).help(format!("select `{other}` too")));
            }
            item.cases.iter_mut().for_each(|case| drop(case.values.remove(&name)));
        }
    }
    Ok(())
}
