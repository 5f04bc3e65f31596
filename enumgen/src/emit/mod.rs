//! Writing a [`Layout`](crate::layout::Layout) as Rust or Markdown. There is a file per kind of item.

mod attribute;
mod bit_enum;
mod constant;
mod conversions;
mod emitter;
mod extras;
mod file;
mod int_enum;
mod markdown;
mod nodes;
mod prelude;
mod runtime;
mod settings;

/// Code that does not depend on the input, as printed by the build script in `shapes/`.
mod shapes {
    include!(concat!(env!("OUT_DIR"), "/shapes.rs"));
}

pub(crate) use file::{RustOptions, rust};
pub(crate) use markdown::markdown;
