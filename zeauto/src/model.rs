//! What a spec says, with every name resolved. Readers make this, and emitters read it.

use std::fmt;

use enumgen_support::names::Name;

/// Names are repeated in the output, so their length multiplies.
pub(crate) const LONGEST_NAME: usize = 200;
/// The types and traits that generated code names, which a spec's types must not hide.
#[rustfmt::skip]
pub(crate) const RESERVED_TYPES: &[&str] = &[
    "Default", "Deserialize", "Deserializer", "E", "Entries", "Err", "Field", "From",
    "Iterator", "Key", "Mapping", "None", "Ok", "Option", "ParseVersionError", "PartialEq",
    "ExactSizeIterator", "Result", "Serialize", "Serializer", "Some", "String", "UnknownKeys",
    "UnknownKind", "UnknownName", "Value", "Vec", "Version",
];
/// The field that holds the keys a spec lacks.
pub(crate) const UNKNOWN_FIELD: &str = "unknown";
/// The variant that holds a value a spec lacks, and the constant that lists the others.
pub(crate) const RESERVED_VARIANTS: &[&str] = &["Unknown", "ALL"];

pub(crate) struct Spec {
    pub(crate) version: Option<Version>,
    pub(crate) structs: Vec<Struct>,
    pub(crate) enums: Vec<Enum>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version {
    pub(crate) major: u32,
    pub(crate) minor: u32,
}

pub(crate) struct Struct {
    pub(crate) name: String,
    pub(crate) rust: Name,
    pub(crate) doc: String,
    /// Whether this is a whole document: no key refers to it.
    pub(crate) is_root: bool,
    pub(crate) fields: Vec<Field>,
}

pub(crate) struct Field {
    pub(crate) key: String,
    pub(crate) rust: Name,
    pub(crate) doc: String,
    pub(crate) ty: Type,
    /// The type as the spec writes it.
    #[cfg(feature = "json")]
    pub(crate) spelling: String,
    pub(crate) required: bool,
    pub(crate) default: Option<Literal>,
}

pub(crate) struct Enum {
    pub(crate) name: String,
    pub(crate) rust: Name,
    pub(crate) doc: String,
    /// There is at least one.
    pub(crate) variants: Vec<Variant>,
}

pub(crate) struct Variant {
    pub(crate) value: String,
    pub(crate) rust: Name,
    pub(crate) doc: String,
}

/// The type of a key. Numbers are places in [`Spec::structs`] and [`Spec::enums`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Scalar(Scalar),
    /// With its length, unless any is allowed.
    Array(Scalar, Option<usize>),
    Struct(usize),
    List(usize),
    Enum(usize),
    /// The `version` of a whole document, a `str` to the spec.
    Version,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Int32,
    Int64,
    Bool,
    Str,
    Float,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Literal {
    Int(i64),
    Bool(bool),
    Float(f32),
    /// A string, or the value of an enum.
    Str(String),
    Array(Vec<Literal>),
}

/// How a key that a document leaves out shows in Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Absence {
    /// It does not: the key is required.
    Error,
    /// As its default, or else as an empty string, list or struct.
    Default,
    /// As `None`.
    None,
}

impl Spec {
    pub(crate) fn absence(&self, field: &Field) -> Absence {
        let has_default = match field.ty {
            // The compiler writes an array even when it equals the default.
            Type::Array(..) => false,
            Type::Scalar(Scalar::Str) | Type::List(_) => true,
            Type::Struct(index) => self.structs[index].fields.iter().all(|field| !field.required),
            Type::Scalar(_) | Type::Enum(_) | Type::Version => field.default.is_some(),
        };
        match (field.required, has_default) {
            (true, _) => Absence::Error,
            (false, true) => Absence::Default,
            (false, false) => Absence::None,
        }
    }
}

impl Version {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (major, minor) = text.split_once('.')?;
        Some(Self { major: major.parse().ok()?, minor: minor.parse().ok()? })
    }
}

impl Scalar {
    /// Each type under the spec's name for it.
    pub(crate) const ALL: [(&str, Self); 5] = [
        ("int32", Self::Int32),
        ("int64", Self::Int64),
        ("bool", Self::Bool),
        ("str", Self::Str),
        ("float", Self::Float),
    ];
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => value.fmt(f),
            Self::Bool(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Str(value) => value.fmt(f),
            Self::Array(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
        }
    }
}
