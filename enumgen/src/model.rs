//! What the readers find and the emitters write. It knows neither syntax nor tokens.

use std::fmt;
use std::ops::RangeInclusive;

mod header;

use enumgen_support::Span;

pub use self::header::{Setting, Unreadable};

/// Every definition in the inputs, in the order of declaration.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Enums, bit enums and X-macro tables.
    pub enums: Vec<Enum>,
    /// Named strings and integers.
    pub constants: Vec<Constant>,
    /// What a header declares but does not give the values of.
    pub unreadable: Vec<Unreadable>,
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
    /// For a table with defaults, one for each case. Otherwise there are none.
    pub settings: Vec<Setting>,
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
#[cfg_attr(feature = "json", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "json", serde(rename_all = "lowercase"))]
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

impl Model {
    /// The paths of the enums and constants.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &CppPath> + Clone {
        (self.enums.iter().map(|item| &item.path))
            .chain(self.constants.iter().map(|item| &item.path))
            .chain(self.unreadable.iter().flat_map(|item| &item.paths))
    }

    pub(crate) fn attribute_paths(&self) -> impl Iterator<Item = &CppPath> + Clone {
        self.enums.iter().flat_map(|item| &item.attributes).map(|attribute| &attribute.path)
    }
}

/// Prints the path without a leading `::`.
impl fmt::Display for CppPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.namespace.iter().try_for_each(|namespace| write!(f, "{namespace}::"))?;
        f.write_str(&self.name)
    }
}

impl IntType {
    /// The values that the type can hold.
    pub fn range(self) -> RangeInclusive<i128> {
        let count = 1i128 << self.width.min(64);
        if self.signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }

    /// The narrowest Rust type that holds it, such as `u32`.
    pub fn rust_name(self) -> &'static str {
        let names = match self.width {
            ..=8 => ["u8", "i8"],
            9..=16 => ["u16", "i16"],
            17..=32 => ["u32", "i32"],
            33.. => ["u64", "i64"],
        };
        names[usize::from(self.signed)]
    }
}

impl ConstantValue {
    /// The type of the constant in Rust, such as `u32` or `&str`.
    pub fn rust_type(&self) -> &'static str {
        match self {
            Self::Int(_, int_type) => int_type.rust_name(),
            Self::Bool(_) => "bool",
            Self::String(_) => "&str",
        }
    }
}
