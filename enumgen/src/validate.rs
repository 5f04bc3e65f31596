//! What must hold of a model, whichever reader made it, for its Rust to compile.

use enumgen_support::{Limits, Result, Span};
use rustc_hash::FxHashMap;

use crate::model::assembly_format::Frame;
use crate::model::{
    Case, ConstantValue, CppPath, Enum, EnumKind, FieldType, FieldValue, Model, Origin,
};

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
        path(&item.path, &item.origin, limits)?;
        for attribute in &item.attributes {
            path(&attribute.path, &item.origin, limits)?;
            if let Some(frame) = Frame::of(&attribute.syntax) {
                text(&frame.outline(), &item.origin.span)?;
            }
        }
        shape(item)?;
        cases(item)?;
        fields(item)?;
        item.cases.iter().try_for_each(|case| budget.count(case))?;
    }
    model.constants.iter().try_for_each(|item| {
        path(&item.path, &item.origin, limits)?;
        constant_text(&item.value, &item.origin.span)
    })
}

/// Sources are decoded lossily, which is harmless only in comments.
fn text(text: &str, span: &Span) -> Result<()> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        let error = span.error(format!("`{text}` has a byte that is not valid UTF-8"));
        return Err(error.help("save the file as UTF-8"));
    }
    Ok(())
}

fn constant_text(value: &ConstantValue, span: &Span) -> Result<()> {
    match value {
        ConstantValue::String(string) => text(string, span),
        _ => Ok(()),
    }
}

fn fields(item: &Enum) -> Result<()> {
    for field in &item.fields {
        for case in &item.cases {
            let Some(value) = case.values.get(&field.name) else { continue };
            field_value(&field.ty, value, &case.span).map_err(|error| {
                error.context(format!("cannot give `{}` the field `{}`", case.symbol, field.name))
            })?;
        }
    }
    Ok(())
}

/// Selection has already made sure that the cases which `value` refers to are there.
fn field_value(ty: &FieldType, value: &FieldValue, span: &Span) -> Result<()> {
    match (ty, value) {
        (FieldType::List(element), FieldValue::List(values)) => {
            values.iter().try_for_each(|value| field_value(element, value, span))
        }
        (FieldType::Enum(_), FieldValue::Case(_)) => Ok(()),
        (FieldType::List(_) | FieldType::Enum(_), _)
        | (_, FieldValue::List(_) | FieldValue::Case(_)) => {
            Err(span.error("its value is not of the field's type"))
        }
        (_, FieldValue::Constant(value)) => constant_text(value, span),
    }
}

fn path(path: &CppPath, origin: &Origin, limits: &Limits) -> Result<()> {
    path.namespace.iter().chain([&path.name]).try_for_each(|name| text(name, &origin.span))?;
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
    let mut seen = FxHashMap::default();
    for case in &item.cases {
        let (path, symbol, value) = (&item.path, &case.symbol, case.value);
        text(symbol, &case.span)?;
        text(&case.string, &case.span)?;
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
