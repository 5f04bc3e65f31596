//! What every layer needs: the files, to point errors at, and the limits.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bumpalo::Bump;
use enumgen_support::{Error, Limits, Result, Source, Span};

use super::comments::Comments;
use super::lexer::{FileId, Lexer, Place, Token};

/// A token is held in up to three lists at once.
const BYTES_PER_TOKEN: usize = 3 * size_of::<Token>();

pub(crate) struct Context {
    pub(crate) arena: Bump,
    pub(crate) limits: Limits,
    files: RefCell<Vec<File>>,
    read_bytes: Cell<usize>,
    spent: Cell<usize>,
}

struct File {
    source: Arc<Source>,
    /// Whether its items are wanted, as the input's are.
    is_taken: bool,
    comments: OnceCell<Comments>,
}

impl Context {
    pub(crate) fn new(mut limits: Limits) -> Self {
        // A place has 32 bits, and a bad byte is decoded into three.
        limits.input_bytes = limits.input_bytes.min(u32::MAX as usize / 3);
        let source = Source::new("<command line>", "");
        let files = vec![File { source, is_taken: false, comments: OnceCell::new() }].into();
        Self { arena: Bump::new(), limits, files, read_bytes: 0.into(), spent: 0.into() }
    }

    /// Reads a file, and returns a lexer at its start.
    pub(crate) fn open(&self, path: &Path, is_taken: bool) -> Result<(FileId, Lexer<'_>)> {
        let source = Source::read(path, &self.limits)?;
        let mut files = self.files.borrow_mut();
        self.read_bytes.set(self.read_bytes.get() + source.text().len());
        if let Some(input) =
            files.get(1).filter(|_| self.read_bytes.get() > self.limits.input_bytes)
        {
            let (input, limit) = (input.source.path().display(), self.limits.input_bytes);
            let message = format!("`{input}` and its includes pass the limit of {limit} bytes");
            return Err(Error::new(message));
        }
        let (file, text) = (FileId(files.len() as u32), self.arena.alloc_str(source.text()));
        files.push(File { source, is_taken, comments: OnceCell::new() });
        Ok((file, Lexer::new(text, file)))
    }

    /// Every file that was read, with the input first.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.files.borrow()[1..].iter().map(|file| file.source.path().to_owned()).collect()
    }

    pub(crate) fn source(&self, file: FileId) -> Arc<Source> {
        Arc::clone(&self.files.borrow()[file.0 as usize].source)
    }

    /// Whether what is declared at `place` is wanted in the output.
    pub(crate) fn is_taken(&self, place: Place) -> bool {
        self.files.borrow()[place.file.0 as usize].is_taken
    }

    /// The comment right above `place`, and the one that follows it on its last line.
    pub(crate) fn comments_around(&self, place: Place) -> String {
        let File { source, comments, .. } = &self.files.borrow()[place.file.0 as usize];
        comments.get_or_init(|| Comments::new(source.text())).around(source.text(), place.range())
    }

    pub(crate) fn span(&self, place: Place) -> Span {
        self.source(place.file).span(place.range())
    }

    pub(crate) fn error(&self, place: Place, message: impl Into<String>) -> Error {
        self.span(place).error(message)
    }

    /// Counts memory that is about to be filled. It is never given back, so this bounds time too.
    pub(crate) fn spend(&self, bytes: usize, place: Place) -> Result<()> {
        self.spent.set(self.spent.get().saturating_add(bytes));
        let limit = self.limits.memory_bytes;
        if self.spent.get() > limit {
            return Err(self.error(place, format!("this expands past the limit of {limit} bytes")));
        }
        Ok(())
    }

    pub(crate) fn spend_on(&self, token: &Token) -> Result<()> {
        self.spend(BYTES_PER_TOKEN + token.text.len(), token.place)
    }

    /// Refuses `what`, a plural, if it is `depth` levels deep and that is too many.
    pub(crate) fn check_nesting(&self, depth: usize, what: &str, place: Place) -> Result<()> {
        let limit = self.limits.nesting;
        if depth > limit {
            return Err(self.error(place, format!("{what} nest deeper than the limit of {limit}")));
        }
        Ok(())
    }
}
