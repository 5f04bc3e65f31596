//! zeInfo, against Intel's specification, compiler and driver.

mod zeinfo_specs;
mod zeinfo_text;

use super::Suite;

pub(super) const SUITES: &[Suite] = &[
    Suite::new("zeinfo-specs", 1, zeinfo_specs::models).needing_corpus(),
    Suite::new("zeinfo-diff", 1, zeinfo_specs::removals).needing_corpus(),
    Suite::new("zeinfo-rust", 1, zeinfo_specs::generated_rust).needing_corpus(),
    Suite::new("zeinfo-binaries", 1, zeinfo_text::binaries),
    Suite::new("zeinfo-driver", 1, zeinfo_text::driver),
    Suite::new("zeinfo-spelling", 1, zeinfo_text::spelling),
];
