//! Choosing which definitions to keep.

use std::collections::{HashMap, HashSet};

use enumgen_support::{Error, Result};

use crate::glob::Glob;
use crate::model::{CppPath, Field, FieldValue, Model};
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

/// Drops the fields that refer to an enum or a case that was left out. Leaving only that case out
/// of a list would give a wrong answer. A field that the user asked for is never dropped.
pub(crate) fn drop_dangling_fields(model: &mut Model) -> Result<()> {
    let mut dangling = Vec::new();
    let enums: HashMap<_, _> = model.enums.iter().map(|item| (&item.path, item)).collect();
    let mut symbols = HashMap::new();
    for (position, item) in model.enums.iter().enumerate() {
        for Field { name, ty, is_asked_for, .. } in &item.fields {
            let Some(other) = ty.referred_enum() else { continue };
            let missing = match enums.get(other) {
                None => Some(other.clone()),
                Some(target) => {
                    let kept = (symbols.entry(other))
                        .or_insert_with(|| target.cases.iter().map(|case| &*case.symbol).collect());
                    let mut values = item.cases.iter().filter_map(|case| case.values.get(name));
                    values.find_map(|value| case_outside(kept, value)).map(|it| other.member(it))
                }
            };
            let Some(missing) = missing else { continue };
            if *is_asked_for {
                let message = format!(
                    "the field `{name}` of `{}` needs `{missing}`, which is left out",
                    item.path
                );
                return Err(Error::new(message).help(format!("select `{missing}` too")));
            }
            dangling.push((position, name.clone()));
        }
    }
    for (position, name) in dangling {
        let item = &mut model.enums[position];
        item.fields.retain(|field| field.name != name);
        item.cases.iter_mut().for_each(|case| drop(case.values.remove(&name)));
    }
    Ok(())
}

/// The first case in `value` that is not one of `symbols`.
fn case_outside<'v>(symbols: &HashSet<&str>, value: &'v FieldValue) -> Option<&'v str> {
    match value {
        FieldValue::Case(symbol) => (!symbols.contains(&**symbol)).then_some(symbol),
        FieldValue::List(values) => values.iter().find_map(|value| case_outside(symbols, value)),
        FieldValue::Constant(_) => None,
    }
}
