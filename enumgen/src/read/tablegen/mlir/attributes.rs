//! The attributes that hold an enum.

use enumgen_support::Result;
use enumgen_tablegen::{Dag, Record, Value};

use super::lookup::{Declared, cpp_path};
use crate::model::{Attribute, AttributeSyntax, CppPath, assembly_format};

/// The `assemblyFormat` that the built-in `EnumAttr` has in place of a default.
const FORMAT_UNKNOWN: &str = "depends on the version of MLIR";

/// An `AttrDef` whose one parameter is an enum.
pub(super) struct Wrapper {
    pub(super) path: CppPath,
    /// The position of the enum.
    pub(super) held: usize,
    pub(super) text: Text,
}

/// What is known of how an attribute is written.
pub(super) enum Text {
    Known(AttributeSyntax),
    /// It takes C++ to tell.
    Custom,
    /// It takes MLIR's files to tell.
    DefaultOfMlir,
}

/// The integer attribute that `genSpecializedAttr` asks for.
pub(super) fn integer_twin(record: Record<'_>) -> Result<Option<Attribute>> {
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

/// The `AttrDef` in `record`, if it holds one of the `enums`, whose records are `enum_records`.
pub(super) fn wrapper<'a>(
    record: Record<'a>,
    enums: &Declared<usize>,
    enum_records: &[Record<'a>],
) -> Result<Option<Wrapper>> {
    let parameters: Dag<'a> = record.get("parameters")?;
    let [(parameter, Some(name))] = &parameters.arguments[..] else { return Ok(None) };
    let path = cpp_path(record.get("dialect")?, record, "cppClassName")?;
    let (held, parameter) = match *parameter {
        Value::String(written) => (enums.find_or_nested(written, &path.namespace), None),
        Value::Record(parameter) => {
            let written = parameter.get::<Option<&str>>("cppType")?.unwrap_or("");
            let scope = if parameter.is_a("EnumParameter") { &[][..] } else { &path.namespace };
            (enums.find_or_nested(written, scope), Some(parameter))
        }
        _ => (None, None),
    };
    let Some(held) = held else { return Ok(None) };
    let text = match quotes_flags(parameter, enum_records[held])? {
        Some(quotes_flags) => text(record, name, quotes_flags)?,
        None => Text::Custom,
    };
    Ok(Some(Wrapper { path, held, text }))
}

/// Whether several flags are printed in one pair of quotes. `None` if the parameter has a printer
/// of its own, or a default, for which nothing is printed.
fn quotes_flags(parameter: Option<Record<'_>>, held: Record<'_>) -> Result<Option<bool>> {
    let [printer, default] = ["printer", "defaultValue"].map(|field| match parameter {
        Some(parameter) => parameter.get::<Option<&str>>(field),
        None => Ok(None),
    });
    if default?.is_some_and(|default| !default.is_empty()) {
        return Ok(None);
    }
    let Some(printer) = printer? else {
        // Up to MLIR 20 there is no such field, and every bit enum has the quotes.
        let quoted = held.get::<Option<bool>>("printBitEnumQuoted")?;
        return Ok(Some(quoted.unwrap_or_else(|| held.is_a("BitEnumAttr"))));
    };
    // The printer that MLIR gives to the likes of `I32BitEnumAttr` ignores `printBitEnumQuoted`.
    let stock = format!("$_printer << {}($_self)", held.get::<&str>("symbolToStringFnName")?);
    Ok((printer == stock).then_some(false))
}

fn text(record: Record<'_>, parameter: &str, quotes_flags: bool) -> Result<Text> {
    let mnemonic = record.get::<Option<&str>>("mnemonic")?.filter(|mnemonic| !mnemonic.is_empty());
    let is_custom = record.get::<Option<bool>>("hasCustomAssemblyFormat")? == Some(true);
    let (Some(mnemonic), Some(format), false) =
        (mnemonic, record.get::<Option<&str>>("assemblyFormat")?, is_custom)
    else {
        return Ok(Text::Custom);
    };
    if format == FORMAT_UNKNOWN {
        return Ok(Text::DefaultOfMlir);
    }
    let format = assembly_format::with_parameter_as_value(format, parameter);
    if !assembly_format::is_supported(&format) {
        return Ok(Text::Custom);
    }
    let dialect = record.get::<Record<'_>>("dialect")?.get::<&str>("name")?.to_owned();
    let mnemonic = mnemonic.to_owned();
    Ok(Text::Known(AttributeSyntax::Dialect { dialect, mnemonic, format, quotes_flags }))
}

/// The warning for the attribute at `path`, whose text is [`Text::DefaultOfMlir`].
pub(super) fn unknown_format_warning(path: &CppPath) -> String {
    format!(
        "`{path}` gets no type, since the default `assemblyFormat` depends on the version of MLIR; \
         pass `-I` with MLIR's include folder, or state the format, as in \
         let assemblyFormat = \"`<` $value `>`\";"
    )
}
