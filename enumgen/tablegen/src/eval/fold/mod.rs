//! Working out an operation whose operands are known.
//!
//! Each function here gives `None` while it has to wait.

mod dags;
mod lists;
mod loops;
mod numbers;
mod records;
mod strings;

use super::resolve::Stage;
use super::{Evaluator, Fault, Outcome};
use crate::lex::Place;
use crate::value::{Bang, Operation, Operator, Type, Value};

type Folded<'a> = Outcome<Option<Value<'a>>>;

impl<'a> Evaluator<'a> {
    /// The result of a new operation, which may be pending.
    pub(super) fn apply(
        &self,
        operator: Operator<'a>,
        ty: Type<'a>,
        at: Place,
        operands: &[Value<'a>],
    ) -> Outcome<Value<'a>> {
        self.fold(self.alloc(Operation { operator, ty, at }), operands, Stage::Early)
    }

    pub(super) fn fold(
        &self,
        operation: &'a Operation<'a>,
        operands: &[Value<'a>],
        stage: Stage<'a>,
    ) -> Outcome<Value<'a>> {
        self.here.set(operation.at);
        let folded = match (operation.operator, operands) {
            (Operator::Bang(bang), _) if bang.is_chain() => {
                return self.fold_chain(operation, bang, operands);
            }
            (Operator::Bang(bang), _) => self.fold_bang(operation, bang, operands, stage)?,
            (Operator::Instance(class, slots), _) => {
                return self.instantiate(operation, class, slots, operands);
            }
            (Operator::Access(name), &[record]) => self.access(record, name, stage)?,
            (Operator::BitOf(index), &[value]) => Some(self.bit_of(value, index, operation.at)?),
            (Operator::Test(bang, ty), &[operand]) => self.test(bang, *ty, operand, stage)?,
            (Operator::Loop(bang, variables), _) => {
                self.fold_loop(operation, bang, variables, operands, stage)?
            }
            (Operator::Element, &[list, index]) => lists::element(list, index),
            (Operator::Slice, &[list, indices]) => self.slice(list, indices)?,
            (Operator::Interval, &[first, last]) => self.interval(first, last)?,
            _ => None,
        };
        folded.map_or_else(|| self.pending(operation, operands), Ok)
    }

    /// A chain nests to the right, so the known operands at its end fold even if others are not.
    fn fold_chain(
        &self,
        operation: &'a Operation<'a>,
        bang: Bang,
        operands: &[Value<'a>],
    ) -> Outcome<Value<'a>> {
        let decisive = operands.iter().position(|&operand| bang.is_decided_by(operand));
        let operands = decisive.map_or(operands, |last| &operands[..=last]);
        let is_known = |operand: &&Value<'a>| match bang {
            Bang::StrConcat => matches!(operand, Value::Text(..)),
            Bang::ListConcat => matches!(operand, Value::List(_)),
            Bang::Con => dags::has_known_operator(**operand),
            _ => operand.as_int().is_some(),
        };
        let (waiting, known) =
            operands.split_at(operands.len() - operands.iter().rev().take_while(is_known).count());
        if !waiting.is_empty() && known.len() < 2 {
            return self.pending(operation, operands);
        }
        let tail = match bang {
            Bang::StrConcat => self.concatenate(known, "")?,
            Bang::ListConcat => self.concatenate_lists(known)?,
            Bang::Con => self.concatenate_dags(known)?,
            _ => numbers::reduce(bang, known),
        };
        if waiting.is_empty() {
            Ok(tail)
        } else {
            self.pending(operation, &[waiting, &[tail]].concat())
        }
    }

    fn fold_bang(
        &self,
        operation: &Operation<'a>,
        bang: Bang,
        operands: &[Value<'a>],
        stage: Stage<'a>,
    ) -> Folded<'a> {
        use Bang::*;
        Ok(match (bang, operands) {
            (If, &[condition, then, otherwise]) => {
                condition.as_int().map(|is| if is != 0 { then } else { otherwise })
            }
            (Cond, _) => self.choose(operation, operands)?,
            (Cast, &[value]) => self.explicit_cast(value, operation.ty, stage)?,
            (Eq | Ne | Lt | Le | Gt | Ge, &[left, right]) => {
                numbers::compare(bang, left, right).map(Value::Bit)
            }
            (Not | LogTwo | Sub | Div | Shl | Sra | Srl, _) => numbers::compute(bang, operands)
                .map_err(|message| self.illegal(message))?
                .map(Value::Int),
            (Size, &[value]) => size(value).map(|size| Value::Int(size as i64)),
            (Empty, &[value]) => size(value).map(|size| Value::Int((size == 0).into())),
            (Initialized, &[value]) => {
                value.is_concrete().then(|| Value::Int((value != Value::Unset).into()))
            }
            (Repr, &[value]) => self.repr(value)?,
            (Find | Interleave | Match | Subst | Substr | ToLower | ToUpper, _) => {
                self.fold_string(bang, operands)?
            }
            (Head | Tail | ListFlatten | ListRemove | ListSplat | Range, _) => {
                self.fold_list(bang, operands)?
            }
            _ => self.fold_dag(bang, operation.ty, operands)?,
        })
    }

    fn choose(&self, operation: &Operation<'a>, arms: &[Value<'a>]) -> Folded<'a> {
        for arm in arms.chunks_exact(2) {
            match arm[0].as_int() {
                None => return Ok(None),
                Some(0) => {}
                Some(_) => return Ok(Some(self.convert(arm[1], operation.ty)?.unwrap_or(arm[1]))),
            }
        }
        Err(self.illegal("no condition of this `!cond` is true"))
    }

    /// The error for operands that the current operation cannot take.
    fn illegal(&self, message: impl Into<String>) -> Fault {
        Fault::operands(self.here.get(), message)
    }
}

fn size(value: Value<'_>) -> Option<usize> {
    match value {
        Value::Text(text, _) => Some(text.len()),
        Value::List(list) => Some(list.items.len()),
        Value::Dag(dag) => Some(dag.values.len() - 1),
        _ => None,
    }
}
