//! Reads, checks and writes `.ze_info`, the kernel metadata in Intel GPU binaries.
//!
//! ```no_run
//! for module in zeinfo::read(&std::fs::read("kernels.bin")?)? {
//!     for kernel in module.kernels() {
//!         println!("{} spills {} bytes", kernel.name(), kernel.spill().bytes);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`check()`] holds a binary to the rules of Intel's driver, and [`replace`] gives it new text.
//!
//! Keys and values that [`types`] lack are kept and written back, so newer and older binaries lose
//! nothing. [`read_as`], [`from_str`] and [`to_string`] also serve the types that `zeauto`
//! generates from any other revision of the spec.

mod binary;
mod check;
mod error;
mod kernel;
mod read;
mod write;

pub use gpu_defs::zeinfo as types;
use serde::de::DeserializeOwned;

pub use crate::binary::{Section, replace, replace_within, sections};
pub use crate::check::{Checked, Finding, Severity, check};
pub use crate::error::{Error, ErrorKind, Result};
pub use crate::kernel::{Argument, Kernel, Slot, Spill};
pub use crate::read::{Limits, Loaded, from_str};
pub use crate::write::{to_json, to_string};

/// The metadata for one device.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Module<T = types::Container> {
    /// The device, if the file names it. See [`Section::device`].
    pub device: Option<String>,
    /// See [`Section::embedded_at`].
    pub embedded_at: Option<usize>,
    /// What its `.ze_info` says.
    pub info: T,
}

/// Reads a zebin, a multi-device archive, a program or library that embeds either, or text. The
/// result has at least one module.
pub fn read(file: &[u8]) -> Result<Vec<Module>> {
    read_as(file)
}

/// Like [`read`], into types of your own.
pub fn read_as<T: DeserializeOwned>(file: &[u8]) -> Result<Vec<Module<T>>> {
    read_within(file, Limits::default())
}

/// Like [`read_as`], with other limits.
pub fn read_within<T: DeserializeOwned>(file: &[u8], mut limits: Limits) -> Result<Vec<Module<T>>> {
    let mut modules = Vec::new();
    for section in sections(file)? {
        modules.extend(section.read(&mut limits)?);
    }
    Ok(modules)
}
