//! Operators on lists.

use rustc_hash::FxHashSet;

use super::Folded;
use crate::eval::{Evaluator, Outcome};
use crate::value::{Bang, Sequence, Type, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn fold_list(&self, bang: Bang, operands: &[Value<'a>]) -> Folded<'a> {
        use Value::List;
        Ok(Some(match (bang, operands) {
            (Bang::Head | Bang::Tail, [List(list)]) => match list.items {
                [] => return Err(self.illegal(format!("`{}` of an empty list", bang.name()))),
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

    pub(super) fn element(&self, list: Value<'a>, index: Value<'a>) -> Folded<'a> {
        match (list, index.as_int()) {
            (Value::List(list), Some(index)) => self.item(list, index).map(Some),
            _ => Ok(None),
        }
    }

    pub(super) fn slice(&self, list: Value<'a>, indices: Value<'a>) -> Folded<'a> {
        let indices = indices
            .as_list()
            .and_then(|list| list.iter().map(|index| index.as_int()).collect::<Option<Vec<_>>>());
        let (Value::List(list), Some(indices)) = (list, indices) else { return Ok(None) };
        self.list(
            self.collect(indices.into_iter().map(|index| self.item(list, index)))?,
            list.element,
        )
        .map(Some)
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
        self.reserve::<Value<'a>>(length)?;
        let mut items = bumpalo::collections::Vec::with_capacity_in(length, self.arena);
        lists.iter().for_each(|list| items.extend_from_slice_copy(list.parts()));
        self.list(items.into_bump_slice(), element)
    }

    fn item(&self, list: &Sequence<'a>, index: i64) -> Outcome<Value<'a>> {
        let item = usize::try_from(index).ok().and_then(|index| list.items.get(index));
        item.copied().ok_or_else(|| {
            self.illegal(format!("index {index} is outside a list of {}", list.items.len()))
        })
    }
}

/// `value` in a form that is equal exactly when `!eq` says so, if `!eq` can take it.
fn comparable<'a>(value: &Value<'a>) -> Option<Value<'a>> {
    match *value {
        Value::Text(text, _) => Some(Value::string(text)),
        Value::Record(_) => Some(*value),
        _ => value.as_int().map(Value::Int),
    }
}
