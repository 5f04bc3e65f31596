//! `!foreach`, `!filter`, `!sort` and `!foldl`.

use std::cmp::Ordering;

use super::{Folded, numbers};
use crate::eval::resolve::{Bindings, Resolver, Stage};
use crate::eval::{Evaluator, Outcome, Thunk};
use crate::value::{Bang, Dag, Operation, Value, Variable};

/// A loop's body, ready to be given values.
type Body<'b, 'a> = &'b dyn Fn(&[Value<'a>]) -> Outcome<Value<'a>>;

impl<'a> Evaluator<'a> {
    pub(super) fn fold_loop(
        &self,
        operation: &Operation<'a>,
        bang: Bang,
        variables: &'a [Variable<'a>],
        operands: &[Value<'a>],
        stage: Stage<'a>,
    ) -> Folded<'a> {
        let &[.., source @ (Value::List(_) | Value::Dag(_)), expression] = operands else {
            return Ok(None);
        };
        let values = self.collect(variables.iter().map(|_| Ok(Thunk::ready(Value::Unset))))?;
        let bindings = Bindings::new(variables, values, self.context.get(), operation.at);
        let resolver = Resolver { bindings: Some(self.alloc(bindings)), stage };
        let body = |arguments: &[Value<'a>]| {
            self.spend(1)?;
            values.iter().zip(arguments).for_each(|(value, &argument)| value.set(argument));
            self.resolve(expression, resolver)
        };
        let list = match source {
            Value::Dag(dag) => return self.map_dag(dag, &body).map(Some),
            Value::List(list) => list,
            _ => return Ok(None),
        };
        if bang == Bang::Foldl {
            return list
                .items
                .iter()
                .try_fold(operands[0], |total, &item| body(&[total, item]))
                .map(Some);
        }
        let results = self.collect(list.items.iter().map(|&item| body(&[item])))?;
        let mut pairs = list.items.iter().copied().zip(results.iter().copied());
        let items: Vec<Value<'a>> = match bang {
            Bang::Foreach => {
                return self
                    .list(results, operation.ty.element().unwrap_or(list.element))
                    .map(Some);
            }
            Bang::Filter if results.iter().all(|keep| keep.as_int().is_some()) => {
                pairs.filter(|(_, keep)| keep.as_int() != Some(0)).map(|(item, _)| item).collect()
            }
            Bang::Sort
                if pairs.clone().all(|(_, key)| numbers::order(key, results[0]).is_some()) =>
            {
                let mut pairs: Vec<_> = pairs.by_ref().collect();
                pairs.sort_by(|(_, a), (_, b)| numbers::order(*a, *b).unwrap_or(Ordering::Equal));
                pairs.into_iter().map(|(item, _)| item).collect()
            }
            _ => return Ok(None),
        };
        self.list_of(&items, list.element).map(Some)
    }

    /// Maps the operator and the arguments, and goes into arguments that are dags.
    fn map_dag(&self, dag: &Dag<'a>, body: Body<'_, 'a>) -> Outcome<Value<'a>> {
        let values = dag.values.iter().enumerate().map(|(index, &value)| match value {
            Value::Dag(inner) if index > 0 => self.descend(|| self.map_dag(inner, body)),
            _ => body(&[value]),
        });
        self.dag(self.collect(values)?, dag.names)
    }
}
