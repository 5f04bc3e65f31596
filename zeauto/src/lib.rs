//! Generates serde types from `zeinfo.md`, Intel's specification of the kernel metadata in GPU
//! binaries. The generated file needs only `serde`.
//!
//! In `build.rs`, with `zeauto` as a build dependency and `default-features = false`:
//!
//! ```no_run
//! fn main() -> zeauto::Result<()> {
//!     zeauto::Builder::new().input("zeinfo.md").generate()?.write_to_out_dir("zeinfo.rs")
//! }
//! ```
//!
//! | Feature | What it adds |
//! | --- | --- |
//! | `json` | The JSON and JSON Schema formats, and `Builder::diff` |
//! | `check` | The drift check, `Generated::check` |
//! | `cli` (default) | The command, and the two above |

// pest's generated parser names it.
extern crate alloc;

#[cfg(feature = "json")]
mod diff;
mod emit;
mod model;
#[cfg(feature = "json")]
mod saved;
mod spec;

use std::path::PathBuf;
use std::sync::Arc;

#[cfg(feature = "json")]
pub use enumgen_support::{Breaks, Change, Note, Report};
#[cfg(feature = "check")]
pub use enumgen_support::{Directory, Drift};
pub use enumgen_support::{Error, Generated, Limits, Result, Written};
use enumgen_support::{Source, with_deep_stack};

/// Says what to read and what to make of it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    input: Option<PathBuf>,
    format: Format,
    limits: Limits,
}

/// What to generate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Structs and enums with serde impls
    #[default]
    Rust,
    /// The model, which `diff` also reads
    #[cfg(feature = "json")]
    Json,
    /// A JSON Schema, with which editors check `.ze_info` text
    #[cfg(feature = "json")]
    JsonSchema,
}

impl Builder {
    /// A builder that generates Rust, once it has an [`input`](Self::input).
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the spec. If it states no version, a `version.md` beside it is read too.
    pub fn input(self, spec: impl Into<PathBuf>) -> Self {
        Self { input: Some(spec.into()), ..self }
    }

    /// Sets what to generate.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Sets how large a spec may be.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Reads the spec and generates the text, without writing it.
    pub fn generate(&self) -> Result<Generated> {
        with_deep_stack(&self.limits, || {
            let (spec, inputs) = spec::read(&self.source()?, &self.limits)?;
            let text = match self.format {
                Format::Rust => emit::rust(&spec, &inputs)?,
                #[cfg(feature = "json")]
                Format::Json => enumgen_support::saved::to_json(&saved::Model::from(&spec)),
                #[cfg(feature = "json")]
                Format::JsonSchema => emit::json_schema::text(&spec, &inputs),
            };
            Ok(Generated::new(text, inputs))
        })
    }

    /// What changes from this builder's input to that of `new`. Either input may be a spec, or a
    /// model saved with [`Format::Json`]. Order and descriptions are not compared.
    ///
    /// | Of | The rules are |
    /// | --- | --- |
    /// | A type | `struct-added`, `struct-removed`, `struct-renamed`, and the same for `enum` |
    /// | A key | `key-added`, `required-key-added`, `key-removed`, `key-renamed`, `key-retyped`, `key-now-required`, `key-now-optional`, `default-changed` |
    /// | A value | `value-added`, `value-removed`, `value-renamed` |
    /// | The Rust alone | `field-renamed`, `field-retyped`, `variant-renamed` |
    /// | The version | `major-version-changed`, and the notes `major-version-not-raised`, `minor-version-not-raised` and `version-lowered` |
    ///
    /// A type counts as renamed if a new one has the same members, or if a key that held it now
    /// holds a new one. A key or value counts as renamed if it alone gave way to exactly one other
    /// in the same place; a key must also keep its type, its default and whether it is required.
    ///
    /// ```no_run
    /// use zeauto::Builder;
    ///
    /// let report = Builder::new().input("old.json").diff(&Builder::new().input("zeinfo.md"))?;
    /// assert!(!report.is_breaking(), "{report}");
    /// # Ok::<(), zeauto::Error>(())
    /// ```
    #[cfg(feature = "json")]
    pub fn diff(&self, new: &Self) -> Result<Report> {
        with_deep_stack(&self.limits, || Ok(diff::compare(&self.model()?, &new.model()?)))
    }

    #[cfg(feature = "json")]
    fn model(&self) -> Result<saved::Model> {
        let source = self.source()?;
        if enumgen_support::saved::is_model(&source) {
            return saved::Model::read(&source);
        }
        Ok(saved::Model::from(&spec::read(&source, &self.limits)?.0))
    }

    fn source(&self) -> Result<Arc<Source>> {
        let missing = || Error::new("there is no spec to read").help("call `Builder::input`");
        Source::read(self.input.as_ref().ok_or_else(missing)?, &self.limits)
    }
}
