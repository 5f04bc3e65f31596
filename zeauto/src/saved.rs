//! The model as `--format json` saves it, which is also what `diff` compares.

use std::sync::Arc;

use enumgen_support::{Error, Result, Source, saved};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::model::{self, Absence, LONGEST_NAME, Literal, Spec, Type};

/// Rises when a release can no longer read what this one saves without converting it.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Model {
    format_version: u32,
    pub(crate) version: Option<String>,
    pub(crate) structs: Vec<Struct>,
    pub(crate) enums: Vec<Enum>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Struct {
    pub(crate) name: String,
    pub(crate) rust: String,
    pub(crate) fields: Vec<Field>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Field {
    pub(crate) key: String,
    /// As the spec writes it.
    #[serde(rename = "type")]
    pub(crate) spelling: String,
    pub(crate) required: bool,
    pub(crate) default: Value,
    pub(crate) rust: String,
    /// Whether the Rust type is an `Option`.
    pub(crate) rust_option: bool,
    pub(crate) shape: Shape,
}

/// What a type means, however the spec writes it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "of", rename_all = "lowercase")]
pub(crate) enum Shape {
    /// A scalar or an array, such as `int32x3`.
    Literal(String),
    Struct(String),
    List(String),
    Enum(String),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Enum {
    pub(crate) name: String,
    pub(crate) rust: String,
    pub(crate) values: Vec<String>,
    /// The Rust name of each of `values`.
    pub(crate) variants: Vec<String>,
}

impl Model {
    pub(crate) fn read(source: &Arc<Source>) -> Result<Self> {
        let model: Self = saved::read_model(source, FORMAT_VERSION)?;
        let structs = model.structs.iter().map(|item| &item.name);
        let mut names = structs.chain(model.enums.iter().map(|item| &item.name));
        if names.any(|name| name.len() > LONGEST_NAME) {
            let path = source.path().display();
            return Err(Error::new(format!(
                "`{path}` has a name longer than {LONGEST_NAME} bytes"
            )));
        }
        Ok(model)
    }
}

impl From<&Spec> for Model {
    fn from(spec: &Spec) -> Self {
        let structs = spec.structs.iter().map(|item| Struct {
            name: item.name.clone(),
            rust: item.rust.to_string(),
            fields: item.fields.iter().map(|field| Field::new(spec, field)).collect(),
        });
        let enums = spec.enums.iter().map(|item| Enum {
            name: item.name.clone(),
            rust: item.rust.to_string(),
            values: item.variants.iter().map(|variant| variant.value.clone()).collect(),
            variants: item.variants.iter().map(|variant| variant.rust.to_string()).collect(),
        });
        Self {
            format_version: FORMAT_VERSION,
            version: spec.version.map(|version| version.to_string()),
            structs: structs.collect(),
            enums: enums.collect(),
        }
    }
}

impl Field {
    fn new(spec: &Spec, field: &model::Field) -> Self {
        Self {
            key: field.key.clone(),
            spelling: field.spelling.clone(),
            required: field.required,
            default: field.default.as_ref().map_or(Value::Null, Value::from),
            rust: field.rust.to_string(),
            rust_option: spec.absence(field) == Absence::None,
            shape: match field.ty {
                Type::Struct(index) => Shape::Struct(spec.structs[index].name.clone()),
                Type::List(index) => Shape::List(spec.structs[index].name.clone()),
                Type::Enum(index) => Shape::Enum(spec.enums[index].name.clone()),
                Type::Scalar(_) | Type::Array(..) | Type::Version => {
                    Shape::Literal(field.spelling.to_ascii_lowercase().replace(' ', ""))
                }
            },
        }
    }
}

impl From<&Literal> for Value {
    fn from(literal: &Literal) -> Self {
        match literal {
            Literal::Int(value) => (*value).into(),
            Literal::Bool(value) => (*value).into(),
            // By way of its digits, so that 0.1 does not become 0.10000000149011612.
            Literal::Float(value) => value.to_string().parse::<f64>().ok().into(),
            Literal::Str(text) => text.as_str().into(),
            Literal::Array(items) => items.iter().map(Self::from).collect(),
        }
    }
}
