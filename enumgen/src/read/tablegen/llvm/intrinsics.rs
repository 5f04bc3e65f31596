//! The enums of `-gen-intrinsic-enums`: one for each target, and one for all other intrinsics.

use std::collections::HashMap;

use enumgen_support::Result;
use enumgen_tablegen::{Class, Record};

use crate::model::{Case, ConstantValue, CppPath, Field, FieldType, FieldValue, Naming, Origin};
use crate::read::tablegen::cases::{Found, Row, number};
use crate::read::tablegen::shape::Shape;
use crate::read::tablegen::{Options, Reader};

pub(super) const CLASS: Shape =
    Shape::new("Intrinsic", &["LLVMName", "TargetPrefix", "RetTypes", "ParamTypes"]);

/// The class of the types that an intrinsic is overloaded on.
const ANY_TYPE: &str = "LLVMAnyType";
/// The `ValueType`s of those, up to LLVM 16, which lacks the class.
const ANY_VALUE_TYPES: [&str; 5] = ["Any", "iAny", "fAny", "vAny", "iPTRAny"];

pub(super) fn read<'a>(reader: &mut Reader<'a, '_>, class: Class<'a>) -> Result<Vec<Found<'a>>> {
    let mut targets: HashMap<&str, Vec<Record<'a>>> = HashMap::new();
    for record in class.defs() {
        targets.entry(record.get("TargetPrefix")?).or_default().push(record);
    }
    // IDs follow the order of names, and each target's names start alike.
    let mut targets = Vec::from_iter(targets);
    targets.sort_by_cached_key(|(target, _)| start_of_names(target));

    // The ID 0 stands for what is not an intrinsic.
    let (mut enums, mut next_id) = (Vec::new(), 1);
    for (target, records) in targets {
        if reader.is_own_class(class) || records.iter().any(|&it| reader.is_named_by_from(it)) {
            enums.push(of_target(reader, target, &records, next_id)?);
        }
        next_id += records.len() as i128;
    }
    Ok(enums)
}

fn start_of_names(target: &str) -> String {
    if target.is_empty() { "llvm.".to_owned() } else { format!("llvm.{target}.") }
}

fn of_target<'a>(
    reader: &mut Reader<'a, '_>,
    target: &str,
    records: &[Record<'a>],
    first_id: i128,
) -> Result<Found<'a>> {
    let (stem, doc, naming) = match target {
        "" => ("Independent".to_owned(), "that belong to no target".to_owned(), Naming::Whole),
        _ => (
            target.to_ascii_uppercase(),
            format!("of the target `{target}`"),
            Naming::WithoutPrefix(format!("{target}_")),
        ),
    };
    let path = CppPath::parse(&format!("llvm::Intrinsic::{stem}Intrinsics"));
    let doc = format!("LLVM's intrinsics {doc}. Their IDs change with each version of LLVM.");
    let included = records.iter().all(|&record| reader.is_included(record));
    let origin = Origin { span: records[0].span(), included };

    // Of an enum that is going to be left out, only the name matters.
    let Options { selection, fields, .. } = &reader.options.tablegen;
    let records = if selection.keeps(&path) || !fields.is_empty() { records } else { &[] };
    let mut found =
        Found::new(path, doc, origin, rows(records, &start_of_names(target), first_id)?)?;
    found.item.cases.iter().try_for_each(|case| reader.budget.count(case))?;
    (found.item.naming, found.item.is_intrinsics) = (naming, true);

    let has_any_type = reader.records.has_class(ANY_TYPE);
    let value = |&record| {
        Ok(Some(FieldValue::Constant(ConstantValue::Bool(is_overloaded(record, has_any_type)?))))
    };
    let values = found.records.iter().map(value).collect::<Result<Vec<_>>>()?;
    let doc = "Whether its name in IR goes on with the types that it is used with.";
    found.add_field(Field::new("is_overloaded", FieldType::Bool, doc), values);
    Ok(found)
}

/// The cases for `records`, in the order of their names in IR, which must all have this `start`.
fn rows<'a>(records: &[Record<'a>], start: &str, first_id: i128) -> Result<Vec<Row<'a>>> {
    let row = |&record: &Record<'a>| {
        let symbol = record.name().strip_prefix("int_").ok_or_else(|| {
            record.error(format!("the intrinsic `{record}` does not start with `int_`"))
        })?;
        let string = match record.get("LLVMName")? {
            "" => format!("llvm.{}", symbol.replace('_', ".")),
            name => name.to_owned(),
        };
        if !string.starts_with(start) {
            return Err(
                record.error(format!("the intrinsic `{string}` does not start with `{start}`"))
            );
        }
        Ok((record, Case { string, ..Case::new(symbol, 0, record.span()) }))
    };
    let mut rows = records.iter().map(row).collect::<Result<Vec<_>>>()?;
    rows.sort_by(|(_, a), (_, b)| a.string.cmp(&b.string));
    if let Some([(_, first), (second, _)]) =
        rows.windows(2).find(|two| two[0].1.string == two[1].1.string)
    {
        let error = second.error(format!("there are two intrinsics `{}`", first.string));
        return Err(error.note_at(first.span.clone(), "the first is here"));
    }
    number(&mut rows, first_id);
    Ok(rows)
}

/// LLVM has its own answer in the field `TypeInfo`, which takes far more work to evaluate.
fn is_overloaded(intrinsic: Record<'_>, has_any_type: bool) -> Result<bool> {
    for field in ["RetTypes", "ParamTypes"] {
        for ty in intrinsic.get::<Vec<Record<'_>>>(field)? {
            let is_any = match has_any_type {
                true => ty.is_a(ANY_TYPE),
                false => ANY_VALUE_TYPES.contains(&ty.get::<Record<'_>>("VT")?.name()),
            };
            if is_any {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
