//! MLIR's enums and attributes, against `mlir-tblgen` and MLIR itself.

mod attributes;
mod enum_cases;
mod enums;

use super::Suite;

pub(super) const SUITES: &[Suite] = &[
    Suite::new("mlir-enums", 45, enums::installed),
    Suite::new("mlir-merged", 1, enums::merged),
    Suite::new("mlir-attributes", 1, attributes::installed),
    Suite::new("enum-cases", 22, enum_cases::corpus).needing_corpus(),
];
