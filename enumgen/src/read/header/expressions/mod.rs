//! Constant expressions, and the types and names that they use.

mod evaluator;
pub(super) mod integer;
pub(super) mod literal;
mod scopes;
pub(super) mod standard;
mod target;
pub(super) mod types;

pub(super) use self::evaluator::{auto_value, condition, integer_value, text_value};
pub(super) use self::integer::Int;
pub(super) use self::scopes::{Entity, GLOBAL, Name, ScopeId, Scopes, Type, Value};
pub(super) use self::target::{EnumSize, Target};
