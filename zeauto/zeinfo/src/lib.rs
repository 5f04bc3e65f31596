//! Reads and writes `.ze_info`, the kernel metadata in Intel GPU binaries.
//!
//! ```no_run
//! for module in zeinfo::read(&std::fs::read("kernels.bin")?)? {
//!     for kernel in &module.info.kernels {
//!         println!("{}: SIMD{}", kernel.name, kernel.execution_env.simd_size);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Keys and values that [`types`] lack are kept and written back, so newer and older binaries lose
//! nothing. [`read_as`], [`from_str`] and [`to_string`] also serve the types that `zeauto`
//! generates from any other revision of the spec.

mod binary;
mod error;
mod read;
mod write;

pub use gpu_defs::zeinfo as types;
use serde::de::DeserializeOwned;

pub use crate::binary::{Section, sections};
pub use crate::error::{Error, ErrorKind, Result};
pub use crate::read::{Limits, from_str};
pub use crate::write::to_string;

/// The metadata for one device.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Module<T = types::Container> {
    /// The device, if the file names it. See [`Section::device`].
    pub device: Option<String>,
    /// What its `.ze_info` says.
    pub info: T,
}

/// Reads a zebin, a multi-device archive or YAML text. The result has at least one module.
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
    for Section { device, text } in sections(file)? {
        let documents = read::documents(text, &mut limits).map_err(|error| error.on(&device))?;
        modules.extend(documents.into_iter().map(|info| Module { device: device.clone(), info }));
    }
    Ok(modules)
}
