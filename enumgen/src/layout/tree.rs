//! The modules that namespaces become.

use std::collections::HashMap;

use enumgen_support::names::{Name, Scope};
use enumgen_support::{Error, Result};

use super::path::RustPath;
use crate::model::{CppPath, Model};
use crate::runtime;

/// A namespace, as a module.
pub(crate) struct Module {
    /// Empty for the root.
    pub(crate) path: Vec<Name>,
    /// The namespace in full, with whatever was stripped.
    pub(crate) namespace: String,
    /// Positions among the layout's modules.
    pub(crate) children: Vec<usize>,
    scope: Scope,
}

/// The parts of `namespace`, with which some path must start.
fn prefix(namespace: &str, model: &Model) -> Result<Vec<String>> {
    let parts = CppPath::parts(namespace);
    let paths = model.paths().chain(model.attribute_paths());
    if paths.clone().any(|path| path.namespace.starts_with(&parts)) {
        return Ok(parts);
    }
    let known = paths.filter_map(|path| Some(path.namespace.get(..parts.len())?.join("::")));
    Err(Error::new(format!("cannot strip the namespace `{namespace}`: nothing is in it"))
        .suggest(&parts.join("::"), known))
}

pub(super) struct Tree<'m> {
    pub(super) modules: Vec<Module>,
    /// Each module, by its parent and its name in C++.
    children: HashMap<(usize, &'m str), usize>,
    stripped: Vec<Vec<String>>,
}

impl<'m> Tree<'m> {
    /// A tree that makes no modules for the `stripped` namespaces.
    pub(super) fn new(model: &Model, stripped: &[String]) -> Result<Self> {
        let exports = runtime::SECTIONS.iter().flat_map(|section| section.exports);
        let scope = Scope::reserving(exports.copied().chain([runtime::MODULE]));
        let root =
            Module { path: Vec::new(), namespace: String::new(), children: Vec::new(), scope };
        let stripped = stripped.iter().map(|namespace| prefix(namespace, model));
        Ok(Self {
            modules: vec![root],
            children: HashMap::new(),
            stripped: stripped.collect::<Result<_>>()?,
        })
    }

    /// Claims `wanted`, or a name like it, in the module for the namespace of `path`.
    pub(super) fn place(&mut self, path: &'m CppPath, wanted: Name) -> RustPath {
        let stripped = self.stripped.iter().filter(|prefix| path.namespace.starts_with(prefix));
        let mut module = 0;
        for depth in stripped.map(Vec::len).max().unwrap_or(0)..path.namespace.len() {
            module = *self.children.entry((module, &path.namespace[depth])).or_insert_with(|| {
                let child = self.modules.len();
                let parent = &mut self.modules[module];
                parent.children.push(child);
                let name = parent.scope.claim(Name::snake(&path.namespace[depth]));
                let new = Module {
                    path: parent.path.iter().cloned().chain([name]).collect(),
                    namespace: path.namespace[..=depth].join("::"),
                    children: Vec::new(),
                    scope: Scope::reserving([runtime::MODULE]),
                };
                self.modules.push(new);
                child
            });
        }
        let Module { path, scope, .. } = &mut self.modules[module];
        RustPath { module, modules: path.clone(), name: scope.claim(wanted) }
    }
}
