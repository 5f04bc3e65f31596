//! The `zeinfo` command.

mod arguments;
mod check;
mod diff;
mod input;
mod replace;
mod show;
mod table;

use std::process::ExitCode;

use clap::Parser;
use enumgen_support::cli::{self, Completions};

const EXAMPLES: &str = "\
Examples:
  zeinfo show kernels.bin --kernel 'blur*' --args
  zeinfo diff before.bin after.bin
  zeinfo check --max-spill 0 build/*.bin
  zeinfo show kernels.bin --format yaml > new.yaml
  zeinfo replace kernels.bin new.yaml -o tuned.bin

A file is a zebin, a multi-device archive, a program or library that embeds those, or YAML or JSON text.
`-` is standard input.
Exit status: 0 for success, 1 if `check` or `diff` finds a fault, 2 for other bad input or usage.";

/// Shows, checks, compares and edits the kernel metadata in Intel GPU binaries
#[derive(Parser)]
#[command(name = "zeinfo", version, after_help = EXAMPLES)]
enum Command {
    /// Print each kernel's registers, memory and arguments
    #[command(after_help = EXAMPLES)]
    Show(show::Show),
    /// Report what Intel's driver would reject
    #[command(after_help = EXAMPLES)]
    Check(check::Check),
    /// Print what changed between two builds, and fail if a kernel got worse
    #[command(after_help = EXAMPLES)]
    Diff(diff::Diff),
    /// Write a copy of a binary with new metadata
    #[command(after_help = EXAMPLES)]
    Replace(replace::Replace),
    /// Print a script that completes this command in a shell
    Completions(Completions),
}

fn main() -> ExitCode {
    cli::exit_code(match Command::parse() {
        Command::Show(show) => show.run(),
        Command::Check(check) => return check.run(),
        Command::Diff(diff) => diff.run(),
        Command::Replace(replace) => replace.run(),
        Command::Completions(completions) => completions.deliver::<Command>(),
    })
}
