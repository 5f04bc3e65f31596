//! zeInfo, against Intel's specification, compiler and driver.

mod mutations;
mod zeinfo_specs;
mod zeinfo_text;
mod zeinfo_tuning;
mod zeinfo_verdicts;

use super::Suite;

pub(super) const SUITES: &[Suite] = &[
    Suite::new("zeinfo-spec", 25, zeinfo_specs::upstream),
    Suite::new("zeinfo-rust", 6, zeinfo_specs::upstream_rust),
    Suite::new("zeinfo-binaries", 15, zeinfo_text::binaries),
    Suite::new("zeinfo-spelling", 4, zeinfo_text::spelling),
    Suite::new("zeinfo-verdicts", 500, zeinfo_verdicts::compare),
    Suite::new("zeinfo-figures", 20, zeinfo_tuning::figures),
    Suite::new("zeinfo-replace", 8, zeinfo_tuning::replace),
    Suite::new("zeinfo-embedded", 6, zeinfo_tuning::embedded),
    Suite::new("zeinfo-corpus-specs", 104, zeinfo_specs::models).needing_corpus(),
    Suite::new("zeinfo-corpus-diff", 103, zeinfo_specs::removals).needing_corpus(),
    Suite::new("zeinfo-corpus-rust", 54, zeinfo_specs::corpus_rust).needing_corpus(),
    Suite::new("zeinfo-corpus-binaries", 53, zeinfo_text::corpus_binaries).needing_corpus(),
];
