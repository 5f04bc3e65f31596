//! Operators on lists.
//!
//! Reaching outside a list stays pending, which is an error only in a field of a def.

use rustc_hash::FxHashSet;

use super::Folded;
use crate::eval::{Evaluator, Outcome};
use crate::value::{Bang, Style, Type, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn fold_list(&self, bang: Bang, operands: &[Value<'a>]) -> Folded<'a> {
        use Value::List;
        Ok(Some(match (bang, operands) {
            (Bang::Head | Bang::Tail, [List(list)]) => match list.items {
                [] => return Ok(None),
                [head, ..] if bang == Bang::Head => *head,
                [_, tail @ ..] => self.list(tail, list.element)?,
            },
            (Bang::ListFlatten, [List(list)]) => match list.element.element() {
                None => List(list),
                Some(_) if list.items.iter().any(|item| item.as_list().is_none()) => {
                    return Ok(None);
                }
                Some(element) => self.flatten(list.items, element)?,
            },
            (Bang::ListRemove, [List(list), List(unwanted)]) => {
                #[expect(clippy::mutable_key_type, reason = "a record hashes by its address")]
                let unwanted: FxHashSet<Value<'a>> =
                    unwanted.items.iter().filter_map(comparable).collect();
                let is_kept = |item: &Value<'a>| {
                    comparable(item).is_none_or(|item| !unwanted.contains(&item))
                };
                self.list_of(
                    &list.items.iter().copied().filter(is_kept).collect::<Vec<_>>(),
                    list.element,
                )?
            }
            (Bang::ListSplat, &[value, Value::Int(count)]) => {
                let Some(element) = value.ty() else { return Ok(None) };
                let count = usize::try_from(count)
                    .map_err(|_| self.illegal("`!listsplat` has a negative count"))?;
                self.list(self.collect((0..count).map(|_| Ok(value)))?, element)?
            }
            (Bang::Range, [start, end, step]) => {
                match (start.as_int(), end.as_int(), step.as_int()) {
                    (_, _, Some(0)) => return Err(self.illegal("`!range` has a step of 0")),
                    (Some(start), Some(end), Some(step)) => {
                        self.progression(start, end.into(), step)?
                    }
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        }))
    }

    /// Joins known lists. As in LLVM, the first one gives the element type.
    pub(super) fn concatenate_lists(&self, lists: &[Value<'a>]) -> Outcome<Value<'a>> {
        let element = lists.first().and_then(|first| first.ty()?.element());
        self.flatten(lists, element.unwrap_or(Type::Int))
    }

    pub(super) fn slice(&self, list: Value<'a>, indices: Value<'a>) -> Folded<'a> {
        let (Value::List(source), Value::List(indices)) = (list, indices) else { return Ok(None) };
        let items: Option<Vec<_>> =
            indices.items.iter().map(|&index| element(list, index)).collect();
        items.map(|items| self.list_of(&items, source.element)).transpose()
    }

    /// The integers from `first` to `last`, both included, up or down.
    pub(in crate::eval) fn interval(&self, first: Value<'a>, last: Value<'a>) -> Folded<'a> {
        let (Some(first), Some(last)) = (first.as_int(), last.as_int()) else { return Ok(None) };
        let step = if first <= last { 1 } else { -1 };
        self.progression(first, i128::from(last) + i128::from(step), step).map(Some)
    }

    fn progression(&self, start: i64, end: i128, step: i64) -> Outcome<Value<'a>> {
        let distance = (end - i128::from(start)) * i128::from(step.signum());
        let count = distance.max(0).unsigned_abs().div_ceil(step.unsigned_abs().into());
        let indices = 0..usize::try_from(count).unwrap_or(usize::MAX);
        let items = indices
            .map(|index| Ok(Value::Int(start.wrapping_add(step.wrapping_mul(index as i64)))));
        self.list(self.collect(items)?, Type::Int)
    }

    fn flatten(&self, lists: &[Value<'a>], element: Type<'a>) -> Outcome<Value<'a>> {
        let length = lists.iter().map(|list| list.parts().len()).sum();
        if let Some(only) = lists.iter().find(|list| list.parts().len() == length) {
            return self.list(only.parts(), element);
        }
        self.reserve::<Value<'a>>(length)?;
        let mut items = bumpalo::collections::Vec::with_capacity_in(length, self.arena);
        lists.iter().for_each(|list| items.extend_from_slice_copy(list.parts()));
        self.list(items.into_bump_slice(), element)
    }
}

pub(super) fn element<'a>(list: Value<'a>, index: Value<'a>) -> Option<Value<'a>> {
    list.as_list()?.get(usize::try_from(index.as_int()?).ok()?).copied()
}

/// `value` in a form that is equal exactly when `!eq` says so, if `!eq` can take it.
fn comparable<'a>(value: &Value<'a>) -> Option<Value<'a>> {
    match *value {
        Value::Text(text, _) => Some(Value::Text(text, Style::Quoted)),
        Value::Record(_) => Some(*value),
        _ => value.as_int().map(Value::Int),
    }
}
