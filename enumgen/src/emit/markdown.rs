//! Reference tables.

use std::path::PathBuf;

use enumgen_support::docs::{code, one_line, prose};
use enumgen_support::render;

use crate::layout::{Layout, NamedCase, NamedConstant, NamedEnum};
use crate::model::{ConstantValue, EnumKind, FieldValue, Use};

pub(crate) fn markdown(layout: &Layout, inputs: &[PathBuf]) -> String {
    // A file's name must not end the comment.
    let notice = render::notice("enumgen", inputs).join("\n").replace('>', "&gt;");
    let mut blocks = vec![format!("<!-- {notice} -->")];
    if !layout.enums.is_empty() {
        blocks.push("# Enums".to_owned());
        blocks.extend(layout.enums.iter().flat_map(|item| section(layout, item)));
    }
    if !layout.constants.is_empty() {
        blocks.push("# Constants".to_owned());
        blocks.push(table(
            ["Name", "Rust", "Type", "Value", "Description"],
            layout.constants.iter().map(constant),
        ));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn section(layout: &Layout, item: &NamedEnum) -> [String; 7] {
    let model = item.model;
    let (rust, int) = (code(&item.path.to_string()), code(model.repr.rust_name()));
    let mut summary = match &model.kind {
        EnumKind::Int => format!("In Rust, the enum {rust}, held in {int}."),
        EnumKind::Bits { separator, .. } => {
            format!(
                "In Rust, the set of flags {rust}, held in {int}. Strings are joined by {}.",
                code(separator)
            )
        }
    };
    if model.is_open {
        let closed = code(&item.closed.to_string());
        summary +=
            &format!(" It is open, so it holds any value; {closed} holds only the known ones.");
    }
    let case = |NamedCase { model: case, name, alias_of }: &NamedCase| {
        let value = match model.kind {
            EnumKind::Int => case.value.to_string(),
            EnumKind::Bits { .. } => format!("{:#x}", case.value),
        };
        let alias =
            alias_of.map(|first| format!("An alias of {}. ", code(&model.cases[first].symbol)));
        let description = alias.unwrap_or_default() + &one_line(&case.doc);
        let setting = case.default_value().map(|default| {
            [case.kind().map(code).unwrap_or_default(), code(default.rust_type()), literal(default)]
        });
        let fields = item
            .listed_fields()
            .map(|(field, _)| case.values.get(&field.name).map(field_value).unwrap_or_default());
        let cells =
            [code(&case.symbol), code(name.as_str()), value, code(&case.string)].into_iter();
        cells
            .chain(setting.unwrap_or_default())
            .chain(fields)
            .chain([description.trim_end().to_owned()])
            .collect::<Vec<_>>()
    };
    let titles =
        ["Symbol", "Rust", "Value", "String", "Kind", "Type", "Default"].map(str::to_owned);
    let field_titles = item.listed_fields().map(|(field, _)| code(&field.name));
    let titles = titles.into_iter().chain(field_titles).chain(["Description".to_owned()]);
    let fields = item.listed_fields().map(|(field, method)| {
        [&field.name, method.as_str(), &layout.type_text(item, field)].map(code)
    });
    let attributes = item.attributes.iter().map(|attribute| {
        [attribute.model.path.to_string(), attribute.path.to_string(), attribute.frame.outline()]
            .map(|cell| code(&cell))
    });
    [
        format!("## {}", code(&model.path.to_string())),
        prose(&model.doc),
        summary,
        table(titles, item.cases.iter().map(case)),
        table(["Field", "Method", "Type"], fields),
        table(["Attribute", "Rust", "Syntax"], attributes),
        table(
            ["Operation", "Argument", "Attribute", "Default", "Property"],
            model.uses.iter().map(usage),
        ),
    ]
}

fn usage(Use { op, argument, attribute, default, is_property }: &Use) -> [String; 5] {
    [
        code(op),
        code(argument),
        attribute.as_ref().map(|class| code(&class.to_string())).unwrap_or_default(),
        default.as_deref().map(code).unwrap_or_default(),
        if *is_property { "Yes, so it cannot be set as an attribute" } else { "" }.to_owned(),
    ]
}

fn field_value(value: &FieldValue) -> String {
    match value {
        FieldValue::Constant(value) => literal(value),
        FieldValue::Case(symbol) => code(symbol),
        FieldValue::List(values) => {
            let element = |value: &FieldValue| match value {
                FieldValue::List(_) => format!("({})", field_value(value)),
                _ => field_value(value),
            };
            values.iter().map(element).collect::<Vec<_>>().join(", ")
        }
    }
}

fn constant(NamedConstant { model, path }: &NamedConstant) -> [String; 5] {
    [
        code(&model.path.to_string()),
        code(&path.to_string()),
        code(model.value.rust_type()),
        literal(&model.value),
        one_line(&model.doc),
    ]
}

fn literal(value: &ConstantValue) -> String {
    match value {
        ConstantValue::Int(value, _) => value.to_string(),
        ConstantValue::Bool(value) => value.to_string(),
        ConstantValue::String(value) => code(value),
    }
}

/// A table without its empty columns, or nothing if there are no rows.
fn table(
    titles: impl IntoIterator<Item = impl Into<String>>,
    rows: impl Iterator<Item = impl IntoIterator<Item = String>>,
) -> String {
    let titles: Vec<String> = titles.into_iter().map(Into::into).collect();
    let rows: Vec<_> = rows.map(Vec::from_iter).collect();
    if rows.is_empty() {
        return String::new();
    }
    let columns: Vec<_> = (0..titles.len())
        .filter(|&column| rows.iter().any(|row| !row[column].is_empty()))
        .collect();
    let line = |cells: &Vec<String>| {
        let cells: Vec<_> =
            columns.iter().map(|&column| cells[column].replace('|', "\\|")).collect();
        format!("| {} |", cells.join(" | "))
    };
    let rule = vec!["---".to_owned(); titles.len()];
    [&titles, &rule].into_iter().chain(&rows).map(line).collect::<Vec<_>>().join("\n")
}
