//! `cargo run -p visaasm -- FILE...` prints the lines of each file that hold attributes.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use visaasm::Listing;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<()> {
    ensure!(env::args_os().len() > 1, "usage: visaasm FILE...");
    for path in env::args_os().skip(1) {
        let listing = read(path.as_ref()).with_context(|| path.display().to_string())?;
        write!(io::stdout(), "{listing}")?;
    }
    Ok(())
}

fn read(path: &Path) -> Result<Listing> {
    fs::read_to_string(path)?.parse()
}
