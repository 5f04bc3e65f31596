//! Collecting the tokens of a file, and following its includes.

use std::mem;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use enumgen_support::{Error, Result, Source};
use rustc_hash::FxHashMap;

use super::conditionals::{BranchEnds, Conditionals, Macros};
use super::cursor::{Cursor, Malformed};
use super::{Extent, Inclusion, Tokens, kind};
use crate::{TableGen, how_to_raise};

/// What the later stages may spend on one token.
const BYTES_PER_TOKEN: usize = 128;

/// The tokens of `source` and all that it includes. `on_disk` says whether it is a real file.
pub(crate) fn tokenize(source: &Arc<Source>, on_disk: bool, options: &TableGen) -> Result<Tokens> {
    let mut lexer = Lexer {
        options,
        tokens: Tokens::default(),
        macros: options.defines.iter().map(|name| name.as_bytes().to_vec()).collect(),
        known: FxHashMap::default(),
        bytes_read: source.text().len(),
        brackets: 0,
        include_depth: 0,
    };
    lexer.tokens.files.extend(on_disk.then(|| source.path().to_owned()));
    lexer.file(source, None, BranchEnds::default())?;
    Ok(lexer.tokens)
}

struct Lexer<'o> {
    options: &'o TableGen,
    tokens: Tokens,
    macros: Macros,
    /// The files that were found on the search path, by the name that includes them.
    known: FxHashMap<String, (Arc<Source>, BranchEnds)>,
    bytes_read: usize,
    brackets: usize,
    include_depth: usize,
}

/// Why a file cannot be read on, with the name of the limit if it is past one.
struct Stop {
    cause: Malformed,
    limit: Option<&'static str>,
}

impl From<Malformed> for Stop {
    fn from(cause: Malformed) -> Self {
        Self { cause, limit: None }
    }
}

