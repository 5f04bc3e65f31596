//! Naming what `core` provides, beside generated items that may have the same names.

use quote::format_ident;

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
    hidden: Vec<(&'static str, &'static str)>,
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
        Self { hidden: NAMES.into_iter().filter(|(name, _)| taken.contains(name)).collect() }
    }

    /// The path for one of the prelude's names, or for the crate `core` or `serde`.
    pub(super) fn path(&self, name: &str) -> syn::Path {
        let hidden = |name: &str| self.hidden.iter().find(|(hidden, _)| *hidden == name);
        let Some((_, home)) = hidden(name) else { return format_ident!("{name}").into() };
        let segments = home.split_terminator("::").chain([name]);
        syn::Path {
            leading_colon: (home.is_empty() || hidden("core").is_some()).then(Default::default),
            segments: segments
                .map(|segment| syn::PathSegment::from(format_ident!("{segment}")))
                .collect(),
        }
    }
}
