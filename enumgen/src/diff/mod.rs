//! What differs between two models, and whom it breaks. docs/diff.md lists the rules.

mod cases;
mod constants;
mod enums;
mod fields;
mod pairing;
pub(crate) mod saved;

use std::fmt::Display;

use enumgen_support::{Breaks, Change, Report, Result};

use crate::json::{Document, Enum};
use crate::model::Unreadable;
use crate::read::tablegen::Unmet;

pub(crate) fn compare(old: &Document, new: &Document, unreadable: &[Unreadable]) -> Result<Report> {
    let mut report = Report::default();
    enums::compare(&old.enums, &new.enums, &mut report);
    constants::compare(&old.constants, &new.constants, &mut report);
    constants::unreadable(unreadable, [&old.constants, &new.constants], &mut report)?;
    Ok(report)
}

/// Fails unless `other` has all that one side was asked for and lacks.
pub(crate) fn require_met(unmet: Vec<Unmet>, other: &Document) -> Result<()> {
    unmet.into_iter().try_for_each(|Unmet { enums, field, error }| {
        let meets = |item: &Enum| {
            enums.matches_text(&path(&item.namespace, &item.name))
                && field.iter().all(|name| item.fields.iter().any(|field| field.name == *name))
        };
        if other.enums.iter().any(meets) { Ok(()) } else { Err(error) }
    })
}

/// The item, or member of one, that changes are reported about.
struct Subject<'a> {
    report: &'a mut Report,
    item: &'a str,
    member: Option<&'a str>,
}

impl Subject<'_> {
    fn member<'m>(&'m mut self, name: &'m str) -> Subject<'m> {
        Subject { report: self.report, item: self.item, member: Some(name) }
    }

    /// Reports a change, which `describe` completes.
    fn push(&mut self, rule: &'static str, describe: impl FnOnce(Change) -> Change) {
        let change = Change::new(rule, self.item);
        self.report.push(describe(self.member.into_iter().fold(change, Change::member)));
    }

    /// Reports a change if `old` and `new` differ.
    fn compare<T: PartialEq + Display>(
        &mut self,
        rule: &'static str,
        old: T,
        new: T,
        breaks: &[Breaks],
    ) {
        if old != new {
            self.push(rule, |change| change.was(old).now(new).breaking(breaks));
        }
    }

    /// Reports one change if an item's name differs in C++ or in Rust. Each is `(old, new)`.
    fn rename(
        &mut self,
        rule: &'static str,
        cpp: (&str, &str),
        rust: (&str, &str),
        also: &[Breaks],
    ) {
        let breaks = [when(rust.0 != rust.1, &[Breaks::Source]), also].concat();
        let (old, new) = if cpp.0 == cpp.1 { rust } else { cpp };
        self.compare(rule, old, new, &breaks);
    }
}

fn when(condition: bool, breaks: &[Breaks]) -> &[Breaks] {
    if condition { breaks } else { &[] }
}

fn path(namespace: &str, name: &str) -> String {
    if namespace.is_empty() { name.to_owned() } else { format!("{namespace}::{name}") }
}
