//! What changed between two revisions of a spec, and whom it breaks.

mod pairing;

use std::collections::HashMap;

use enumgen_support::Breaks::{Numbers, Source, Text};
use enumgen_support::{Breaks, Change, Report};
use serde_json::Value;

use self::pairing::names;
use crate::model::Version;
use crate::saved::{Enum, Field, Model, Shape, Struct};

pub(crate) fn compare(old: &Model, new: &Model) -> Report {
    let (structs, enums) = pairing::types(old, new);
    let mut diff = Diff { report: Report::default(), new_names: HashMap::new() };
    for (before, after) in structs.pairs().filter_map(|(old, new)| old.zip(new)) {
        diff.new_names.insert(&old.structs[before].name, &new.structs[after].name);
    }
    for (before, after) in enums.pairs().filter_map(|(old, new)| old.zip(new)) {
        diff.new_names.insert(&old.enums[before].name, &new.enums[after].name);
    }
    for (before, after) in structs.pairs() {
        diff.structs(before.map(|at| &old.structs[at]), after.map(|at| &new.structs[at]));
    }
    for (before, after) in enums.pairs() {
        diff.enums(before.map(|at| &old.enums[at]), after.map(|at| &new.enums[at]));
    }
    if let [Some(old), Some(new)] = [old, new].map(|model| Version::parse(model.version.as_ref()?))
    {
        diff.versions(old, new);
    }
    diff.report
}

struct Diff<'a> {
    report: Report,
    /// What each old type that remains is called now.
    new_names: HashMap<&'a String, &'a String>,
}

