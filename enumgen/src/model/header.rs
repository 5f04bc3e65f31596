//! The parts of the model that only C and C++ give.

use enumgen_support::Error;

use super::{ConstantValue, CppPath};

/// What a row of a table with defaults says of its case: that it is an attribute, with a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// What it is an attribute of, such as `AK_KERNEL`, if the table has a `kind` column.
    pub kind: Option<String>,
    /// Its value until it is set, and so its type.
    pub default: ConstantValue,
}

/// An item whose value the header alone does not settle.
#[derive(Clone, Debug)]
pub struct Unreadable {
    /// Its name. An anonymous enum goes by each of its enumerators. There is at least one.
    pub paths: Vec<CppPath>,
    /// Whether it is an enum or a table, not a constant.
    pub is_enum: bool,
    /// What is missing.
    pub error: Error,
}
