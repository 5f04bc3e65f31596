//! Values that are worked out when first needed.

use std::cell::Cell;

use super::resolve::{Bindings, Resolver};
use super::scope::{Context, Scope};
use super::{Evaluator, Fault, Field, Outcome};
use crate::lex::Place;
use crate::syntax::ast::{Expr, LetMode};
use crate::value::{Bang, Operator, Type, Value, Variable};

pub(super) struct Thunk<'a>(Cell<State<'a>>);

#[derive(Clone, Copy)]
enum State<'a> {
    Own(Own<'a>),
    /// An earlier stage's value with variables substituted, as a value of the field if it is for one.
    Substituted(&'a Thunk<'a>, &'a Bindings<'a>, Option<&'a Field<'a>>),
}

/// The other states. Set apart, they share one tag, which keeps a thunk to three words.
#[derive(Clone, Copy)]
enum Own<'a> {
    Ready(Value<'a>),
    Written(&'a Written<'a>),
    Evaluating,
    Substituting,
}

/// An expression in the source, and what it is for.
pub(super) struct Written<'a> {
    pub(super) expr: &'a Expr<'a>,
    pub(super) origin: Origin<'a>,
    pub(super) purpose: Purpose<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Scope(Scope<'a>),
    /// An outer `let`, whose value serves every record under it.
    Shared(&'a Thunk<'a>),
}

#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Any,
    Argument(&'a Variable<'a>),
    /// An argument to a parent of a multiclass, which LLVM passes on as it is.
    Unconverted(&'a Variable<'a>),
    Field(&'a Field<'a>),
    /// A `let` that keeps some of the field's previous value.
    Update(&'a Field<'a>, &'a Thunk<'a>, Update<'a>),
}

#[derive(Clone, Copy)]
pub(super) enum Update<'a> {
    Join(LetMode),
    /// The bits to set, least significant first.
    Bits(&'a [usize]),
}

impl<'a> Thunk<'a> {
    pub(super) fn ready(value: Value<'a>) -> Self {
        Self(Cell::new(State::Own(Own::Ready(value))))
    }

    pub(super) fn set(&self, value: Value<'a>) {
        self.0.set(State::Own(Own::Ready(value)));
    }

    pub(super) fn write(&self, written: &'a Written<'a>) {
        self.0.set(State::Own(Own::Written(written)));
    }

    pub(super) fn substitute(&self, base: &'a Self, bindings: &'a Bindings<'a>) {
        self.0.set(State::Substituted(base, bindings, None));
    }

