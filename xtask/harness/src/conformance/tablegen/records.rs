//! `enumgen records` against `llvm-tblgen --dump-json`.

use anyhow::{Context, Result, ensure};
use enumgen::Builder;
use serde_json::Value;

use super::Input;
use crate::conformance::Tally;
use crate::tools::Tools;

/// Those on which `llvm-tblgen` takes seconds. It takes half a minute on AMDGPU alone.
pub(super) const TARGETS: [&str; 4] = ["AArch64", "DirectX", "NVPTX", "SPIRV"];

/// Every installed file that `llvm-tblgen` accepts by itself.
pub(super) fn installed(tools: &Tools, tally: &mut Tally) -> Result<()> {
    Input::all_installed(tools, "")?.iter().for_each(|input| compare(tools, input, tally));
    Ok(())
}

/// Some of LLVM's back ends, whose files are the largest and the most intricate.
pub(super) fn targets(tools: &Tools, tally: &mut Tally) -> Result<()> {
    for target in TARGETS {
        compare(tools, &Input::target(target)?, tally);
    }
    Ok(())
}

fn compare(tools: &Tools, input: &Input, tally: &mut Tally) {
    match input.theirs(tools, &["--dump-json"]) {
        Ok(expected) => {
            tally.record(input.file.display(), same_records(tools, &input.ours(), &expected));
        }
        Err(_) => tally.peer_failed(input.file.display()),
    }
}

/// Anonymous records are numbered as LLVM numbers them, so even their names are compared.
pub(super) fn same_records(tools: &Tools, builder: &Builder, expected: &str) -> Result<()> {
    let records = builder.records()?;
    let ours = records.json.text();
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
