//! From a file's declarations to enums and constants.
//!
//! Nothing here demands a whole grammar of C++: a statement ends at `;` or with a body, and a few
//! keywords tell what it is. What could change an enum is understood, or the enum is unreadable.

mod collector;
mod constants;
mod enums;
mod statements;

pub(super) use self::collector::{Collector, Item};
