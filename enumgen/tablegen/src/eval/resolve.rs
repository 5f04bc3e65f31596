//! Substituting for variables and fields, and folding what that makes known.

use std::ptr;

use super::scope::Context;
use super::{Def, Evaluator, Outcome, Thunk};
use crate::lex::Place;
use crate::value::{Bang, Operator, Pending, Type, Value, Variable};

/// Values for variables that were declared together.
#[derive(Clone, Copy)]
pub(super) struct Bindings<'a> {
    pub(super) variables: &'a [Variable<'a>],
    /// There may be fewer than variables: a `Class<...>` value leaves `NAME` unbound.
    pub(super) values: &'a [Thunk<'a>],
    /// Those of the enclosing loops and multiclass.
    pub(super) outer: Option<&'a Bindings<'a>>,
    pub(super) context: Context,
    /// What gave the values.
    pub(super) at: Place,
    /// Whether a loop variable has the name of one of the record's fields. LLVM then gives the
    /// variable's value to every use of that name, and its own files count on it.
    pub(super) hides_fields: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Stage<'a> {
    /// A record that is looked up by name may still come.
    Early,
    /// It will not. In a def, this is also when fields are substituted.
    Final(Option<&'a Def<'a>>),
}

#[derive(Clone, Copy)]
pub(super) struct Resolver<'a> {
    pub(super) bindings: Option<&'a Bindings<'a>>,
    pub(super) stage: Stage<'a>,
}

