//! `cargo xtask conformance`: each suite asks a real tool, and counts where we agree.

mod attributes;
mod depfiles;
mod enum_cases;
mod enums;
mod headers;
mod records;
mod visa;
mod zeinfo_specs;
mod zeinfo_text;

use std::fmt::Display;

use anyhow::Result;

use crate::Options;
use crate::tools::Tools;

type Suite = fn(&Tools, &mut Tally) -> Result<()>;

const SUITES: &[(&str, Suite)] = &[
    ("records-installed", records::installed),
    ("records-language", records::language),
    ("records-errors", records::errors),
    ("demand-equals-full", records::demand),
    ("built-in-enumattr", records::built_in),
    ("mlir-enums", enums::installed),
    ("mlir-merged", enums::merged),
    ("mlir-attributes", attributes::installed),
    ("enum-cases", enum_cases::corpus),
    ("depfiles", depfiles::rebuilds),
    ("headers", headers::all),
    ("visaasm-compiled", visa::compiled),
    ("visaasm-corpus", visa::corpus),
    ("zeinfo-specs", zeinfo_specs::models),
    ("zeinfo-diff", zeinfo_specs::removals),
    ("zeinfo-rust", zeinfo_specs::generated_rust),
    ("zeinfo-binaries", zeinfo_text::binaries),
    ("zeinfo-driver", zeinfo_text::driver),
    ("zeinfo-spelling", zeinfo_text::spelling),
];

/// The results of one suite.
#[derive(Default)]
pub(crate) struct Tally {
    passed: usize,
    failed: usize,
}

impl Tally {
    /// Counts the result for `subject`, and prints it if it is a failure.
    pub(crate) fn record(&mut self, subject: impl Display, result: Result<()>) {
        match result {
            Ok(()) => self.passed += 1,
            Err(error) => {
                self.failed += 1;
                println!("FAILED {subject}: {error:#}");
            }
        }
    }
}

/// Runs the chosen suites, and returns whether all passed.
pub(crate) fn run(tools: &Tools, options: &Options) -> bool {
    let mut all_passed = true;
    for (name, suite) in SUITES.iter().filter(|(name, _)| options.selects(name)) {
        let mut tally = Tally::default();
        if let Err(error) = suite(tools, &mut tally) {
            tally.record(name, Err(error));
        }
        match tally {
            Tally { passed: 0, failed: 0 } => println!("{name}: not run, needs --corpus"),
            Tally { passed, failed } => println!("{name}: {passed} passed, {failed} failed"),
        }
        all_passed &= tally.failed == 0;
    }
    all_passed
}
