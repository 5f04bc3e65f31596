//! The options that only TableGen has.

use super::Builder;

impl Builder {
    /// Whether to evaluate every record and field of a TableGen file, as `mlir-tblgen` does.
    ///
    /// The output is the same. It takes longer, and also reports errors that no enum depends on.
    pub fn evaluate_everything(mut self, everything: bool) -> Self {
        self.read.tablegen.evaluate_everything = everything;
        self
    }

    /// Whether to say which arguments of MLIR operations hold each enum, in the docs and the model.
    pub fn uses(mut self, uses: bool) -> Self {
        self.read.tablegen.uses = uses;
        self
    }

    /// Makes an enum of the records of a TableGen class, given as `Name=Class`.
    ///
    /// The cases have the records' names, and count from 0 in the order of
    /// `llvm-tblgen --print-enums`. `Name=Class(string=Field, value=Field)` takes a case's text and
    /// number from fields instead. `symbol` and `doc` can come from fields too.
    pub fn class(mut self, description: impl Into<String>) -> Self {
        self.read.tablegen.classes.push(description.into());
        self
    }

    /// Gives enums a `const fn` for fields of the records of their cases, as `PATTERN=Field,...`.
    ///
    /// A field that holds records needs an enum that has them as its cases.
    pub fn field(mut self, description: impl Into<String>) -> Self {
        self.read.tablegen.fields.push(description.into());
        self
    }

    /// Evaluates all of the one TableGen input, and returns what `llvm-tblgen --dump-json` prints.
    #[cfg(feature = "json")]
    pub fn records(&self) -> crate::Result<crate::RecordsJson> {
        match &self.inputs[..] {
            [input] => crate::read::tablegen::records(input, &self.read),
            _ => Err(crate::Error::new("`Builder::records` needs exactly one input")),
        }
    }
}
