//! Finding the text of `.ze_info` in a file.

mod elf;
mod replace;
mod search;

use serde::Deserialize;

pub(crate) use self::elf::{COMPATIBILITY_NOTES, Elf, ZE_INFO};
pub use self::replace::{replace, replace_within};
use crate::read::{self, Roots};
use crate::{Error, ErrorKind, Limits, Module, Result};

/// The text of one `.ze_info`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section<'a> {
    /// The zebin's name in its archive, or else the IP version in its notes, such as `20.1.0`.
    /// Older compilers write no such note.
    pub device: Option<String>,
    /// Where the zebin starts in the file, if it is embedded in a program or library.
    pub embedded_at: Option<usize>,
    /// The YAML, without any NUL bytes at its end.
    pub text: &'a str,
    pub(crate) zebin: Option<Elf<'a>>,
}

impl<'a> Section<'a> {
    /// Reads the text, and takes what it used out of `limits`. A text file may hold several modules.
    pub fn read<T: Deserialize<'a>>(&self, limits: &mut Limits) -> Result<Vec<Module<T>>> {
        let documents = read::documents(self.text, Roots::Modules, limits);
        Ok(self.modules(documents.map_err(|error| error.on(&self.device))?.values))
    }

    pub(crate) fn modules<T>(&self, documents: Vec<T>) -> Vec<Module<T>> {
        let embedded_at = self.embedded_at;
        let module = |info| Module { device: self.device.clone(), embedded_at, info };
        documents.into_iter().map(module).collect()
    }
}

/// The section of each zebin in a file, or the whole of a text file. There is at least one.
///
/// The file may be a zebin, a multi-device archive, or a program or library that embeds either.
pub fn sections(file: &[u8]) -> Result<Vec<Section<'_>>> {
    match text(file) {
        Some(text) if !search::has_binary_magic(file) => {
            Ok(vec![Section { device: None, embedded_at: None, text, zebin: None }])
        }
        _ => search::zebins(file),
    }
}

fn text(bytes: &[u8]) -> Option<&str> {
    let length = memchr::memchr(0, bytes).unwrap_or(bytes.len());
    let (text, padding) = bytes.split_at(length);
    padding.iter().all(|&byte| byte == 0).then(|| str::from_utf8(text).ok()).flatten()
}

/// Where `part`, which is a slice of `whole`, starts.
fn offset_in(whole: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

fn unreadable(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unreadable, message)
}
