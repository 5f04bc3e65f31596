//! enumgen as its users meet it: through the library, the command and the code that it generates.

mod attributes;
mod command;
mod diff;
mod errors;
mod flags;
mod formats;
mod generic_code;
mod headers;
mod int_enums;
mod lints;
mod mlir;
mod random;
mod released;
mod reshaping;
mod selection;
mod serde_support;
mod snapshots;
mod support;
mod tablegen;
