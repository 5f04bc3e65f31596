//! `zeinfo check`.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use enumgen_support::{Result, cli};
use zeinfo::{Checked, ErrorKind, Finding, Limits, Section, Severity};

use crate::input::{self, Input, Reading, say};

/// After this many in one section, an error gets one line, like a warning.
const MOST_QUOTED: usize = 20;

#[derive(Args)]
pub(crate) struct Check {
    /// Binaries or text
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also fail on unknown names and missing keys that some driver puts up with
    #[arg(long)]
    strict: bool,
    /// Also fail on each kernel that may spill more than this in each hardware thread
    #[arg(long, value_name = "BYTES")]
    max_spill: Option<u64>,
    #[command(flatten)]
    reading: Reading,
}

/// What a file turned out to be, as an exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Valid = 0,
    Invalid = 1,
    Unreadable = 2,
}

impl Check {
    /// Reports on standard error whatever is wrong with each file.
    pub(crate) fn run(self) -> ExitCode {
        let verdicts = self
            .files
            .iter()
            .map(|file| self.file(file).inspect_err(cli::report).unwrap_or(Verdict::Unreadable));
        ExitCode::from(verdicts.fold(Verdict::Valid, Ord::max) as u8)
    }

    fn file(&self, path: &Path) -> Result<Verdict> {
        let (input, mut limits) = (self.reading.open(path)?, self.reading.limits());
        let sections = self.reading.sections(&input)?;
        let verdicts = sections.iter().map(|section| self.section(&input, section, &mut limits));
        Ok(verdicts.fold(Verdict::Valid, Ord::max))
    }

    fn section(&self, input: &Input, section: &Section<'_>, limits: &mut Limits) -> Verdict {
        let source = LazyCell::new(|| input.source(section));
        let Checked { modules, findings, .. } = match section.check(limits) {
            Ok(checked) => checked,
            Err(cause) => {
                cli::report(&input::diagnostic(&source, &cause));
                let is_invalid = cause.kind() == ErrorKind::Invalid;
                return if is_invalid { Verdict::Invalid } else { Verdict::Unreadable };
            }
        };
        let label = input.label(section);
        let fails_from = if self.strict { Severity::OutsideSpec } else { Severity::Error };
        let mut errors = 0;
        for Finding { severity, error, .. } in &findings {
            errors += usize::from(*severity >= fails_from);
            if *severity == Severity::Error && errors <= MOST_QUOTED {
                cli::report(&input::diagnostic(&source, error));
                continue;
            }
            let level = if *severity >= fails_from { "error" } else { "warning" };
            input::mention(level, &label, error);
        }
        if let Some(most) = self.max_spill {
            for kernel in modules.iter().flat_map(|module| module.kernels()) {
                let (name, spill) = (kernel.name(), kernel.spill());
                if spill.bytes > most {
                    let (bytes, up_to) =
                        (spill.bytes, if spill.is_upper_bound { "up to " } else { "" });
                    say(&format!(
                        "error: {label}: kernel `{name}` spills {up_to}{bytes} bytes, and the limit is {most}"
                    ));
                    errors += 1;
                }
            }
        }
        if errors == 0 { Verdict::Valid } else { Verdict::Invalid }
    }
}
