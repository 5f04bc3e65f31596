//! Enums and constants that are written as macros: X-macro tables, and lists of `#define`s.

mod defines;
mod pattern;
mod rows;

pub(super) use self::pattern::Pattern;
