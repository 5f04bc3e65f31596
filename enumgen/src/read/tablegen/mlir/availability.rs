//! What a case of one of SPIR-V's enums needs and implies.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use enumgen_support::Result;
use enumgen_tablegen::{Record, Records};

use super::lookup::Declared;
use crate::model::{Field, FieldType, FieldValue};
use crate::read::tablegen::cases::Found;
use crate::read::tablegen::fields;
use crate::read::tablegen::shape::Shape;

const AVAILABILITY: Shape =
    Shape::new("Availability", &["queryFnName", "instanceType", "instancePreparation", "instance"]);

/// A kind of `Availability`.
struct Kind {
    /// Its `queryFnName`.
    query: &'static str,
    field: &'static str,
    is_list: bool,
    doc: &'static str,
}

const KINDS: [Kind; 4] = [
    Kind {
        query: "getExtensions",
        field: "extensions",
        is_list: true,
        doc: "The extensions of which it needs any one. There are none if it needs none.",
    },
    Kind {
        query: "getCapabilities",
        field: "capabilities",
        is_list: true,
        doc: "The capabilities of which it needs any one. There are none if it needs none.",
    },
    Kind {
        query: "getMinVersion",
        field: "min_version",
        is_list: false,
        doc: "The first version of SPIR-V that has it, if that is stated.",
    },
    Kind {
        query: "getMaxVersion",
        field: "max_version",
        is_list: false,
        doc: "The last version of SPIR-V that has it, if there is one.",
    },
];

/// Adds the fields that the cases of each of `enums` have any of.
pub(super) fn add<'a>(
    records: Records<'a>,
    declared: &Declared<usize>,
    enums: &mut [Found<'a>],
) -> Result<()> {
    if AVAILABILITY.class(records)?.is_none() {
        return Ok(());
    }
    // Many cases share one record.
    let mut needs = HashMap::new();
    for position in 0..enums.len() {
        if enums[position].item.path.name == "Capability"
            && let Some((ty @ FieldType::List(_), values)) =
                fields::read("implies", &enums[position], enums)?
        {
            let doc = "The capabilities that it implies directly. Those may imply more.";
            enums[position].add_field(Field::new("implies", ty, doc), or_empty(values));
        }
        let mut columns = KINDS.each_ref().map(|_| None);
        let cases = &enums[position].records;
        for (case, &record) in cases.iter().enumerate() {
            for record in record.get::<Option<Vec<Record<'a>>>>("availability")?.unwrap_or_default()
            {
                let need = match needs.entry(record) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(Need::read(record, declared, enums)?),
                };
                let Some(Need { kind, target, value }) = need else { continue };
                let (_, values) =
                    columns[*kind].get_or_insert_with(|| (*target, vec![None; cases.len()]));
                values[case].clone_from(value);
            }
        }
        for (kind, column) in KINDS.iter().zip(columns) {
            let Some((target, values)) = column else { continue };
            let ty = FieldType::Enum(enums[target].item.path.clone());
            if kind.is_list {
                let field = Field::new(kind.field, FieldType::List(Box::new(ty)), kind.doc);
                enums[position].add_field(field, or_empty(values));
            } else {
                let field = Field { is_optional: true, ..Field::new(kind.field, ty, kind.doc) };
                enums[position].add_field(field, values);
            }
        }
    }
    Ok(())
}

fn or_empty(values: Vec<Option<FieldValue>>) -> impl Iterator<Item = Option<FieldValue>> {
    values.into_iter().map(|value| value.or(Some(FieldValue::List(Vec::new()))))
}

/// What one `Availability` record says.
struct Need {
    /// A position in [`KINDS`].
    kind: usize,
    /// The position of the enum whose cases it names.
    target: usize,
    value: Option<FieldValue>,
}

impl Need {
    /// The record keeps its cases only as C++: `A::B`, or `... = {A::B, A::C}; ...`.
    fn read(need: Record<'_>, declared: &Declared<usize>, enums: &[Found]) -> Result<Option<Self>> {
        let query = need.get::<Option<&str>>("queryFnName")?;
        let Some(kind) = KINDS.iter().position(|kind| Some(kind.query) == query) else {
            return Ok(None);
        };
        let instance_type: &str = need.get("instanceType")?;
        let target = declared.find_innermost(instance_type, &[]).ok_or_else(|| {
            need.error(format!("`{instance_type}` does not name an enum of this input"))
        })?;
        let written = match KINDS[kind].is_list {
            true => need.get::<&str>("instancePreparation")?.split(['{', '}']).nth(1).unwrap_or(""),
            false => need.get("instance")?,
        };
        let item = &enums[target].item;
        let case = |name: &str| {
            let symbol = name.rsplit(':').next().unwrap_or(name).trim();
            match item.cases.iter().any(|case| case.symbol == symbol) {
                true => Ok(FieldValue::Case(symbol.to_owned())),
                false => Err(need.error(format!("`{symbol}` is not a case of `{}`", item.path))),
            }
        };
        let mut cases = written.split(',').filter(|name| !name.trim().is_empty()).map(case);
        let value = match KINDS[kind].is_list {
            true => Some(FieldValue::List(cases.collect::<Result<_>>()?)),
            false => cases.next().transpose()?,
        };
        Ok(Some(Self { kind, target, value }))
    }
}
