//! Changes to the fields of an enum's cases.

use enumgen_support::Breaks::Source;

use super::Subject;
use super::pairing::{Fate, Pairing};
use crate::json::{Case, Enum};

/// `kept` has each case that both sides have, as it was and as it is.
pub(super) fn compare(old: &Enum, new: &Enum, kept: &[(&Case, &Case)], subject: &mut Subject) {
    let pairing =
        Pairing::new(&old.fields, &new.fields).by(|field| &field.name).by(|field| &field.rust);
    for fate in pairing.fates() {
        match fate {
            Fate::Added(now) => {
                subject.member(&now.name).push("field-added", |change| change.now(&now.rust_type))
            }
            Fate::Removed(was) => subject
                .member(&was.name)
                .push("field-removed", |change| change.was(&was.rust_type).breaking(&[Source])),
            Fate::Kept(was, now) => {
                let mut field = subject.member(&was.name);
                field.rename("field-renamed", (&was.name, &now.name), (&was.rust, &now.rust), &[]);
                field.compare("field-type-changed", &was.rust_type, &now.rust_type, &[Source]);
                for (old_case, new_case) in kept {
                    let (before, after) =
                        (old_case.fields.get(&was.name), new_case.fields.get(&now.name));
                    if before != after {
                        let [before, after] = [before, after]
                            .map(|value| value.map_or("unset".to_owned(), ToString::to_string));
                        let member = format!("{}.{}", old_case.symbol, was.name);
                        subject.member(&member).compare("field-value-changed", before, after, &[]);
                    }
                }
            }
        }
    }
}
