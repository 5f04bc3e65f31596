//! The options that only TableGen has.

use enumgen::Builder;

#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "TableGen")]
pub(crate) struct TableGenOptions {}

impl TableGenOptions {
    pub(crate) fn add_to(&self, builder: Builder) -> Builder {
        builder
    }
}
