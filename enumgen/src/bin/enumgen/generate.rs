//! `enumgen generate`

use std::path::PathBuf;

use enumgen::{Builder, Format, Result};
use enumgen_support::cli::{Outcome, OutputOptions};

use crate::inputs::{InputOptions, pair};

const EXAMPLES: &str = "\
Examples:
  enumgen generate MyEnums.td -o src/enums.rs
  enumgen generate MyEnums.td -o src/enums.rs --check
  enumgen generate $I/mlir/Dialect/GPU/IR/GPUOps.td -I $I --own --strip-namespace mlir::gpu
  enumgen generate api.h --open 'api_result_t' --bits '*_flag_t' --skip-case '*_FORCE_UINT32'
  enumgen generate AMDGPU.def --table 'Reloc=ELF_RELOC(symbol, value)'
  enumgen generate A.td B.td --format markdown -o enums.md";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// TableGen files (.td) or C and C++ headers, merged into one module tree
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    reading: InputOptions,
    /// What to write
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: Format,
    /// Implement Serialize and Deserialize
    #[arg(long, help_heading = "Output")]
    serde: bool,
    /// Derive more traits for the enums that match
    #[arg(long, value_name = "GLOB=TRAITS", value_parser = pair, help_heading = "Output")]
    derive: Vec<(String, String)>,
    /// Put a Rust attribute on the enums that match
    #[arg(long, value_name = "GLOB=ATTRIBUTE", value_parser = pair, help_heading = "Output")]
    attribute: Vec<(String, String)>,
    #[command(flatten)]
    output: OutputOptions,
}

pub(crate) fn run(options: Options) -> Result<Outcome> {
    let mut builder =
        options.reading.add_to(Builder::new()).format(options.format).serde(options.serde);
    builder = options.inputs.into_iter().fold(builder, Builder::input);
    for (pattern, traits) in options.derive {
        builder = builder.derive(pattern, traits);
    }
    for (pattern, attribute) in options.attribute {
        builder = builder.attribute(pattern, attribute);
    }
    options.output.deliver(&builder.generate()?)
}
