//! Our shortcuts against the long way: evaluation on demand, and the built-in `EnumAttr.td`.

use anyhow::{Result, ensure};
use enumgen::{Builder, Format};

use super::Input;
use crate::conformance::Tally;
use crate::tools::{Tools, files, run, workspace};

/// Between them they use `!exists` and `!instances`, and have most of LLVM's searchable enums.
const TARGETS: [&str; 4] = ["AArch64", "AMDGPU", "RISCV", "SPIRV"];

/// Evaluating on demand finds the model that evaluating everything finds.
pub(super) fn equals_full(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let mut inputs = Input::all_installed(tools, "mlir")?;
    for file in ["llvm/IR/Intrinsics.td", "llvm/IR/Attributes.td"] {
        inputs.push(Input::installed(tools, file));
    }
    for target in TARGETS {
        inputs.push(Input::target(target)?);
    }
    for input in inputs {
        let (name, builder) = (input.file.display(), input.ours().format(Format::Json));
        match builder.clone().evaluate_everything(true).generate() {
            Ok(full) => tally.record(name, same_text(&builder, full.text())),
            // It does not stand alone.
            Err(_) if input.theirs(tools, &["--null-backend"]).is_err() => tally.peer_failed(name),
            Err(error) => tally.record(name, Err(error.into())),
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
