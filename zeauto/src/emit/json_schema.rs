//! A JSON Schema, with which editors check `.ze_info` text.

use std::path::PathBuf;

use enumgen_support::names::Name;
use enumgen_support::{render, saved};
use serde_json::{Map, Value, json};

use crate::model::{Field, Scalar, Spec, Struct, Type};

/// The schema, in draft 7, which more editors know than any later one.
pub(crate) fn text(spec: &Spec, inputs: &[PathBuf]) -> String {
    let structs = spec.structs.iter().map(|item| (&item.rust, object(spec, item)));
    let enums = spec.enums.iter().map(|item| {
        let values: Vec<_> = item.variants.iter().map(|variant| &variant.value).collect();
        (&item.rust, described(json!({"type": "string", "enum": values}), &item.doc))
    });
    let definitions: Map<_, _> =
        structs.chain(enums).map(|(name, schema)| (name.to_string(), schema)).collect();
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": render::notice("zeauto", &inputs[..1]).join(" "),
        "title": spec.version.map_or("zeInfo".to_owned(), |version| format!("zeInfo {version}")),
        "definitions": definitions,
    });
    if let Some(root) = spec.structs.iter().find(|item| item.is_root) {
        schema["allOf"] = json!([reference(&root.rust)]);
    }
    // Otherwise the order would depend on serde_json's features.
    schema.sort_all_objects();
    saved::to_json(&schema)
}

fn object(spec: &Spec, item: &Struct) -> Value {
    let properties: Map<_, _> =
        item.fields.iter().map(|field| (field.key.clone(), property(spec, field))).collect();
    let required: Vec<_> =
        item.fields.iter().filter(|field| field.required).map(|field| &field.key).collect();
    let schema = json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    });
    described(schema, &item.doc)
}

fn property(spec: &Spec, field: &Field) -> Value {
    let mut schema = match (field.ty, spec.version) {
        (Type::Scalar(ty), _) => scalar(ty),
        (Type::Array(ty, None), _) => json!({"type": "array", "items": scalar(ty)}),
        (Type::Array(ty, Some(length)), _) => {
            json!({"type": "array", "items": scalar(ty), "minItems": length, "maxItems": length})
        }
        // Draft 7 ignores whatever stands beside a `$ref`.
        (Type::Struct(index), _) => json!({"allOf": [reference(&spec.structs[index].rust)]}),
        (Type::Enum(index), _) => json!({"allOf": [reference(&spec.enums[index].rust)]}),
        (Type::List(index), _) => {
            json!({"type": "array", "items": reference(&spec.structs[index].rust)})
        }
        // Without quotes, a version is a number.
        (Type::Version, Some(version)) => json!({
            "type": ["string", "number"],
            "pattern": format!(r"^{}\.[0-9]+$", version.major),
            "minimum": version.major,
            "exclusiveMaximum": u64::from(version.major) + 1,
        }),
        (Type::Version, None) => {
            json!({"type": ["string", "number"], "pattern": r"^[0-9]+\.[0-9]+$"})
        }
    };
    if let Some(default) = &field.default {
        schema["default"] = default.into();
    }
    described(schema, &field.doc)
}

fn scalar(scalar: Scalar) -> Value {
    match scalar {
        Scalar::Int32 => json!({"type": "integer", "minimum": i32::MIN, "maximum": i32::MAX}),
        Scalar::Int64 => json!({"type": "integer", "minimum": i64::MIN, "maximum": i64::MAX}),
        Scalar::Bool => json!({"type": "boolean"}),
        Scalar::Str => json!({"type": "string"}),
        Scalar::Float => json!({"type": "number"}),
    }
}

fn reference(name: &Name) -> Value {
    json!({"$ref": format!("#/definitions/{name}")})
}

fn described(mut schema: Value, description: &str) -> Value {
    if !description.is_empty() {
        schema["description"] = description.into();
    }
    schema
}
