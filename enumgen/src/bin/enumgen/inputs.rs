//! The options that say how inputs are read and what is taken from them.

use enumgen::Builder;
use enumgen_support::cli::LimitOptions;

use crate::preprocessor::{HeaderOptions, PreprocessorOptions};
use crate::tablegen::TableGenOptions;

#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Any input")]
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
    /// Leave out the cases whose symbol matches, such as '*_FORCE_UINT32'
    #[arg(long, value_name = "GLOB")]
    skip_case: Vec<String>,
    /// Make bit enums of the enums that match
    #[arg(long, value_name = "GLOB")]
    bits: Vec<String>,
    /// Let the enums that match hold any integer, so that C code may return one
    #[arg(long, value_name = "GLOB")]
    open: Vec<String>,
    /// Choose the Rust name of a type, a constant or a case, as in 'VkResult::VK_SUCCESS=Ok'
    #[arg(long, value_name = "PATH=NAME", value_parser = rename)]
    rename: Vec<(String, String)>,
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
        builder = self.skip_case.iter().fold(builder, Builder::skip_case);
        builder = self.bits.iter().fold(builder, Builder::bits);
        builder = self.open.iter().fold(builder, Builder::open);
        builder =
            self.rename.iter().fold(builder, |builder, (path, name)| builder.rename(path, name));
        self.strip_namespace.iter().fold(builder, Builder::strip_namespace)
    }
}

/// An argument of the form `LEFT=RIGHT`.
pub(crate) fn pair(argument: &str) -> Result<(String, String), &'static str> {
    let (pattern, text) =
        argument.split_once('=').ok_or("start with a pattern and `=`, such as `*=`")?;
    Ok((pattern.to_owned(), text.to_owned()))
}

fn rename(argument: &str) -> Result<(String, String), &'static str> {
    pair(argument).map_err(|_| "give a C++ path, `=` and the new name")
}
