//! What the readers find and the emitters write. It knows neither syntax nor tokens.

use enumgen_support::Span;

/// Every definition in the inputs, in the order of declaration.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Enums, bit enums and X-macro tables.
    pub enums: Vec<Enum>,
    /// Named strings and integers.
    pub constants: Vec<Constant>,
}

/// A C++ name, such as `mlir::gpu::Dimension`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CppPath {
    /// The enclosing namespaces, outermost first.
    pub namespace: Vec<String>,
    /// The item's own name.
    pub name: String,
}

/// Where an item was declared.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The declaration, for errors.
    pub span: Span,
    /// Whether that is in a file which the input includes, not in the input itself.
    pub included: bool,
}

/// An enum of any kind.
#[derive(Clone, Debug)]
pub struct Enum {
    /// Its name.
    pub path: CppPath,
    /// Upstream's text about it: paragraphs of prose or Markdown.
    pub doc: String,
    /// The integer type that holds a value.
    pub repr: IntType,
    /// Whether a value is one case or a set of them.
    pub kind: EnumKind,
    /// The cases as declared. One that repeats an earlier value is an alias.
    pub cases: Vec<Case>,
    /// The MLIR attributes that hold this enum.
    pub attributes: Vec<Attribute>,
    /// Where it was declared.
    pub origin: Origin,
}

/// Whether a value is one case or a set of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EnumKind {
    /// A value is exactly one case.
    Int,
    /// A value is any combination of the cases' bits.
    Bits {
        /// What stands between cases in the text form.
        separator: String,
        /// Whether a group is printed in place of its bits, not as well.
        primary_groups: bool,
    },
}

/// An integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntType {
    /// The number of bits, from 1 to 64. Rust holds it in the next of 8, 16, 32 and 64.
    pub width: u32,
    /// Whether values may be negative.
    pub signed: bool,
}

/// One case of an enum.
#[derive(Clone, Debug)]
pub struct Case {
    /// The enumerator's name in C++.
    pub symbol: String,
    /// Its text form.
    pub string: String,
    /// Its value, which fits the enum's type.
    pub value: i128,
    /// Upstream's text about it.
    pub doc: String,
    /// How a bit enum with primary groups prints it.
    pub role: CaseRole,
    /// Where it was declared.
    pub span: Span,
}

/// How a case of a bit enum was declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseRole {
    /// By its value. Every case of an integer enum is.
    Plain,
    /// By the position of its one bit.
    Bit,
    /// As a group of other cases.
    Group,
}

/// An MLIR attribute whose value is an enum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    /// Its C++ class, which may be in another namespace than the enum.
    pub path: CppPath,
    /// How MLIR writes it.
    pub syntax: AttributeSyntax,
}

/// How MLIR writes an attribute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AttributeSyntax {
    /// As an integer of the enum's width: `3 : i64`.
    Integer,
    /// As an attribute of a dialect: `#gpu<dim x>`.
    Dialect {
        /// The dialect's name.
        dialect: String,
        /// The attribute's name in the dialect.
        mnemonic: String,
        /// The `assemblyFormat`, such as `` `<` $value `>` ``.
        format: String,
    },
}

/// A named string or integer.
#[derive(Clone, Debug)]
pub struct Constant {
    /// Its name.
    pub path: CppPath,
    /// Upstream's text about it.
    pub doc: String,
    /// Its value.
    pub value: ConstantValue,
    /// Where it was declared.
    pub origin: Origin,
}

/// The value of a [`Constant`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConstantValue {
    /// An integer, with the type that holds it.
    Int(i128, IntType),
    /// A boolean.
    Bool(bool),
    /// A string.
    String(String),
}