    pub(super) fn is_written(&self) -> bool {
        matches!(self.0.get(), State::Own(Own::Written(_)))
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn written(
        &self,
        expr: &'a Expr<'a>,
        origin: Origin<'a>,
        purpose: Purpose<'a>,
    ) -> &'a Thunk<'a> {
        let written = self.alloc(Written { expr, origin, purpose });
        self.alloc(Thunk(Cell::new(State::Own(Own::Written(written)))))
    }

    /// `base` with `bindings` applied. It is `base` itself if that is known to need none.
    pub(super) fn substituted(
        &self,
        base: &'a Thunk<'a>,
        bindings: &'a Bindings<'a>,
        field: Option<&'a Field<'a>>,
    ) -> &'a Thunk<'a> {
        match base.0.get() {
            State::Own(Own::Ready(value)) if !bindings.affect(value) => base,
            _ => self.converted(base, bindings, field),
        }
    }

    /// Like `substituted`, for a `field` whose type may not be that of `base`.
    pub(super) fn converted(
        &self,
        base: &'a Thunk<'a>,
        bindings: &'a Bindings<'a>,
        field: Option<&'a Field<'a>>,
    ) -> &'a Thunk<'a> {
        self.alloc(Thunk(Cell::new(State::Substituted(base, bindings, field))))
    }

    #[inline]
    pub(super) fn force(&self, thunk: &Thunk<'a>) -> Outcome<Value<'a>> {
        match thunk.0.get() {
            State::Own(Own::Ready(value)) => Ok(value),
            _ => self.work_out(thunk),
        }
    }

    fn work_out(&self, thunk: &Thunk<'a>) -> Outcome<Value<'a>> {
        let state = thunk.0.get();
        let result = match state {
            State::Own(Own::Ready(value)) => return Ok(value),
            State::Own(Own::Substituting) => {
                return Err(Fault::new(self.here.get(), "this value depends on itself"));
            }
            // A class may instantiate itself in a field's value. As in LLVM, the field is unset there.
            State::Own(Own::Evaluating) => return Ok(Value::Unset),
            State::Own(Own::Written(written)) => {
                thunk.0.set(State::Own(Own::Evaluating));
                self.evaluate(written)
            }
            State::Substituted(base, bindings, field) => {
                self.descend(|| self.force(base)).and_then(|base| {
                    thunk.0.set(State::Own(Own::Substituting));
                    self.within(Context { substitutes: true, ..bindings.context }, || {
                        let value = self.resolve(base, Resolver::early(bindings))?;
                        field.map_or(Ok(value), |field| self.as_field(value, field, bindings.at))
                    })
                    .map_err(|fault| fault.note(bindings.at, "instantiated here"))
                })
            }
        };
        thunk.0.set(result.as_ref().map_or(state, |&value| State::Own(Own::Ready(value))));
        result
    }

    fn evaluate(&self, &Written { expr, origin, purpose }: &Written<'a>) -> Outcome<Value<'a>> {
        let expected = match purpose {
            Purpose::Any => None,
            Purpose::Argument(parameter) | Purpose::Unconverted(parameter) => Some(parameter.ty),
            Purpose::Update(_, _, Update::Bits(bits)) => Some(Type::Bits(bits.len())),
            Purpose::Field(field) | Purpose::Update(field, ..) => Some(field.ty),
        };
        let value = match origin {
            Origin::Scope(scope) => {
                self.within(scope.context, || self.lower(expr, &scope, expected))?
            }
            Origin::Shared(shared) => self.force(shared)?,
        };
        match purpose {
            Purpose::Any | Purpose::Unconverted(_) => Ok(value),
            Purpose::Argument(parameter) => self.as_argument(value, parameter, expr.at),
            Purpose::Field(field) => match value.as_pending() {
                Some((Operator::Field(other), _)) if other.name == field.name => {
                    Err(Fault::new(expr.at, format!("the field `{}` is set to itself", field.name)))
                }
                _ => self.as_field(value, field, expr.at),
            },
            Purpose::Update(field, previous, update) => {
                let previous = self.descend(|| self.force(previous))?;
                match update {
                    Update::Bits(bits) => self.replace_bits(previous, bits, value, expr.at),
                    Update::Join(mode) => self.join(field, previous, mode, value, expr.at),
                }
            }
        }
    }

    fn join(
        &self,
        field: &Field<'a>,
        old: Value<'a>,
        mode: LetMode,
        new: Value<'a>,
        at: Place,
    ) -> Outcome<Value<'a>> {
        let bang = match field.ty {
            Type::String => Bang::StrConcat,
            Type::List(_) => Bang::ListConcat,
            Type::Dag => Bang::Con,
            ty => {
                return Err(Fault::new(
                    at,
                    format!("cannot add to `{}`, a field of type `{ty}`", field.name),
                ));
            }
        };
        let new = self.as_field(new, field, at)?;
        if matches!(old, Value::Unset) {
            return Ok(new);
        }
        let operands = if mode == LetMode::Prepend { [new, old] } else { [old, new] };
        self.apply(Operator::Bang(bang), field.ty, at, &operands)
    }

    fn replace_bits(
        &self,
        old: Value<'a>,
        bits: &[usize],
        new: Value<'a>,
        at: Place,
    ) -> Outcome<Value<'a>> {
        let new = self.cast(new, Type::Bits(bits.len()), at)?.ok_or_else(|| {
            Fault::new(
                at,
                format!("expected a value for {} bits, found {}", bits.len(), new.describe()),
            )
        })?;
        let items = self.arena.alloc_slice_copy(old.parts());
        for (from, &to) in bits.iter().enumerate() {
            if let Some(item) = items.get_mut(to) {
                *item = self.bit_of(new, from, at)?;
            }
        }
        self.bits(items)
    }
}
