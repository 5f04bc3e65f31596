//! The syntax tree. It lives in the arena, and borrows its text from the sources.

use crate::lex::Place;
use crate::value::{Bang, Style};

#[derive(Clone, Copy)]
pub(crate) struct Name<'a> {
    pub(crate) text: &'a str,
    pub(crate) at: Place,
}

pub(crate) enum Statement<'a> {
    Class(Name<'a>, Outline<'a>),
    Def(Option<Expr<'a>>, Outline<'a>),
    Defm { name: Option<Expr<'a>>, parents: &'a [Reference<'a>], at: Place },
    Defset(TypeName<'a>, Name<'a>, Block<'a>),
    Deftype(Name<'a>, TypeName<'a>),
    Defvar(Name<'a>, Expr<'a>),
    Foreach(Name<'a>, &'a [Range<'a>], Block<'a>),
    If(Expr<'a>, Block<'a>, Option<Block<'a>>),
    Let(&'a [Let<'a>], Block<'a>),
    Multiclass(Name<'a>, Header<'a>, Block<'a>),
    Check(Check<'a>),
}

impl Statement<'_> {
    /// Some place in its first line.
    pub(crate) fn place(&self) -> Place {
        match self {
            Self::Def(_, Outline { at, .. }) | Self::Defm { at, .. } => *at,
            Self::Class(name, _) | Self::Multiclass(name, ..) | Self::Foreach(name, ..) => name.at,
            Self::Defset(_, name, _) | Self::Deftype(name, _) | Self::Defvar(name, _) => name.at,
            Self::If(value, ..) | Self::Check(Check { message: value, .. }) => value.at,
            Self::Let(assignments, _) => assignments[0].name.at,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub(crate) statements: &'a [Statement<'a>],
    pub(crate) braced: bool,
}

/// A class or def of which only the parents' names have been parsed.
pub(crate) struct Outline<'a> {
    pub(crate) parents: &'a [Name<'a>],
    /// The whole statement.
    pub(crate) at: Place,
}

/// What follows the name of a class, multiclass or def.
#[derive(Clone, Copy, Default)]
pub(crate) struct Header<'a> {
    pub(crate) parameters: &'a [Field<'a>],
    pub(crate) parents: &'a [Reference<'a>],
}

/// Something in the body of a class or def.
pub(crate) enum Item<'a> {
    Field(Field<'a>),
    Let(Let<'a>),
    Defvar(Name<'a>, Expr<'a>),
    Check(Check<'a>),
}

/// The declaration of a field or a template parameter.
pub(crate) struct Field<'a> {
    /// Declared with the `field` keyword.
    pub(crate) may_stay_unresolved: bool,
    pub(crate) ty: TypeName<'a>,
    pub(crate) name: Name<'a>,
    pub(crate) value: Option<Expr<'a>>,
}

pub(crate) struct Let<'a> {
    pub(crate) mode: LetMode,
    pub(crate) name: Name<'a>,
    /// The bits to set; none means the whole field.
    pub(crate) bits: &'a [Range<'a>],
    pub(crate) value: Expr<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LetMode {
    Replace,
    Append,
    Prepend,
}

/// An `assert`, or without a condition a `dump`.
pub(crate) struct Check<'a> {
    pub(crate) condition: Option<Expr<'a>>,
    pub(crate) message: Expr<'a>,
}

/// A class or multiclass with its arguments.
pub(crate) struct Reference<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) arguments: &'a [Argument<'a>],
}

pub(crate) struct Argument<'a> {
    pub(crate) name: Option<Name<'a>>,
    pub(crate) value: Expr<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum TypeName<'a> {
    /// `bit`, `int`, `string`, `code`, `dag`, a class or an alias.
    Named(Name<'a>),
    Bits(i64, Place),
    List(&'a TypeName<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Expr<'a> {
    pub(crate) kind: ExprKind<'a>,
    pub(crate) at: Place,
}

#[derive(Clone, Copy)]
pub(crate) enum ExprKind<'a> {
    Unset,
    Int(i64),
    /// A binary literal, which has as many bits as digits.
    Binary {
        value: i64,
        width: usize,
    },
    Text(&'a str, Style),
    Name(&'a str),
    Bits(&'a [Expr<'a>]),
    List(&'a [Expr<'a>], Option<&'a TypeName<'a>>),
    /// The operator, then the arguments.
    Dag(&'a [DagPart<'a>]),
    Instance(&'a Reference<'a>),
    Bang(Bang, Option<&'a TypeName<'a>>, &'a [Expr<'a>]),
    Suffixed(&'a Expr<'a>, &'a [Suffix<'a>]),
    Paste(&'a [Expr<'a>]),
}

pub(crate) struct DagPart<'a> {
    pub(crate) value: Expr<'a>,
    pub(crate) name: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub(crate) enum Suffix<'a> {
    Access(Name<'a>),
    Bits(&'a [Range<'a>]),
    /// Without a comma or a range, it picks an element and not a list of one.
    Slice {
        ranges: &'a [Range<'a>],
        trailing_comma: bool,
    },
}

/// One value, or an inclusive range that may descend.
pub(crate) struct Range<'a> {
    pub(crate) first: Expr<'a>,
    pub(crate) last: Option<Expr<'a>>,
}
