//! Our own TableGen against MLIR's: `schemas/gpu.td`, and the built-in `EnumAttr.td`.

use anyhow::{Result, ensure};
use enumgen::Builder;
use enumgen::model::Enum;

use super::{awkward_dialect, gpu_schema};
use crate::conformance::Tally;
use crate::mlir_enums::builder;
use crate::tools::{Tools, workspace};

/// The schema has exactly the enums and cases of the GPU dialect.
pub(super) fn gpu(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let dialect = builder(tools, &tools.include_dir.join("mlir/Dialect/GPU/IR/GPUOps.td"));
    let theirs = dialect.only("mlir::gpu::*").model()?.enums;
    let ours = Builder::new().input(gpu_schema()).model()?.enums;
    let facts = |enums: &[Enum], wanted: &Enum| {
        let item = enums.iter().find(|item| item.path == wanted.path)?;
        let cases = item.cases.iter().map(|case| (&case.symbol, &case.string, case.value));
        Some(format!("{:?} {:?} {:?}", item.repr, item.kind, cases.collect::<Vec<_>>()))
    };
    let only_ours = ours.iter().filter(|item| facts(&theirs, item).is_none());
    for item in theirs.iter().chain(only_ours) {
        let (ours, theirs) = (facts(&ours, item), facts(&theirs, item));
        let agree = || {
            ensure!(ours == theirs, "we have {ours:?}, and MLIR has {theirs:?}");
            Ok(())
        };
        tally.record(&item.path, agree());
    }
    Ok(())
}

/// A file gives the same Rust with the built-in `EnumAttr.td` as with MLIR's.
pub(super) fn built_in(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let toy = workspace().join("examples/toy-dialect/ToyEnums.td");
    for file in [gpu_schema(), awkward_dialect(), toy] {
        let agree = || {
            let alone = Builder::new().input(&file).generate()?;
            ensure!(alone.text() == builder(tools, &file).generate()?.text(), "the Rust differs");
            Ok(())
        };
        tally.record(file.display(), agree());
    }
    Ok(())
}
