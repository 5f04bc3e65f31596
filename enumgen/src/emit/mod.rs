//! Writing a [`Layout`](crate::layout::Layout) as Rust or Markdown. There is a file per kind of item.

mod attribute;
mod bit_enum;
mod constant;
mod conversions;
mod emitter;
mod extras;
mod file;
mod head_start;
mod int_enum;
mod markdown;
mod nodes;
mod prelude;
mod runtime;
mod settings;
mod shape;

pub(crate) use file::{RustOptions, rust};
pub(crate) use head_start::with_head_start;
pub(crate) use markdown::markdown;
