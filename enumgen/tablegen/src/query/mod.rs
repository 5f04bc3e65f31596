//! Reading records: handles onto a [`Store`], which is an evaluator at work or a finished copy.

mod class;
mod convert;
mod handle;
mod keeper;
mod live;
mod record;
mod store;
mod value;

use std::fmt;
use std::path::PathBuf;

use enumgen_support::{Error, Result, Span};

pub use self::class::{Class, TemplateArgument};
pub use self::convert::FromValue;
pub use self::keeper::RecordKeeper;
pub(crate) use self::live::Live;
pub use self::record::Record;
use self::store::Store;
pub use self::value::{Dag, Type, Value};

/// The records and classes of a file and of what it includes.
#[derive(Clone, Copy)]
pub struct Records<'a> {
    store: &'a dyn Store,
}

impl<'a> Records<'a> {
    /// The def called `name`.
    pub fn def(self, name: &str) -> Option<Record<'a>> {
        Some(self.record_at(self.store.def_named(name)?))
    }

    /// The class called `name`, or an error that suggests a similar one.
    pub fn class(self, name: &str) -> Result<Class<'a>> {
        self.find_class(name).ok_or_else(|| {
            let error = Error::new(format!("there is no class `{name}`"));
            let error = error.suggest(name, self.classes().into_iter().map(Class::name));
            self.store.tokens().blame_fallback(error)
        })
    }

    /// The class called `name`, for one that the input need not have.
    pub fn find_class(self, name: &str) -> Option<Class<'a>> {
        Some(self.class_at(self.store.class_named(name)?))
    }

    /// Whether there is a class called `name`.
    pub fn has_class(self, name: &str) -> bool {
        self.find_class(name).is_some()
    }

    /// Every class, in the order of declaration.
    pub fn classes(self) -> Vec<Class<'a>> {
        (0..self.store.class_count()).map(|index| self.class_at(index)).collect()
    }

    /// The records that derive from `class`: see [`Class::records`]. An unknown class is an error.
    pub fn derived_from(self, class: &str) -> Result<Vec<Record<'a>>> {
        self.class(class)?.records()
    }

    /// Every record, in the order in which they were made. This needs
    /// [`Demand::Everything`](crate::Demand).
    pub fn all(self) -> Result<Vec<Record<'a>>> {
        if !self.store.lists(None) {
            return Err(Error::new("listing every record needs `Demand::Everything`"));
        }
        Ok(self.made_so_far().collect())
    }

    /// The files that were read, the main one first.
    pub fn files(self) -> &'a [PathBuf] {
        &self.store.tokens().files
    }

    /// Whether a [`Fallback`](crate::Fallback) stood in for an include.
    pub fn used_fallback(self) -> bool {
        self.store.tokens().fallback_hint.is_some()
    }

    /// The message of each `dump` statement that has run, and where it is.
    pub fn dumps(self) -> Vec<(Span, String)> {
        self.store.dumps()
    }

    /// What `llvm-tblgen --dump-json` prints. This needs [`Demand::Everything`](crate::Demand).
    #[cfg(feature = "json")]
    pub fn to_json(self) -> Result<String> {
        self.all()?;
        self.store.to_json()
    }

    fn made_so_far(self) -> impl Iterator<Item = Record<'a>> {
        (0..self.store.record_count()).map(move |index| self.record_at(index))
    }

    fn record_at(self, index: usize) -> Record<'a> {
        Record { records: self, index }
    }

    fn class_at(self, index: usize) -> Class<'a> {
        Class { records: self, index }
    }
}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("files", &self.files()).finish_non_exhaustive()
    }
}
