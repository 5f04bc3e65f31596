//! Changes to enums as a whole, and to their MLIR attributes.

use enumgen_support::Breaks::{Numbers, Source, Text};
use enumgen_support::Report;

use super::pairing::{Fate, Pairing};
use super::{Subject, cases, path, when};
use crate::json::{Attribute, Enum, Kind};
use crate::model::IntType;

pub(super) fn compare(old: &[Enum], new: &[Enum], report: &mut Report) {
    let pairing = Pairing::new(old, new)
        .by(|item| (&item.namespace, &item.name))
        .by(|item| &item.rust)
        .by(|item| (&item.name, contents(item)))
        .by(contents)
        .by(|item| &item.name)
        .by_most(|item| item.cases.iter().map(|case| &case.symbol).collect())
        .by_most(|item| item.cases.iter().map(|case| (&case.rust, case.value)).collect());
    for fate in pairing.fates() {
        let (Fate::Removed(first) | Fate::Kept(first, _) | Fate::Added(first)) = fate;
        let mut subject =
            Subject { report, item: &path(&first.namespace, &first.name), member: None };
        match fate {
            Fate::Added(_) => subject.push("enum-added", |change| change),
            Fate::Removed(_) => subject.push("enum-removed", |change| change.breaking(&[Source])),
            Fate::Kept(old, new) => {
                definition(old, new, &mut subject);
                cases::compare(old, new, &mut subject);
                attributes(old, new, &mut subject);
            }
        }
    }
}

/// The cases, whatever their order.
fn contents(item: &Enum) -> Vec<(&str, i128)> {
    let mut cases: Vec<_> = item.cases.iter().map(|case| (&*case.symbol, case.value)).collect();
    cases.sort_unstable();
    cases
}

fn definition(old: &Enum, new: &Enum, subject: &mut Subject) {
    let paths = [old, new].map(|item| path(&item.namespace, &item.name));
    subject.rename("enum-renamed", (&paths[0], &paths[1]), (&old.rust, &new.rust), &[]);

    let [was, now] = [old, new].map(|item| if item.kind == Kind::Int { "int" } else { "bits" });
    // A combination of bits is no single case.
    let breaks = [&[Source], when(old.kind == Kind::Bits, &[Numbers, Text])].concat();
    subject.compare("kind-changed", was, now, &breaks);

    let [was, now] = [old, new].map(|item| if item.open { "open" } else { "closed" });
    // A closed enum cannot read the unknown values that an open one stored.
    let breaks = [&[Source], when(old.open, &[Numbers, Text])].concat();
    subject.compare("openness-changed", was, now, &breaks);

    let [was, now] =
        [old, new].map(|&Enum { width, signed, .. }| IntType { width, signed }.rust_name());
    let breaks = [&[Numbers], when(was != now, &[Source])].concat();
    subject.compare("width-changed", old.width, new.width, &breaks);
    if old.signed != new.signed {
        subject.compare("signedness-changed", was, now, &[Source]);
    }

    if let (Some(was), Some(now)) = (&old.separator, &new.separator) {
        subject.compare("separator-changed", was, now, &[Text]);
    }
    if let (Some(was), Some(now)) = (old.primary_groups, new.primary_groups) {
        subject.compare("primary-groups-changed", was, now, &[Text]);
    }
}

fn attributes(old_enum: &Enum, new_enum: &Enum, subject: &mut Subject) {
    let pairing = Pairing::new(&old_enum.attributes, &new_enum.attributes)
        .by(|attribute| (&attribute.namespace, &attribute.name))
        .by(|attribute| &attribute.syntax)
        .by(|attribute| &attribute.name);
    // What is named after its enum is renamed with it, in the same change.
    let follows_enum = |old: &Attribute, new: &Attribute| {
        let suffix = old.rust.strip_prefix(&old_enum.rust);
        old_enum.rust != new_enum.rust
            && suffix.is_some()
            && suffix == new.rust.strip_prefix(&new_enum.rust)
    };
    for fate in pairing.fates() {
        let (Fate::Removed(first) | Fate::Kept(first, _) | Fate::Added(first)) = fate;
        let mut subject = subject.member(&first.name);
        match fate {
            Fate::Added(new) => subject.push("attribute-added", |change| change.now(&new.syntax)),
            Fate::Removed(old) => subject.push("attribute-removed", |change| {
                change.was(&old.syntax).breaking(&[Source, Text])
            }),
            Fate::Kept(old, new) => {
                if !follows_enum(old, new) {
                    let [was, now] = [old, new].map(|item| path(&item.namespace, &item.name));
                    subject.rename("attribute-renamed", (&was, &now), (&old.rust, &new.rust), &[]);
                }
                let breaks = [&[Text], when(old.integer && !new.integer, &[Source])].concat();
                subject.compare("attribute-syntax-changed", &old.syntax, &new.syntax, &breaks);
            }
        }
    }
}
