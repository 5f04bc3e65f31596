//! What the readers find and the emitters write. It knows neither syntax nor tokens.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

pub(crate) mod assembly_format;
mod attribute;
mod field;

use enumgen_support::{Error, Span};

pub use self::attribute::{Attribute, AttributeSyntax, Use};
pub use self::field::{Field, FieldType, FieldValue};

/// Every definition in the inputs, in the order of declaration.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct CppPath {
    /// The enclosing namespaces, outermost first.
    pub namespace: Vec<String>,
    /// The item's own name.
    pub name: String,
}

/// Where an item was declared.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Origin {
    /// The declaration, for errors.
    pub span: Span,
    /// Whether that is in a file which the input includes, not in the input itself.
    pub included: bool,
}

/// An enum of any kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
    /// What each case says of itself, in [`Case::values`].
    pub fields: Vec<Field>,
    /// The arguments of MLIR operations that hold this enum, if they were asked for.
    pub uses: Vec<Use>,
    /// Whether a value may be any integer, and not only what the cases give.
    pub is_open: bool,
    /// Whether the cases are LLVM intrinsics, in the order of their strings. They have a field
    /// `is_overloaded`, and the enum gets a `lookup`.
    pub is_intrinsics: bool,
    /// How its Rust names follow from upstream's.
    pub naming: Naming,
    /// Where it was declared.
    pub origin: Origin,
}

/// How the Rust names of an enum and its cases follow from upstream's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Naming {
    /// Every word stays.
    Whole,
    /// As in C, where a type may end in `_t` and its cases may repeat its name. Those parts go.
    C,
    /// This start of the cases' symbols goes.
    WithoutPrefix(String),
}

/// Whether a value is one case or a set of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct IntType {
    /// The number of bits, from 1 to 64. Rust holds it in the next of 8, 16, 32 and 64.
    pub width: u32,
    /// Whether values may be negative.
    pub signed: bool,
}

/// One case of an enum.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
    /// Its value for each of the enum's [fields](Enum::fields) that it sets.
    pub values: BTreeMap<String, FieldValue>,
    /// Where it was declared.
    pub span: Span,
}

/// How a case of a bit enum was declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "json", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum CaseRole {
    /// By its value. Every case of an integer enum is.
    Plain,
    /// By the position of its one bit.
    Bit,
    /// As a group of other cases.
    Group,
}

/// A named string or integer.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ConstantValue {
    /// An integer, with the type that holds it.
    Int(i128, IntType),
    /// A boolean.
    Bool(bool),
    /// A string.
    String(String),
}

/// An item whose value a header does not settle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unreadable {
    /// Its name. An anonymous enum goes by each of its enumerators. There is at least one.
    pub paths: Vec<CppPath>,
    /// Whether it is an enum or a table, not a constant.
    pub is_enum: bool,
    /// What is missing.
    pub error: Error,
}

impl Enum {
    /// Whether a value is a set of cases.
    pub fn is_bits(&self) -> bool {
        self.kind != EnumKind::Int
    }

    /// An integer enum with no cases yet.
    pub(crate) fn new(path: CppPath, repr: IntType, naming: Naming, origin: Origin) -> Self {
        Self {
            path,
            doc: String::new(),
            repr,
            kind: EnumKind::Int,
            cases: Vec::new(),
            attributes: Vec::new(),
            fields: Vec::new(),
            uses: Vec::new(),
            is_open: false,
            is_intrinsics: false,
            naming,
            origin,
        }
    }
}

impl EnumKind {
    /// The kind of a C enum whose cases are flags.
    pub(crate) fn c_flags() -> Self {
        Self::Bits { separator: "|".to_owned(), primary_groups: false }
    }
}

impl Case {
    /// A case whose text form is its symbol.
    pub(crate) fn new(symbol: &str, value: i128, span: Span) -> Self {
        Self {
            symbol: symbol.to_owned(),
            string: symbol.to_owned(),
            value,
            doc: String::new(),
            role: CaseRole::Plain,
            values: BTreeMap::new(),
            span,
        }
    }
}

impl Model {
    /// Adds all of `other`.
    pub(crate) fn append(&mut self, other: Self) {
        self.enums.extend(other.enums);
        self.constants.extend(other.constants);
        self.unreadable.extend(other.unreadable);
    }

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

impl CppPath {
    /// The path of what is called `name` inside this, as a case is in its enum.
    pub(crate) fn member(&self, name: &str) -> Self {
        let namespace = self.namespace.iter().chain([&self.name]).cloned().collect();
        Self { namespace, name: name.to_owned() }
    }

    /// The names between the `::`s of `text`.
    pub(crate) fn parts(text: &str) -> Vec<String> {
        let parts = text.split("::").map(str::trim).filter(|part| !part.is_empty());
        parts.map(str::to_owned).collect()
    }

    /// The path that `text` spells, with or without a leading `::`.
    pub(crate) fn parse(text: &str) -> Self {
        let mut namespace = Self::parts(text);
        Self { name: namespace.pop().unwrap_or_default(), namespace }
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
    /// The type that GCC and Clang give an enum of these `values`, if one is wide enough.
    pub(crate) fn holding(values: impl Iterator<Item = i128>, narrowest: u32) -> Option<Self> {
        let (low, high) = values.fold((0, 0), |(low, high), next| (next.min(low), next.max(high)));
        let widths = [8, 16, 32, 64].into_iter().filter(|&width| width >= narrowest);
        widths
            .map(|width| Self { width, signed: low < 0 })
            .find(|ty| ty.range().contains(&low) && ty.range().contains(&high))
    }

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