impl Diff<'_> {
    fn structs(&mut self, old: Option<&Struct>, new: Option<&Struct>) {
        let [before, after] = [old, new].map(|item| item.map(|item| (&item.name, &item.rust)));
        self.item(["struct-added", "struct-removed", "struct-renamed"], before, after);
        let Some((old, new)) = old.zip(new) else { return };
        let [old_keys, new_keys] = [old, new].map(|item| names(&item.fields, |field| &field.key));
        let keys = pairing::members(&old_keys, &new_keys, |before, after| {
            let (old, new) = (&old.fields[before], &new.fields[after]);
            self.same_type(old, new) && old.required == new.required && old.default == new.default
        });
        for (before, after) in keys.pairs() {
            let change = |rule, field: &Field| Change::new(rule, &new.name).member(&field.key);
            match (before.map(|at| &old.fields[at]), after.map(|at| &new.fields[at])) {
                (Some(old), Some(field)) => self.keys(&new.name, old, field),
                (Some(old), None) => {
                    self.add(change("key-removed", old).was(&old.spelling), &[Source, Text])
                }
                (None, Some(new)) if new.required => {
                    self.add(change("required-key-added", new).now(&new.spelling), &[Text]);
                }
                (None, Some(new)) => self.add(change("key-added", new).now(&new.spelling), &[]),
                (None, None) => {}
            }
        }
    }

    fn keys(&mut self, item: &str, old: &Field, new: &Field) {
        let change = |rule| Change::new(rule, item).member(&new.key);
        let source_if = |breaks: bool| if breaks { &[Source][..] } else { &[] };
        if old.key != new.key {
            let renamed = change("key-renamed").was(&old.key).now(&new.key);
            self.add(renamed.breaking(source_if(old.rust != new.rust)), &[Text]);
        } else if old.rust != new.rust {
            self.add(change("field-renamed").was(&old.rust).now(&new.rust), &[Source]);
        }
        let same_type = self.same_type(old, new);
        if !same_type {
            let retyped = change("key-retyped").was(&old.spelling).now(&new.spelling);
            self.add(retyped, retyping_breaks(&old.shape, &new.shape));
        }
        let option_changed = old.rust_option != new.rust_option;
        if old.required != new.required {
            let need = |field: &Field| if field.required { "required" } else { "optional" };
            let (rule, breaks) = if new.required {
                ("key-now-required", &[Text][..])
            } else {
                ("key-now-optional", &[][..])
            };
            let change = change(rule).was(need(old)).now(need(new));
            self.add(change.breaking(source_if(option_changed)), breaks);
        } else if default_text(old) != default_text(new) {
            let change = change("default-changed").was(default_text(old)).now(default_text(new));
            // An array's default comes with a method.
            let lost_method = old.rust_option && new.default.is_null();
            self.add(change.breaking(source_if(option_changed || lost_method)), &[Text]);
        } else if option_changed && same_type {
            let ty = |field: &Field| match field.rust_option {
                true => format!("Option<{}>", field.spelling),
                false => field.spelling.clone(),
            };
            self.add(change("field-retyped").was(ty(old)).now(ty(new)), &[Source]);
        }
    }

    fn enums(&mut self, old: Option<&Enum>, new: Option<&Enum>) {
        let [before, after] = [old, new].map(|item| item.map(|item| (&item.name, &item.rust)));
        self.item(["enum-added", "enum-removed", "enum-renamed"], before, after);
        let Some((old, new)) = old.zip(new) else { return };
        let [old_values, new_values] = [old, new].map(|item| names(&item.values, |value| value));
        let change = |rule, value: &str| Change::new(rule, &new.name).member(value);
        for pair in pairing::members(&old_values, &new_values, |_, _| true).pairs() {
            match pair {
                (Some(before), Some(after)) => {
                    let (was, now) = (old_values[before], new_values[after]);
                    let variants = old.variants.get(before).zip(new.variants.get(after));
                    let variants = variants.filter(|(old, new)| old != new);
                    if was != now {
                        let breaks = if variants.is_some() { &[Source, Text][..] } else { &[Text] };
                        self.add(change("value-renamed", now).was(was).now(now), breaks);
                    } else if let Some((old, new)) = variants {
                        self.add(change("variant-renamed", now).was(old).now(new), &[Source]);
                    }
                }
                (Some(at), None) => {
                    self.add(change("value-removed", old_values[at]), &[Source, Text])
                }
                (None, Some(at)) => self.add(change("value-added", new_values[at]), &[]),
                (None, None) => {}
            }
        }
    }

    /// Reports on a struct or enum as a whole, given its name in the spec and in Rust.
    fn item(
        &mut self,
        [added, removed, renamed]: [&'static str; 3],
        old: Option<(&String, &String)>,
        new: Option<(&String, &String)>,
    ) {
        match (old, new) {
            (None, Some((name, _))) => self.add(Change::new(added, name), &[]),
            (Some((name, _)), None) => self.add(Change::new(removed, name), &[Source]),
            (Some((_, old)), Some((name, new))) if old != new => {
                self.add(Change::new(renamed, name).was(old).now(new), &[Source]);
            }
            _ => {}
        }
    }

    /// Holds the versions to the spec's rule: additions raise the minor, and the rest the major.
    fn versions(&mut self, old: Version, new: Version) {
        let changes = self.report.changes();
        let breaks_documents =
            changes.iter().any(|change| change.breaks.iter().any(|what| *what != Source));
        let adds = changes
            .iter()
            .any(|change| matches!(change.rule, "key-added" | "value-added" | "key-now-optional"));
        let moved = if old == new {
            format!("stayed at {old}")
        } else {
            format!("went from {old} to {new}")
        };
        if breaks_documents && new.major <= old.major {
            let message = format!(
                "old documents break, which calls for a new major version, but the version {moved}."
            );
            self.report.note("major-version-not-raised", message);
        } else if adds && new <= old {
            let message =
                format!("additions call for a new minor version, but the version {moved}.");
            self.report.note("minor-version-not-raised", message);
        } else if new < old {
            self.report.note("version-lowered", format!("the version {moved}."));
        }
        if old.major != new.major {
            self.add(Change::new("major-version-changed", "VERSION").was(old).now(new), &[Text]);
        }
    }

    fn same_type(&self, old: &Field, new: &Field) -> bool {
        match (&old.shape, &new.shape) {
            (Shape::Literal(old), Shape::Literal(new)) => old == new,
            (Shape::Struct(old), Shape::Struct(new))
            | (Shape::List(old), Shape::List(new))
            | (Shape::Enum(old), Shape::Enum(new)) => self.new_names.get(old) == Some(&new),
            _ => false,
        }
    }

    fn add(&mut self, change: Change, breaks: &[Breaks]) {
        self.report.push(change.breaking(breaks));
    }
}

/// Documents survive a new type that takes all that the old one did.
fn retyping_breaks(old: &Shape, new: &Shape) -> &'static [Breaks] {
    match (old, new) {
        (Shape::Enum(_), Shape::Literal(new)) if new == "str" => &[Source],
        (Shape::Literal(old), Shape::Literal(new)) => {
            let [(old, old_length), (new, new_length)] =
                [old, new].map(|ty| ty.split_once('x').unwrap_or((ty, "")));
            let same_form =
                old_length == new_length || (new_length == "n" && !old_length.is_empty());
            match (old, new) {
                _ if !same_form => &[Source, Text],
                ("int64", "int32") => &[Source, Numbers],
                ("int32", "int64") => &[Source],
                _ if old == new => &[Source],
                _ => &[Source, Text],
            }
        }
        _ => &[Source, Text],
    }
}

/// A string without a default is empty, so an empty default is none.
fn default_text(field: &Field) -> String {
    match &field.default {
        Value::Null => "none".to_owned(),
        Value::String(text) if text.is_empty() => "none".to_owned(),
        other => other.to_string(),
    }
}
