//! The options for includes and macros, and for the headers and tables that are read with them.

use std::path::PathBuf;

use super::Builder;

impl Builder {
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

    /// Also takes the items of the included files whose path, or its last parts, match `pattern`.
    pub fn take_from(mut self, pattern: impl AsRef<str>) -> Self {
        self.read.from.push(crate::glob::Glob::new(pattern.as_ref()));
        self
    }
}
