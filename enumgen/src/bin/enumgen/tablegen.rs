//! The options that only TableGen has.

use enumgen::Builder;

#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "TableGen")]
pub(crate) struct TableGenOptions {
    /// Say which arguments of MLIR operations hold each enum
    #[arg(long)]
    uses: bool,
}

impl TableGenOptions {
    pub(crate) fn add_to(&self, builder: Builder) -> Builder {
        builder.uses(self.uses)
    }
}
