//! Which macros the included files may define.
//!
//! Nothing is taken from those files. They are only skimmed, to know when the input depends on them.

use std::fs;
use std::path::{Path, PathBuf};

use bumpalo::Bump;
use enumgen_support::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::read::ReadOptions;
use crate::read::header::context::{Context, Place};
use crate::read::header::lexer::{Included, Lexed, Token, lex, spell};
use crate::read::header::standard;

pub(super) struct Includes<'a> {
    cx: &'a Context,
    arena: &'a Bump,
    folders: &'a [PathBuf],
    row_macros: &'a FxHashSet<&'a str>,
    /// Each macro, and a file that defines it.
    definers: FxHashMap<&'a str, &'a str>,
    /// The macros among those that declare an enum.
    enum_makers: FxHashSet<&'a str>,
    missing: Option<&'a str>,
    files: Vec<PathBuf>,
    /// The files so far, the input too, by their canonical paths.
    seen: FxHashSet<PathBuf>,
    bytes: usize,
}

impl<'a> Includes<'a> {
    pub(super) fn new(
        cx: &'a Context,
        arena: &'a Bump,
        options: &'a ReadOptions,
        row_macros: &'a FxHashSet<&'a str>,
    ) -> Self {
        Self {
            cx,
            arena,
            folders: &options.include_dirs,
            row_macros,
            definers: FxHashMap::default(),
            enum_makers: FxHashSet::default(),
            missing: None,
            files: Vec::new(),
            seen: fs::canonicalize(cx.source.path()).into_iter().collect(),
            bytes: cx.source.text().len(),
        }
    }

    pub(super) fn definer(&self, name: &str) -> Option<&'a str> {
        self.definers.get(name).copied()
    }

    pub(super) fn declares_enum(&self, name: &str) -> bool {
        self.enum_makers.contains(name)
    }

    /// An included file that could not be found, and so may define anything.
    pub(super) fn missing(&self) -> Option<&'a str> {
        self.missing
    }

    pub(super) fn into_files(self) -> Vec<PathBuf> {
        self.files
    }

    /// Skims the file that the `operands` of an `#include` name, and all that it includes.
    pub(super) fn note(&mut self, operands: &[Token]) -> Result<Included> {
        let target = spell(operands);
        if is_standard(&target) {
            return Ok(Included::Found);
        }
        let Some(path) = self.find(&target, self.cx.source.path()) else {
            self.note_missing(&target);
            return Ok(Included::NotFound);
        };
        let (mut pending, mut has_rows) = (vec![path], false);
        while let Some(path) = pending.pop() {
            if fs::canonicalize(&path).is_ok_and(|canonical| self.seen.insert(canonical)) {
                has_rows |= self.skim(&path, &mut pending)?;
                self.files.push(path);
            }
        }
        Ok(if has_rows { Included::HasRows } else { Included::Found })
    }

    /// Notes the macros of one file and adds its includes to `pending`. Tells whether it has rows.
    fn skim(&mut self, path: &Path, pending: &mut Vec<PathBuf>) -> Result<bool> {
        let unreadable = |cause| Error::io("read", path, &cause);
        let size = fs::metadata(path).map_err(unreadable)?.len();
        self.bytes = self.bytes.saturating_add(size.try_into().unwrap_or(usize::MAX));
        let (input, limit) = (self.cx.source.path().display(), self.cx.limits.input_bytes);
        if self.bytes > limit {
            let message = format!("`{input}` and its includes pass the limit of {limit} bytes");
            return Err(Error::new(message));
        }
        let bytes = fs::read(path).map_err(unreadable)?;
        let file = &*self.arena.alloc_str(&path.to_string_lossy());
        let mut has_rows = false;
        let text = String::from_utf8_lossy(&bytes).replace("\\\r\n", "").replace("\\\n", "");
        for line in text.trim_start_matches('\u{feff}').lines() {
            let Some(directive) = line.trim_ascii_start().strip_prefix('#') else {
                has_rows |= !self.row_macros.is_empty() && self.row_macros.contains(word(line).0);
                continue;
            };
            match word(directive) {
                ("define", rest) => {
                    let (name, body) = word(rest);
                    let name = &*self.arena.alloc_str(name);
                    self.definers.insert(name, file);
                    if self.makes_enum(body) {
                        self.enum_makers.insert(name);
                    }
                }
                ("include", target) if !is_standard(target) => match self.find(target, path) {
                    Some(found) => pending.push(found),
                    // Others are the platform's, mostly under conditions that do not hold.
                    None if target.starts_with('"') => self.note_missing(target),
                    None => {}
                },
                _ => {}
            }
        }
        Ok(has_rows)
    }

    /// Whether a macro with this `body` defines an enum, or starts to, outside a template.
    fn makes_enum(&self, body: &str) -> bool {
        if self.enum_makers.is_empty() && !body.contains("enum") {
            return false;
        }
        let Ok(Lexed { tokens, .. }) = lex(self.cx, body, Some(Place::default())) else {
            return false;
        };
        let has = |text| tokens.iter().any(|token| token.is(text));
        let is_own = has("enum") && (has("{") || !has(";"));
        !has("template") && (is_own || tokens.iter().any(|token| self.declares_enum(token.text)))
    }

    fn find(&self, target: &str, includer: &Path) -> Option<PathBuf> {
        let beside = includer.parent().filter(|_| target.starts_with('"'));
        let folders = beside.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        folders.map(|folder| folder.join(file_name(target))).find(|path| path.is_file())
    }

    fn note_missing(&mut self, target: &str) {
        self.missing.get_or_insert_with(|| self.arena.alloc_str(file_name(target)));
    }
}

fn is_standard(target: &str) -> bool {
    target.starts_with('<') && standard::is_header(file_name(target))
}

/// What is between the quotes or angle brackets.
fn file_name(target: &str) -> &str {
    target.split(['"', '<', '>']).nth(1).unwrap_or(target)
}

/// The word that `text` starts with, and the rest, both without space before them.
fn word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii_start();
    let end = text.find(|character: char| !character.is_alphanumeric() && character != '_');
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}
