//! The TableGen language, against `llvm-tblgen`.

mod records;

use super::Suite;

pub(super) const SUITES: &[Suite] = &[
    Suite::new("records-installed", 300, records::installed),
    Suite::new("records-language", 1, records::language).needing_corpus(),
    Suite::new("records-errors", 1, records::errors).needing_corpus(),
    Suite::new("demand-equals-full", 90, records::demand),
    Suite::new("built-in-enumattr", 1, records::built_in),
];
