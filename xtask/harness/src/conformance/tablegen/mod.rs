//! The TableGen language, against `llvm-tblgen`.

mod demand;
mod input;
mod language;
mod records;

pub(crate) use self::input::Input;
use super::Suite;

pub(super) const SUITES: &[Suite] = &[
    Suite::new("records-installed", 300, records::installed),
    Suite::new("records-targets", records::TARGETS.len(), records::targets),
    Suite::new("records-language", 125, language::accepted),
    Suite::new("records-errors", 135, language::refused),
    Suite::new("demand-equals-full", 290, demand::equals_full),
    Suite::new("built-in-enumattr", 10, demand::built_in),
];
