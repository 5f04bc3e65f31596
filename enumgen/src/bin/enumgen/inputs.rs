//! The options that say how inputs are read and what is taken from them.

use enumgen::Builder;
use enumgen_support::cli::LimitOptions;

use crate::preprocessor::{HeaderOptions, PreprocessorOptions};
use crate::tablegen::TableGenOptions;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct InputOptions {
    #[command(flatten)]
    preprocessor: PreprocessorOptions,
    /// Keep only what matches a C++ path such as 'mlir::gpu::*'
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
    /// Leave out what matches
    #[arg(long, value_name = "GLOB")]
    skip: Vec<String>,
    /// Leave out what included files declare
    #[arg(long)]
    own: bool,
    /// Make no modules for the namespace NS
    #[arg(long, value_name = "NS")]
    strip_namespace: Vec<String>,
    /// Also take the items of included files whose path matches, such as 'level_zero/*'
    #[arg(long, value_name = "GLOB")]
    from: Vec<String>,
    #[command(flatten)]
    tablegen: TableGenOptions,
    #[command(flatten)]
    headers: HeaderOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl InputOptions {
    pub(crate) fn add_to(&self, mut builder: Builder) -> Builder {
        builder = self.preprocessor.add_to(builder).own(self.own).limits(self.limits.limits());
        builder = self.headers.add_to(self.tablegen.add_to(builder));
        builder = self.from.iter().fold(builder, Builder::take_from);
        builder = self.only.iter().fold(builder, Builder::only);
        builder = self.skip.iter().fold(builder, Builder::skip);
        self.strip_namespace.iter().fold(builder, Builder::strip_namespace)
    }
}
