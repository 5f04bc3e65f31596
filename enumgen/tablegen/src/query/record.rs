//! One record.

use enumgen_support::{Error, Result, Span};

use super::store::Id;
use super::{Class, FromValue, Records, Type, Value};
use crate::eval::Kind;

/// A def, or the anonymous record that a `Class<...>` value makes.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(super) records: Records<'a>,
    pub(super) index: usize,
}

super::handle::handle!(Record);

impl Record<'_> {
    /// Whether it has no name in the source.
    pub fn is_anonymous(self) -> bool {
        self.kind() != Kind::Named
    }

    /// The start of the outermost statement that made it, such as a `defm`.
    pub fn statement_span(self) -> Span {
        let store = self.records.store;
        store.tokens().span(store.head(self.id()).statement.first())
    }

    pub(super) fn kind(self) -> Kind {
        self.records.store.head(self.id()).kind
    }
}
