//! One class.

use enumgen_support::{Error, Result, Span};

use super::store::Id;
use super::{FromValue, Record, Records, Type, Value};
use crate::eval::Kind;

/// A class. Those of its values that depend on a template argument are [`Value::Unresolved`].
#[derive(Clone, Copy)]
pub struct Class<'a> {
    pub(super) records: Records<'a>,
    pub(super) index: usize,
}

/// One of the parameters between a class's angle brackets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TemplateArgument<'a> {
    /// Its name, without the class's.
    pub name: &'a str,
    /// Its declared type.
    pub ty: Type,
    /// The value that it has when it is left out, if it may be.
    pub default: Option<Value<'a>>,
}

super::handle::handle!(Class);

impl<'a> Class<'a> {
    /// Its template arguments, in order.
    pub fn template_arguments(self) -> Result<Vec<TemplateArgument<'a>>> {
        self.records.store.template_arguments(self.index)
    }

    /// The records that derive from it, in the order in which they were made.
    ///
    /// It is an error if the class is not [listable](Self::is_listable).
    pub fn records(self) -> Result<Vec<Record<'a>>> {
        if !self.is_listable() {
            let error = Error::new(format!("the query did not demand the class `{self}`"));
            return Err(error.note("a `Class<...>` value may make a record of it"));
        }
        Ok(self.members().collect())
    }

    /// Those of its records that come from a `def` statement, with a name or without, and not from
    /// a `Class<...>` value. They are known whatever was demanded.
    pub fn defs(self) -> Vec<Record<'a>> {
        self.members().filter(|record| record.kind() != Kind::Instance).collect()
    }

    /// Whether all its records are known: the class was demanded, or no `Class<...>` value in the
    /// input can make one.
    pub fn is_listable(self) -> bool {
        self.records.store.lists(Some(self.index))
    }

    fn members(self) -> impl Iterator<Item = Record<'a>> {
        let members = self.records.store.members(self.index);
        members.into_iter().map(move |index| self.records.record_at(index))
    }
}
