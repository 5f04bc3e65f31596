//! `cargo xtask conformance`: each suite asks a real tool, and counts where we agree.

mod c;
mod llvm;
mod mlir;
pub(crate) mod tablegen;
mod zeinfo;

use std::fmt::Display;

use anyhow::{Result, anyhow};

use crate::Options;
use crate::tools::Tools;

const AREAS: [&[Suite]; 5] =
    [tablegen::SUITES, mlir::SUITES, llvm::SUITES, c::SUITES, zeinfo::SUITES];

type Check = fn(&Tools, &mut Tally) -> Result<()>;

struct Suite {
    name: &'static str,
    /// With fewer results than this, inputs have gone missing, and the suite fails.
    least: usize,
    check: Check,
    needs_corpus: bool,
}

impl Suite {
    const fn new(name: &'static str, least: usize, check: Check) -> Self {
        Self { name, least, check, needs_corpus: false }
    }

    const fn needing_corpus(self) -> Self {
        Self { needs_corpus: true, ..self }
    }
}

/// The results of one suite.
#[derive(Default)]
pub(crate) struct Tally {
    passed: usize,
    failed: usize,
    peer_failed: usize,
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

    /// Counts `subject` as an input that the real tool cannot process, so that nothing is compared.
    pub(crate) fn peer_failed(&mut self, subject: impl Display) {
        self.peer_failed += 1;
        println!("the peer fails on {subject}");
    }
}

/// Runs the chosen suites, and returns whether all passed.
pub(crate) fn run(tools: &Tools, options: &Options) -> bool {
    let mut all_passed = true;
    for suite in AREAS.into_iter().flatten().filter(|suite| options.selects(suite.name)) {
        let Suite { name, least, check, needs_corpus } = *suite;
        if needs_corpus && options.corpus.is_none() {
            println!("{name}: not run, needs --corpus");
            continue;
        }
        let mut tally = Tally::default();
        if let Err(error) = check(tools, &mut tally) {
            tally.record(name, Err(error));
        } else if tally.passed + tally.failed < least {
            tally.record(name, Err(anyhow!("it has fewer than {least} results")));
        }
        let Tally { passed, failed, peer_failed } = tally;
        match peer_failed {
            0 => println!("{name}: {passed} passed, {failed} failed"),
            _ => println!("{name}: {passed} passed, {failed} failed, {peer_failed} skipped"),
        }
        all_passed &= failed == 0;
    }
    all_passed
}
