//! Where each definition goes in Rust, and what it is called there. All formats share this.

use std::collections::HashMap;
use std::fmt;

use enumgen_support::names::{Name, Scope};
use enumgen_support::{Error, Result};

use crate::model::assembly_format::Frame;
use crate::model::{Attribute, Case, Constant, CppPath, Enum, Model};
use crate::naming;
use crate::settings::NamedSettings;

/// The private module that holds what all of a file's enums share.
pub(crate) const RUNTIME: &str = "enum_support";

/// What that module may export at the root of the file.
const RUNTIME_EXPORTS: [&str; 4] =
    ["FlagsIter", "InvalidEnumValue", "ParseAttrError", "ParseEnumError"];

/// A model with Rust names.
pub(crate) struct Layout<'m> {
    pub(crate) enums: Vec<NamedEnum<'m>>,
    pub(crate) constants: Vec<NamedConstant<'m>>,
    /// The root of the file comes first.
    pub(crate) modules: Vec<Module>,
}

pub(crate) struct NamedEnum<'m> {
    pub(crate) model: &'m Enum,
    pub(crate) path: RustPath,
    pub(crate) cases: Vec<NamedCase<'m>>,
    pub(crate) attributes: Vec<NamedAttribute<'m>>,
    pub(crate) settings: Option<NamedSettings>,
}

pub(crate) struct NamedCase<'m> {
    pub(crate) model: &'m Case,
    pub(crate) name: Name,
    /// The position of the first case that has the same value, unless this is that case.
    pub(crate) alias_of: Option<usize>,
}

pub(crate) struct NamedAttribute<'m> {
    pub(crate) model: &'m Attribute,
    pub(crate) path: RustPath,
    pub(crate) frame: Frame,
}

pub(crate) struct NamedConstant<'m> {
    pub(crate) model: &'m Constant,
    pub(crate) path: RustPath,
}

/// A path from the root of the generated file.
pub(crate) struct RustPath {
    /// The position of the innermost module in [`Layout::modules`].
    pub(crate) module: usize,
    pub(crate) modules: Vec<Name>,
    pub(crate) name: Name,
}

/// A namespace, as a module.
pub(crate) struct Module {
    /// Empty for the root.
    pub(crate) path: Vec<Name>,
    /// The namespace in full, with whatever was stripped.
    pub(crate) namespace: String,
    /// Positions in [`Layout::modules`].
    pub(crate) children: Vec<usize>,
    scope: Scope,
}

impl<'m> Layout<'m> {
    /// Names everything, making no modules for the `stripped` namespaces.
    pub(crate) fn new(model: &'m Model, stripped: &[String]) -> Result<Self> {
        let scope = Scope::reserving(RUNTIME_EXPORTS.into_iter().chain([RUNTIME]));
        let root =
            Module { path: Vec::new(), namespace: String::new(), children: Vec::new(), scope };
        let stripped = stripped.iter().map(|namespace| prefix(namespace, model));
        let mut tree = Tree {
            modules: vec![root],
            children: HashMap::new(),
            stripped: stripped.collect::<Result<_>>()?,
        };

        // Enums choose first, so that nothing else can take a name from one.
        let name_enum = |model: &'m Enum| NamedEnum {
            model,
            path: tree.place(&model.path, naming::type_name(model)),
            cases: name_cases(model),
            attributes: Vec::new(),
            settings: None,
        };
        let mut enums: Vec<_> = model.enums.iter().map(name_enum).collect();
        for item in &mut enums {
            item.attributes.extend(item.model.attributes.iter().filter_map(|model| {
                let frame = Frame::of(&model.syntax)?;
                let path = tree.place(&model.path, Name::camel(&model.path.name));
                Some(NamedAttribute { model, path, frame })
            }));
            let path = &item.model.path;
            item.settings = NamedSettings::new(item, |name| tree.place(path, name));
        }
        let constants = model.constants.iter().map(|model| NamedConstant {
            model,
            path: tree.place(&model.path, Name::screaming(&model.path.name)),
        });
        Ok(Self { enums, constants: constants.collect(), modules: tree.modules })
    }
}

fn name_cases<'m>(item: &'m Enum) -> Vec<NamedCase<'m>> {
    let mut first_with_value = HashMap::with_capacity(item.cases.len());
    let named = item.cases.iter().zip(naming::case_names(item)).enumerate();
    let name_case = |(position, (model, name)): (usize, (&'m Case, Name))| {
        let first = *first_with_value.entry(model.value).or_insert(position);
        NamedCase { model, name, alias_of: (first != position).then_some(first) }
    };
    named.map(name_case).collect()
}

/// The parts of `namespace`, with which some path must start.
fn prefix(namespace: &str, model: &Model) -> Result<Vec<String>> {
    let parts = namespace.split("::").map(str::trim).filter(|part| !part.is_empty());
    let parts: Vec<String> = parts.map(str::to_owned).collect();
    let paths = model.paths().chain(model.attribute_paths());
    if paths.clone().any(|path| path.namespace.starts_with(&parts)) {
        return Ok(parts);
    }
    let known = paths.filter_map(|path| Some(path.namespace.get(..parts.len())?.join("::")));
    Err(Error::new(format!("cannot strip the namespace `{namespace}`: nothing is in it"))
        .suggest(&parts.join("::"), known))
}

struct Tree<'m> {
    modules: Vec<Module>,
    /// Each module, by its parent and its name in C++.
    children: HashMap<(usize, &'m str), usize>,
    stripped: Vec<Vec<String>>,
}

impl<'m> Tree<'m> {
    fn place(&mut self, path: &'m CppPath, wanted: Name) -> RustPath {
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
                    scope: Scope::reserving([RUNTIME]),
                };
                self.modules.push(new);
                child
            });
        }
        let Module { path, scope, .. } = &mut self.modules[module];
        RustPath { module, modules: path.clone(), name: scope.claim(wanted) }
    }
}

impl RustPath {
    /// How code beside `user` refers to this.
    pub(crate) fn seen_from(&self, user: &Self) -> String {
        let shared = self.modules.iter().zip(&user.modules).take_while(|(a, b)| a == b).count();
        let up = user.modules[shared..].iter().map(|_| "super");
        let down = self.modules[shared..].iter().chain([&self.name]).map(Name::as_str);
        up.chain(down).collect::<Vec<_>>().join("::")
    }
}

impl fmt::Display for RustPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.modules.iter().try_for_each(|module| write!(f, "{module}::"))?;
        self.name.fmt(f)
    }
}
