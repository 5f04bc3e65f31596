//! Ranges, and the slices of lists and bits that they pick.

use super::mismatch;
use crate::eval::scope::Scope;
use crate::eval::{Evaluator, Fault, Outcome};
use crate::lex::Place;
use crate::syntax::ast::{Expr, ExprKind, Range};
use crate::value::{Bang, Operator, Type, Value};

impl<'a> Evaluator<'a> {
    /// What a `foreach` statement runs over: a list, or ranges of known integers.
    pub(in crate::eval) fn lower_iteration(
        &self,
        ranges: &[Range<'a>],
        scope: &Scope<'a>,
    ) -> Outcome<Value<'a>> {
        if let [Range { first, last: None }] = ranges {
            let value = self.lower(first, scope, None)?;
            match value.ty() {
                Some(Type::List(_)) => return Ok(value),
                Some(Type::Int) => {}
                _ => return Err(mismatch("a list or a range", value, first.at)),
            }
        }
        self.list_of(&self.known_indices(ranges, scope)?, Type::Int)
    }

    /// The positions that `ranges` name in a value of `width` bits, least significant first.
    pub(in crate::eval) fn bit_positions(
        &self,
        ranges: &[Range<'a>],
        width: usize,
        scope: &Scope<'a>,
    ) -> Outcome<&'a [usize]> {
        self.collect(self.known_indices(ranges, scope)?.into_iter().rev().map(|index| {
            let position = index.as_int().and_then(|index| usize::try_from(index).ok());
            position.filter(|&position| position < width).ok_or_else(|| {
                Fault::new(
                    ranges[0].first.at,
                    format!("there is no bit {index} in a value of {width} bits"),
                )
            })
        }))
    }

    pub(super) fn lower_bit_slice(
        &self,
        value: Value<'a>,
        ranges: &[Range<'a>],
        at: Place,
        scope: &Scope<'a>,
    ) -> Outcome<Value<'a>> {
        let width = match (value, value.ty()) {
            (_, Some(Type::Bits(width))) => width,
            (_, Some(Type::Int)) => 64,
            _ => return Err(mismatch("bits or an integer", value, at)),
        };
        let positions = self.bit_positions(ranges, width, scope)?;
        self.bits(self.collect(positions.iter().map(|&position| self.bit_of(value, position, at)))?)
    }

    pub(super) fn lower_slice(
        &self,
        list: Value<'a>,
        ranges: &[Range<'a>],
        trailing_comma: bool,
        at: Place,
        scope: &Scope<'a>,
    ) -> Outcome<Value<'a>> {
        let Some(ty @ Type::List(element)) = list.ty() else {
            return Err(mismatch("a list", list, at));
        };
        let mut pieces = Vec::with_capacity(ranges.len());
        for Range { first, last } in ranges {
            let index = self.lower(first, scope, None)?;
            pieces.push(match last {
                Some(last) => {
                    let ends = [
                        self.index(index, first)?,
                        self.index(self.lower(last, scope, None)?, last)?,
                    ];
                    self.apply(Operator::Interval, Type::List(&Type::Int), at, &ends)?
                }
                None if index.ty().is_some_and(is_indices) => index,
                None if ranges.len() > 1 || trailing_comma => {
                    self.list_of(&[self.index(index, first)?], Type::Int)?
                }
                None => {
                    return self.apply(
                        Operator::Element,
                        *element,
                        at,
                        &[list, self.index(index, first)?],
                    );
                }
            });
        }
        let indices =
            self.apply(Operator::Bang(Bang::ListConcat), Type::List(&Type::Int), at, &pieces)?;
        self.apply(Operator::Slice, ty, at, &[list, indices])
    }

    fn known_indices(&self, ranges: &[Range<'a>], scope: &Scope<'a>) -> Outcome<Vec<Value<'a>>> {
        let mut indices = Vec::new();
        for Range { first, last } in ranges {
            let known = |expr: &Expr<'a>| match self.index(self.lower(expr, scope, None)?, expr)? {
                Value::Int(index) if index >= 0 => Ok(Value::Int(index)),
                other => Err(mismatch("a known integer that is not negative", other, expr.at)),
            };
            let start = known(first)?;
            let interval = self.interval(start, last.as_ref().map_or(Ok(start), known)?)?;
            indices.extend(interval.iter().flat_map(|interval| interval.parts()));
        }
        Ok(indices)
    }

    fn index(&self, value: Value<'a>, expr: &Expr<'a>) -> Outcome<Value<'a>> {
        match (expr.kind, value.ty()) {
            (ExprKind::Int(..0), _) => Err(Fault::new(expr.at, "an index cannot be negative")),
            (_, Some(Type::Int)) => Ok(value),
            _ => Err(mismatch("an integer", value, expr.at)),
        }
    }
}

fn is_indices(ty: Type<'_>) -> bool {
    ty.element() == Some(Type::Int)
}
