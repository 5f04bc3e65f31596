//! Values, including those that still wait for a template argument or a field.

mod bang;
mod identity;
mod print;
mod types;

pub(crate) use self::bang::Bang;
pub(crate) use self::print::{abridged, enclosed, print_dag, print_within};
pub(crate) use self::types::{Type, derives_from};
use crate::eval::{Class, Def, Field};
use crate::lex::Place;

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Unset,
    Bit(bool),
    Int(i64),
    /// A thin reference keeps every value to two words.
    Text(&'a &'a str, Style),
    /// The least significant bit comes first.
    Bits(&'a Sequence<'a>),
    List(&'a Sequence<'a>),
    Dag(&'a Dag<'a>),
    Record(&'a Def<'a>),
    Pending(&'a Pending<'a>),
}

/// How a string was written. Code is contagious: joined to a quoted string, it gives code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Style {
    Quoted,
    Code,
}

pub(crate) struct Sequence<'a> {
    pub(crate) items: &'a [Value<'a>],
    pub(crate) element: Type<'a>,
    pub(crate) summary: Summary,
}

/// The operator is at index 0, and the arguments follow.
pub(crate) struct Dag<'a> {
    pub(crate) values: &'a [Value<'a>],
    pub(crate) names: &'a [Option<&'a str>],
    pub(crate) summary: Summary,
}

/// An operation whose operands are not all known yet.
pub(crate) struct Pending<'a> {
    pub(crate) operation: &'a Operation<'a>,
    pub(crate) operands: &'a [Value<'a>],
    pub(crate) summary: Summary,
}

/// An operator as it stands at one place in the source.
pub(crate) struct Operation<'a> {
    pub(crate) operator: Operator<'a>,
    /// The type of the result.
    pub(crate) ty: Type<'a>,
    pub(crate) at: Place,
}

#[derive(Clone, Copy)]
pub(crate) enum Operator<'a> {
    Variable(&'a Variable<'a>),
    /// A field of the record being defined, as it is after every `let`.
    Field(&'a Field<'a>),
    /// The name of the anonymous record being defined.
    OwnName,
    /// `value{n}`
    BitOf(usize),
    /// `record.name`
    Access(&'a str),
    /// `list[index]`
    Element,
    /// `list[indices]`
    Slice,
    /// `first...last`
    Interval,
    /// `Class<arguments>`, with the parameter that each operand is for.
    Instance(&'a Class<'a>, &'a [Slot]),
    Bang(Bang),
    /// `!isa`, `!exists` or `!instances`, with the type that it asks about.
    Test(Bang, &'a Type<'a>),
    /// `!foreach`, `!filter`, `!sort` or `!foldl`, whose last operand uses these variables.
    Loop(Bang, &'a [Variable<'a>]),
}

/// Which parameter an argument is for, and how it said so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Slot {
    pub(crate) index: usize,
    pub(crate) named: bool,
}

/// A template parameter, `NAME` or a loop variable. Its address is its identity.
pub(crate) struct Variable<'a> {
    pub(crate) name: &'a str,
    pub(crate) ty: Type<'a>,
    /// Its position among the variables that are declared with it.
    pub(crate) index: usize,
    /// The class or multiclass that declares it, and the `:` or `::` that LLVM prints after that.
    pub(crate) qualifier: [&'a str; 2],
}

/// What a value holds, so that no one has to walk it to find out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    pub(crate) has_pending: bool,
    pub(crate) has_variable: bool,
    pub(crate) has_field: bool,
    /// Whether a `Class<...>` in it may yet make a record of a demanded class.
    pub(crate) spawns: bool,
    pub(crate) depth: u32,
    /// About how many nodes a walk would visit. Sharing can make that far more than are stored.
    pub(crate) weight: u32,
}

impl Summary {
    pub(crate) fn of(parts: &[Value<'_>]) -> Self {
        let mut whole = Self { weight: 1, ..Self::default() };
        for part in parts {
            let part = part.summary();
            whole.has_pending |= part.has_pending;
            whole.has_variable |= part.has_variable;
            whole.has_field |= part.has_field;
            whole.spawns |= part.spawns;
            whole.depth = whole.depth.max(part.depth + 1);
            whole.weight = whole.weight.saturating_add(part.weight);
        }
        whole
    }
}

impl<'a> Value<'a> {
    pub(crate) fn summary(self) -> Summary {
        match self {
            Self::Bits(sequence) | Self::List(sequence) => sequence.summary,
            Self::Dag(dag) => dag.summary,
            Self::Pending(pending) => pending.summary,
            Self::Text(text, _) => {
                Summary { weight: 1 + (text.len() / 64) as u32, ..Summary::default() }
            }
            _ => Summary { weight: 1, ..Summary::default() },
        }
    }

    /// Whether nothing in it is left to work out. `?` counts as worked out.
    pub(crate) fn is_concrete(self) -> bool {
        !self.summary().has_pending
    }

    /// Only `?` has no type.
    pub(crate) fn ty(self) -> Option<Type<'a>> {
        Some(match self {
            Self::Unset => return None,
            Self::Bit(_) => Type::Bit,
            Self::Int(_) => Type::Int,
            Self::Text(..) => Type::String,
            Self::Bits(bits) => Type::Bits(bits.items.len()),
            Self::List(list) => Type::List(&list.element),
            Self::Dag(_) => Type::Dag,
            Self::Record(def) => Type::Record(def.classes),
            Self::Pending(pending) => pending.operation.ty,
        })
    }

    /// The number in an `int`, a `bit`, or `bits` that are all known.
    pub(crate) fn as_int(self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(value),
            Self::Bit(bit) => Some(bit.into()),
            Self::Bits(bits) => bits.items.iter().rev().try_fold(0, |high: i64, bit| match bit {
                Self::Bit(bit) => Some(high << 1 | i64::from(*bit)),
                _ => None,
            }),
            _ => None,
        }
    }

    pub(crate) fn as_str(self) -> Option<&'a str> {
        match self {
            Self::Text(text, _) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn as_list(self) -> Option<&'a [Value<'a>]> {
        match self {
            Self::List(list) => Some(list.items),
            _ => None,
        }
    }

    /// The operator and operands of a pending value.
    pub(crate) fn as_pending(self) -> Option<(Operator<'a>, &'a [Value<'a>])> {
        match self {
            Self::Pending(pending) => Some((pending.operation.operator, pending.operands)),
            _ => None,
        }
    }

    /// Whether this is a variable or a field, and nothing more.
    pub(crate) fn is_reference(self) -> bool {
        matches!(self.as_pending(), Some((Operator::Variable(_) | Operator::Field(_), _)))
    }

    /// The values directly inside this one.
    pub(crate) fn parts(self) -> &'a [Value<'a>] {
        match self {
            Self::Bits(sequence) | Self::List(sequence) => sequence.items,
            Self::Dag(dag) => dag.values,
            Self::Pending(pending) => pending.operands,
            _ => &[],
        }
    }

    pub(crate) fn mentions(self, wanted: &Variable<'a>) -> bool {
        match self.as_pending() {
            Some((Operator::Variable(variable), _)) => std::ptr::eq(variable, wanted),
            _ => {
                self.summary().has_variable && self.parts().iter().any(|part| part.mentions(wanted))
            }
        }
    }

    /// The type and the value, for messages.
    pub(crate) fn describe(self) -> String {
        match self.ty() {
            Some(ty) => format!("`{}` of type `{ty}`", self.abridged()),
            None => "`?`".to_owned(),
        }
    }
}
