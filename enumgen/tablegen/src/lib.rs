//! An evaluator for LLVM's TableGen language, in pure Rust.
//!
//! It covers the language of LLVM 22, and the operators and `let` forms of older and newer trees.
//! Evaluation is driven by demand: say which classes you want, and only the records and fields
//! that you read are worked out.
//!
//! ```
//! use enumgen_tablegen::{Demand, TableGen};
//!
//! let text = r#"
//!     class Register<int n> { int encoding = !shl(n, 1); }
//!     foreach n = 0...2 in def R#n : Register<n>;
//! "#;
//! let encodings = TableGen::new().query_text("regs.td", text, Demand::Classes(&["Register"]), |records| {
//!     records
//!         .derived_from("Register")?
//!         .iter()
//!         .map(|register| Ok((register.name().to_owned(), register.get::<i64>("encoding")?)))
//!         .collect::<Result<Vec<_>, _>>()
//! })?;
//! assert_eq!(encodings[2], ("R2".to_owned(), 4));
//! # Ok::<(), enumgen_tablegen::Error>(())
//! ```
//!
//! [`TableGen::load`] evaluates everything instead, and gives a [`RecordKeeper`], which is an
//! ordinary value with the same [`Record`]s and [`Class`]es in it.
//!
//! With the feature `json`, `Records::to_json` gives what `llvm-tblgen --dump-json` prints.

// The parser that pest derives names it.
extern crate alloc;

mod eval;
#[cfg(feature = "json")]
mod json;
mod lex;
mod query;
mod syntax;
mod value;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bumpalo::Bump;
pub use enumgen_support::{Error, Limits, Result, Span};
use enumgen_support::{Source, with_deep_stack};

use crate::eval::Evaluator;
use crate::lex::Tokens;
use crate::query::Live;
pub use crate::query::{
    Class, Dag, FromValue, Record, RecordKeeper, Records, TemplateArgument, Type, Value,
};

/// About what a query on demand needs.
const ARENA_BYTES_PER_TOKEN: usize = 32;

/// The options for reading TableGen files.
#[derive(Clone, Debug, Default)]
pub struct TableGen {
    include_dirs: Vec<PathBuf>,
    defines: Vec<String>,
    fallbacks: Vec<Fallback>,
    limits: Limits,
}

/// Which records a query is going to list.
#[derive(Clone, Copy, Debug)]
pub enum Demand<'a> {
    /// All of them. Everything is evaluated first, so every error in the file is found.
    Everything,
    /// Those that derive from these classes, anonymous ones too: the same that `Everything` finds.
    /// The input need not have all of them.
    ///
    /// Other records and fields are evaluated only if they are read or needed, so an error in one
    /// that is not goes unreported. The numbers in the names of anonymous records differ.
    Classes(&'a [&'a str]),
}

/// Text that stands in for includes that cannot be found.
#[derive(Clone, Copy, Debug)]
pub struct Fallback {
    /// The includes that it serves, as they are written.
    pub names: &'static [&'static str],
    /// The text. It needs an include guard.
    pub text: &'static str,
    /// What to add to an error about a missing name, once the text has been used.
    pub hint: &'static str,
}

impl TableGen {
    /// No include folders, no macros, and the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder to search for includes, as `-I` does.
    #[must_use]
    pub fn include_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(folder.into());
        self
    }

    /// Defines a macro for `#ifdef`, as `-D` does.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.defines.push(name.into());
        self
    }

    /// Adds text to use for includes that cannot be found.
    #[must_use]
    pub fn fallback(mut self, fallback: Fallback) -> Self {
        self.fallbacks.push(fallback);
        self
    }

    /// Sets the bounds on input size, nesting and evaluation.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Where `include "name"` leads: to the current folder, or else the first include folder that has it.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        let in_folders = self.include_dirs.iter().map(|folder| folder.join(name));
        std::iter::once(PathBuf::from(name)).chain(in_folders).find(|path| path.is_file())
    }

    /// Evaluates all of the file at `path`, and gives its records as a value to keep.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<RecordKeeper> {
        self.keep(&Source::read(path.as_ref(), &self.limits)?, true)
    }

    /// Like [`load`](Self::load), for text in memory. `name` stands for it in errors.
    pub fn load_text(&self, name: &str, text: &str) -> Result<RecordKeeper> {
        self.keep(&Source::new(name, text), false)
    }

    /// Evaluates the file at `path` as far as `demand` needs, and hands its records to `read`.
    ///
    /// The records live in an arena for the length of the call. `read` runs once, on a thread whose
    /// stack is deep enough for any input within the limits.
    pub fn query<T: Send>(
        &self,
        path: impl AsRef<Path>,
        demand: Demand<'_>,
        read: impl FnOnce(Records<'_>) -> Result<T> + Send,
    ) -> Result<T> {
        let source = Source::read(path.as_ref(), &self.limits)?;
        self.read(&source, true, demand, |live, _| read(live.records()))
    }

    /// Like [`query`](Self::query), for text in memory. `name` stands for it in errors.
    pub fn query_text<T: Send>(
        &self,
        name: &str,
        text: &str,
        demand: Demand<'_>,
        read: impl FnOnce(Records<'_>) -> Result<T> + Send,
    ) -> Result<T> {
        self.read(&Source::new(name, text), false, demand, |live, _| read(live.records()))
    }

    fn keep(&self, source: &Arc<Source>, on_disk: bool) -> Result<RecordKeeper> {
        self.read(source, on_disk, Demand::Everything, RecordKeeper::copy)
    }

    fn read<T: Send>(
        &self,
        source: &Arc<Source>,
        on_disk: bool,
        demand: Demand<'_>,
        read: impl FnOnce(&Live<'_>, Arc<Tokens>) -> Result<T> + Send,
    ) -> Result<T> {
        with_deep_stack(&self.limits, || {
            let tokens = Arc::new(lex::tokenize(source, on_disk, self)?);
            evaluate(&tokens, self.limits, demand, |live| read(live, Arc::clone(&tokens)))
        })
    }
}

/// The help line for input that is past the limit called `name`.
fn how_to_raise(name: &str) -> String {
    format!("`--limit {name}=N` raises it, as does `Limits::{}`", name.replace('-', "_"))
}

/// Runs every statement, and then `read`.
fn evaluate<T>(
    tokens: &Tokens,
    limits: Limits,
    demand: Demand<'_>,
    read: impl FnOnce(&Live<'_>) -> Result<T>,
) -> Result<T> {
    let is_whole = matches!(demand, Demand::Everything);
    let mut effort = demand;
    loop {
        let arena = Bump::with_capacity(tokens.kinds().len() * ARENA_BYTES_PER_TOKEN);
        let evaluator = Evaluator::new(tokens, &arena, effort, limits);
        let ran = evaluator.run(syntax::parse_file(tokens, &arena)?);
        if matches!(effort, Demand::Classes(_)) && evaluator.demand_falls_short() {
            effort = Demand::Everything;
            continue;
        }
        ran.map_err(|fault| fault.into_error(tokens))?;
        return read(&Live { evaluator: &evaluator, is_whole });
    }
}
