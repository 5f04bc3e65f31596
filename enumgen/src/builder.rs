//! The one way in, for the command, build scripts and `xtask` alike.

#[cfg(feature = "json")]
mod diff;

use std::collections::HashSet;
use std::path::PathBuf;

use enumgen_support::{Error, Generated, Limits, Result, parallel, with_deep_stack};

use crate::emit::{self, RustOptions};
use crate::layout::Layout;
use crate::model::Model;
use crate::read::{ReadOptions, read};
use crate::select::{Glob, Selection};
use crate::{header, merge, validate};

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
    stripped: Vec<String>,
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

    /// Adds a folder in which to look for included files, like `-I`.
    pub fn include_dir(mut self, path: impl Into<PathBuf>) -> Self {
        self.read.include_dirs.push(path.into());
        self
    }

    /// Defines a macro, given as `NAME` or `NAME=VALUE`, like `-D`.
    pub fn define(mut self, definition: impl AsRef<str>) -> Self {
        self.read.defines.push(definition.as_ref().into());
        self
    }

    /// Says that a macro is not defined, like `-U`, where a header leaves that open.
    pub fn undefine(mut self, name: impl Into<String>) -> Self {
        self.read.undefines.push(name.into());
        self
    }

    /// Makes an enum of the rows of an X-macro table, such as `Reloc=ELF_RELOC(symbol, value)`.
    ///
    /// The columns are `symbol`, `string`, `value`, `doc`, `kind`, `type` and `default`. `_` skips
    /// one, and `...` all that remain. A `*` in the macro's name stands for the type. With
    /// `default`, there is also a typed set for each kind.
    pub fn table(mut self, pattern: impl Into<String>) -> Self {
        self.read.tables.push(pattern.into());
        self
    }

    /// Whether to put headers through `c++ -E`, or the compiler in `CXX`, which reads their includes.
    pub fn preprocess(mut self, preprocess: bool) -> Self {
        self.read.preprocess = preprocess;
        self
    }

    /// Replaces the limits on the size and depth of the input.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.read.limits = limits;
        self
    }

    /// Whether to evaluate every record and field of a TableGen file, as `mlir-tblgen` does.
    ///
    /// The output is the same. It takes longer, and also reports errors that no enum depends on.
    pub fn evaluate_everything(mut self, everything: bool) -> Self {
        self.read.evaluate_everything = everything;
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
        self.stripped.push(namespace.into());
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
        self.rust.attributes.push((Glob::new(pattern.as_ref()), attribute.into()));
        self
    }

    /// Reads the inputs and generates the text, ready to be written or checked.
    pub fn generate(&self) -> Result<Generated> {
        with_deep_stack(&self.read.limits, || {
            let (model, files) = self.load()?;
            let layout = Layout::new(&model, &self.stripped)?;
            let text = match self.format {
                Format::Rust => emit::rust(&layout, &self.rust, &self.inputs)?,
                #[cfg(feature = "json")]
                Format::Json => {
                    enumgen_support::saved::to_json(&crate::json::Document::new(&layout))
                }
                Format::Markdown => emit::markdown(&layout, &self.inputs),
            };
            let warnings = header::unreadable::warnings(&model.unreadable);
            let why = if self.selection.own {
                "; `--own` leaves out those of included files"
            } else {
                ""
            };
            let nothing = model
                .paths()
                .next()
                .is_none()
                .then(|| format!("there is no enum or constant to generate{why}"));
            Ok(Generated::new(text, files).with_warnings(warnings.chain(nothing)))
        })
    }

    /// Reads the inputs and returns the definitions that are selected, for a generator of your own.
    pub fn model(&self) -> Result<Model> {
        with_deep_stack(&self.read.limits, || Ok(self.load()?.0))
    }

    /// Reads the inputs and returns what [`Format::Json`] would print.
    #[cfg(feature = "json")]
    pub fn document(&self) -> Result<crate::json::Document> {
        Ok(crate::json::Document::new(&Layout::new(&self.model()?, &self.stripped)?))
    }

    /// Evaluates all of the one TableGen input, and returns what `llvm-tblgen --dump-json` prints.
    #[cfg(feature = "json")]
    pub fn records(&self) -> Result<RecordsJson> {
        match &self.inputs[..] {
            [input] => crate::mlir::records(input, &self.read),
            _ => Err(Error::new("`Builder::records` needs exactly one input")),
        }
    }

    /// The merged model, and every file that was read.
    fn load(&self) -> Result<(Model, Vec<PathBuf>)> {
        let (all, files) = self.read_all()?;
        Ok((self.settle(self.selection.apply(all)?)?, files))
    }

    fn settle(&self, selected: Model) -> Result<Model> {
        let model = merge::merge(selected)?;
        validate::validate(&model, &self.read.limits)?;
        Ok(model)
    }

    /// All that the inputs define, and every file that was read.
    fn read_all(&self) -> Result<(Model, Vec<PathBuf>)> {
        if self.inputs.is_empty() {
            return Err(Error::new("there is no input").help("call `Builder::input`"));
        }
        let limits = &self.read.limits;
        let reader = || |input: &PathBuf| read(input, &self.read);
        let (mut all, mut files) = (Model::default(), Vec::new());
        for (model, read) in parallel::map(&self.inputs, Some(limits), reader)? {
            all.enums.extend(model.enums);
            all.constants.extend(model.constants);
            all.unreadable.extend(model.unreadable);
            files.extend(read);
        }
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(file.clone()));
        header::require_tables(&all, &self.read)?;
        Ok((all, files))
    }
}
