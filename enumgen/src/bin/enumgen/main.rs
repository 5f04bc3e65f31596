//! The `enumgen` command.

mod diff;
mod generate;
mod inputs;
mod preprocessor;
mod records;
mod tablegen;

use std::process::ExitCode;

use clap::Parser;
use enumgen_support::cli;

const EXAMPLES: &str = "\
Examples:
  enumgen generate MyEnums.td -o src/enums.rs
  enumgen generate $I/mlir/Dialect/GPU/IR/GPUOps.td -I $I --serde
  enumgen generate api.h --format json
  enumgen diff old/api.h api.h

Exit status: 0 for success, 1 for a finding, 2 for input or usage that could not be processed.";

/// Generate Rust enums from MLIR's TableGen files and from C and C++ headers
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
enum Command {
    /// Write the enums and constants in the inputs as Rust, JSON or Markdown
    Generate(generate::Options),
    /// Evaluate a whole TableGen file and print the JSON of `llvm-tblgen --dump-json`
    Records(records::Options),
    /// List what changed between two schemas or saved models, and exit 1 if anything breaks
    Diff(diff::Options),
    /// Print the script with which a shell completes this command
    Completions(cli::Completions),
}

fn main() -> ExitCode {
    cli::exit_code(match Command::parse() {
        Command::Generate(options) => generate::run(options),
        Command::Records(options) => records::run(&options),
        Command::Diff(options) => diff::run(options),
        Command::Completions(options) => options.deliver::<Command>(),
    })
}
