//! What the public handles read from.

use enumgen_support::{Result, Span};

use super::{TemplateArgument, Type, Value};
use crate::eval::Kind;
use crate::lex::{Place, Tokens};

/// Records are numbered in the order in which they were made, and classes as they were declared.
#[derive(Clone, Copy)]
pub(super) enum Id {
    Record(usize),
    Class(usize),
}

/// What is known of a record or class without evaluating it.
pub(super) struct Head<'a> {
    pub(super) name: &'a str,
    pub(super) kind: Kind,
    pub(super) at: Place,
    pub(super) statement: Place,
    pub(super) defms: &'a [Place],
}

pub(super) trait Store {
    fn tokens(&self) -> &Tokens;
    fn dumps(&self) -> Vec<(Span, String)>;
    fn record_count(&self) -> usize;
    fn class_count(&self) -> usize;
    fn def_named(&self, name: &str) -> Option<usize>;
    fn class_named(&self, name: &str) -> Option<usize>;
    /// Whether all the records of `class` have been made, or without one, all records.
    fn lists(&self, class: Option<usize>) -> bool;
    /// The records of `class` that have been made.
    fn members(&self, class: usize) -> Vec<usize>;

    fn head(&self, id: Id) -> Head<'_>;
    fn parents(&self, id: Id) -> Vec<usize>;
    fn superclasses(&self, id: Id) -> Result<Vec<usize>>;
    fn is_a(&self, id: Id, class: usize) -> bool;
    fn field_type(&self, id: Id, field: &str) -> Result<Option<Type>>;
    fn field_types(&self, id: Id) -> Result<Vec<(&str, Type)>>;
    fn value(&self, id: Id, field: &str) -> Result<Option<Value<'_>>>;
    fn values(&self, id: Id) -> Result<Vec<(&str, Value<'_>)>>;
    fn template_arguments(&self, class: usize) -> Result<Vec<TemplateArgument<'_>>>;

    #[cfg(feature = "json")]
    fn to_json(&self) -> Result<String>;
}
