//! Classes and defs.

mod builder;
mod class;
mod def;
mod draft;
mod instance;
mod shape;
mod template;

pub(crate) use self::class::Class;
pub(crate) use self::def::{Def, Kind};
pub(super) use self::draft::{Check, Draft, Effort, Recipe, Subject};
pub(super) use self::instance::InstanceKey;
pub(crate) use self::shape::{Field, Shape};
pub(super) use self::template::Template;
