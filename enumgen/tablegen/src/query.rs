//! Reading records.

use std::fmt;
use std::path::PathBuf;

use enumgen_support::{Error, Result, Span};

use crate::eval::{Def, Evaluator, Outcome};
use crate::{Demand, value};

/// The records of a file and of what it includes.
#[derive(Clone, Copy)]
pub struct Records<'a> {
    pub(crate) evaluator: &'a Evaluator<'a>,
    demand: Demand<'a>,
}

/// A def, or the anonymous record that a `Class<...>` value makes.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: Records<'a>,
    pub(crate) def: &'a Def<'a>,
}

/// The value of a field.
#[derive(Clone, Debug, PartialEq)]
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
    /// An expression that names unset fields, as an instruction's encoding may, in LLVM's spelling.
    Unresolved(String),
}

/// `(operator:$name argument:$name, ...)`
#[derive(Clone, Debug, PartialEq)]
pub struct Dag<'a> {
    /// The operator, which is mostly a record.
    pub operator: Value<'a>,
    /// The operator's name, without `$`.
    pub name: Option<&'a str>,
    /// Each argument, and its name without `$`.
    pub arguments: Vec<(Value<'a>, Option<&'a str>)>,
}

/// A Rust type that [`Record::get`] can read a field as.
pub trait FromValue<'a>: Sized {
    /// What the field has to hold, such as "a string".
    fn expected() -> String;

    /// The conversion, if `value` is of the right kind.
    fn from_value(value: Value<'a>) -> Option<Self>;
}

impl<'a> Records<'a> {
    pub(crate) fn new(evaluator: &'a Evaluator<'a>, demand: Demand<'a>) -> Self {
        Self { evaluator, demand }
    }

