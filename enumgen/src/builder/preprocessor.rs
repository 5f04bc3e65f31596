//! The options for includes and macros, and for the headers and tables that are read with them.

use std::path::PathBuf;

use super::Builder;
use crate::glob::Glob;

impl Builder {
    /// Adds a folder in which to look for included files, like `-I`.
    pub fn include_dir(mut self, path: impl Into<PathBuf>) -> Self {
        self.read.include_dirs.push(path.into());
        self
    }

    /// Defines a macro, given as `NAME` or `NAME=VALUE`, like `-D`.
    pub fn define(mut self, definition: impl AsRef<str>) -> Self {
        self.read.define(definition.as_ref());
        self
    }

    /// Says that a macro is not defined, like `-U`. Of two calls for one macro, the later counts.
    pub fn undefine(mut self, name: impl Into<String>) -> Self {
        self.read.undefine(name.into());
        self
    }

    /// Makes an enum of the rows of an X-macro table, such as `Reloc=ELF_RELOC(symbol, value)`.
    ///
    /// The columns are `symbol`, `string`, `value`, `doc`, `kind`, `type` and `default`. `_` skips
    /// one, and `...` all that remain. A `*` in the macro's name stands for the type. With
    /// `default`, there is also a typed set for each kind.
    pub fn table(mut self, pattern: impl Into<String>) -> Self {
        self.read.headers.tables.push(pattern.into());
        self
    }

    /// Takes the integers and strings that a header `#define`s, if their names match.
    ///
    /// With a pattern such as `CL_*` they are constants. With `DeviceType=CL_DEVICE_TYPE_*` they are
    /// the cases of an enum, named without the pattern's prefix.
    pub fn macros(mut self, pattern: impl AsRef<str>) -> Self {
        self.read.headers.macros.push(pattern.as_ref().into());
        self
    }

    /// Takes an `#include` that is not found as empty, if its name matches `pattern`.
    pub fn ignore_include(mut self, pattern: impl AsRef<str>) -> Self {
        self.read.headers.ignored_includes.push(Glob::new(pattern.as_ref()));
        self
    }

    /// Reads headers for the target that Rust calls `triple`. A build script has Cargo's by default.
    pub fn target(mut self, triple: impl Into<String>) -> Self {
        self.read.headers.target = Some(triple.into());
        self
    }

    /// Whether the C++ compiler preprocesses even a header that does not need it.
    pub fn preprocess(mut self, preprocess: bool) -> Self {
        self.read.headers.preprocess = preprocess;
        self
    }

    /// Also takes the items of the included files whose path, or its last parts, match `pattern`.
    pub fn take_from(mut self, pattern: impl AsRef<str>) -> Self {
        self.read.from.push(Glob::new(pattern.as_ref()));
        self
    }
}
