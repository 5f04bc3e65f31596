//! The `zeinfo` command.

mod check;
mod input;
mod table;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use enumgen_support::cli::{self, Outcome};
use enumgen_support::{Error, Result, printable};
use zeinfo::Module;

const EXAMPLES: &str = "\
Examples:
  zeinfo show kernels.bin
  zeinfo show kernels.bin --format yaml > .ze_info
  zeinfo check --strict build/*.bin

A file is a zebin, a multi-device archive or YAML text.
Exit status: 0 for success, 1 for an invalid document under `check`, 2 for other bad input or usage.";

/// Shows and checks the kernel metadata in Intel GPU binaries
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
enum Command {
    /// Print the kernels in a file
    #[command(after_help = EXAMPLES)]
    Show {
        /// A zebin, an archive or YAML text
        file: PathBuf,
        /// How to print them
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Report invalid files, and warn of names that the spec lacks
    #[command(after_help = EXAMPLES)]
    Check {
        /// Zebins, archives or YAML text
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Fail on names that the spec lacks
        #[arg(long)]
        strict: bool,
    },
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    /// Resources and arguments, for each device and kernel
    #[default]
    Table,
    /// The text as the compiler writes it, one document for each device
    Yaml,
    /// The same data: an object, or an array if there are several devices
    Json,
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::Show { file, format } => cli::exit_code(show(&file, format)),
        Command::Check { files, strict } => {
            let worst = files.iter().map(|file| check::file(file, strict)).max();
            ExitCode::from(worst.unwrap_or(check::Verdict::Valid) as u8)
        }
    }
}

fn show(file: &Path, format: Format) -> Result<Outcome> {
    let modules = input::read(file).map_err(|failure| failure.error)?;
    cli::print(&match format {
        Format::Table => table::render(&modules),
        Format::Yaml => yaml(&modules)?,
        Format::Json => json(&modules)?,
    })?;
    Ok(Outcome::Success)
}

fn yaml(modules: &[Module]) -> Result<String> {
    let text: zeinfo::Result<String> =
        modules.iter().map(|module| zeinfo::to_string(&module.info)).collect();
    // DEL, which is always within double quotes, is the one control code that LLVM leaves raw.
    Ok(text.map_err(|cause| Error::new(cause.to_string()))?.replace('\x7f', r"\x7F"))
}

fn json(modules: &[Module]) -> Result<String> {
    let documents: Vec<_> = modules.iter().map(|module| &module.info).collect();
    let text = match documents.as_slice() {
        [only] => serde_json::to_string_pretty(only),
        several => serde_json::to_string_pretty(several),
    };
    let text = text.map_err(|cause| Error::new(cause.to_string()))?;
    // serde_json escapes only the first 32 of the characters that a terminal acts on.
    let mut safe = String::with_capacity(text.len() + 1);
    for character in text.chars() {
        if character > '~' && printable(character.encode_utf8(&mut [0; 4])).starts_with('\\') {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    Ok(safe + "\n")
}
