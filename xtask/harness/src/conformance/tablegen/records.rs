//! The TableGen evaluator against `llvm-tblgen`, and demand-driven evaluation against full.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use enumgen::{Builder, Format};
use serde_json::Value;

use crate::conformance::Tally;
use crate::tools::{Tools, files, run, workspace};

/// Every installed file that `llvm-tblgen` accepts by itself.
pub(super) fn installed(tools: &Tools, tally: &mut Tally) -> Result<()> {
    compare_all(tools, files(&tools.include_dir, "td")?, &tools.include_dir, tally)
}

/// LLVM's own tests of the language.
pub(super) fn language(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let Some(folder) = tools.corpus("tablegen-language") else { return Ok(()) };
    compare_all(tools, files(&folder, "td")?, &folder, tally)
}

/// Each row of `errors.tsv` is a file, a macro that breaks it, and LLVM's first error.
pub(super) fn errors(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let Some(folder) = tools.corpus("tablegen-language") else { return Ok(()) };
    for row in fs::read_to_string(folder.join("errors.tsv"))?.lines() {
        let [file, define, error] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("bad row: {row}")
        };
        let expected: Option<usize> = error.split(':').nth(1).and_then(|line| line.parse().ok());
        let result = match Builder::new()
            .input(folder.join(file))
            .include_dir(&folder)
            .define(define)
            .records()
        {
            Ok(_) => Err(anyhow::anyhow!("accepted; LLVM says {error}")),
            Err(ours) if expected.is_none() || ours.span().map(|span| span.line()) == expected => {
                Ok(())
            }
            Err(ours) => Err(anyhow::anyhow!("{ours}\nLLVM says {error}")),
        };
        tally.record(format_args!("{file} -D{define}"), result);
    }
    Ok(())
}

/// Evaluating on demand finds the model that evaluating everything finds.
pub(super) fn demand(tools: &Tools, tally: &mut Tally) -> Result<()> {
    for file in files(&tools.include_dir.join("mlir"), "td")? {
        let builder =
            Builder::new().input(&file).include_dir(&tools.include_dir).format(Format::Json);
        // A file that does not stand alone has no full result to compare with.
        if let Ok(full) = builder.clone().evaluate_everything(true).generate() {
            tally.record(file.display(), same_text(&builder, full.text()));
        }
    }
    Ok(())
}

/// The built-in `EnumAttr.td` gives what MLIR's does, and `mlir-tblgen` accepts our files.
pub(super) fn built_in(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let schema = workspace().join("schemas/gpu.td");
    let accepted = run(tools
        .llvm_tool("mlir-tblgen")
        .arg("-gen-enum-defs")
        .arg(&schema)
        .arg("-I")
        .arg(&tools.include_dir));
    tally.record("mlir-tblgen on gpu.td", accepted.map(drop));
    for file in files(&tools.include_dir.join("mlir"), "td")?.into_iter().chain([schema.clone()]) {
        let builder = Builder::new().input(&file);
        let Ok(real) = builder.clone().include_dir(&tools.include_dir).generate() else { continue };
        // Only a file that includes nothing but MLIR's basics can do without them.
        if file == schema || real.text().contains("fn symbolize") && builder.model().is_ok() {
            tally.record(file.display(), same_text(&builder, real.text()));
        }
    }
    Ok(())
}

fn same_text(builder: &Builder, expected: &str) -> Result<()> {
    let generated = builder.generate()?;
    let difference =
        generated.text().lines().zip(expected.lines()).find(|(found, expected)| found != expected);
    ensure!(generated.text() == expected, "first difference: {difference:?}");
    Ok(())
}

fn compare_all(
    tools: &Tools,
    inputs: Vec<PathBuf>,
    include_dir: &Path,
    tally: &mut Tally,
) -> Result<()> {
    for file in inputs {
        let arguments = [
            file.as_path(),
            "-I".as_ref(),
            include_dir,
            "-I".as_ref(),
            file.parent().context("no folder")?,
        ];
        if let Ok(expected) = run(tools.llvm_tool("llvm-tblgen").arg("--dump-json").args(arguments))
        {
            let ours = run(tools.our_tool("enumgen")?.arg("records").args(arguments));
            tally.record(file.display(), ours.and_then(|ours| same_json(tools, &ours, &expected)));
        }
    }
    Ok(())
}

/// Anonymous records are numbered as LLVM numbers them, so even their names are compared.
fn same_json(tools: &Tools, ours: &str, expected: &str) -> Result<()> {
    if ours == expected {
        return Ok(());
    }
    let (mut ours, mut expected): (Value, Value) =
        (serde_json::from_str(ours)?, serde_json::from_str(expected)?);
    if tools.llvm < 22 {
        // Older versions locate records elsewhere, or not at all.
        for records in [&mut ours, &mut expected].into_iter().filter_map(Value::as_object_mut) {
            records
                .values_mut()
                .filter_map(Value::as_object_mut)
                .for_each(|record| drop(record.remove("!locs")));
        }
    }
    let records = expected.as_object().context("not an object")?;
    for (name, record) in records.iter().filter(|(name, _)| !name.starts_with('!')) {
        for (field, value) in record.as_object().into_iter().flatten() {
            let found = &ours[name][field];
            ensure!(
                found == value,
                "{name}.{field} is {:.300}, not {:.300}",
                found.to_string(),
                value.to_string()
            );
        }
    }
    ensure!(ours == expected, "we have more records, fields or classes");
    Ok(())
}
