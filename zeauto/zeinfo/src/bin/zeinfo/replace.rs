//! `zeinfo replace`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use enumgen_support::cli::Outcome;
use enumgen_support::{Error, Result, Source, write_file};
use zeinfo::ErrorKind;

use crate::input::{Reading, diagnostic};

#[derive(Args)]
pub(crate) struct Replace {
    /// A zebin, an archive of them, or a program that embeds them
    binary: PathBuf,
    /// YAML or JSON, with one document for each zebin that is to change
    new: PathBuf,
    /// Where to write the result, which may be BINARY itself
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

impl Replace {
    pub(crate) fn run(self) -> Result<Outcome> {
        let Self { binary, new, output, reading } = self;
        if output
            .canonicalize()
            .is_ok_and(|output| new.canonicalize().is_ok_and(|new| new == output))
        {
            return Err(Error::new(format!("refusing to overwrite the input `{}`", new.display())));
        }
        // As `cp` does, so that a copy of a program can be run.
        let original = binary.metadata().ok().filter(|it| it.is_file() && !output.exists());
        let (binary, new) = (reading.open(&binary)?, reading.open(&new)?);
        let text = str::from_utf8(&new.bytes)
            .map_err(|_| Error::new(format!("{}: this is not UTF-8 text", new.name)))?;
        let device = reading.device.as_deref();
        let bytes = zeinfo::replace_within(&binary.bytes, text, device, reading.limits()).map_err(
            |cause| match cause.kind() {
                ErrorKind::Invalid | ErrorKind::Refused => {
                    diagnostic(&Source::new(&new.name, text), &cause)
                }
                _ => binary.error(&cause),
            },
        )?;
        if output.as_os_str() == "-" {
            io::stdout().write_all(&bytes).map_err(|cause| Error::io("write", &output, &cause))?;
        } else {
            write_file(&output, &bytes)?;
            if let Some(original) = original {
                fs::set_permissions(&output, original.permissions())
                    .map_err(|cause| Error::io("write", &output, &cause))?;
            }
        }
        Ok(Outcome::Success)
    }
}
