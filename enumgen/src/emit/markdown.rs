//! Reference tables.

use std::path::PathBuf;

use enumgen_support::docs::{code, one_line, prose};
use enumgen_support::render;

use crate::layout::{Layout, NamedCase, NamedConstant, NamedEnum};
use crate::model::{ConstantValue, EnumKind};

pub(crate) fn markdown(layout: &Layout, inputs: &[PathBuf]) -> String {
    // A file's name must not end the comment.
    let notice = render::notice("enumgen", inputs).join("\n").replace('>', "&gt;");
    let mut blocks = vec![format!("<!-- {notice} -->")];
    if !layout.enums.is_empty() {
        blocks.push("# Enums".to_owned());
        blocks.extend(layout.enums.iter().flat_map(section));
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

fn section(item: &NamedEnum) -> [String; 5] {
    let model = item.model;
    let (rust, int) = (code(&item.path.to_string()), code(model.repr.rust_name()));
    let summary = match &model.kind {
        EnumKind::Int => format!("In Rust, the enum {rust}, held in {int}."),
        EnumKind::Bits { separator, .. } => {
            format!(
                "In Rust, the set of flags {rust}, held in {int}. Strings are joined by {}.",
                code(separator)
            )
        }
    };
    let case = |(position, NamedCase { model: case, name, alias_of }): (usize, &NamedCase)| {
        let value = match model.kind {
            EnumKind::Int => case.value.to_string(),
            EnumKind::Bits { .. } => format!("{:#x}", case.value),
        };
        let alias =
            alias_of.map(|first| format!("An alias of {}. ", code(&model.cases[first].symbol)));
        let description = alias.unwrap_or_default() + &one_line(&case.doc);
        let setting = model.cases[position].default_value().map(|default| {
            let kind = model.cases[position].kind();
            [
                kind.as_deref().map(code).unwrap_or_default(),
                code(default.rust_type()),
                literal(default),
            ]
        });
        let [kind, value_type, default] = setting.unwrap_or_default();
        [
            code(&case.symbol),
            code(name.as_str()),
            value,
            code(&case.string),
            kind,
            value_type,
            default,
            description.trim_end().to_owned(),
        ]
    };
    let attributes = item.attributes.iter().map(|attribute| {
        [attribute.model.path.to_string(), attribute.path.to_string(), attribute.frame.outline()]
            .map(|cell| code(&cell))
    });
    [
        format!("## {}", code(&model.path.to_string())),
        prose(&model.doc),
        summary,
        table(
            ["Symbol", "Rust", "Value", "String", "Kind", "Type", "Default", "Description"],
            item.cases.iter().enumerate().map(case),
        ),
        table(["Attribute", "Rust", "Syntax"], attributes),
    ]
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
fn table<const N: usize>(titles: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.collect();
    if rows.is_empty() {
        return String::new();
    }
    let columns: Vec<_> =
        (0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
    let line = |cells: [&str; N]| {
        let cells: Vec<_> =
            columns.iter().map(|&column| cells[column].replace('|', "\\|")).collect();
        format!("| {} |", cells.join(" | "))
    };
    let body = rows.iter().map(|row| line(row.each_ref().map(String::as_str)));
    [line(titles), line(["---"; N])].into_iter().chain(body).collect::<Vec<_>>().join("\n")
}
