//! The attributes that hold an enum.

use std::collections::HashMap;

use enumgen_support::Result;
use enumgen_tablegen::{Dag, Record, Value};

use super::cpp_path;
use crate::model::assembly_format;
use crate::model::{Attribute, AttributeSyntax};

/// The integer attribute that `genSpecializedAttr` asks for.
pub(super) fn specialized(record: Record<'_>) -> Result<Option<Attribute>> {
    if record.get::<Option<bool>>("genSpecializedAttr")? != Some(true) {
        return Ok(None);
    }
    // Up to MLIR 20, only the attribute's type has the width.
    let width: i64 = match record.get("bitwidth")? {
        Some(width) => width,
        None => record.get::<Record<'_>>("valueType")?.get("bitwidth")?,
    };
    let width =
        u32::try_from(width).ok().filter(|width| (1..=64).contains(width)).ok_or_else(|| {
            record.error(format!("this attribute is {width} bits wide; it can have from 1 to 64"))
        })?;
    Ok(Some(Attribute {
        path: cpp_path(record, record, "specializedAttrClassName")?,
        syntax: AttributeSyntax::Integer { width },
    }))
}

/// The attributes of these `EnumAttr` records, by the name of their enum's record.
pub(super) fn by_enum(records: Vec<Record<'_>>) -> Result<HashMap<&str, Vec<Attribute>>> {
    let mut attributes: HashMap<_, Vec<Attribute>> = HashMap::new();
    for record in records {
        let (held, dialect): (Record<'_>, Record<'_>) =
            (record.get("enum")?, record.get("dialect")?);
        if let Some(syntax) = syntax(record, held, dialect)? {
            let attribute = Attribute { path: cpp_path(dialect, record, "cppClassName")?, syntax };
            let known = attributes.entry(held.name()).or_default();
            if !known.contains(&attribute) {
                known.push(attribute);
            }
        }
    }
    Ok(attributes)
}

/// How the attribute is written, unless it takes C++ to tell.
fn syntax<'a>(
    record: Record<'a>,
    held: Record<'a>,
    dialect: Record<'a>,
) -> Result<Option<AttributeSyntax>> {
    let mnemonic = record.get::<Option<&str>>("mnemonic")?.filter(|mnemonic| !mnemonic.is_empty());
    let is_custom = record.get::<Option<bool>>("hasCustomAssemblyFormat")? == Some(true);
    let (Some(mnemonic), Some(format), Some(parameter), false) = (
        mnemonic,
        record.get::<Option<&str>>("assemblyFormat")?,
        sole_parameter(record, held)?,
        is_custom,
    ) else {
        return Ok(None);
    };
    // Only `struct` prints the parameter's name.
    if parameter != "value" && format.contains("struct") {
        return Ok(None);
    }
    let (dialect, format) = (
        dialect.get::<&str>("name")?.to_owned(),
        format.replace(&format!("${parameter}"), "$value"),
    );
    Ok(assembly_format::is_supported(&format).then(|| AttributeSyntax::Dialect {
        dialect,
        mnemonic: mnemonic.to_owned(),
        format,
        quotes_flags: false,
    }))
}

/// The name of the attribute's one parameter, if that is the enum, printed in the usual way.
fn sole_parameter<'a>(record: Record<'a>, held: Record<'a>) -> Result<Option<&'a str>> {
    let parameters: Dag<'a> = record.get("parameters")?;
    let [(Value::Record(parameter), name)] = parameters.arguments[..] else { return Ok(None) };
    let stock = format!("$_printer << {}($_self)", held.get::<&str>("symbolToStringFnName")?);
    let is_stock = parameter.get::<Option<&str>>("printer")?.is_none_or(|printer| printer == stock);
    Ok(name.filter(|_| is_stock && parameter.is_a("EnumParameter")))
}
