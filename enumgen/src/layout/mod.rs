//! Where each definition goes in Rust, and what it is called there. All formats share this.

mod naming;
mod path;
mod prefix;
mod renames;
pub(crate) mod settings;
mod tree;

use enumgen_support::Result;
use enumgen_support::names::Name;
use rustc_hash::FxHashMap;

pub(crate) use self::path::RustPath;
pub(crate) use self::renames::Renames;
use self::renames::{Style, require_granted};
use self::settings::NamedSettings;
pub(crate) use self::tree::Module;
use self::tree::Tree;
use crate::model::assembly_format::Frame;
use crate::model::{Attribute, Case, Constant, CppPath, Enum, Field, FieldType, Model};

/// The options that affect names.
#[derive(Clone, Debug, Default)]
pub(crate) struct NameOptions {
    /// The namespaces that make no modules.
    pub(crate) stripped: Vec<String>,
    pub(crate) renames: Renames,
}

/// A model with Rust names.
pub(crate) struct Layout<'m> {
    pub(crate) model: &'m Model,
    pub(crate) enums: Vec<NamedEnum<'m>>,
    pub(crate) constants: Vec<NamedConstant<'m>>,
    /// The root of the file comes first.
    pub(crate) modules: Vec<Module>,
    positions: FxHashMap<&'m CppPath, usize>,
}

pub(crate) struct NamedEnum<'m> {
    pub(crate) model: &'m Enum,
    /// The type that has the enum's name.
    pub(crate) path: RustPath,
    /// The type that holds only what the cases give. It is another only for an open enum.
    pub(crate) closed: RustPath,
    pub(crate) cases: Vec<NamedCase<'m>>,
    /// Each field, and the name of its method.
    pub(crate) fields: Vec<(&'m Field, Name)>,
    pub(crate) attributes: Vec<NamedAttribute<'m>>,
    pub(crate) settings: Option<NamedSettings>,
    positions: FxHashMap<&'m str, usize>,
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

impl<'m> Layout<'m> {
    pub(crate) fn new(model: &'m Model, options: &NameOptions) -> Result<Self> {
        let (mut tree, renames) = (Tree::new(model, &options.stripped)?, &options.renames);
        let mut chosen_paths = FxHashMap::default();
        let mut place = |tree: &mut Tree<'m>, path: &'m CppPath, stem: &str, style: Style| {
            let chosen = renames.of_item(path, style)?;
            let wanted = chosen.clone().unwrap_or_else(|| style(stem));
            let placed = tree.place(path, wanted.clone());
            // A name that the user chose may neither give way to another item nor push one aside.
            let key = (placed.module, wanted);
            if chosen.is_some() {
                chosen_paths.insert(key.clone(), path);
            }
            if let Some(renamed) = chosen_paths.get(&key) {
                require_granted(renamed, &key.1, &placed.name)?;
            }
            Result::<_>::Ok(placed)
        };

        // Enums choose first, so that nothing else can take a name from one.
        let name_enum = |model: &'m Enum| {
            let path = place(&mut tree, &model.path, naming::stem(model), Name::camel)?;
            NamedEnum::new(model, path, renames)
        };
        let mut enums = model.enums.iter().map(name_enum).collect::<Result<Vec<_>>>()?;
        for item in &mut enums {
            for model in &item.model.attributes {
                let Some(frame) = Frame::of(&model.syntax) else { continue };
                let path = place(&mut tree, &model.path, &model.path.name, Name::camel)?;
                item.attributes.push(NamedAttribute { model, path, frame });
            }
            let mut beside = |name| tree.place(&item.model.path, name);
            if item.model.is_open {
                item.closed = beside(Name::camel(&format!("Known{}", item.path.name.unraw())));
            }
            let cases = item.cases.iter().map(|case| (case.model, &case.name));
            item.settings = NamedSettings::new(item.path.name.unraw(), cases, beside);
        }
        let constants = model.constants.iter().map(|model| {
            let path = place(&mut tree, &model.path, &model.path.name, Name::screaming)?;
            Ok(NamedConstant { model, path })
        });
        let constants = constants.collect::<Result<_>>()?;
        let positions = model.enums.iter().map(|item| &item.path).zip(0..).collect();
        Ok(Self { model, enums, constants, modules: tree.modules, positions })
    }

    /// The enum that a field refers to. Validation has made sure that it is there.
    pub(crate) fn referred(&self, path: &CppPath) -> &NamedEnum<'m> {
        &self.enums[self.positions[path]]
    }

    /// What the method for `field` of `item` returns, with paths from the root of the file.
    pub(crate) fn type_text(&self, item: &NamedEnum, field: &Field) -> String {
        let text = self.value_type_text(&field.ty);
        if item.model.is_optional(field) { format!("Option<{text}>") } else { text }
    }

    fn value_type_text(&self, ty: &FieldType) -> String {
        match ty {
            FieldType::Bool => "bool".to_owned(),
            FieldType::Int(int) => int.rust_name().to_owned(),
            FieldType::Enum(path) => self.referred(path).closed.to_string(),
            FieldType::List(element) => format!("&[{}]", self.value_type_text(element)),
            FieldType::String | FieldType::Label | FieldType::Any => "&str".to_owned(),
        }
    }
}

impl<'m> NamedEnum<'m> {
    fn new(model: &'m Enum, path: RustPath, renames: &Renames) -> Result<Self> {
        let mut first_with_value = FxHashMap::default();
        let name_case = |(position, (model, name)): (usize, (&'m Case, Name))| {
            let first = *first_with_value.entry(model.value).or_insert(position);
            NamedCase { model, name, alias_of: (first != position).then_some(first) }
        };
        let named = model.cases.iter().zip(naming::case_names(model, renames)?);
        Ok(Self {
            model,
            closed: path.clone(),
            path,
            cases: named.enumerate().map(name_case).collect(),
            fields: model.fields.iter().zip(naming::method_names(model)).collect(),
            attributes: Vec::new(),
            settings: None,
            positions: model.cases.iter().map(|case| &*case.symbol).zip(0..).collect(),
        })
    }

    /// The fields that JSON and Markdown list as such. A table's kinds and defaults are settings.
    pub(crate) fn listed_fields(&self) -> impl Iterator<Item = &(&'m Field, Name)> {
        self.fields
            .iter()
            .filter(|(field, _)| !matches!(field.ty, FieldType::Label | FieldType::Any))
    }

    /// The cases that are no aliases.
    pub(crate) fn variants(&self) -> impl Iterator<Item = &NamedCase<'m>> + Clone {
        self.cases.iter().filter(|case| case.alias_of.is_none())
    }

    /// Where the case `symbol` is. Validation has made sure of those that fields refer to.
    pub(crate) fn position(&self, symbol: &str) -> usize {
        self.positions[symbol]
    }
}
