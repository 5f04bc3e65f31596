//! Reading a file, with errors that look like rustc's.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use enumgen_support::{Error, Result, Source, cli, printable};
use zeinfo::{Limits, Loaded, Section};

const LARGEST_FILE: usize = 1 << 30;

/// How to read each file.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Reading {
    /// Take only this device of an archive, named as `show` names it
    #[arg(long, value_name = "NAME")]
    pub(crate) device: Option<String>,
    /// Change a limit: input-bytes, text-bytes, tokens or nesting. VALUE may end in K, M or G
    #[arg(long, value_name = "NAME=VALUE", value_parser = cli::parse_limit::<Limit>)]
    limit: Vec<(Limit, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Limit {
    InputBytes,
    TextBytes,
    Tokens,
    Nesting,
}

/// A file, and what to call it.
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

impl Reading {
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.text_bytes = self.limit(Limit::TextBytes, limits.text_bytes);
        limits.tokens = self.limit(Limit::Tokens, limits.tokens);
        limits.nesting = self.limit(Limit::Nesting, limits.nesting);
        limits
    }

    pub(crate) fn open(&self, path: &Path) -> Result<Input> {
        let (mut bytes, limit) = (Vec::new(), self.limit(Limit::InputBytes, LARGEST_FILE) as u64);
        let name = path.display().to_string();
        let too_large = || {
            Error::new(format!("`{name}` is larger than the limit of {limit} bytes"))
                .help("raise it with `--limit input-bytes=VALUE`")
        };
        // `take` also ends a device or pipe that never would.
        let mut read =
            |from: &mut dyn Read| from.take(limit.saturating_add(1)).read_to_end(&mut bytes);
        let length = if name == "-" {
            read(&mut io::stdin())
        } else if path.metadata().is_ok_and(|file| file.len() > limit) {
            return Err(too_large());
        } else {
            File::open(path).and_then(|mut file| read(&mut file))
        };
        if length.map_err(|cause| Error::io("read", path, &cause))? as u64 > limit {
            return Err(too_large());
        }
        Ok(Input { name, bytes })
    }

    /// The sections of the chosen device.
    pub(crate) fn sections<'a>(&self, input: &'a Input) -> Result<Vec<Section<'a>>> {
        let mut sections = zeinfo::sections(&input.bytes).map_err(|cause| input.error(&cause))?;
        let names: Vec<_> = sections.iter().filter_map(|it| it.device.clone()).collect();
        // A lone zebin or text that names no device can be compared with one device of an archive.
        if let Some(device) = self.device.as_ref().filter(|_| !names.is_empty()) {
            sections.retain(|section| section.device == self.device);
            if sections.is_empty() {
                let message = format!("{}: there is no device `{device}`", input.name);
                return Err(Error::new(message).note(format!("it has {}", names.join(", "))));
            }
        }
        Ok(sections)
    }

    /// The modules as the driver sees them, with a warning for what it passes over.
    pub(crate) fn modules(&self, path: &Path) -> Result<Vec<Loaded>> {
        let (input, mut limits, mut modules) = (self.open(path)?, self.limits(), Vec::new());
        for section in self.sections(&input)? {
            let loaded = section.load(&mut limits);
            let loaded = loaded.map_err(|cause| diagnostic(&input.source(&section), &cause))?;
            for fault in loaded.iter().flat_map(|it| &it.ignored) {
                mention("warning", &input.label(&section), fault);
            }
            modules.extend(loaded);
        }
        Ok(modules)
    }

    fn limit(&self, name: Limit, default: usize) -> usize {
        self.limit.iter().rfind(|limit| limit.0 == name).map_or(default, |limit| limit.1)
    }
}

impl Input {
    /// How messages name one part of the file.
    pub(crate) fn label(&self, section: &Section<'_>) -> String {
        let at = section.embedded_at.map(|offset| format!("at {offset:#x}"));
        match Vec::from_iter(section.device.clone().into_iter().chain(at)).join(" ") {
            part if part.is_empty() => self.name.clone(),
            part => format!("{}({part})", self.name),
        }
    }

    pub(crate) fn source(&self, section: &Section<'_>) -> Arc<Source> {
        Source::new(self.label(section), section.text)
    }

    /// An error that is not in any text.
    pub(crate) fn error(&self, cause: &zeinfo::Error) -> Error {
        let device = cause.device().map(|device| format!("({device})")).unwrap_or_default();
        Error::new(format!("{}{device}: {}", self.name, message(cause)))
    }
}

fn message(cause: &zeinfo::Error) -> String {
    match cause.path() {
        Some(path) => format!("{path}: {}", cause.message()),
        None => cause.message().to_owned(),
    }
}

/// Reports `cause` in one line.
pub(crate) fn mention(level: &str, label: &str, cause: &zeinfo::Error) {
    let place = cause.position().map(|(line, column)| format!(":{line}:{column}"));
    say(&format!("{level}: {label}{}: {}", place.unwrap_or_default(), message(cause)));
}

pub(crate) fn say(line: &str) {
    // There is nowhere left to report a failure to.
    let _ = io::stderr().write_all((printable(line) + "\n").as_bytes());
}

/// `cause`, with the line of `source` that it points at.
pub(crate) fn diagnostic(source: &Arc<Source>, cause: &zeinfo::Error) -> Error {
    match cause.position() {
        None => Error::new(format!("{}: {}", source.path().display(), message(cause))),
        Some((line, column)) => {
            let mut lines = source.text().split_inclusive('\n');
            let before: usize = lines.by_ref().take(line - 1).map(str::len).sum();
            let within = lines.next().unwrap_or("").chars().take(column - 1).map(char::len_utf8);
            let start = before + within.sum::<usize>();
            source.span(start..start + 1).error(message(cause))
        }
    }
}

/// For an error in writing.
pub(crate) fn unplaced(cause: zeinfo::Error) -> Error {
    Error::new(cause.to_string())
}
