//! Generates Rust enums from MLIR's TableGen files and from C and C++ headers, without LLVM.
//!
//! A build script makes the code:
//!
//! ```no_run
//! fn main() -> enumgen::Result<()> {
//!     enumgen::Builder::new().input("Enums.td").generate()?.write_to_out_dir("enums.rs")
//! }
//! ```
//!
//! and the crate takes it in with `include!(concat!(env!("OUT_DIR"), "/enums.rs"));`.
//! [`Builder`] has every option.
//!
//! # Features
//!
//! A build script needs none of them, and builds sooner with `default-features = false`.
//!
//! | Feature | What it adds |
//! | --- | --- |
//! | `check` | The drift check for checked-in code: `Generated::check` and `Directory` |
//! | `json` | The JSON model, and comparing two models |
//! | `cli` (default) | The `enumgen` command, and both of the above |

// The code that pest generates names it.
extern crate alloc;

mod builder;
#[cfg(feature = "json")]
mod diff;
mod emit;
mod glob;
#[cfg(feature = "json")]
pub mod json;
mod layout;
mod merge;
pub mod model;
mod read;
mod reshape;
mod runtime;
mod select;
mod unreadable;
mod validate;

#[cfg(feature = "json")]
pub use builder::RecordsJson;
pub use builder::{Builder, Format};
#[cfg(feature = "json")]
pub use enumgen_support::{Breaks, Change, Note, Report};
#[cfg(feature = "check")]
pub use enumgen_support::{Directory, Drift};
pub use enumgen_support::{Error, Generated, Limits, Result, Source, Span, Written};
