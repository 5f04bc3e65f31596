//! MLIR's attributes, and the operations that take them.

use super::CppPath;

/// An MLIR attribute whose value is an enum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attribute {
    /// Its C++ class, which may be in another namespace than the enum.
    pub path: CppPath,
    /// How MLIR writes it.
    pub syntax: AttributeSyntax,
}

/// How MLIR writes an attribute.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AttributeSyntax {
    /// As an integer: `3 : i64`.
    Integer {
        /// The width in MLIR, which need not be that of the C++ enum.
        width: u32,
    },
    /// As an attribute of a dialect: `#gpu<dim x>`.
    Dialect {
        /// The dialect's name.
        dialect: String,
        /// The attribute's name in the dialect.
        mnemonic: String,
        /// The `assemblyFormat`, such as `` `<` $value `>` ``.
        format: String,
        /// Whether several cases of a bit enum stand in one pair of quotes: `"a|b"`.
        quotes_flags: bool,
    },
}

/// An argument of an MLIR operation that holds an enum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Use {
    /// The operation, such as `llvm.func`.
    pub op: String,
    /// The name of the argument, such as `linkage`.
    pub argument: String,
    /// The attribute that the argument takes, if it has a class of its own.
    pub attribute: Option<CppPath>,
    /// Its default, as upstream spells that in C++.
    pub default: Option<String>,
    /// Whether the argument is a property, which cannot be set as an attribute.
    pub is_property: bool,
}
