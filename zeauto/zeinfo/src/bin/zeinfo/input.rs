//! Reading a file, with errors that look like rustc's.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use enumgen_support::{Error, Source};
use zeinfo::{ErrorKind, Module, Section};

const LARGEST_FILE: u64 = 512 << 20;

pub(crate) struct Failure {
    pub(crate) error: Error,
    /// Whether the file could be read as far as finding a fault in the document.
    pub(crate) is_invalid: bool,
}

pub(crate) fn read(path: &Path) -> Result<Vec<Module>, Failure> {
    let bytes = bytes(path).map_err(|error| Failure { error, is_invalid: false })?;
    zeinfo::read(&bytes).map_err(|cause| Failure {
        error: diagnostic(path, &bytes, &cause),
        is_invalid: cause.kind() == ErrorKind::Invalid,
    })
}

/// How messages name one device's part of a file.
pub(crate) fn label(path: &Path, device: Option<&str>) -> String {
    match device {
        Some(device) => format!("{}({device})", path.display()),
        None => path.display().to_string(),
    }
}

fn bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    // `take` also ends a device or pipe that never would.
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::io("read", path, &cause))?;
    if bytes.len() as u64 > LARGEST_FILE {
        let (path, limit) = (path.display(), LARGEST_FILE >> 20);
        return Err(Error::new(format!("`{path}` is larger than the limit of {limit} MiB")));
    }
    Ok(bytes)
}

fn diagnostic(path: &Path, file: &[u8], cause: &zeinfo::Error) -> Error {
    let label = label(path, cause.device());
    let message = match cause.path() {
        Some(path) => format!("{path}: {}", cause.message()),
        None => cause.message().to_owned(),
    };
    let is_at_fault = |section: &Section| section.device.as_deref() == cause.device();
    let section = zeinfo::sections(file).unwrap_or_default().into_iter().find(is_at_fault);
    let Some((section, (line, column))) = section.zip(cause.position()) else {
        return Error::new(format!("{label}: {message}"));
    };
    let source = Source::new(label, section.text);
    let mut lines = source.text().split_inclusive('\n');
    let before: usize = lines.by_ref().take(line - 1).map(str::len).sum();
    let within: usize =
        lines.next().unwrap_or("").chars().take(column - 1).map(char::len_utf8).sum();
    source.span(before + within..before + within + 1).error(message)
}
