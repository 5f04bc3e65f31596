//! Changes to constants.

use std::collections::{BTreeSet, HashSet};

use enumgen_support::Breaks::{Numbers, Source, Text};
use enumgen_support::{Report, Result};

use super::pairing::{Fate, Pairing};
use super::{Subject, path, when};
use crate::json::Constant;
use crate::model::Unreadable;

pub(super) fn compare(old: &[Constant], new: &[Constant], report: &mut Report) {
    let pairing = Pairing::new(old, new)
        .by(|item| (&item.namespace, &item.name))
        .by(|item| &item.rust)
        .by(|item| (&item.name, &item.value))
        .by(|item| (&item.namespace, &item.rust_type, &item.value));
    for fate in pairing.fates() {
        let (Fate::Removed(first) | Fate::Kept(first, _) | Fate::Added(first)) = fate;
        let item = &path(&first.namespace, &first.name);
        let mut subject = Subject { report, item, member: None };
        match fate {
            Fate::Added(new) => subject.push("constant-added", |change| change.now(&new.value)),
            Fate::Removed(old) => {
                subject
                    .push("constant-removed", |change| change.was(&old.value).breaking(&[Source]));
            }
            Fate::Kept(old, new) => {
                let new_path = path(&new.namespace, &new.name);
                subject.rename("constant-renamed", (item, &new_path), (&old.rust, &new.rust), &[]);
                let stored = &[if old.value.is_string() { Text } else { Numbers }];
                let (was, now) = (&old.rust_type, &new.rust_type);
                // The types of one width differ only in their first letter.
                let breaks = [&[Source], when(was.get(1..) != now.get(1..), stored)].concat();
                subject.compare("constant-type-changed", was, now, &breaks);
                subject.compare("constant-value-changed", &old.value, &new.value, stored);
            }
        }
    }
}

/// Notes the constants that have no value. Fails for one that has a value on one of the `sides`,
/// as it would seem to be removed or added.
pub(super) fn unreadable(
    items: &[Unreadable],
    sides: [&[Constant]; 2],
    report: &mut Report,
) -> Result<()> {
    let known: HashSet<_> =
        sides.into_iter().flatten().map(|item| path(&item.namespace, &item.name)).collect();
    let mut names = BTreeSet::new();
    for item in items {
        let name = item.paths[0].to_string();
        if known.contains(&name) {
            return Err(item.error.clone());
        }
        names.insert(name);
    }
    for name in names {
        report.note("constant-not-compared", format!("the value of `{name}` cannot be worked out"));
    }
    Ok(())
}
