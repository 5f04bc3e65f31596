//! Tests of the library and the command. `../compiled` runs the generated code.

mod command;
mod diff;
mod spec;

use std::fs;

use tempfile::TempDir;
use zeauto::{Builder, Format};

const EVERY_TYPE: &str = include_str!("../fixtures/every_type.md");

/// A builder for `spec`, and the folder that holds it.
fn builder(spec: &str) -> (Builder, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("zeinfo.md");
    fs::write(&path, spec).unwrap();
    (Builder::new().input(path), folder)
}

fn generate(spec: &str, format: Format) -> zeauto::Result<String> {
    let (builder, _folder) = builder(spec);
    Ok(builder.format(format).generate()?.text().to_owned())
}

/// A table of five columns and its marker. Each row is `key | type | need | default`.
fn table(marker: &str, rows: &[&str]) -> String {
    let rows: String = rows.iter().map(|row| format!("| {row} | |\n")).collect();
    let header = "| Attribute | Type | Required/Optional | Default | Description |";
    format!("{header}\n|-|-|-|-|-|\n{rows}<!--- {marker} -->\n")
}

fn values(marker: &str, values: &[&str]) -> String {
    let rows: String = values.iter().map(|value| format!("| {value} | |\n")).collect();
    format!("| Value | Description |\n|-|-|\n{rows}<!--- {marker} -->\n")
}
