//! Naming what `core` provides, beside generated items that may have the same names.

use super::nodes;
use crate::layout::Layout;

/// The prelude's names that generated items use, each with its place in `core`.
const NAMES: [(&str, &str); 12] = [
    ("Extend", "core::iter"),
    ("From", "core::convert"),
    ("FromIterator", "core::iter"),
    ("IntoIterator", "core::iter"),
    ("Iterator", "core::iter"),
    ("None", "core::option::Option"),
    ("Option", "core::option"),
    ("Result", "core::result"),
    ("Some", "core::option::Option"),
    ("TryFrom", "core::convert"),
    ("core", ""),
    ("serde", ""),
];

/// Spells each name in its short form, unless something in the file hides that.
pub(super) struct Prelude {
    /// Each name that is hidden, and its full path.
    hidden: Vec<(&'static str, String)>,
}

impl Prelude {
    pub(super) fn new(layout: &Layout) -> Self {
        let types = layout.enums.iter().flat_map(|item| {
            item.attributes.iter().map(|attribute| &attribute.path).chain([&item.path])
        });
        // With `include!`, the root shares its scope with the user's code and its `Result`.
        let mut taken =
            Vec::from_iter(types.clone().any(|path| path.module == 0).then_some("Result"));
        taken.extend(types.map(|path| path.name.as_str()));
        taken.extend(layout.modules.iter().filter_map(|module| Some(module.path.last()?.as_str())));
        let full_path = |(name, home): (&'static str, &str)| match home {
            "" => (name, format!("::{name}")),
            _ if taken.contains(&"core") => (name, format!("::{home}::{name}")),
            _ => (name, format!("{home}::{name}")),
        };
        Self {
            hidden: NAMES
                .into_iter()
                .filter(|(name, _)| taken.contains(name))
                .map(full_path)
                .collect(),
        }
    }

    /// How to write one of the prelude's names, or the crate `core` or `serde`.
    pub(super) fn spelling<'a>(&'a self, name: &'a str) -> &'a str {
        debug_assert!(NAMES.iter().any(|(known, _)| *known == name), "`{name}` is not listed");
        self.hidden.iter().find(|(hidden, _)| *hidden == name).map_or(name, |(_, path)| path)
    }

    /// The same, as syntax.
    pub(super) fn path(&self, name: &str) -> syn::Path {
        let spelling = self.spelling(name);
        let segments = spelling.split(':').filter(|segment| !segment.is_empty());
        syn::Path {
            leading_colon: spelling.starts_with(':').then(Default::default),
            segments: segments
                .map(|segment| syn::PathSegment::from(nodes::ident(segment)))
                .collect(),
        }
    }
}
