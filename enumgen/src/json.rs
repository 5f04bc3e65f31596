//! The model as `--format json` prints it, and as `enumgen diff` reads it back.

use std::collections::BTreeMap;

use enumgen_support::names::Name;
use serde::{Deserialize, Serialize};

use crate::layout::{Layout, NamedAttribute, NamedCase, NamedConstant, NamedEnum};
use crate::model::{self, AttributeSyntax, CaseRole, ConstantValue, EnumKind, FieldValue};

/// The newest [`Document::format_version`]. Keys may be added without a new version.
pub const FORMAT_VERSION: u32 = 1;

/// Every definition, with its names in C++ and in Rust.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Document {
    /// The version of this layout.
    pub format_version: u32,
    /// Enums, bit enums and tables.
    pub enums: Vec<Enum>,
    /// Named strings, integers and booleans.
    pub constants: Vec<Constant>,
}

/// An enum of any kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Enum {
    /// Its namespace, without a leading `::`.
    pub namespace: String,
    /// Its name in C++.
    pub name: String,
    /// Its path from the root of the generated file.
    pub rust: String,
    /// Whether a value is one case or a set of them.
    pub kind: Kind,
    /// The number of bits in a value.
    pub width: u32,
    /// Whether values may be negative.
    pub signed: bool,
    /// Whether it holds any integer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub open: bool,
    /// For an open enum, the path of its closed form.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closed: Option<String>,
    /// For a bit enum, what stands between cases in the text form.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub separator: Option<String>,
    /// For a bit enum, whether a group is printed in place of its bits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub primary_groups: Option<bool>,
    /// Upstream's text about it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub doc: String,
    /// The cases as declared, aliases too.
    pub cases: Vec<Case>,
    /// The MLIR attributes that hold it.
    pub attributes: Vec<Attribute>,
    /// What its cases say of themselves, apart from a table's [`Setting`]s.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Field>,
    /// The arguments of MLIR operations that hold it, if they were asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<Use>,
}

/// A field of an enum's cases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Field {
    /// Its key in [`Case::fields`].
    pub name: String,
    /// The name of its method.
    pub rust: String,
    /// The type that the method returns, such as `Option<&[mlir::spirv::Extension]>`.
    #[serde(rename = "type")]
    pub rust_type: String,
}

/// An argument of an MLIR operation that holds an enum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Use {
    /// The operation, such as `llvm.func`.
    pub op: String,
    /// The name of the argument.
    pub argument: String,
    /// The C++ class of the attribute that it takes.
    pub attribute: Option<String>,
    /// Its default, as upstream spells that in C++.
    pub default: Option<String>,
    /// Whether it is a property, which cannot be set as an attribute.
    pub property: bool,
}

/// Whether a value is one case or a set of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Exactly one case.
    Int,
    /// Any combination of the cases' bits.
    Bits,
}

/// One case of an enum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Case {
    /// Its name in C++.
    pub symbol: String,
    /// Its name in the Rust type.
    pub rust: String,
    /// Its text form.
    pub string: String,
    /// Its value.
    pub value: i128,
    /// The symbol of the first case with the same value, unless this is that case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alias_of: Option<String>,
    /// In a bit enum, how it was declared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<CaseRole>,
    /// In a table with defaults, what its row says of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setting: Option<Setting>,
    /// Its value for each field that it sets. A case of another enum goes by its symbol.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub fields: BTreeMap<String, serde_json::Value>,
    /// Upstream's text about it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub doc: String,
}

/// A case of a table with defaults, which has a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setting {
    /// What it belongs to, as the table spells that.
    pub kind: Option<String>,
    /// Its type in Rust, such as `i32` or `&str`.
    #[serde(rename = "type")]
    pub rust_type: String,
    /// Its value until it is set.
    pub default: serde_json::Value,
    /// The path of the set that holds it.
    pub set: String,
    /// The set's method that reads it.
    pub getter: String,
    /// The set's method that sets it.
    pub setter: String,
}

/// An MLIR attribute whose value is an enum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attribute {
    /// Its namespace, which may differ from the enum's.
    pub namespace: String,
    /// Its name in C++.
    pub name: String,
    /// Its path from the root of the generated file.
    pub rust: String,
    /// Whether it is a plain integer attribute, not one of a dialect.
    pub integer: bool,
    /// Its text with `...` for the value: `#gpu<dim ...>` or `... : i64`.
    pub syntax: String,
}

