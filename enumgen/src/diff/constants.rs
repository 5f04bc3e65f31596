//! Changes to constants.

use enumgen_support::Breaks::{Numbers, Source, Text};
use enumgen_support::Report;

use super::pairing::{Fate, Pairing};
use super::{Subject, path, when};
use crate::json::Constant;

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
