//! Changes to the cases of an enum, and to what a table says of them.

use std::collections::{HashMap, HashSet};

use enumgen_support::Breaks::{Numbers, Source, Text};

use super::pairing::{Fate, Pairing};
use super::{Subject, fields, when};
use crate::json::{Case, Enum, Kind, Setting};
use crate::model::CaseRole;

pub(super) fn compare(old: &Enum, new: &Enum, subject: &mut Subject) {
    let pairing = Pairing::new(&old.cases, &new.cases)
        .by(|case| &case.symbol)
        .by(|case| (&case.string, case.value))
        .by(|case| &case.string)
        .by(|case| case.value);
    let fates = pairing.fates();
    // A number keeps its meaning only through a case that had it before, too.
    let values: HashSet<_> = fates
        .iter()
        .filter_map(|fate| match fate {
            Fate::Kept(was, now) if was.value == now.value => Some(now.value),
            _ => None,
        })
        .collect();
    let strings: HashSet<_> = new.cases.iter().map(|case| (&case.string, case.value)).collect();
    // These change the Rust names of all members, and are reported once.
    let renames_all = old.rust != new.rust || old.kind != new.kind;
    let mut kept = Vec::new();
    for fate in fates {
        let (Fate::Removed(first) | Fate::Kept(first, _) | Fate::Added(first)) = fate;
        let mut subject = subject.member(&first.symbol);
        match fate {
            Fate::Added(case) => subject.push("case-added", |change| change.now(case.value)),
            Fate::Removed(case) => subject.push("case-removed", |change| {
                let is_group = case.role == Some(CaseRole::Group);
                (change.was(case.value).breaking(&[Source]))
                    .breaking(when(!is_group && !values.contains(&case.value), &[Numbers]))
                    .breaking(when(!strings.contains(&(&case.string, case.value)), &[Text]))
            }),
            Fate::Kept(was, now) => {
                case(was, now, renames_all, &mut subject);
                if let (Some(was), Some(now)) = (&was.setting, &now.setting) {
                    setting(was, now, renames_all, &mut subject);
                }
                kept.push((was, now));
            }
        }
    }
    match [old, new].map(|item| item.cases.iter().any(|case| case.setting.is_some())) {
        [false, true] => subject.push("defaults-added", |change| change),
        [true, false] => subject.push("defaults-removed", |change| change.breaking(&[Source])),
        _ => {}
    }
    fields::compare(old, new, &kept, subject);
    match (old.kind, new.kind) {
        (Kind::Int, Kind::Int) => aliases(new, &kept, subject),
        (Kind::Bits, Kind::Bits) => print_order(new, &kept, subject),
        _ => {}
    }
}

fn case(old: &Case, new: &Case, renames_all: bool, subject: &mut Subject) {
    let (symbols, rust) = ((&*old.symbol, &*new.symbol), (&*old.rust, &*new.rust));
    let text = when(old.string != new.string, &[Text]);
    if old.symbol != new.symbol {
        subject.rename("case-renamed", symbols, rust, text);
    } else {
        if !renames_all {
            subject.rename("case-renamed", symbols, rust, &[]);
        }
        subject.compare("string-changed", &old.string, &new.string, text);
    }
    subject.compare("value-changed", old.value, new.value, &[Numbers]);
}

fn setting(old: &Setting, new: &Setting, renames_all: bool, subject: &mut Subject) {
    if old.kind != new.kind {
        let [was, now] = [old, new].map(|setting| setting.kind.as_deref().unwrap_or(""));
        let breaks = [&[Text], when(old.set != new.set, &[Source])].concat();
        subject.compare("set-changed", was, now, &breaks);
    } else if !renames_all {
        subject.compare("set-changed", &old.set, &new.set, &[Source]);
    }
    subject.compare("type-changed", &old.rust_type, &new.rust_type, &[Source, Text]);
    subject.compare("default-changed", &old.default, &new.default, &[Text]);
}

/// Of the cases with one value, the first is printed. Another may have got ahead of it.
fn aliases(new: &Enum, kept: &[(&Case, &Case)], subject: &mut Subject) {
    let strings: HashMap<_, _> =
        new.cases.iter().map(|case| (&case.symbol, &case.string)).collect();
    for (was, now) in
        kept.iter().filter(|(was, now)| was.alias_of.is_none() && was.value == now.value)
    {
        if let Some(printed) = now.alias_of.as_ref().and_then(|first| strings.get(first)) {
            subject.member(&was.symbol).compare(
                "printed-string-changed",
                &now.string,
                printed,
                &[Text],
            );
        }
    }
}

/// Bits are printed in the order of declaration, and read in any.
fn print_order(new: &Enum, kept: &[(&Case, &Case)], subject: &mut Subject) {
    let is_printed = |case: &&Case| case.value != 0 && case.role != Some(CaseRole::Group);
    let cases = kept.iter().map(|(_, now)| *now).filter(is_printed);
    let before: Vec<_> = cases.map(|case| &*case.symbol).collect();
    let known: HashSet<_> = before.iter().copied().collect();
    let symbols = new.cases.iter().map(|case| &*case.symbol);
    let after: Vec<_> = symbols.filter(|symbol| known.contains(symbol)).collect();
    subject.compare("print-order-changed", before.join(", "), after.join(", "), &[]);
}