/// A named string, integer or boolean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Constant {
    /// Its namespace, without a leading `::`.
    pub namespace: String,
    /// Its name in C++.
    pub name: String,
    /// Its path from the root of the generated file.
    pub rust: String,
    /// Its type in Rust, such as `u32` or `&str`.
    #[serde(rename = "type")]
    pub rust_type: String,
    /// Its value.
    pub value: serde_json::Value,
    /// Upstream's text about it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub doc: String,
}

impl Document {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            enums: layout.enums.iter().map(|item| Enum::new(layout, item)).collect(),
            constants: layout.constants.iter().map(Constant::new).collect(),
        }
    }
}

impl Enum {
    fn new(layout: &Layout, item: &NamedEnum) -> Self {
        let model = item.model;
        let (kind, separator, primary_groups) = match &model.kind {
            EnumKind::Int => (Kind::Int, None, None),
            EnumKind::Bits { separator, primary_groups } => {
                (Kind::Bits, Some(separator.clone()), Some(*primary_groups))
            }
        };
        let case = |(position, NamedCase { model: case, name, alias_of }): (_, &NamedCase)| Case {
            symbol: case.symbol.clone(),
            rust: name.to_string(),
            string: case.string.clone(),
            value: case.value,
            alias_of: alias_of.map(|first| model.cases[first].symbol.clone()),
            role: (kind == Kind::Bits).then_some(case.role),
            setting: Setting::new(item, position),
            fields: (item.listed_fields())
                .filter_map(|(field, _)| {
                    Some((field.name.clone(), field_value(case.values.get(&field.name)?)))
                })
                .collect(),
            doc: case.doc.clone(),
        };
        let attribute = |NamedAttribute { model, path, frame }: &NamedAttribute| Attribute {
            namespace: model.path.namespace.join("::"),
            name: model.path.name.clone(),
            rust: path.to_string(),
            integer: matches!(model.syntax, AttributeSyntax::Integer { .. }),
            syntax: frame.outline(),
        };
        let field = |(field, name): &(&model::Field, Name)| Field {
            name: field.name.clone(),
            rust: name.to_string(),
            rust_type: layout.type_text(item, field),
        };
        Self {
            namespace: model.path.namespace.join("::"),
            name: model.path.name.clone(),
            rust: item.path.to_string(),
            kind,
            width: model.repr.width,
            signed: model.repr.signed,
            open: model.is_open,
            closed: model.is_open.then(|| item.closed.to_string()),
            separator,
            primary_groups,
            doc: model.doc.clone(),
            cases: item.cases.iter().enumerate().map(case).collect(),
            attributes: item.attributes.iter().map(attribute).collect(),
            fields: item.listed_fields().map(field).collect(),
            uses: model.uses.iter().map(Use::new).collect(),
        }
    }
}

impl Constant {
    fn new(NamedConstant { model, path }: &NamedConstant) -> Self {
        Self {
            namespace: model.path.namespace.join("::"),
            name: model.path.name.clone(),
            rust: path.to_string(),
            rust_type: model.value.rust_type().to_owned(),
            value: to_value(&model.value),
            doc: model.doc.clone(),
        }
    }
}

impl Setting {
    fn new(table: &NamedEnum, case: usize) -> Option<Self> {
        let names = table.settings.as_ref()?;
        let (setting, member) = (&table.model.cases[case], &names.members[case]);
        Some(Self {
            kind: setting.kind().map(str::to_owned),
            rust_type: member.default.rust_type().to_owned(),
            default: to_value(&member.default),
            set: names.sets[member.set].path.to_string(),
            getter: member.getter.to_string(),
            setter: member.setter.to_string(),
        })
    }
}

impl Use {
    fn new(model: &model::Use) -> Self {
        Self {
            op: model.op.clone(),
            argument: model.argument.clone(),
            attribute: model.attribute.as_ref().map(ToString::to_string),
            default: model.default.clone(),
            property: model.is_property,
        }
    }
}

fn field_value(value: &FieldValue) -> serde_json::Value {
    match value {
        FieldValue::Constant(value) => to_value(value),
        FieldValue::Case(symbol) => symbol.as_str().into(),
        FieldValue::List(values) => values.iter().map(field_value).collect(),
    }
}

fn to_value(value: &ConstantValue) -> serde_json::Value {
    match value {
        ConstantValue::Int(value, _) => serde_json::Number::from_i128(*value).into(),
        ConstantValue::Bool(value) => (*value).into(),
        ConstantValue::String(value) => value.as_str().into(),
    }
}
