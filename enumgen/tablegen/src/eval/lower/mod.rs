//! From an expression to a value: names are looked up, types are checked, and what is known folds.

mod bangs;
mod ranges;

use super::scope::{Meaning, Scope};
use super::{Evaluator, Fault, Outcome};
use crate::lex::Place;
use crate::syntax::ast::{Expr, ExprKind, Name, Reference, Suffix};
use crate::value::{Bang, Operator, Slot, Type, Value};

/// What a name stands for when it is not a local one.
#[derive(Clone, Copy, PartialEq)]
enum Words {
    Globals,
    /// Its own spelling, as in a def's name and after `#`.
    Verbatim,
}

impl<'a> Evaluator<'a> {
    /// `expected` only gives empty lists a type. The caller converts the result.
    pub(super) fn lower(
        &self,
        expr: &Expr<'a>,
        scope: &Scope<'a>,
        expected: Option<Type<'a>>,
    ) -> Outcome<Value<'a>> {
        self.lower_as(expr, scope, expected, Words::Globals)
    }

    /// The name of a def or defm.
    pub(super) fn lower_name(&self, expr: &Expr<'a>, scope: &Scope<'a>) -> Outcome<Value<'a>> {
        self.lower_as(expr, scope, None, Words::Verbatim)
    }

    fn lower_as(
        &self,
        expr: &Expr<'a>,
        scope: &Scope<'a>,
        expected: Option<Type<'a>>,
        words: Words,
    ) -> Outcome<Value<'a>> {
        let at = expr.at;
        self.here.set(at);
        match expr.kind {
            ExprKind::Unset => Ok(Value::Unset),
            ExprKind::Int(value) => Ok(Value::Int(value)),
            ExprKind::Binary { value, width } => self.int_bits(value, width),
            ExprKind::Text(text, style) => Ok(Value::Text(self.alloc(text), style)),
            ExprKind::Name(text) => self.lower_word(Name { text, at }, scope, words),
            ExprKind::Bits(items) => self.descend(|| self.lower_bits(items, scope)),
            ExprKind::List(items, element) => {
                let stated = element.map(|element| self.type_named(element)).transpose()?;
                self.descend(|| {
                    self.lower_list(items, stated, expected.and_then(Type::element), at, scope)
                })
            }
            ExprKind::Dag(parts) => self.descend(|| {
                let values =
                    self.collect(parts.iter().map(|part| self.lower(&part.value, scope, None)))?;
                self.dag(
                    values,
                    self.arena.alloc_slice_fill_iter(parts.iter().map(|part| part.name)),
                )
            }),
            ExprKind::Instance(reference) => {
                self.descend(|| self.lower_instance(reference, at, scope))
            }
            ExprKind::Bang(bang, ty, operands) => {
                self.descend(|| self.lower_bang(bang, ty, operands, at, scope, expected))
            }
            ExprKind::Paste(terms) => {
                self.descend(|| self.lower_paste(terms, at, scope, expected, words))
            }
            ExprKind::Suffixed(base, suffixes) => {
                let value = self.lower_as(base, scope, None, words)?;
                suffixes.iter().try_fold(value, |value, suffix| match *suffix {
                    Suffix::Access(name) => self.lower_access(value, name),
                    Suffix::Bits(ranges) => self.lower_bit_slice(value, ranges, at, scope),
                    Suffix::Slice { ranges, trailing_comma } => {
                        self.lower_slice(value, ranges, trailing_comma, at, scope)
                    }
                })
            }
        }
    }

    fn lower_word(&self, name: Name<'a>, scope: &Scope<'a>, words: Words) -> Outcome<Value<'a>> {
        let meaning = match self.local(scope, name.text) {
            Some(meaning) => meaning,
            None if words == Words::Verbatim => return Ok(self.string(name.text)),
            None => self.nonlocal(scope, name)?,
        };
        match meaning {
            Meaning::Value(thunk) => self.force(thunk),
            Meaning::Def(def) => Ok(Value::Record(def)),
            Meaning::Variable(variable) => {
                self.apply(Operator::Variable(variable), variable.ty, name.at, &[])
            }
            Meaning::Field(field) => self.apply(Operator::Field(field), field.ty, name.at, &[]),
            Meaning::Own(classes) => self.apply(
                Operator::Bang(Bang::Cast),
                Type::Record(classes),
                name.at,
                &[self.string(name.text)],
            ),
        }
    }

    /// `{ a, b }`, most significant first. An item that is itself bits gives them all.
    fn lower_bits(&self, items: &[Expr<'a>], scope: &Scope<'a>) -> Outcome<Value<'a>> {
        let mut bits = Vec::with_capacity(items.len());
        for item in items {
            let value = self.lower(item, scope, None)?;
            if let Some(Type::Bits(width)) = value.ty() {
                self.reserve::<Value<'a>>(bits.len().saturating_add(width))?;
                for index in (0..width).rev() {
                    bits.push(self.bit_of(value, index, item.at)?);
                }
            } else {
                bits.push(
                    self.cast(value, Type::Bit, item.at)?
                        .ok_or_else(|| mismatch("a bit", value, item.at))?,
                );
            }
        }
        self.bits(self.arena.alloc_slice_fill_iter(bits.into_iter().rev()))
    }

    fn lower_list(
        &self,
        exprs: &[Expr<'a>],
        stated: Option<Type<'a>>,
        expected: Option<Type<'a>>,
        at: Place,
        scope: &Scope<'a>,
    ) -> Outcome<Value<'a>> {
        let items =
            self.collect(exprs.iter().map(|item| self.lower(item, scope, expected.or(stated))))?;
        let found = self.common_type(items.iter().zip(exprs))?;
        if let (Some(found), Some(wanted)) = (found, stated.or(expected))
            && !found.converts_to(wanted)
        {
            let culprit = items
                .iter()
                .zip(exprs)
                .find(|(item, _)| item.ty().is_some_and(|ty| !ty.converts_to(wanted)));
            let (&item, expr) = culprit.unwrap_or((&items[0], &exprs[0]));
            return Err(mismatch(&format!("an element of type `{wanted}`"), item, expr.at));
        }
        let element = stated.or(found).or(expected);
        self.list(
            items,
            element.ok_or_else(|| {
                Fault::new(at, "this list has no type").help("give it one, as in `[]<int>`")
            })?,
        )
    }

    /// The type that holds all of `values`, unless they are all `?`.
    fn common_type<'v>(
        &self,
        values: impl Iterator<Item = (&'v Value<'a>, &'v Expr<'a>)>,
    ) -> Outcome<Option<Type<'a>>>
    where
        'a: 'v,
    {
        let mut common: Option<Type<'a>> = None;
        for (&value, expr) in values {
            common = match (common, value.ty()) {
                (Some(so_far), Some(ty)) => Some(self.joined_type(so_far, ty, value, expr.at)?),
                (so_far, ty) => so_far.or(ty),
            };
        }
        Ok(common)
    }

    fn joined_type(
        &self,
        so_far: Type<'a>,
        ty: Type<'a>,
        value: Value<'a>,
        at: Place,
    ) -> Outcome<Type<'a>> {
        so_far
            .join(ty, self.arena)
            .ok_or_else(|| mismatch(&format!("a value of type `{so_far}`"), value, at))
    }

    fn lower_instance(
        &self,
        reference: &Reference<'a>,
        at: Place,
        scope: &Scope<'a>,
    ) -> Outcome<Value<'a>> {
        let class = self.class_named(reference.name)?;
        let template = self.class_body(class)?.template;
        let slots = self.match_arguments(template, reference)?;
        let mut arguments = Vec::with_capacity(slots.len());
        for (argument, &Slot { index, .. }) in reference.arguments.iter().zip(slots) {
            let parameter = &template.variables[index];
            let value = self.lower(&argument.value, scope, Some(parameter.ty))?;
            arguments.push(self.as_argument(value, parameter, argument.value.at)?);
        }
        self.apply(
            Operator::Instance(class, slots),
            Type::Record(self.alloc([class])),
            at,
            &arguments,
        )
    }

    fn lower_access(&self, record: Value<'a>, name: Name<'a>) -> Outcome<Value<'a>> {
        let shapes = match (record, record.ty()) {
            (Value::Record(def), _) => vec![self.def_shape(def)?],
            (_, Some(Type::Record(classes))) => {
                classes.iter().map(|class| self.class_shape(class)).collect::<Outcome<_>>()?
            }
            _ => {
                return Err(mismatch(
                    &format!("a record to read `{}` from", name.text),
                    record,
                    name.at,
                ));
            }
        };
        let Some((_, field)) = shapes.iter().find_map(|shape| self.find_field(shape, name.text))
        else {
            let fault = Fault::missing(
                name.at,
                format!("{} has no field `{}`", record.describe(), name.text),
            );
            let known = shapes.iter().flat_map(|shape| shape.fields().to_vec());
            return Err(fault.suggest(name.text, known.map(|field| field.name)));
        };
        self.apply(Operator::Access(name.text), field.ty, name.at, &[record])
    }

    /// `#` joins lists if the first term is one, and otherwise strings.
    fn lower_paste(
        &self,
        terms: &[Expr<'a>],
        at: Place,
        scope: &Scope<'a>,
        expected: Option<Type<'a>>,
        words: Words,
    ) -> Outcome<Value<'a>> {
        let first = self.lower_as(&terms[0], scope, expected, words)?;
        let list_type = first.ty().filter(|ty| ty.element().is_some());
        let mut values = Vec::with_capacity(terms.len());
        for (index, term) in terms.iter().enumerate() {
            let value = match list_type {
                _ if index == 0 => first,
                Some(ty) => self.lower(term, scope, expected.or(Some(ty)))?,
                None => self.lower_name(term, scope)?,
            };
            values.push(match (list_type, value.ty()) {
                (Some(_), Some(Type::List(_))) | (None, Some(Type::String)) => value,
                (Some(_), _) => return Err(mismatch("a list", value, term.at)),
                (None, None) => return Err(mismatch("a value to paste", value, term.at)),
                (None, Some(_)) => {
                    self.apply(Operator::Bang(Bang::Cast), Type::String, term.at, &[value])?
                }
            });
        }
        match list_type {
            Some(ty) => self.apply(Operator::Bang(Bang::ListConcat), ty, at, &values),
            None => self.apply(Operator::Bang(Bang::StrConcat), Type::String, at, &values),
        }
    }
}

pub(super) fn mismatch(wanted: &str, found: Value<'_>, at: Place) -> Fault {
    Fault::new(at, format!("expected {wanted}, found {}", found.describe()))
}
