//! The options for includes and macros, and for the headers and tables that are read with them.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command};
use enumgen::Builder;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct PreprocessorOptions {
    /// Look for included files in DIR
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    #[command(flatten)]
    macros: MacroFlags,
}

#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "C and C++ headers")]
pub(crate) struct HeaderOptions {
    /// Make an enum of an X-macro table, such as 'Reloc=ELF_RELOC(symbol, value)'
    #[arg(long, value_name = "SPEC")]
    table: Vec<String>,
    /// Take the #defines that match as constants, or as an enum: 'DeviceType=CL_DEVICE_TYPE_*'
    #[arg(long, value_name = "[NAME=]GLOB")]
    macros: Vec<String>,
    /// Take an include that is not found as empty, if its name matches
    #[arg(long, value_name = "GLOB")]
    ignore_include: Vec<String>,
    /// Read headers for another target, such as aarch64-unknown-linux-gnu
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Use the C++ compiler's preprocessor ($CXX or c++) even for a header that does not need it
    #[arg(long)]
    preprocess: bool,
}

/// Each `-D` and `-U`, in the order of the command line, which derived options would lose.
struct MacroFlags(Vec<(usize, char, String)>);

impl clap::Args for MacroFlags {
    fn augment_args(command: Command) -> Command {
        let flag = |id, short| Arg::new(id).short(short).action(ArgAction::Append);
        command
            .arg(flag("D", 'D').value_name("NAME[=VALUE]").help("Define a macro"))
            .arg(flag("U", 'U').value_name("NAME").help("Say that a macro is not defined"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for MacroFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Vec::new();
        for (id, short) in [("D", 'D'), ("U", 'U')] {
            let values = matches.get_many::<String>(id).into_iter().flatten();
            let indices = matches.indices_of(id).into_iter().flatten();
            flags.extend(indices.zip(values).map(|(index, value)| (index, short, value.clone())));
        }
        flags.sort();
        Ok(Self(flags))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl PreprocessorOptions {
    pub(crate) fn add_to(&self, builder: Builder) -> Builder {
        let builder = self.include_dirs.iter().fold(builder, Builder::include_dir);
        self.macros.0.iter().fold(builder, |builder, (_, flag, text)| match flag {
            'D' => builder.define(text),
            _ => builder.undefine(text),
        })
    }
}

impl HeaderOptions {
    pub(crate) fn add_to(&self, mut builder: Builder) -> Builder {
        builder = self.macros.iter().fold(builder, Builder::macros);
        builder = self.ignore_include.iter().fold(builder, Builder::ignore_include);
        builder = self.target.iter().fold(builder, Builder::target);
        self.table.iter().fold(builder, Builder::table).preprocess(self.preprocess)
    }
}
