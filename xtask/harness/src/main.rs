//! Holds the generators against the real tools, for results and for speed.
//!
//! This is apart from `xtask` because it uses `gpu-defs`, which `regen` must be able to rebuild.

mod bench;
mod conformance;
mod headers;
mod mlir_enums;
mod picture;
mod tools;
mod zeinfo_peers;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};

use crate::tools::Tools;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Compare our results with those of LLVM, g++ and ocloc
    Conformance(Options),
    /// Time us and our peers in turn, and print the ratios
    Bench(Options),
    /// Draw the README's picture of `zeinfo diff` again
    Picture,
}

#[derive(Args)]
struct Options {
    /// Run only the suites whose name contains one of these
    suites: Vec<String>,
    /// The major version of the installed LLVM and MLIR to use
    #[arg(long, value_name = "N", default_value_t = 22)]
    llvm: u32,
    /// A folder of further inputs; see docs/conformance.md for its layout
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
}

impl Options {
    fn selects(&self, suite: &str) -> bool {
        self.suites.is_empty() || self.suites.iter().any(|part| suite.contains(part))
    }
}

fn main() -> anyhow::Result<ExitCode> {
    let passed = match Task::parse() {
        Task::Conformance(options) => conformance::run(&Tools::new(&options)?, &options),
        Task::Bench(options) => bench::run(&Tools::new(&options)?, &options).map(|()| true)?,
        Task::Picture => picture::draw().map(|()| true)?,
    };
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
