//! What can be settled only once every input has been read.

use std::collections::HashSet;
use std::path::PathBuf;

use enumgen_support::{Error, Result};

use super::requests::{ClassRequest, FieldRequest, Requests};
use crate::glob::Glob;
use crate::model::{AttributeSyntax, CppPath, Model};
use crate::read::{ReadOptions, Trail};
use crate::select::Selection;

/// What one input showed besides its enums.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(super) input: PathBuf,
    /// The keys of the requests that it has something for.
    pub(super) met: Vec<String>,
    /// The keys of others, and what to say if no input has anything for them.
    pub(super) unmet: Vec<(String, Error)>,
    /// Each class whose enums it held back, and what to say to a user who misses those.
    pub(super) held_back: Vec<(&'static str, String)>,
    /// The enums that have an integer twin, and that a dialect's attribute also wraps.
    pub(super) wrapped: Vec<CppPath>,
    /// The enums whose twin an operation takes.
    pub(super) twins_taken: Vec<CppPath>,
    /// The enums with a twin, if there may be operations and they were not looked at.
    pub(super) twins_unexamined: Vec<CppPath>,
}

/// A `--class` or `--field` that no input has anything for.
#[derive(Debug)]
#[cfg_attr(
    not(feature = "json"),
    expect(dead_code, reason = "only a comparison needs more than the error")
)]
pub(crate) struct Unmet {
    pub(crate) enums: Glob,
    pub(crate) field: Option<String>,
    pub(crate) error: Error,
}

/// Completes `model`, which has the enums of every input.
pub(in crate::read) fn finish(
    model: &mut Model,
    trail: &mut Trail,
    options: &ReadOptions,
) -> Result<()> {
    let findings = std::mem::take(&mut trail.tablegen);
    let requests = Requests::parse(&options.tablegen)?;
    trail.unmet = unmet(model, &findings, &requests, &options.tablegen.selection);
    if let Some(unmet) = trail.unmet.first().filter(|_| !options.tablegen.is_compared) {
        return Err(unmet.error.clone());
    }
    drop_empty_repeats(model, &requests);
    drop_twins(model, &findings, options)?;
    for (class, advice) in findings.into_iter().flat_map(|input| input.held_back) {
        let only = options.tablegen.selection.only.iter();
        // The names of those enums hold the name of their class.
        for glob in only.filter(|glob| glob.as_str().contains(class)) {
            glob.require("enum", model.paths()).map_err(|error| error.help(&advice))?;
        }
        trail.warnings.extend(model.paths().next().is_none().then_some(advice));
    }
    let mut seen = HashSet::new();
    trail.warnings.retain(|warning| seen.insert(warning.clone()));
    Ok(())
}

/// The requests that name something which no input has.
fn unmet(
    model: &Model,
    findings: &[Findings],
    requests: &Requests,
    selection: &Selection,
) -> Vec<Unmet> {
    let require = |key: String| {
        if findings.iter().any(|input| input.met.contains(&key)) {
            return Ok(());
        }
        let mut unmet = findings.iter().flat_map(|input| &input.unmet);
        Err(match unmet.find(|(unmet, _)| *unmet == key) {
            Some((_, error)) => error.clone(),
            None => Error::new(format!("`{key}` matches nothing in a TableGen input")),
        })
    };
    let require_field = |request: &FieldRequest| {
        let paths = model.enums.iter().map(|item| &item.path);
        request.enums.require("enum", paths.clone())?;
        // The user may be asking for just a part of what the other options describe.
        if !paths.filter(|path| selection.keeps(path)).any(|path| request.enums.matches(path)) {
            return Ok(());
        }
        require(request.key())
    };
    let classes = requests.classes.iter().filter_map(|request| {
        let error = require(request.key()).err()?;
        Some(Unmet { enums: Glob::new(&request.path.to_string()), field: None, error })
    });
    let fields = requests.fields.iter().filter_map(|request| {
        let error = require_field(request).err()?;
        Some(Unmet { enums: request.enums.clone(), field: Some(request.field.to_owned()), error })
    });
    classes.chain(fields).collect()
}

/// An input that only includes a class has nothing to say of the records that another gives it.
fn drop_empty_repeats(model: &mut Model, requests: &Requests) {
    for ClassRequest { path, .. } in &requests.classes {
        if model.enums.iter().any(|item| item.path == *path && !item.cases.is_empty()) {
            model.enums.retain(|item| item.path != *path || !item.cases.is_empty());
        }
    }
}

/// Operations reject the integer twin of a wrapped enum, so it stays only if one asks for it.
fn drop_twins(model: &mut Model, findings: &[Findings], options: &ReadOptions) -> Result<()> {
    let mut unwanted: HashSet<_> = findings.iter().flat_map(|input| &input.wrapped).collect();
    for input in findings {
        let mut taken = input.twins_taken.clone();
        // One input may wrap an enum, and another have the operations.
        if input.twins_unexamined.iter().any(|path| unwanted.contains(path)) {
            let mut options = options.clone();
            options.tablegen.uses = true;
            let (_, again) = super::read(&input.input, &options)?;
            taken.extend(again.tablegen.into_iter().flat_map(|input| input.twins_taken));
        }
        for path in &taken {
            unwanted.remove(path);
        }
    }
    for item in model.enums.iter_mut().filter(|item| unwanted.contains(&item.path)) {
        item.attributes.retain(|twin| !matches!(twin.syntax, AttributeSyntax::Integer { .. }));
    }
    Ok(())
}