impl<'a> Bindings<'a> {
    pub(super) fn new(
        variables: &'a [Variable<'a>],
        values: &'a [Thunk<'a>],
        context: Context,
        at: Place,
    ) -> Self {
        Self { variables, values, outer: None, context, at, hides_fields: false }
    }

    /// The name and value of each variable of a `foreach` statement, innermost first.
    pub(super) fn loop_variables(&self) -> impl Iterator<Item = (&'a str, &'a Thunk<'a>)> {
        let all = std::iter::successors(Some(self), |bindings| bindings.outer);
        all.filter_map(|bindings| match (bindings.variables, bindings.values) {
            ([Variable { name, qualifier: ["", _], .. }], [value]) => Some((*name, value)),
            _ => None,
        })
    }

    pub(super) fn affect(&self, value: Value<'_>) -> bool {
        let summary = value.summary();
        summary.has_variable || self.hides_fields && summary.has_field
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn early(bindings: &'a Bindings<'a>) -> Self {
        Self { bindings: Some(bindings), stage: Stage::Early }
    }

    pub(super) fn last(def: Option<&'a Def<'a>>) -> Self {
        Self { bindings: None, stage: Stage::Final(def) }
    }

    fn lookup(self, variable: &Variable<'a>) -> Option<&'a Thunk<'a>> {
        let mut bindings = self.bindings?;
        while !bindings.variables.get(variable.index).is_some_and(|bound| ptr::eq(bound, variable))
        {
            bindings = bindings.outer?;
        }
        bindings.values.get(variable.index)
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn resolve(&self, value: Value<'a>, resolver: Resolver<'a>) -> Outcome<Value<'a>> {
        let affected = match (resolver.stage, resolver.bindings) {
            (Stage::Early, Some(bindings)) => bindings.affect(value),
            _ => !value.is_concrete(),
        };
        if !affected {
            return Ok(value);
        }
        // The commonest value, which needs none of what follows.
        if let Some((Operator::Variable(variable), _)) = value.as_pending() {
            return resolver.lookup(variable).map_or(Ok(value), |bound| self.force(bound));
        }
        self.descend(|| match value {
            Value::Pending(pending) => self.resolve_pending(pending, resolver),
            Value::List(list) => {
                let items = self.changed(list.items, 0..list.items.len(), |item| {
                    self.resolve(item, resolver)
                })?;
                items.map_or(Ok(value), |items| self.list(items, list.element))
            }
            Value::Dag(dag) => {
                // The operator comes last, which numbers anonymous records as LLVM does.
                let order = (1..dag.values.len()).chain([0]);
                let values =
                    self.changed(dag.values, order, |part| self.resolve(part, resolver))?;
                values.map_or(Ok(value), |values| self.dag(values, dag.names))
            }
            _ => self
                .resolve_bits(value.parts(), resolver)?
                .map_or(Ok(value), |bits| self.bits(bits)),
        })
    }

    /// `items` after `change` has had them in `order`, unless it leaves them all as they are. Most stages do.
    fn changed(
        &self,
        items: &[Value<'a>],
        order: impl Iterator<Item = usize>,
        mut change: impl FnMut(Value<'a>) -> Outcome<Value<'a>>,
    ) -> Outcome<Option<&'a [Value<'a>]>> {
        let mut copy = None;
        for index in order {
            let new = change(items[index])?;
            if !new.is(items[index]) {
                copy.get_or_insert_with(|| self.arena.alloc_slice_copy(items))[index] = new;
            }
        }
        Ok(copy.map(|copy| &*copy))
    }

    fn resolve_pending(
        &self,
        pending: &'a Pending<'a>,
        resolver: Resolver<'a>,
    ) -> Outcome<Value<'a>> {
        let Pending { operation, operands, .. } = *pending;
        let unchanged = Value::Pending(pending);
        let resolve = |value: &Value<'a>| self.resolve(*value, resolver);
        let fold = |resolved: &[Value<'a>]| {
            let is_same = resolved.len() == operands.len()
                && resolved.iter().zip(operands).all(|(new, old)| new.is(*old));
            match resolver.stage {
                Stage::Early if is_same => Ok(unchanged),
                stage => self.fold(operation, resolved, stage),
            }
        };
        match (operation.operator, operands, resolver.stage) {
            (Operator::Field(field), _, Stage::Final(Some(def))) => {
                Ok(self.own_field(def, field.name)?.unwrap_or(unchanged))
            }
            (Operator::Field(field), ..) => {
                let hiding = resolver.bindings.filter(|bindings| bindings.hides_fields);
                let variable = hiding.and_then(|bindings| {
                    bindings.loop_variables().find(|(name, _)| *name == field.name)
                });
                variable.map_or(Ok(unchanged), |(_, value)| self.force(value))
            }
            (Operator::OwnName, _, Stage::Final(Some(def))) => Ok(self.string(def.name)),
            (Operator::OwnName, ..) => Ok(unchanged),
            (Operator::Bang(Bang::If), [condition, then, otherwise], _) => {
                let condition = resolve(condition)?;
                match condition.as_int() {
                    Some(0) => resolve(otherwise),
                    Some(_) => resolve(then),
                    None => fold(&[condition, resolve(then)?, resolve(otherwise)?]),
                }
            }
            (Operator::Bang(Bang::Cond), ..) => fold(&self.resolve_cond(operands, resolver)?),
            (Operator::Bang(bang @ (Bang::And | Bang::Or)), ..) => {
                let mut resolved = Vec::with_capacity(operands.len());
                for operand in operands {
                    let operand = resolve(operand)?;
                    resolved.push(operand);
                    if bang.is_decided_by(operand) {
                        break;
                    }
                }
                fold(&resolved)
            }
            // Most operations are short, and need no allocation.
            (_, [a], _) => fold(&[resolve(a)?]),
            (_, [a, b], _) => fold(&[resolve(a)?, resolve(b)?]),
            (_, [a, b, c], _) => fold(&[resolve(a)?, resolve(b)?, resolve(c)?]),
            _ => {
                let mut resolved = Vec::with_capacity(operands.len());
                for operand in operands {
                    resolved.push(resolve(operand)?);
                }
                fold(&resolved)
            }
        }
    }

    fn resolve_bits(
        &self,
        bits: &[Value<'a>],
        resolver: Resolver<'a>,
    ) -> Outcome<Option<&'a [Value<'a>]>> {
        // Neighbours are mostly bits of one value, which is resolved once.
        let mut last: Option<(&Pending<'a>, Value<'a>)> = None;
        self.changed(bits, 0..bits.len(), |bit| {
            let Value::Pending(pending) = bit else { return Ok(bit) };
            let (whole, index) = match (pending.operation.operator, pending.operands) {
                (Operator::BitOf(index), &[Value::Pending(whole)]) => (whole, index),
                _ => (pending, 0),
            };
            let value = match last {
                Some((previous, value)) if ptr::eq(previous, whole) => value,
                _ => self.resolve(Value::Pending(whole), resolver)?,
            };
            last = Some((whole, value));
            if value.is(Value::Pending(whole)) {
                return Ok(bit);
            }
            let resolved = match value.ty() {
                // Only the operand has changed, so the operation can be shared.
                Some(Type::Bits(_)) if value.as_pending().is_some() && !ptr::eq(whole, pending) => {
                    self.pending(pending.operation, &[value])?
                }
                _ => self.bit_of(value, index, pending.operation.at)?,
            };
            Ok(match (resolved, resolver.stage) {
                // An encoding keeps its references to operand fields that are unset.
                (Value::Unset, Stage::Final(Some(_))) => bit,
                (resolved, _) => resolved,
            })
        })
    }
}
