//! Every attribute that we print, `mlir-opt` must print back unchanged.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use enumgen::Builder;
use enumgen::json::{Attribute, Enum, Kind};

use super::Tally;
use crate::mlir_enums::{self, compile_rust, include_dirs};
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

/// Generates all installed files at once, so this also shows that they merge.
pub(super) fn installed(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let (files, folder) = (mlir_enums::files(tools)?, tempfile::tempdir()?);
    let mut seen = HashSet::new();
    let folders = files
        .iter()
        .flat_map(|file| include_dirs(tools, file))
        .filter(|folder| seen.insert(*folder));
    let builder =
        files.iter().fold(folders.fold(Builder::new(), Builder::include_dir), Builder::input);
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
        let module = |text: &&str| format!("module attributes {{check.value = {text}}} {{\n}}\n");
        let file = folder.path().join("attributes.mlir");
        fs::write(&file, texts.iter().map(module).collect::<String>())?;
        let echo = run(tools.llvm_tool("mlir-opt").arg("--mlir-print-local-scope").arg(file));
        tally.record(name, echo.and_then(|echo| unchanged(&texts, &echo)));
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

fn unchanged(texts: &[&str], echo: &str) -> Result<()> {
    let echoed: Vec<_> = echo
        .lines()
        .filter_map(|line| line.split_once("check.value = ")?.1.strip_suffix("} {"))
        .collect();
    ensure!(
        echoed.len() == texts.len(),
        "mlir-opt printed {} of {} values",
        echoed.len(),
        texts.len()
    );
    match texts.iter().zip(echoed).find(|(ours, theirs)| *ours != theirs) {
        Some((ours, theirs)) => bail!("we print {ours}, and mlir-opt prints {theirs}"),
        None => Ok(()),
    }
}
