//! `cargo xtask`: regenerates `gpu-defs`, and starts the conformance and benchmark harness.

mod parsers;
mod regen;

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use clap::{Args, Parser};
use enumgen_support::cli::{self, Outcome};
use enumgen_support::{Error, Result};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = None)]
enum Task {
    /// Rewrite generated/ from schemas/
    Regen {
        /// Write nothing; show what is out of date and exit 1
        #[arg(long)]
        check: bool,
    },
    /// Compare our results with those of LLVM, g++ and ocloc
    Conformance(Forwarded),
    /// Time us and our peers in turn, and print the ratios
    Bench(Forwarded),
    /// Draw the README's picture of `zeinfo diff` again
    Picture(Forwarded),
}

#[derive(Args)]
#[command(disable_help_flag = true)]
struct Forwarded {
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

fn main() -> ExitCode {
    cli::exit_code(match Task::parse() {
        Task::Regen { check: false } => regen::write(workspace()),
        Task::Regen { check: true } => regen::check(workspace()),
        Task::Conformance(forwarded) => harness("conformance", &forwarded),
        Task::Bench(forwarded) => harness("bench", &forwarded),
        Task::Picture(forwarded) => harness("picture", &forwarded),
    })
}

fn workspace() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

/// Builds the commands as `cargo install` would, then runs the harness on them.
fn harness(task: &str, forwarded: &Forwarded) -> Result<Outcome> {
    let succeeds = |command: &mut Command| {
        let status = command.status().map_err(|cause| Error::io("run", Path::new("cargo"), &cause));
        status.map(|status| status.success())
    };
    let cargo = |verb: &str| {
        let mut command = Command::new(env!("CARGO"));
        command.args([verb, "--quiet", "--release", "--manifest-path"]);
        command.arg(workspace().join("Cargo.toml"));
        command
    };
    if !succeeds(cargo("build").args(["--bins", "-p", "enumgen", "-p", "zeauto", "-p", "zeinfo"]))?
    {
        return Err(Error::new("cannot build the commands"));
    }
    let passed =
        succeeds(cargo("run").args(["-p", "harness", "--", task]).args(&forwarded.arguments))?;
    Ok(if passed { Outcome::Success } else { Outcome::Finding })
}
