//! Operators on dags.

use std::iter;

use super::Folded;
use crate::eval::{Evaluator, Outcome};
use crate::value::{Bang, Dag, Type, Value};

pub(super) fn has_known_operator(value: Value<'_>) -> bool {
    matches!(value, Value::Dag(dag) if matches!(dag.values[0], Value::Record(_) | Value::Unset))
}

impl<'a> Evaluator<'a> {
    pub(super) fn fold_dag(&self, bang: Bang, ty: Type<'a>, operands: &[Value<'a>]) -> Folded<'a> {
        if let (Bang::Dag, &[operator, values, names]) = (bang, operands) {
            return self.assemble(operator, values, names);
        }
        let [Value::Dag(dag), rest @ ..] = operands else { return Ok(None) };
        // These work on the operator, at 0, or on the argument that their second operand picks.
        let index = match (bang, rest) {
            (
                Bang::GetDagArg | Bang::GetDagName | Bang::SetDagArg | Bang::SetDagName,
                [key, ..],
            ) => {
                let Some(index) = self.argument_index(dag, *key)? else { return Ok(None) };
                index
            }
            _ => 0,
        };
        let value = dag.values[index];
        let has_type = value.ty().is_none_or(|own| own.converts_to(ty));
        Ok(Some(match (bang, rest.last()) {
            (Bang::GetDagOp, _) if !has_type => {
                return Err(self.illegal(format!(
                    "expected an operator of type `{ty}`, found {}",
                    value.describe()
                )));
            }
            (Bang::GetDagArg, _) if !has_type => Value::Unset,
            (Bang::GetDagOp | Bang::GetDagArg, _) => value,
            (Bang::GetDagOpName | Bang::GetDagName, _) => {
                dag.names[index].map_or(Value::Unset, |name| self.string(name))
            }
            (Bang::SetDagArg, Some(&new)) => {
                self.dag(self.replaced(dag.values, index, new), dag.names)?
            }
            (Bang::SetDagOp, Some(&new @ Value::Record(_))) => {
                self.dag(self.replaced(dag.values, 0, new), self.replaced(dag.names, 0, None))?
            }
            (
                Bang::SetDagOpName | Bang::SetDagName,
                Some(new @ (Value::Text(..) | Value::Unset)),
            ) => self.dag(dag.values, self.replaced(dag.names, index, new.as_str()))?,
            _ => return Ok(None),
        }))
    }

    /// Joins dags whose operators are known.
    pub(super) fn concatenate_dags(&self, dags: &[Value<'a>]) -> Outcome<Value<'a>> {
        let (mut values, mut names) = (vec![Value::Unset], vec![None]);
        for dag in dags {
            let Value::Dag(dag) = dag else { continue };
            match (values[0], dag.values[0]) {
                (Value::Unset, operator) => values[0] = operator,
                (first, other @ Value::Record(_)) if first != other => {
                    return Err(self.illegal(format!(
                        "cannot join dags with the operators `{first}` and `{other}`"
                    )));
                }
                _ => {}
            }
            self.reserve::<[Value<'a>; 4]>(values.len() + dag.values.len())?;
            names[0] = names[0].or(dag.names[0]);
            values.extend(&dag.values[1..]);
            names.extend(&dag.names[1..]);
        }
        self.dag(self.arena.alloc_slice_copy(&values), self.arena.alloc_slice_copy(&names))
    }

    /// `!dag`, where one of the lists may be `?`.
    fn assemble(&self, operator: Value<'a>, values: Value<'a>, names: Value<'a>) -> Folded<'a> {
        let count = match (values, names) {
            (Value::List(values), Value::List(names))
                if values.items.len() != names.items.len() =>
            {
                return Ok(None);
            }
            (Value::List(list), Value::List(_) | Value::Unset)
            | (Value::Unset, Value::List(list)) => list.items.len(),
            _ => return Ok(None),
        };
        if !names.is_concrete() {
            return Ok(None);
        }
        let column = |first: Value<'a>, list: Value<'a>| {
            let mut items = iter::once(first).chain(list.parts().iter().copied());
            (0..count + 1).map(move |_| Ok(items.next().unwrap_or(Value::Unset)))
        };
        let names =
            self.collect(column(Value::Unset, names).map(|name| name.map(Value::as_str)))?;
        self.dag(self.collect(column(operator, values))?, names).map(Some)
    }

    fn argument_index(&self, dag: &Dag<'a>, key: Value<'a>) -> Outcome<Option<usize>> {
        let found = match key {
            Value::Int(index) => {
                usize::try_from(index).ok().filter(|&index| index < dag.values.len() - 1)
            }
            Value::Text(name, _) => dag.names[1..].iter().position(|&known| known == Some(*name)),
            _ => return Ok(None),
        };
        let found = found
            .ok_or_else(|| self.illegal(format!("the dag has no argument {}", key.abridged())))?;
        Ok(Some(found + 1))
    }

    fn replaced<T: Copy>(&self, items: &[T], index: usize, new: T) -> &'a [T] {
        let items = self.arena.alloc_slice_copy(items);
        items[index] = new;
        items
    }
}
