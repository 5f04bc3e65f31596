//! Where an item is in the generated file.

use std::fmt;

use enumgen_support::names::Name;

/// A path from the root of the generated file.
#[derive(Clone)]
pub(crate) struct RustPath {
    /// The position of the innermost module among the layout's modules.
    pub(crate) module: usize,
    pub(crate) modules: Vec<Name>,
    pub(crate) name: Name,
}

impl RustPath {
    /// The way here from beside `user`: how many modules to go up, and the names to go down.
    pub(crate) fn seen_from(&self, user: &Self) -> (usize, impl Iterator<Item = &Name>) {
        let shared = self.modules.iter().zip(&user.modules).take_while(|(a, b)| a == b).count();
        (user.modules.len() - shared, self.modules[shared..].iter().chain([&self.name]))
    }
}

impl fmt::Display for RustPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.modules.iter().try_for_each(|module| write!(f, "{module}::"))?;
        self.name.fmt(f)
    }
}
