//! Keeping evaluation within its limits. Every compound value is built here, and so is checked.

use super::cond::Speculation;
use super::{Evaluator, Fault, Outcome};
use crate::how_to_raise;
use crate::value::{Dag, Operation, Operator, Pending, Sequence, Style, Summary, Type, Value};

impl<'a> Evaluator<'a> {
    pub(crate) fn spend(&self, steps: usize) -> Outcome<()> {
        self.steps.set(self.steps.get().saturating_add(steps as u64));
        if self.steps.get() > self.limits.steps {
            return Err(self.exceeded("takes more", self.limits.steps, "steps", "steps"));
        }
        Ok(())
    }

    /// Checks that there is room for `count` more of `T`.
    pub(super) fn reserve<T>(&self, count: usize) -> Outcome<()> {
        let used = self.arena.allocated_bytes() - self.arena.chunk_capacity();
        if used.saturating_add(count.saturating_mul(size_of::<T>())) > self.limits.memory_bytes {
            return Err(self.out_of_memory());
        }
        Ok(())
    }

    pub(crate) fn out_of_memory(&self) -> Fault {
        self.exceeded("needs more", self.limits.memory_bytes as u64, "bytes", "memory-bytes")
    }

    /// Runs `work` one level deeper.
    pub(super) fn descend<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let depth = self.depth.get();
        if depth >= self.limits.recursion {
            if self.speculation.get() == Speculation::Off {
                self.demand_went_too_deep.set(true);
            }
            return Err(self.too_deep());
        }
        self.spend(1)?;
        self.depth.set(depth + 1);
        let result = work();
        self.depth.set(depth);
        result
    }

    pub(super) fn list(&self, items: &'a [Value<'a>], element: Type<'a>) -> Outcome<Value<'a>> {
        Ok(Value::List(self.alloc(Sequence { items, element, summary: self.summarize(items)? })))
    }

    /// A list of copies of `items`.
    pub(super) fn list_of(&self, items: &[Value<'a>], element: Type<'a>) -> Outcome<Value<'a>> {
        self.list(self.arena.alloc_slice_copy(items), element)
    }

    pub(super) fn bits(&self, items: &'a [Value<'a>]) -> Outcome<Value<'a>> {
        Ok(Value::Bits(self.alloc(Sequence {
            items,
            element: Type::Bit,
            summary: self.summarize(items)?,
        })))
    }

    pub(super) fn dag(
        &self,
        values: &'a [Value<'a>],
        names: &'a [Option<&'a str>],
    ) -> Outcome<Value<'a>> {
        Ok(Value::Dag(self.alloc(Dag { values, names, summary: self.summarize(values)? })))
    }

    pub(super) fn pending(
        &self,
        operation: &'a Operation<'a>,
        operands: &[Value<'a>],
    ) -> Outcome<Value<'a>> {
        let mut summary = self.summarize(operands)?;
        summary.has_pending = true;
        match operation.operator {
            Operator::Variable(_) => summary.has_variable = true,
            Operator::Field(_) | Operator::OwnName => summary.has_field = true,
            Operator::Instance(class, _) => summary.spawns |= !class.is_harmless(),
            _ => {}
        }
        let operands = self.arena.alloc_slice_copy(operands);
        Ok(Value::Pending(self.alloc(Pending { operation, operands, summary })))
    }

    /// The concatenation of `pieces`.
    pub(super) fn joined<'p>(
        &self,
        pieces: impl Iterator<Item = &'p str> + Clone,
    ) -> Outcome<&'a str> {
        let length = pieces.clone().map(str::len).sum();
        self.reserve::<u8>(length)?;
        let mut text = bumpalo::collections::String::with_capacity_in(length, self.arena);
        pieces.for_each(|piece| text.push_str(piece));
        Ok(text.into_bump_str())
    }

    pub(super) fn string(&self, text: &'a str) -> Value<'a> {
        Value::Text(self.alloc(text), Style::Quoted)
    }

    /// A string that holds a copy of `text`.
    pub(super) fn text(&self, text: &str) -> Outcome<Value<'a>> {
        self.reserve::<u8>(text.len())?;
        Ok(self.string(self.arena.alloc_str(text)))
    }

    fn summarize(&self, parts: &[Value<'a>]) -> Outcome<Summary> {
        let summary = Summary::of(parts);
        self.spend(parts.len())?;
        self.reserve::<Value<'a>>(summary.weight as usize)?;
        if summary.depth as usize > self.limits.recursion {
            return Err(self.too_deep());
        }
        Ok(summary)
    }

    #[cold]
    fn too_deep(&self) -> Fault {
        self.exceeded("recurses deeper", self.limits.recursion as u64, "levels", "recursion")
    }

    #[cold]
    fn exceeded(&self, verb: &str, limit: u64, unit: &str, name: &str) -> Fault {
        if self.speculation.get() == Speculation::On {
            self.speculation.set(Speculation::RanAway);
        }
        Fault::new(self.here.get(), format!("evaluation {verb} than the limit of {limit} {unit}"))
            .help(&how_to_raise(name))
    }
}