    /// The def called `name`.
    pub fn def(self, name: &str) -> Option<Record<'a>> {
        Some(Record { records: self, def: self.evaluator.def_named(name, u32::MAX)? })
    }

    /// Whether there is a class called `name`.
    pub fn has_class(self, name: &str) -> bool {
        self.evaluator.classes.borrow().contains_key(name)
    }

    /// The records that derive from `class`, in the order in which they were made. There are none
    /// if there is no such class.
    ///
    /// With [`Demand::Classes`], `class` has to be one of those or derive from one.
    pub fn derived_from(self, class: &str) -> Result<Vec<Record<'a>>> {
        let Some(&class) = self.evaluator.classes.borrow().get(class) else {
            return Ok(Vec::new());
        };
        if matches!(self.demand, Demand::Classes(_)) && !class.is_watched() {
            return Err(Error::new(format!("the query did not demand the class `{}`", class.name)));
        }
        Ok(self.select(|def| value::derives_from(def.classes, class)))
    }

    /// Every record, in the order in which they were made. This needs [`Demand::Everything`].
    pub fn all(self) -> Result<Vec<Record<'a>>> {
        match self.demand {
            Demand::Everything => Ok(self.select(|_| true)),
            Demand::Classes(_) => {
                Err(Error::new("listing every record needs `Demand::Everything`"))
            }
        }
    }

    /// The files that were read, the main one first.
    pub fn files(self) -> &'a [PathBuf] {
        &self.evaluator.tokens.files
    }

    /// Whether a [`Fallback`](crate::Fallback) stood in for an include.
    pub fn used_fallback(self) -> bool {
        self.evaluator.tokens.fallback_hint.is_some()
    }

    /// The message of each `dump` statement that has run, and where it is.
    pub fn dumps(self) -> Vec<(Span, String)> {
        self.evaluator.dumps.borrow().clone()
    }

    pub(crate) fn report<T>(self, outcome: Outcome<T>) -> Result<T> {
        outcome.map_err(|fault| fault.into_error(self.evaluator.tokens))
    }

    fn select(self, wanted: impl Fn(&Def<'a>) -> bool) -> Vec<Record<'a>> {
        let defs = self.evaluator.defs.borrow();
        defs.iter().filter(|def| wanted(def)).map(|def| Record { records: self, def }).collect()
    }

    fn export(self, value: value::Value<'a>) -> Value<'a> {
        let each = || value.parts().iter().map(|&part| self.export(part));
        match value {
            value::Value::Unset => Value::Unset,
            value::Value::Bit(bit) => Value::Bit(bit),
            value::Value::Int(int) => Value::Int(int),
            value::Value::Text(text, _) => Value::String(text),
            value::Value::Bits(_) => Value::Bits(each().collect()),
            value::Value::List(_) => Value::List(each().collect()),
            value::Value::Record(def) => Value::Record(Record { records: self, def }),
            value::Value::Pending(pending) => Value::Unresolved(pending.to_string()),
            value::Value::Dag(dag) => Value::Dag(Box::new(Dag {
                operator: self.export(dag.values[0]),
                name: dag.names[0],
                arguments: each().zip(dag.names.iter().copied()).skip(1).collect(),
            })),
        }
    }
}

impl<'a> Record<'a> {
    /// The def's name, or `anonymous_` and a number.
    pub fn name(self) -> &'a str {
        self.def.name
    }

    /// Whether it has no name in the source.
    pub fn is_anonymous(self) -> bool {
        self.def.is_anonymous()
    }

    /// Whether it derives from `class`, directly or not.
    pub fn is_a(self, class: &str) -> bool {
        let classes = self.records.evaluator.classes.borrow();
        classes.get(class).is_some_and(|class| value::derives_from(self.def.classes, class))
    }

    /// The names of all the classes that it derives from, each after its own parents.
    pub fn superclasses(self) -> Result<Vec<&'a str>> {
        let classes = self.records.report(self.records.evaluator.superclasses(self.def))?;
        Ok(classes.iter().map(|class| class.name).collect())
    }

    /// Its name in the `def`, or the `Class<...>` that made it.
    pub fn span(self) -> Span {
        self.records.evaluator.tokens.span(self.def.at)
    }

    /// Whether the statement that made it is in an included file, and not in the main one.
    pub fn is_included(self) -> bool {
        self.records.evaluator.tokens.is_included(self.def.statement)
    }

    /// The value of `field`, if the record has one. Reading any field checks the record's asserts.
    pub fn value(self, field: &str) -> Result<Option<Value<'a>>> {
        let value = self.records.report(self.records.evaluator.field(self.def, field))?;
        Ok(value.map(|value| self.records.export(value)))
    }

    /// The value of `field` as a `T`. With `Option<T>`, the field may be unset or absent.
    pub fn get<T: FromValue<'a>>(self, field: &str) -> Result<T> {
        let value = self.value(field)?;
        let problem = match value {
            None => "absent",
            Some(Value::Unset) => "unset",
            Some(_) => "something else",
        };
        T::from_value(value.unwrap_or(Value::Unset)).ok_or_else(|| {
            self.error(format!(
                "expected {} in the field `{field}` of `{}`, but it is {problem}",
                T::expected(),
                self.name()
            ))
        })
    }

    /// Every field with its value, in the order of declaration.
    pub fn fields(self) -> Result<Vec<(&'a str, Value<'a>)>> {
        let fields = self.records.report(self.records.evaluator.fields(self.def))?;
        Ok(fields
            .into_iter()
            .map(|(field, value)| (field.name, self.records.export(value)))
            .collect())
    }

    /// An error that points at this record, with the includes and `defm`s that led to it.
    pub fn error(self, message: impl Into<String>) -> Error {
        let tokens = self.records.evaluator.tokens;
        let error = tokens.error(self.def.at, message);
        self.def
            .defms
            .iter()
            .fold(error, |error, &defm| error.note_at(tokens.span(defm), "instantiated here"))
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.def, other.def)
    }
}

impl Eq for Record<'_> {}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

macro_rules! from_value {
    ($($ty:ty, $expected:literal, $($pattern:pat => $result:expr),+;)*) => {$(
        impl<'a> FromValue<'a> for $ty {
            fn expected() -> String {
                $expected.to_owned()
            }

            fn from_value(value: Value<'a>) -> Option<Self> {
                match value {
                    $($pattern => $result,)+
                    _ => None,
                }
            }
        }
    )*};
}

from_value! {
    bool, "a bit", Value::Bit(bit) => Some(bit), Value::Int(int @ (0 | 1)) => Some(int == 1);
    i64, "an integer",
        Value::Int(int) => Some(int),
        Value::Bit(bit) => Some(bit.into()),
        Value::Bits(bits) => bits.into_iter().rev().try_fold(0, |high, bit| Some(high << 1 | Self::from_value(bit)?));
    &'a str, "a string", Value::String(text) => Some(text);
    Record<'a>, "a record", Value::Record(record) => Some(record);
    Dag<'a>, "a dag", Value::Dag(dag) => Some(*dag);
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    fn expected() -> String {
        T::expected()
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        if value == Value::Unset { Some(None) } else { T::from_value(value).map(Some) }
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Vec<T> {
    fn expected() -> String {
        format!("a list with {} as each element", T::expected())
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        match value {
            Value::List(items) | Value::Bits(items) => {
                items.into_iter().map(T::from_value).collect()
            }
            _ => None,
        }
    }
}
