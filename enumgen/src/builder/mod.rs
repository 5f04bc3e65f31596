//! The one way in, for the command, build scripts and `xtask` alike.

mod catalog;
#[cfg(feature = "json")]
mod diff;
mod preprocessor;
mod tablegen;

use std::path::{Path, PathBuf};

use enumgen_support::{Error, Generated, Limits, Result, with_deep_stack};

use self::catalog::Catalog;
use crate::emit::{self, RustOptions};
use crate::glob::Glob;
use crate::layout::{Layout, NameOptions};
use crate::model::{CppPath, Model};
use crate::read::{self, ReadOptions, Trail};
use crate::reshape::Reshaping;
use crate::select::Selection;
use crate::{merge, select, unreadable, validate};

/// Says what to read and what to make of it.
///
/// ```no_run
/// enumgen::Builder::new()
///     .input("mlir/Dialect/GPU/IR/GPUOps.td")
///     .include_dir("include")
///     .only("mlir::gpu::*")
///     .strip_namespace("mlir")
///     .generate()?
///     .write_to_out_dir("gpu.rs")?;
/// # Ok::<(), enumgen::Error>(())
/// ```
///
/// A pattern is matched against a whole C++ path, such as `mlir::gpu::Dimension`. In it, `*` stands
/// for any text and `?` for one character. A pattern that matches nothing is an error.
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is read until `generate` is called"]
pub struct Builder {
    inputs: Vec<PathBuf>,
    read: ReadOptions,
    selection: Selection,
    reshaping: Reshaping,
    names: NameOptions,
    format: Format,
    rust: RustOptions,
}

/// What [`Builder::generate`] writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Rust source, for `mod` or `include!`.
    #[default]
    Rust,
    /// The model, with each item's Rust name.
    #[cfg(feature = "json")]
    Json,
    /// Reference tables.
    Markdown,
}

/// What [`Builder::records`] returns.
#[cfg(feature = "json")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordsJson {
    /// Every record.
    pub json: Generated,
    /// The message of each `dump` statement, and where it is.
    pub dumps: Vec<(crate::Span, String)>,
}

impl Builder {
    /// A builder with no inputs, which generates Rust.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a TableGen file (`.td`) or a C or C++ header. Several inputs share one module tree.
    pub fn input(mut self, path: impl Into<PathBuf>) -> Self {
        self.inputs.push(path.into());
        self
    }

