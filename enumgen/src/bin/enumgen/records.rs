//! `enumgen records`

use std::io::{self, Write};
use std::path::PathBuf;

use enumgen::{Builder, Result};
use enumgen_support::cli::{LimitOptions, Outcome, OutputOptions};
use enumgen_support::printable;

use crate::preprocessor::PreprocessorOptions;

const EXAMPLES: &str = "\
Examples:
  enumgen records $I/mlir/Dialect/GPU/IR/GPUOps.td -I $I -o gpu.json
  enumgen records MyOps.td -I $I | jq '.\"!instanceof\".Op'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// A TableGen file
    input: PathBuf,
    #[command(flatten)]
    preprocessor: PreprocessorOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub(crate) fn run(options: &Options) -> Result<Outcome> {
    let builder = options.preprocessor.add_to(Builder::new()).limits(options.limits.limits());
    let records = builder.input(&options.input).records()?;
    for (span, message) in &records.dumps {
        let note: Vec<String> = format!("{span}: note: {message}").lines().map(printable).collect();
        // A note that cannot be shown is no reason to withhold the records.
        let _ = writeln!(io::stderr(), "{}", note.join("\n"));
    }
    options.output.deliver(&records.json)
}
