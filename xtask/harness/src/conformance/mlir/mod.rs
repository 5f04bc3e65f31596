//! MLIR's enums and attributes, against `mlir-tblgen` and MLIR itself.

mod attributes;
mod enum_cases;
mod enums;
mod schemas;
mod spirv;
mod uses;

use std::path::PathBuf;

use super::Suite;
use crate::tools::workspace;

pub(super) const SUITES: &[Suite] = &[
    Suite::new("mlir-enums", 95, enums::installed),
    Suite::new("mlir-merged", 1, enums::merged),
    Suite::new("mlir-attributes", 240, attributes::all),
    Suite::new("mlir-uses", 55, uses::installed),
    Suite::new("mlir-spirv", 46, spirv::availability),
    Suite::new("mlir-built-in", 3, schemas::built_in),
    Suite::new("gpu-schema", 12, schemas::gpu),
    Suite::new("enum-cases", 22, enum_cases::corpus).needing_corpus(),
];

fn awkward_dialect() -> PathBuf {
    workspace().join("xtask/harness/src/conformance/mlir/fixtures/Awkward.td")
}

fn gpu_schema() -> PathBuf {
    workspace().join("schemas/gpu.td")
}
