//! Writing a [`Layout`](crate::layout::Layout) as Rust or Markdown.
//!
//! There is a file for each kind of item, with a function from the model to its tokens. What is the
//! same for every item is in [`runtime`](crate::runtime).

mod annotations;
mod attribute;
mod bit_enum;
mod constant;
mod context;
mod docs;
mod fields;
mod file;
mod int_enum;
mod literals;
mod markdown;
mod open_enum;
mod settings;

pub(crate) use context::RustOptions;
pub(crate) use file::rust;
pub(crate) use markdown::markdown;
