//! What the commands have in common: output options, exit statuses and printing.

mod completions;
mod limits;

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

pub use self::completions::Completions;
pub use self::limits::{LimitOptions, parse_limit};
use crate::{Drift, Error, Generated, Result, printable};

/// How a command that could process its input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Exit status 0.
    Success,
    /// Exit status 1: drift, a breaking change or an invalid document.
    Finding,
}

/// Where a command's output goes.
#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None, next_help_heading = "Output")]
pub struct OutputOptions {
    /// Write to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a depfile for Make or Ninja
    #[arg(short, long, value_name = "DEPFILE", requires = "output")]
    depfile: Option<PathBuf>,
    /// Write nothing; show a diff and exit 1 if the output file is out of date
    #[arg(long, requires = "output")]
    check: bool,
    /// Accepted for mlir-tblgen's sake; an unchanged file is never rewritten
    #[arg(long)]
    write_if_changed: bool,
}

impl OutputOptions {
    /// Prints, writes or checks `generated`, as the options ask.
    pub fn deliver(&self, generated: &Generated) -> Result<Outcome> {
        for warning in generated.warnings() {
            // A warning that cannot be shown is no reason to stop.
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
        // Standard output may be a log that is being added to, which must not be replaced.
        let is_file =
            |path: &&PathBuf| !matches!(path.to_str(), Some("-" | "/dev/stdout" | "/dev/fd/1"));
        let Some(output) = self.output.as_ref().filter(is_file) else {
            if self.check || self.depfile.is_some() {
                return Err(Error::new("`--check` and `-d` need `-o` to name a file"));
            }
            return print(generated.text()).map(|()| Outcome::Success);
        };
        if self.check {
            return report_drift(generated.check(output)?.as_slice(), &command_without_check());
        }
        match &self.depfile {
            Some(depfile) => generated.write_with_depfile(output, depfile)?,
            None => generated.write(output)?,
        };
        Ok(Outcome::Success)
    }
}

/// How a change report is printed.
#[cfg(feature = "json")]
#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReportFormat {
    /// A list grouped by item, fit to paste into a pull request
    #[default]
    Text,
    /// For scripts
    Json,
}

#[cfg(feature = "json")]
impl ReportFormat {
    /// Prints `report`. A breaking change is a finding.
    pub fn deliver(self, report: &crate::Report) -> Result<Outcome> {
        print(&match self {
            Self::Text => report.to_string(),
            Self::Json => report.to_json(),
        })?;
        Ok(if report.is_breaking() { Outcome::Finding } else { Outcome::Success })
    }
}

/// Shows each drift, and the command that will `fix` them.
pub fn report_drift(drifts: &[Drift], fix: &str) -> Result<Outcome> {
    if drifts.is_empty() {
        return Ok(Outcome::Success);
    }
    drifts.iter().try_for_each(|drift| print(&format!("{drift}\n")))?;
    report(&Error::new("generated code is out of date").help(format!("run `{fix}`")));
    Ok(Outcome::Finding)
}

/// Writes to standard output. A reader that has left, as `head` does, is not an error.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Writes `error` to standard error, in colour only on a terminal.
pub fn report(error: &Error) {
    let mut stderr = io::stderr();
    let color =
        stderr.is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    // There is nowhere left to report a failure to.
    let _ = writeln!(stderr, "{}", error.render(color));
}

/// The exit status for `result`, after reporting its error.
pub fn exit_code(result: Result<Outcome>) -> ExitCode {
    ExitCode::from(match result {
        Ok(Outcome::Success) => 0,
        Ok(Outcome::Finding) => 1,
        Err(error) => {
            report(&error);
            2
        }
    })
}

/// This process's command line without `--check`, quoted for a shell.
fn command_without_check() -> String {
    let plain = |character: char| character.is_alphanumeric() || "-_./:=,+@".contains(character);
    let words = env::args_os().filter(|word| word != "--check").map(|word| {
        let word = printable(&word.to_string_lossy());
        if word.chars().all(plain) { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
    });
    words.collect::<Vec<_>>().join(" ")
}
