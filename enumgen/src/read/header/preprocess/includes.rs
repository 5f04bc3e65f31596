//! Finding and opening the input and the files that it includes.

use std::path::{Path, PathBuf};

use enumgen_support::{Error, Result};
use rustc_hash::FxHashMap;

use crate::read::header::tokens::{Context, FileId, Lexer, Token, spell};
use crate::read::options::ReadOptions;

pub(super) struct Includes<'a> {
    pub(super) cx: &'a Context,
    pub(super) options: &'a ReadOptions,
    pub(super) input: Opened<'a>,
    /// Where an include was looked for in vain. A new file there would be read instead.
    pub(super) absent: Vec<PathBuf>,
    /// The files so far, by their canonical paths.
    opened: FxHashMap<PathBuf, Opened<'a>>,
}

/// A file, and a lexer at its start.
pub(super) type Opened<'a> = (FileId, Lexer<'a>);

/// What an `#include` asks for.
pub(super) struct Request {
    pub(super) name: String,
    pub(super) is_quoted: bool,
}

impl Request {
    pub(super) fn parse(operands: &[Token]) -> Option<Self> {
        let text = spell(operands);
        let is_quoted = text.starts_with('"');
        let (name, _) =
            text.strip_prefix(['"', '<'])?.split_once(if is_quoted { '"' } else { '>' })?;
        Some(Self { name: name.to_owned(), is_quoted })
    }
}

impl<'a> Includes<'a> {
    pub(super) fn new(cx: &'a Context, path: &Path, options: &'a ReadOptions) -> Result<Self> {
        let input = cx.open(path, true)?;
        let opened = path.canonicalize().into_iter().map(|real| (real, input.clone())).collect();
        Ok(Self { cx, options, input, absent: Vec::new(), opened })
    }

    /// The file that `request` names, if it is beside `includer` or in a folder of `-I`.
    pub(super) fn find(&mut self, request: &Request, includer: FileId) -> Option<PathBuf> {
        let includer = self.cx.source(includer);
        let beside = includer.path().parent().filter(|_| request.is_quoted);
        for folder in
            beside.into_iter().chain(self.options.include_dirs.iter().map(PathBuf::as_path))
        {
            let path = folder.join(&request.name);
            if path.is_file() {
                return Some(path);
            }
            self.absent.push(path);
        }
        None
    }

    pub(super) fn is_ignored(&self, name: &str) -> bool {
        self.options.headers.ignored_includes.iter().any(|glob| glob.matches_file(name.as_ref()))
    }

    /// Whether `request` is ignored without asking the compiler. A pattern that starts with a
    /// wildcard is not meant for the system's headers, which the compiler finds.
    pub(super) fn is_surely_ignored(&self, Request { name, is_quoted }: &Request) -> bool {
        let mut globs = self.options.headers.ignored_includes.iter();
        globs.any(|glob| {
            glob.matches_file(name.as_ref())
                && (*is_quoted || !glob.as_str().starts_with(['*', '?']))
        })
    }

    /// Every file that was opened, in order.
    pub(super) fn all(&self) -> Vec<Opened<'a>> {
        let mut all: Vec<_> = self.opened.values().cloned().collect();
        all.sort_by_key(|(file, _)| *file);
        all
    }

    pub(super) fn open(&mut self, path: &Path) -> Result<Opened<'a>> {
        let real = path.canonicalize().map_err(|cause| Error::io("read", path, &cause))?;
        if let Some(known) = self.opened.get(&real) {
            return Ok(known.clone());
        }
        let file = self.cx.open(path, self.options.takes_from(path))?;
        self.opened.insert(real, file.clone());
        Ok(file)
    }
}

/// Adds the ways out to an error about the include `name`.
pub(super) fn advise(error: Error, name: &str) -> Error {
    error.help(format!(
        "name its folder with `-I`, or take it as empty with `--ignore-include '{name}'`"
    ))
}
