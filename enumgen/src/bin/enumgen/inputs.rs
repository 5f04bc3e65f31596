//! The options that say how inputs are read and what is taken from them.

use std::path::PathBuf;

use enumgen::Builder;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct PreprocessorOptions {
    /// Look for included files in DIR
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct InputOptions {
    #[command(flatten)]
    preprocessor: PreprocessorOptions,
    /// Say that a header's macro is not defined
    #[arg(short = 'U', value_name = "NAME")]
    undefines: Vec<String>,
    /// Make an enum of an X-macro table, such as 'Reloc=ELF_RELOC(symbol, value)'
    #[arg(long, value_name = "SPEC")]
    table: Vec<String>,
    /// Put headers through the system's preprocessor ($CXX or c++), which reads their includes
    #[arg(long)]
    preprocess: bool,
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
}

impl PreprocessorOptions {
    pub(crate) fn add_to(&self, builder: Builder) -> Builder {
        let builder = self.include_dirs.iter().fold(builder, Builder::include_dir);
        self.defines.iter().fold(builder, Builder::define)
    }
}

impl InputOptions {
    pub(crate) fn add_to(&self, mut builder: Builder) -> Builder {
        builder = self.preprocessor.add_to(builder).own(self.own).preprocess(self.preprocess);
        builder = self.undefines.iter().fold(builder, Builder::undefine);
        builder = self.table.iter().fold(builder, Builder::table);
        builder = self.only.iter().fold(builder, Builder::only);
        builder = self.skip.iter().fold(builder, Builder::skip);
        self.strip_namespace.iter().fold(builder, Builder::strip_namespace)
    }
}
