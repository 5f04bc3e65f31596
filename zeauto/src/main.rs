//! The `zeauto` command.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use enumgen_support::cli::{self, Completions, LimitOptions, Outcome, OutputOptions, ReportFormat};
use zeauto::{Builder, Format, Result};

const GENERATE_EXAMPLES: &str = "\
Examples:
  zeauto generate zeinfo.md -o src/zeinfo.rs
  zeauto generate zeinfo.md -o src/zeinfo.rs --check
  zeauto generate zeinfo.md --format json-schema -o zeinfo.schema.json";

const DIFF_EXAMPLES: &str = "\
Examples:
  zeauto diff old/zeinfo.md new/zeinfo.md
  zeauto diff saved-model.json zeinfo.md --format json";

const EXAMPLES: &str = "\
Examples:
  zeauto generate zeinfo.md -o src/zeinfo.rs
  zeauto diff old/zeinfo.md new/zeinfo.md

Exit status: 0 for success, 1 for drift or a breaking change, 2 for bad input or usage.";

/// Generates serde types from Intel's zeInfo specification
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
enum Command {
    /// Generate Rust, a model or a JSON Schema from a spec
    #[command(after_help = GENERATE_EXAMPLES)]
    Generate {
        /// Intel's zeinfo.md, or a file with tables like its own
        #[arg(value_name = "SPEC.md")]
        spec: PathBuf,
        /// What to generate
        #[arg(long, value_enum, default_value_t)]
        format: Format,
        #[command(flatten)]
        output: OutputOptions,
        #[command(flatten)]
        limits: LimitOptions,
    },
    /// List what changed between two revisions, and exit 1 if anything breaks
    #[command(after_help = DIFF_EXAMPLES)]
    Diff {
        /// A spec, or a model saved with `generate --format json`
        old: PathBuf,
        /// A spec, or a saved model
        new: PathBuf,
        /// How to print the report
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
        #[command(flatten)]
        limits: LimitOptions,
    },
    /// Print the script with which a shell completes this command
    Completions(Completions),
}

fn main() -> ExitCode {
    cli::exit_code(run(Command::parse()))
}

fn run(command: Command) -> Result<Outcome> {
    match command {
        Command::Generate { spec, format, output, limits } => output.deliver(
            &Builder::new().input(spec).limits(limits.limits()).format(format).generate()?,
        ),
        Command::Diff { old, new, format, limits } => {
            let side = |input| Builder::new().input(input).limits(limits.limits());
            format.deliver(&side(old).diff(&side(new))?)
        }
        Command::Completions(options) => options.deliver::<Command>(),
    }
}