    /// Replaces the limits on the size and depth of the input.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.read.limits = limits;
        self
    }

    /// Keeps only the enums and constants that match this pattern, or that of another such call.
    pub fn only(mut self, pattern: impl AsRef<str>) -> Self {
        self.selection.only.push(Glob::new(pattern.as_ref()));
        self
    }

    /// Leaves out the enums, attributes and constants that match `pattern`.
    pub fn skip(mut self, pattern: impl AsRef<str>) -> Self {
        self.selection.skip.push(Glob::new(pattern.as_ref()));
        self
    }

    /// Whether to leave out what is declared in the files that the inputs include.
    pub fn own(mut self, own: bool) -> Self {
        self.selection.own = own;
        self
    }

    /// Makes no modules for `namespace`: with `mlir`, `mlir::gpu::Dimension` is `gpu::Dimension`.
    pub fn strip_namespace(mut self, namespace: impl Into<String>) -> Self {
        self.names.stripped.push(namespace.into());
        self
    }

    /// Makes bit enums of the enums that match, so that their cases can be combined.
    pub fn bits(mut self, pattern: impl AsRef<str>) -> Self {
        self.reshaping.bits.push(Glob::new(pattern.as_ref()));
        self
    }

    /// Makes the enums that match hold any integer, so that C code may return one.
    ///
    /// The closed form of an enum `Name` is then called `KnownName`.
    pub fn open(mut self, pattern: impl AsRef<str>) -> Self {
        self.reshaping.open.push(Glob::new(pattern.as_ref()));
        self
    }

    /// Leaves out the cases whose symbol matches, as in `*_FORCE_UINT32`. A pattern with `::` in it
    /// is matched against the enum's path and the symbol: `VkResult::*_MAX_ENUM`.
    pub fn skip_case(mut self, pattern: impl AsRef<str>) -> Self {
        self.reshaping.skipped_cases.push(Glob::new(pattern.as_ref()));
        self
    }

    /// Chooses the Rust name of the type, constant or case at a C++ path, such as `ze_result_t` or
    /// `ze_result_t::ZE_RESULT_SUCCESS`.
    pub fn rename(mut self, path: impl AsRef<str>, name: impl AsRef<str>) -> Self {
        let rename = (CppPath::parse(path.as_ref()), name.as_ref().trim().to_owned());
        self.names.renames.0.push(rename);
        self
    }

    /// Chooses what to write.
    pub fn format(mut self, format: Format) -> Self {
        self.format = format;
        self
    }

    /// Whether to implement `Serialize` and `Deserialize`. The code then needs the `serde` crate.
    pub fn serde(mut self, serde: bool) -> Self {
        self.rust.serde = serde;
        self
    }

    /// Adds `traits`, such as `"arbitrary::Arbitrary"`, to the derives of the enums that match.
    pub fn derive(mut self, pattern: impl AsRef<str>, traits: impl Into<String>) -> Self {
        self.rust.derives.push((Glob::new(pattern.as_ref()), traits.into()));
        self
    }

    /// Puts `attribute`, such as `"#[non_exhaustive]"`, on the enums that match.
    pub fn attribute(mut self, pattern: impl AsRef<str>, attribute: impl Into<String>) -> Self {
        self.rust.annotations.push((Glob::new(pattern.as_ref()), attribute.into()));
        self
    }

    /// Reads the inputs and generates the text, ready to be written or checked.
    pub fn generate(&self) -> Result<Generated> {
        with_deep_stack(&self.read.limits, || {
            let (model, trail) = self.load()?;
            let layout = Layout::new(&model, &self.names)?;
            let text = match self.format {
                Format::Rust => emit::rust(&layout, &self.rust, &self.inputs)?,
                #[cfg(feature = "json")]
                Format::Json => {
                    enumgen_support::saved::to_json(&crate::json::Document::new(&layout))
                }
                Format::Markdown => emit::markdown(&layout, &self.inputs),
            };
            let warnings = unreadable::warnings(&model.unreadable);
            Ok(trail.attach(text).with_warnings(warnings))
        })
    }

    /// Reads the inputs and returns the definitions that are selected, for a generator of your own.
    pub fn model(&self) -> Result<Model> {
        with_deep_stack(&self.read.limits, || Ok(self.load()?.0))
    }

    /// Reads the inputs and returns what [`Format::Json`] would print.
    #[cfg(feature = "json")]
    pub fn document(&self) -> Result<crate::json::Document> {
        Ok(crate::json::Document::new(&Layout::new(&self.model()?, &self.names)?))
    }

    /// The merged model.
    fn load(&self) -> Result<(Model, Trail)> {
        let (all, mut trail) = self.read_all()?;
        let included = all.enums.iter().rfind(|item| item.origin.included);
        let included = included.map(|item| item.origin.span.source().path().to_owned());
        let (selected, mut catalog) = (self.selection.apply(all)?, Catalog::default());
        catalog.add(&selected);
        catalog.check(self)?;
        if selected.paths().next().is_none() && trail.warnings.is_empty() {
            trail.warnings.push(self.why_empty(included.as_deref()));
        }
        Ok((self.settle(selected)?, trail))
    }

    /// The warning for a run that yields nothing. `included` is a file that has an enum.
    fn why_empty(&self, included: Option<&Path>) -> String {
        const NOTHING: &str = "there is no enum or constant to generate";
        let why = match included.and_then(Path::file_name).filter(|_| self.selection.own) {
            Some(file) => format!(
                "`--own` leaves out those of included files, so add `--from '{}'` or the like",
                enumgen_support::printable(&file.to_string_lossy())
            ),
            None if !self.selection.skip.is_empty() => {
                "`--skip` leaves out all that there is".to_owned()
            }
            None if self.inputs.iter().any(|input| read::is_tablegen(input)) => {
                "`--class Name=Class` makes an enum of the records of a class".to_owned()
            }
            None => return NOTHING.to_owned(),
        };
        format!("{NOTHING}; {why}")
    }

    fn settle(&self, mut selected: Model) -> Result<Model> {
        self.reshaping.apply(&mut selected)?;
        let mut model = merge::merge(selected)?;
        select::drop_dangling_fields(&mut model)?;
        validate::validate(&model, &self.read.limits)?;
        Ok(model)
    }

    /// All that the inputs define.
    fn read_all(&self) -> Result<(Model, Trail)> {
        if self.inputs.is_empty() {
            return Err(Error::new("there is no input").help("call `Builder::input`"));
        }
        let mut options = self.read.clone();
        options.tablegen.selection = self.selection.clone();
        read::read_all(&self.inputs, &options)
    }
}