impl Lexer<'_> {
    fn file(
        &mut self,
        source: &Arc<Source>,
        included_at: Option<Extent>,
        ends: BranchEnds,
    ) -> Result<BranchEnds> {
        let inclusion = self.tokens.inclusions.len() as u32;
        self.tokens.inclusions.push(Inclusion { source: Arc::clone(source), included_at });
        let extent = |range: Range<usize>| Extent {
            inclusion,
            start: range.start as u32,
            end: range.end as u32,
        };
        let limit = self.options.limits.input_bytes.min(u32::MAX as usize);
        if self.bytes_read > limit {
            let message =
                format!("the input and its includes are larger than the limit of {limit} bytes");
            let error = self.tokens.error_in(included_at.unwrap_or(extent(0..0)), message);
            return Err(error.help(how_to_raise("input-bytes")));
        }
        let mut cursor = Cursor { text: source.text(), offset: 0 };
        let mut conditionals = Conditionals::default();
        conditionals.ends = ends;
        loop {
            match self.until_include(&mut cursor, &mut conditionals, inclusion) {
                Ok(Some(name)) => self.include(source, extent(name))?,
                Ok(None) => return Ok(conditionals.ends),
                Err(Stop { cause: Malformed(range, message), limit }) => {
                    let error = self.tokens.error_in(extent(range), message);
                    return Err(limit.map(how_to_raise).into_iter().fold(error, Error::help));
                }
            }
        }
    }

    /// Collects tokens up to the next `include`, and returns where its quoted name is.
    fn until_include(
        &mut self,
        cursor: &mut Cursor<'_>,
        conditionals: &mut Conditionals,
        inclusion: u32,
    ) -> Result<Option<Range<usize>>, Stop> {
        let limits = self.options.limits;
        let mut after_directive = cursor.offset == 0;
        loop {
            let line_start = cursor.skip_blanks()? || after_directive;
            if cursor.at_end() {
                return Ok(conditionals.finish().map(|()| None)?);
            }
            after_directive = line_start
                && cursor.peek(0) == b'#'
                && conditionals.obey(cursor, &mut self.macros)?;
            if after_directive {
                continue;
            }
            let start = cursor.offset;
            let kind = cursor.token()?;
            let refuse = |limit, message| {
                Err(Stop { cause: Malformed(start..cursor.offset, message), limit: Some(limit) })
            };
            match kind {
                b'(' | b'[' | b'{' | b'<' if self.brackets >= limits.nesting => {
                    return refuse(
                        "nesting",
                        format!("brackets nest deeper than the limit of {}", limits.nesting),
                    );
                }
                b'(' | b'[' | b'{' | b'<' => self.brackets += 1,
                b')' | b']' | b'}' | b'>' => self.brackets = self.brackets.saturating_sub(1),
                kind::BANG if &cursor.text[start..cursor.offset] == "!instances" => {
                    self.tokens.listings.push(self.tokens.extents.len() as u32);
                }
                kind::INCLUDE => return Ok(Some(include_name(cursor)?)),
                _ => {}
            }
            let most_tokens = limits.memory_bytes / BYTES_PER_TOKEN;
            if self.tokens.extents.len() >= most_tokens {
                return refuse(
                    "memory-bytes",
                    format!("the input has more than the limit of {most_tokens} tokens"),
                );
            }
            self.tokens.kinds.push(kind as char);
            self.tokens.extents.push(Extent {
                inclusion,
                start: start as u32,
                end: cursor.offset as u32,
            });
        }
    }

    fn include(&mut self, includer: &Source, quoted: Extent) -> Result<()> {
        let name = &includer.text()[quoted.start as usize + 1..quoted.end as usize - 1];
        let (source, ends) = match self.known.get_mut(name) {
            Some((source, ends)) => (Arc::clone(source), mem::take(ends)),
            None => (self.load(name, includer, quoted)?, BranchEnds::default()),
        };
        if self.include_depth >= self.options.limits.nesting {
            return Err(self.too_deep(&source, quoted));
        }
        // A guarded file is skipped at a stroke, but not for free: includes can multiply.
        let guarded = ends.iter().map(|(start, end)| end - start).max().unwrap_or(0);
        let tokens_before = self.tokens.extents.len();
        self.bytes_read += source.text().len() - guarded + 64;
        self.include_depth += 1;
        let ends = self.file(&source, Some(quoted), ends)?;
        self.include_depth -= 1;
        if self.tokens.extents.len() > tokens_before {
            self.bytes_read += guarded;
        }
        if let Some((_, known_ends)) = self.known.get_mut(name) {
            *known_ends = ends;
        }
        Ok(())
    }

    /// Looks where LLVM does, then beside the including file, then among the built-in files.
    fn load(&mut self, name: &str, includer: &Source, quoted: Extent) -> Result<Arc<Source>> {
        let on_search_path = self.options.find(name);
        let beside = || Some(includer.path().parent()?.join(name)).filter(|path| path.is_file());
        let Some(path) = on_search_path.clone().or_else(beside) else {
            let fallback =
                self.options.fallbacks.iter().find(|fallback| fallback.names.contains(&name));
            let fallback = fallback.ok_or_else(|| self.not_found(name, quoted))?;
            self.tokens.fallback_hint = Some(fallback.hint);
            return Ok(Source::new(Path::new("<built-in>").join(name), fallback.text));
        };
        let source = Source::read(&path, &self.options.limits)
            .map_err(|error| error.note_at(self.tokens.extent_span(quoted), "included here"))?;
        if on_search_path.is_some() {
            self.known.insert(name.to_owned(), (Arc::clone(&source), BranchEnds::default()));
        }
        if on_search_path.is_some() || !self.tokens.files.contains(&path) {
            self.tokens.files.push(path);
        }
        Ok(source)
    }

    fn not_found(&self, name: &str, quoted: Extent) -> Error {
        let error = self.tokens.error_in(quoted, format!("cannot find the include `{name}`"));
        let folders =
            self.options.include_dirs.iter().map(|folder| format!("`{}`", folder.display()));
        let error = match folders.collect::<Vec<_>>().join(", ") {
            folders if folders.is_empty() => error,
            folders => error.note(format!("looked in {folders}")),
        };
        self.tokens.blame_fallback(error.help("name the folder that holds it with `-I`"))
    }

    fn too_deep(&self, source: &Source, quoted: Extent) -> Error {
        let inclusion = |extent: &Extent| &self.tokens.inclusions[extent.inclusion as usize];
        let mut chain = std::iter::successors(Some(quoted), |extent| inclusion(extent).included_at);
        if chain.any(|extent| inclusion(&extent).source.path() == source.path()) {
            let error = self
                .tokens
                .extent_span(quoted)
                .error(format!("`{}` includes itself", source.path().display()));
            return error.help("guard it with `#ifndef`, `#define` and `#endif`");
        }
        let limit = self.options.limits.nesting;
        let message = format!("includes nest deeper than the limit of {limit}");
        self.tokens.error_in(quoted, message).help(how_to_raise("nesting"))
    }
}

fn include_name(cursor: &mut Cursor<'_>) -> Result<Range<usize>, Malformed> {
    cursor.skip_blanks()?;
    let start = cursor.offset;
    if cursor.peek(0) != b'"' {
        return Err(Malformed(
            start..start + 1,
            "expected a file name in quotes after `include`".into(),
        ));
    }
    cursor.token()?;
    Ok(start..cursor.offset)
}
