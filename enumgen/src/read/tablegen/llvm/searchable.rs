//! The enums of `-gen-searchable-tables`.

use enumgen_support::Result;
use enumgen_tablegen::Class;

use crate::model::{CppPath, Origin};
use crate::read::tablegen::Reader;
use crate::read::tablegen::cases::{Columns, Found, number};
use crate::read::tablegen::shape::Shape;

const ENUM: Shape = Shape::new("GenericEnum", &["FilterClass", "NameField", "ValueField"]);
/// In the older form, a class that derives from this describes the enum of its own records.
const TABLE: Shape =
    Shape::new("SearchableTable", &["SearchableFields", "EnumNameField", "EnumValueField"]);

/// What either form says of an enum.
struct Description<'a> {
    name: String,
    class: Class<'a>,
    name_field: Option<&'a str>,
    value_field: Option<&'a str>,
    origin: Origin,
}

pub(super) fn read<'a>(reader: &mut Reader<'a, '_>) -> Result<Vec<Found<'a>>> {
    let (records, mut described) = (reader.records, Vec::new());
    for record in reader.list_shape(ENUM)? {
        let class = (records.class(record.get("FilterClass")?)).map_err(|error| {
            error.context(format!("cannot make the enum `{record}`")).at(record.span())
        })?;
        described.push(Description {
            name: reader.name_of(record).to_owned(),
            class,
            name_field: record.get("NameField")?,
            value_field: record.get("ValueField")?,
            origin: reader.origin(record),
        });
    }
    if let Some(table) = TABLE.class(records)? {
        for class in records.classes() {
            if class != table
                && class.is_a(TABLE.name)
                && class.parents().len() == 1
                && let Some(name_field) = class.get("EnumNameField")?
            {
                described.push(Description {
                    name: format!("{}Values", class.name()),
                    class,
                    name_field: Some(name_field),
                    value_field: class.get("EnumValueField")?,
                    origin: Origin { span: class.span(), included: !reader.is_own_class(class) },
                });
            }
        }
    }
    described.into_iter().map(|description| make(reader, description)).collect()
}

fn make<'a>(reader: &mut Reader<'a, '_>, description: Description<'a>) -> Result<Found<'a>> {
    let Description { name, class, name_field, value_field, origin } = description;
    let [symbol, value] =
        [name_field, value_field].map(|name| name.filter(|name| !name.is_empty()));
    let mut rows = reader.rows(class, Columns { symbol, value, ..Columns::default() })?;
    if value.is_none() {
        rows.sort_by(|(_, a), (_, b)| a.symbol.cmp(&b.symbol));
        number(&mut rows, 0);
    }
    // LLVM takes 64 bits for a signed number.
    rows.iter_mut().for_each(|(_, case)| case.value = (case.value as i64).into());
    let doc = format!("The records of the TableGen class `{}`.", class.name());
    Found::new(CppPath { namespace: Vec::new(), name }, doc, origin, rows)
}
