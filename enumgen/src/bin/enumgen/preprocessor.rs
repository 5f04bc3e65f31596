//! The options for includes and macros, and for the headers and tables that are read with them.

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
#[command(about = None, long_about = None, next_help_heading = "C and C++ headers")]
pub(crate) struct HeaderOptions {
    /// Say that a header's macro is not defined
    #[arg(short = 'U', value_name = "NAME")]
    undefines: Vec<String>,
    /// Make an enum of an X-macro table, such as 'Reloc=ELF_RELOC(symbol, value)'
    #[arg(long, value_name = "SPEC")]
    table: Vec<String>,
    /// Put headers through the system's preprocessor ($CXX or c++), which reads their includes
    #[arg(long)]
    preprocess: bool,
}

impl PreprocessorOptions {
    pub(crate) fn add_to(&self, builder: Builder) -> Builder {
        let builder = self.include_dirs.iter().fold(builder, Builder::include_dir);
        self.defines.iter().fold(builder, Builder::define)
    }
}

impl HeaderOptions {
    pub(crate) fn add_to(&self, mut builder: Builder) -> Builder {
        builder = self.undefines.iter().fold(builder, Builder::undefine);
        self.table.iter().fold(builder, Builder::table).preprocess(self.preprocess)
    }
}
