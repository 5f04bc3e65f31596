//! What differs between two models, and whom it breaks.

use std::collections::HashMap;
use std::fmt::{self, Display};

use serde::Serialize;

use crate::printable;

/// What a change can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Breaks {
    /// Rust that uses the generated code.
    Source,
    /// Numbers that were stored with the old code.
    Numbers,
    /// Text that was stored with the old code.
    Text,
}

/// One difference between two models.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The kind of change, such as `case-removed`. These names are stable.
    pub rule: &'static str,
    /// The enum, struct or constant that changed.
    pub item: String,
    /// The case or key within the item, unless the change is to the whole of it.
    pub member: Option<String>,
    /// The value before.
    pub old: Option<String>,
    /// The value after.
    pub new: Option<String>,
    /// What stops working. Empty for a change that is safe.
    pub breaks: Vec<Breaks>,
}

/// Every difference between two models. `Display` gives the text form, a Markdown list.
///
/// ```
/// use enumgen_support::{Breaks, Change, Report};
///
/// let mut report = Report::default();
/// let change = Change::new("value-changed", "gpu::Dimension").member("y");
/// report.push(change.was(1).now(2).breaking(&[Breaks::Numbers]));
/// assert!(report.is_breaking());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    changes: Vec<Change>,
    notes: Vec<Note>,
}

/// A remark on the comparison as a whole. It does not make a report breaking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// The kind of remark, such as `major-version-not-raised`. These names are stable.
    pub rule: &'static str,
    /// The remark, as a sentence.
    pub message: String,
}

impl Change {
    /// A change to `item` that breaks nothing and has no values yet.
    pub fn new(rule: &'static str, item: impl Into<String>) -> Self {
        Self { rule, item: item.into(), member: None, old: None, new: None, breaks: Vec::new() }
    }

    /// Names the case or key that changed.
    #[must_use]
    pub fn member(self, member: impl Into<String>) -> Self {
        Self { member: Some(member.into()), ..self }
    }

    /// Sets the value before.
    #[must_use]
    pub fn was(self, old: impl Display) -> Self {
        Self { old: Some(old.to_string()), ..self }
    }

    /// Sets the value after.
    #[must_use]
    pub fn now(self, new: impl Display) -> Self {
        Self { new: Some(new.to_string()), ..self }
    }

    /// Adds to what the change breaks.
    #[must_use]
    pub fn breaking(mut self, breaks: &[Breaks]) -> Self {
        self.breaks.extend(breaks);
        self.breaks.sort();
        self.breaks.dedup();
        self
    }

    /// Whether anything stops working.
    pub fn is_breaking(&self) -> bool {
        !self.breaks.is_empty()
    }
}

impl Report {
    /// Adds a change.
    pub fn push(&mut self, change: Change) {
        self.changes.push(change);
    }

    /// Adds a remark on the comparison as a whole.
    pub fn note(&mut self, rule: &'static str, message: impl Into<String>) {
        self.notes.push(Note { rule, message: message.into() });
    }

    /// The changes, in the order that they were found.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The remarks on the comparison as a whole.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Whether any change breaks something.
    pub fn is_breaking(&self) -> bool {
        self.changes.iter().any(Change::is_breaking)
    }

    /// The form for scripts: an object with `breaking`, `changes` and `notes`.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Json<'a> {
            breaking: bool,
            changes: &'a [Change],
            notes: &'a [Note],
        }
        let Self { changes, notes } = self;
        crate::saved::to_json(&Json { breaking: self.is_breaking(), changes, notes })
    }

    /// The changes of each item, with what breaks before what is safe.
    fn groups(&self) -> Vec<Vec<&Change>> {
        let mut groups: Vec<Vec<&Change>> = Vec::new();
        let mut places = HashMap::new();
        for change in &self.changes {
            let place = *places.entry(&change.item).or_insert_with(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
            groups[place].push(change);
        }
        for group in &mut groups {
            group.sort_by_key(|change| !change.is_breaking());
        }
        groups.sort_by_key(|group| !group[0].is_breaking());
        groups
    }
}

impl Extend<Change> for Report {
    fn extend<I: IntoIterator<Item = Change>>(&mut self, changes: I) {
        self.changes.extend(changes);
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for group in self.groups() {
            write!(f, "- {}", code(&group[0].item))?;
            match group.as_slice() {
                [only] => writeln!(f, ": {}", describe(only))?,
                several => {
                    writeln!(f)?;
                    several
                        .iter()
                        .try_for_each(|change| writeln!(f, "  - {}", describe(change)))?;
                }
            }
        }
        let breaking = self.changes.iter().filter(|change| change.is_breaking()).count();
        match self.changes.len() {
            0 => writeln!(f, "No changes.")?,
            1 => writeln!(f, "\n1 change, {breaking} breaking.")?,
            all => writeln!(f, "\n{all} changes, {breaking} breaking.")?,
        }
        self.notes
            .iter()
            .try_for_each(|note| writeln!(f, "\n{}: {}", note.rule, printable(&note.message)))
    }
}

impl Display for Breaks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Source => "Rust source",
            Self::Numbers => "stored numbers",
            Self::Text => "stored text",
        })
    }
}

fn describe(change: &Change) -> String {
    let mut line = change.rule.to_owned();
    if let Some(member) = &change.member {
        line += &format!(" {}", code(member));
    }
    match (&change.old, &change.new) {
        (Some(old), Some(new)) => line += &format!(" ({} -> {})", code(old), code(new)),
        (Some(old), None) => line += &format!(" (was {})", code(old)),
        (None, Some(new)) => line += &format!(" ({})", code(new)),
        (None, None) => {}
    }
    if change.is_breaking() {
        let broken: Vec<_> = change.breaks.iter().map(Breaks::to_string).collect();
        line += &format!(", breaks {}", broken.join(" and "));
    }
    line
}

/// `text` as a Markdown code span that nothing in it can end.
fn code(text: &str) -> String {
    let text = if text.is_empty() { "\"\"".to_owned() } else { printable(text) };
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let pad = if longest_run > 0 { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Report {
        let mut report = Report::default();
        report.push(Change::new("enum-added", "New"));
        report.push(Change::new("case-added", "Old").member("z").now(2));
        let removed = Change::new("case-removed", "Old").member("y").was(1);
        report.push(removed.breaking(&[Breaks::Text, Breaks::Source]));
        report
    }

    #[test]
    fn text_groups_by_item_with_breaking_changes_first() {
        let expected = "\
- `Old`
  - case-removed `y` (was `1`), breaks Rust source and stored text
  - case-added `z` (`2`)
- `New`: enum-added

3 changes, 1 breaking.
";
        assert_eq!(sample().to_string(), expected);
        assert_eq!(Report::default().to_string(), "No changes.\n");
    }

    #[test]
    fn json_has_every_field() {
        let json: serde_json::Value = serde_json::from_str(&sample().to_json()).unwrap();
        assert_eq!(json["breaking"], true);
        let removed = serde_json::json!({"rule": "case-removed", "item": "Old", "member": "y",
            "old": "1", "new": null, "breaks": ["source", "text"]});
        assert_eq!(json["changes"][2], removed);
    }

    #[test]
    fn names_stay_text() {
        assert_eq!(code("a`b\n\u{1b}"), r"`` a`b\n\u{1b} ``");
    }
}
