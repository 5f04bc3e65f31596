//! What must hold of a model, whichever reader made it, for its Rust to compile.

use std::collections::HashMap;

use enumgen_support::{Limits, Result};

use crate::model::{Case, CppPath, Enum, EnumKind, Model, Origin};

/// A cap on the cases of one run, since a short input can give many enums the same long list.
pub(crate) struct Budget {
    limit: usize,
    cases: usize,
}

impl Budget {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self { limit: limits.cases, cases: 0 }
    }

    /// Counts `case`, and once more for each kilobyte of its text.
    pub(crate) fn count(&mut self, case: &Case) -> Result<()> {
        self.cases += 1 + (case.symbol.len() + case.string.len() + case.doc.len()) / 1024;
        if self.cases > self.limit {
            let message = format!("the enums have more cases than the limit of {}", self.limit);
            return Err(case.span.error(message).help("`--limit cases=N` raises it"));
        }
        Ok(())
    }
}

pub(crate) fn validate(model: &Model, limits: &Limits) -> Result<()> {
    let mut budget = Budget::new(limits);
    for item in &model.enums {
        depth(&item.path, &item.origin, limits)?;
        item.attributes
            .iter()
            .try_for_each(|attribute| depth(&attribute.path, &item.origin, limits))?;
        shape(item)?;
        cases(item)?;
        item.cases.iter().try_for_each(|case| budget.count(case))?;
    }
    model.constants.iter().try_for_each(|item| depth(&item.path, &item.origin, limits))
}

fn depth(path: &CppPath, origin: &Origin, limits: &Limits) -> Result<()> {
    let (name, limit) = (&path.name, limits.nesting);
    if path.namespace.len() > limit {
        let message =
            format!("the namespaces around `{name}` nest deeper than the limit of {limit}");
        return Err(origin.span.error(message));
    }
    Ok(())
}

fn shape(item: &Enum) -> Result<()> {
    let Enum { path, repr, kind, origin, .. } = item;
    if !(1..=64).contains(&repr.width) {
        let message = format!("`{path}` is {} bits wide; an enum has from 1 to 64", repr.width);
        return Err(origin.span.error(message));
    }
    if matches!(kind, EnumKind::Bits { separator, .. } if separator.is_empty()) {
        return Err(origin.span.error(format!("`{path}` has an empty separator")));
    }
    Ok(())
}

fn cases(item: &Enum) -> Result<()> {
    let mut seen = HashMap::with_capacity(item.cases.len());
    for case in &item.cases {
        let (path, symbol, value) = (&item.path, &case.symbol, case.value);
        if let Some(first) = seen.insert(symbol, case) {
            let error = case.span.error(format!("`{path}` has two cases named `{symbol}`"));
            return Err(error.note_at(first.span.clone(), "the first is here"));
        }
        if !item.repr.range().contains(&value) {
            let width = item.repr.width;
            let message = format!(
                "the value {value} of `{symbol}` does not fit the {width} bits of `{path}`"
            );
            return Err(case.span.error(message));
        }
    }
    Ok(())
}
