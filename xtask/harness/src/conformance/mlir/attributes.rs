//! Every attribute that we print, `mlir-opt` must print back unchanged.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use enumgen::json::{Attribute, Enum, Kind};

use crate::conformance::Tally;
use crate::mlir_enums::{self, compile_rust};
use crate::tools::{Tools, run};

/// Prints a line for each value, and checks that it reads back here too.
const DRIVER: &str = r#"
mod generated;

fn show<T>(name: &str, attributes: impl Iterator<Item = T>)
where
    T: std::fmt::Display + std::fmt::Debug + std::str::FromStr<Err = generated::ParseAttrError> + PartialEq,
{
    for attribute in attributes {
        let text = attribute.to_string();
        assert_eq!(text.parse::<T>().map(|read| read.to_string()).as_ref(), Ok(&text));
        println!("{name} {text}");
    }
}
"#;

pub(super) fn installed(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let (builder, folder) = (mlir_enums::all_at_once(tools)?, tempfile::tempdir()?);
    builder.generate()?.write(folder.path().join("generated.rs"))?;

    let enums = builder.document()?.enums;
    let calls = enums
        .iter()
        .flat_map(|item| item.attributes.iter().map(move |attribute| call(item, attribute)));
    let source = format!("{DRIVER}fn main() {{\n{}}}", calls.collect::<String>());
    let printed = run(&mut Command::new(compile_rust(folder.path(), "attributes", &source, 0)?))?;

    let mut texts: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (name, text) in printed.lines().filter_map(|line| line.split_once(' ')) {
        texts.entry(name).or_default().push(text);
    }
    for (name, texts) in texts {
        tally.record(name, unchanged(tools, folder.path(), &texts));
    }
    Ok(())
}

/// Every case, and for a bit enum every pair and all at once, as far as those have any text.
fn call(item: &Enum, attribute: &Attribute) -> String {
    let (path, name) = (format!("generated::{}", item.rust), &attribute.rust);
    let values = match item.kind {
        Kind::Int => format!("{path}::ALL.iter().copied()"),
        Kind::Bits => {
            let cases: String =
                item.cases.iter().map(|case| format!("{path}::{}, ", case.rust)).collect();
            format!(
                "[{cases}{path}::all()].into_iter().flat_map(|a| [{cases}].map(|b| a | b))
                    .filter(|flags| !flags.to_string().is_empty())"
            )
        }
    };
    format!("show({name:?}, {values}.map(generated::{name}));\n")
}

fn unchanged(tools: &Tools, folder: &Path, texts: &[&str]) -> Result<()> {
    for (ours, theirs) in texts.iter().zip(echo(tools, folder, texts)?) {
        // For some enums MLIR drops the quotes from `"8k"`, and then cannot read what it printed.
        let is_mlirs_fault =
            || ours.replace('"', "") == theirs && echo(tools, folder, &[&theirs]).is_err();
        ensure!(
            *ours == theirs || is_mlirs_fault(),
            "we print {ours}, and mlir-opt prints {theirs}"
        );
    }
    Ok(())
}

/// What `mlir-opt` prints for each attribute.
fn echo(tools: &Tools, folder: &Path, texts: &[&str]) -> Result<Vec<String>> {
    let module = |text: &&str| format!("module attributes {{check.value = {text}}} {{\n}}\n");
    let file = folder.join("attributes.mlir");
    fs::write(&file, texts.iter().map(module).collect::<String>())?;
    let printed = run(tools.llvm_tool("mlir-opt").arg("--mlir-print-local-scope").arg(file))?;
    let attribute =
        |line: &str| Some(line.split_once("check.value = ")?.1.strip_suffix("} {")?.to_owned());
    let echoed: Vec<_> = printed.lines().filter_map(attribute).collect();
    ensure!(echoed.len() == texts.len(), "mlir-opt printed {} of {}", echoed.len(), texts.len());
    Ok(echoed)
}
