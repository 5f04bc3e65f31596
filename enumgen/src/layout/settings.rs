//! What the types and methods for a table with defaults are called.

use std::collections::HashMap;

use enumgen_support::names::{Name, Scope};

use super::path::RustPath;
use crate::model::{Case, ConstantValue};

/// The methods that every set has, and those of its derived traits.
const SET_METHODS: [&str; 13] = [
    "new",
    "get",
    "set",
    "set_by_name",
    "is_set",
    "unset",
    "iter",
    "is_empty",
    "stored",
    "clone",
    "default",
    "eq",
    "hash",
];

pub(crate) struct NamedSettings {
    /// The private module that defines the types below.
    pub(crate) module: Name,
    /// There is none without a `kind` column.
    pub(crate) kind: Option<Name>,
    pub(crate) value_type: Name,
    pub(crate) value: Name,
    pub(crate) error: Name,
    pub(crate) sets: Vec<NamedSet>,
    /// One for each case.
    pub(crate) members: Vec<Member>,
}

/// The settings of one kind.
pub(crate) struct NamedSet {
    pub(crate) path: RustPath,
    /// The kind as the table spells it, and its variant.
    pub(crate) kind: Option<(String, Name)>,
    /// Positions among the table's cases.
    pub(crate) cases: Vec<usize>,
}

/// Where one setting is kept.
pub(crate) struct Member {
    /// A position in [`NamedSettings::sets`].
    #[cfg_attr(not(feature = "json"), expect(dead_code))]
    pub(crate) set: usize,
    /// Also the name of its field.
    pub(crate) getter: Name,
    pub(crate) setter: Name,
    pub(crate) default: ConstantValue,
}

impl NamedSettings {
    /// The names for the table called `stem`, if its `rows` have defaults. `place` claims a name
    /// beside it.
    pub(super) fn new<'a>(
        stem: &str,
        rows: impl Iterator<Item = (&'a Case, &'a Name)> + Clone,
        mut place: impl FnMut(Name) -> RustPath,
    ) -> Option<Self> {
        let (first, _) =
            rows.clone().next().filter(|(first, _)| first.default_value().is_some())?;
        let first_kind = first.kind();
        let mut beside = |suffix| place(Name::camel(&format!("{stem}{suffix}"))).name;
        let kind = first_kind.map(|_| beside("Kind"));
        let [value_type, value, error] = ["Type", "Value", "Error"].map(beside);
        let module = place(Name::snake(&format!("{stem}_sets"))).name;

        let kinds = rows.clone().filter_map(|(row, _)| row.kind());
        let prefix = shared_prefix(first_kind.unwrap_or(""), kinds);
        let (mut sets, mut members) = (Vec::<NamedSet>::new(), Vec::new());
        let (mut scopes, mut variants) = (HashMap::new(), Scope::default());
        for (position, (row, name)) in rows.enumerate() {
            let (set, methods) = scopes.entry(row.kind()).or_insert_with(|| {
                let kind = row
                    .kind()
                    .map(|kind| (kind.to_owned(), variants.claim(Name::camel(&kind[prefix..]))));
                let name = match &kind {
                    Some((_, variant)) => format!("{variant}{}", plural(stem)),
                    None => format!("{stem}Set"),
                };
                sets.push(NamedSet { path: place(Name::camel(&name)), kind, cases: Vec::new() });
                (sets.len() - 1, Scope::reserving(SET_METHODS))
            });
            sets[*set].cases.push(position);
            let getter = methods.claim(Name::snake(name.as_str()));
            let setter = methods.claim(Name::snake(&format!("set_{}", getter.unraw())));
            members.push(Member {
                set: *set,
                getter,
                setter,
                default: row.default_value()?.clone(),
            });
        }
        Some(Self { module, kind, value_type, value, error, sets, members })
    }
}

/// The length of a qualifier or first word, such as `AK_`, that all `kinds` start with.
fn shared_prefix<'a>(first: &str, mut kinds: impl Iterator<Item = &'a str>) -> usize {
    let length = first.rfind(':').or(first.find('_')).map_or(0, |last| last + 1);
    if kinds.all(|kind| kind.starts_with(&first[..length])) { length } else { 0 }
}

fn plural(noun: &str) -> String {
    if noun.ends_with(['s', 'x', 'y', 'h']) { format!("{noun}Set") } else { format!("{noun}s") }
}
