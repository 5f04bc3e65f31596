//! The options that only TableGen has.

use enumgen::Builder;

#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "TableGen")]
pub(crate) struct TableGenOptions {
    /// Say which arguments of MLIR operations hold each enum
    #[arg(long)]
    uses: bool,
    /// Make an enum of a class's records, such as 'Processor=ProcessorModel(string=Name)'
    #[arg(long, value_name = "NAME=CLASS")]
    class: Vec<String>,
    /// Add a method for each of these fields to the enums that match
    #[arg(long, value_name = "GLOB=FIELD,...")]
    field: Vec<String>,
}

impl TableGenOptions {
    pub(crate) fn add_to(&self, builder: Builder) -> Builder {
        let builder = self.class.iter().fold(builder.uses(self.uses), Builder::class);
        self.field.iter().fold(builder, Builder::field)
    }
}
