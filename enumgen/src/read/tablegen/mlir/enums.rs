//! From the record of an enum to its model.

use enumgen_support::Result;
use enumgen_support::docs::dedented;
use enumgen_tablegen::{Record, Value};

use super::lookup::cpp_path;
use crate::model::{Case, CaseRole, Enum, EnumKind, IntType, Naming};
use crate::read::tablegen::Reader;
use crate::read::tablegen::cases::Found;

pub(super) fn read<'a>(record: Record<'a>, reader: &mut Reader<'a, '_>) -> Result<Found<'a>> {
    let (path, kind) = (cpp_path(record, record, "className")?, kind(record)?);
    let mut cases: Vec<Case> = Vec::new();
    let records: Vec<Record<'a>> = record.get("enumerants")?;
    for &case in &records {
        let written: i64 = case.get("value")?;
        let value = match kind {
            // Bit 63 makes a TableGen integer negative.
            EnumKind::Bits { .. } => written.cast_unsigned().into(),
            // A negative value means that none was given, and C++ counts on.
            EnumKind::Int if written < 0 => cases.last().map_or(0, |previous| previous.value + 1),
            EnumKind::Int => written.into(),
        };
        let case = Case {
            string: case.get::<&str>("str")?.to_owned(),
            doc: dedented(prose(case, "description")?),
            role: if kind == EnumKind::Int { CaseRole::Plain } else { role(case) },
            ..Case::new(case.get("symbol")?, value, case.span())
        };
        reader.budget.count(&case)?;
        cases.push(case);
    }
    let empty = Enum::new(path, repr(record)?, Naming::Whole, reader.origin(record));
    Ok(Found { item: Enum { doc: doc(record)?, kind, cases, ..empty }, records, class: None })
}

fn kind(record: Record<'_>) -> Result<EnumKind> {
    if !record.is_a("BitEnumBase") && !record.is_a("BitEnumAttr") {
        return Ok(EnumKind::Int);
    }
    Ok(EnumKind::Bits {
        separator: record.get::<Option<&str>>("separator")?.unwrap_or("|").to_owned(),
        primary_groups: record.get::<Option<bool>>("printBitEnumPrimaryGroups")?.unwrap_or(false),
    })
}

fn role(case: Record<'_>) -> CaseRole {
    if case.is_a("BitEnumCaseGroup") || case.is_a("BitEnumAttrCaseGroup") {
        CaseRole::Group
    } else if case.is_a("BitEnumCaseBit") || case.is_a("BitEnumAttrCaseBit") {
        CaseRole::Bit
    } else {
        CaseRole::Plain
    }
}

/// The C++ enum's underlying type.
fn repr(record: Record<'_>) -> Result<IntType> {
    let name = record.get::<&str>("underlyingType")?;
    let (width, signed) = match name.trim().trim_start_matches("::").trim_start_matches("std::") {
        "" | "int" => (Some(32), true),
        "unsigned" | "unsigned int" => (Some(32), false),
        name @ ("signed char" | "unsigned char") => (Some(8), name.starts_with('s')),
        name @ ("short" | "unsigned short") => (Some(16), name.starts_with('s')),
        name @ ("long long" | "unsigned long long") => (Some(64), name.starts_with('l')),
        name => {
            let digits = name
                .trim_start_matches('u')
                .strip_prefix("int")
                .and_then(|rest| rest.strip_suffix("_t"));
            (digits.and_then(|digits| digits.parse().ok()), !name.starts_with('u'))
        }
    };
    let unknown = || {
        record.error(format!("`underlyingType` is `{name}`; expected a type such as `uint32_t`"))
    };
    Ok(IntType { width: width.ok_or_else(unknown)?, signed })
}

/// The summary and the description, less the lists of cases that MLIR makes up when there is none.
fn doc(record: Record<'_>) -> Result<String> {
    let summary = Some(prose(record, "summary")?)
        .filter(|text| !(text.starts_with("allowed ") && text.contains(" cases: ")));
    let description =
        Some(prose(record, "description")?).filter(|text| !text.starts_with("Enum cases:\n"));
    let paragraphs =
        summary.into_iter().chain(description).map(dedented).filter(|text| !text.is_empty());
    Ok(paragraphs.collect::<Vec<_>>().join("\n\n"))
}

/// A user's own class may give this name to a field that is not text.
fn prose<'a>(record: Record<'a>, field: &str) -> Result<&'a str> {
    Ok(match record.value(field)? {
        Some(Value::String(text)) => text,
        _ => "",
    })
}
