//! `enumgen diff`

use std::path::PathBuf;

use enumgen::{Builder, Result};
use enumgen_support::cli::{Outcome, ReportFormat};

use crate::inputs::InputOptions;

const EXAMPLES: &str = "\
Examples:
  enumgen diff old/api.h new/api.h
  enumgen diff saved-model.json MyEnums.td -I include --format json
  enumgen diff $OLD/$GPU_OPS $NEW/$GPU_OPS --old-include $OLD --new-include $NEW";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// A schema, or a model saved with `generate --format json`
    old: PathBuf,
    /// A schema, or a saved model
    new: PathBuf,
    /// Like -I, for OLD alone; searched first
    #[arg(long, value_name = "DIR")]
    old_include: Vec<PathBuf>,
    /// Like -I, for NEW alone; searched first
    #[arg(long, value_name = "DIR")]
    new_include: Vec<PathBuf>,
    #[command(flatten)]
    reading: InputOptions,
    /// How to print the report
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: ReportFormat,
}

pub(crate) fn run(options: Options) -> Result<Outcome> {
    let side = |input: PathBuf, own_dirs: Vec<PathBuf>| {
        let builder = own_dirs.into_iter().fold(Builder::new().input(input), Builder::include_dir);
        options.reading.add_to(builder)
    };
    let old = side(options.old, options.old_include);
    options.format.deliver(&old.diff(&side(options.new, options.new_include))?)
}
