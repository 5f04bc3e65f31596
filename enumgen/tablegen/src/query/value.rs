//! Values and types as callers see them.

use std::fmt::{self, Display, Formatter};

use super::Record;
use crate::value::{enclosed, print_dag};

/// The value of a field. It prints as LLVM prints it, with code as a quoted string.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value<'a> {
    /// `?`
    Unset,
    /// A `bit`.
    Bit(bool),
    /// An `int`.
    Int(i64),
    /// A `string` or `code`.
    String(&'a str),
    /// `bits`, least significant first.
    Bits(Vec<Value<'a>>),
    /// A `list`.
    List(Vec<Value<'a>>),
    /// A `dag`.
    Dag(Box<Dag<'a>>),
    /// Another record.
    Record(Record<'a>),
    /// Whatever the field of this name holds, such as a `bit` operand in an encoding.
    Field(&'a str),
    /// One bit of a field that is unset, such as `rd{0}` in an instruction's encoding.
    FieldBit {
        /// The field's name.
        field: &'a str,
        /// Which bit, counting from the least significant.
        index: usize,
    },
    /// Any other expression that names unset fields or template arguments, in LLVM's spelling.
    Unresolved(String),
}

/// `(operator:$name argument:$name, ...)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dag<'a> {
    /// The operator, which is mostly a record.
    pub operator: Value<'a>,
    /// The operator's name, without `$`.
    pub name: Option<&'a str>,
    /// Each argument, and its name without `$`.
    pub arguments: Vec<(Value<'a>, Option<&'a str>)>,
}

/// The declared type of a field or a template argument. It prints as it is written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// `bit`
    Bit,
    /// `bits<width>`
    Bits(usize),
    /// `int`
    Int,
    /// `string` or `code`
    String,
    /// `dag`
    Dag,
    /// `list<element>`
    List(Box<Type>),
    /// A record that derives from the classes of these names. A declaration names exactly one.
    Record(Vec<String>),
}

impl<'a> Dag<'a> {
    /// The operator and then the arguments, each with its name.
    pub(super) fn parts(&self) -> impl Iterator<Item = (&Value<'a>, Option<&'a str>)> {
        let arguments = self.arguments.iter().map(|(value, name)| (value, *name));
        std::iter::once((&self.operator, self.name)).chain(arguments)
    }

    /// The reverse of `parts`.
    pub(super) fn of(mut parts: impl Iterator<Item = (Value<'a>, Option<&'a str>)>) -> Value<'a> {
        let (operator, name) = parts.next().unwrap_or((Value::Unset, None));
        Value::Dag(Box::new(Self { operator, name, arguments: parts.collect() }))
    }
}

impl Display for Value<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => f.write_str("?"),
            Self::Bit(bit) => u8::from(*bit).fmt(f),
            Self::Int(int) => int.fmt(f),
            Self::String(text) => write!(f, "\"{text}\""),
            Self::Bits(bits) => enclosed(f, "{ ", bits.iter().rev(), " }"),
            Self::List(items) => enclosed(f, "[", items, "]"),
            Self::Dag(dag) => dag.fmt(f),
            Self::Record(record) => record.fmt(f),
            Self::Field(field) => f.write_str(field),
            Self::FieldBit { field, index } => write!(f, "{field}{{{index}}}"),
            Self::Unresolved(text) => f.write_str(text),
        }
    }
}

impl Display for Dag<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        print_dag(f, self.parts())
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bit => f.write_str("bit"),
            Self::Bits(width) => write!(f, "bits<{width}>"),
            Self::Int => f.write_str("int"),
            Self::String => f.write_str("string"),
            Self::Dag => f.write_str("dag"),
            Self::List(element) => write!(f, "list<{element}>"),
            Self::Record(classes) if classes.len() == 1 => f.write_str(&classes[0]),
            Self::Record(classes) => enclosed(f, "{", classes, "}"),
        }
    }
}

impl From<crate::value::Type<'_>> for Type {
    fn from(ty: crate::value::Type<'_>) -> Self {
        use crate::value::Type as Inner;
        match ty {
            Inner::Bit => Self::Bit,
            Inner::Bits(width) => Self::Bits(width),
            Inner::Int => Self::Int,
            Inner::String => Self::String,
            Inner::Dag => Self::Dag,
            Inner::List(element) => Self::List(Box::new((*element).into())),
            Inner::Record(classes) => {
                let mut names: Vec<_> = classes.iter().map(|class| class.name.to_owned()).collect();
                names.sort_unstable();
                Self::Record(names)
            }
        }
    }
}
