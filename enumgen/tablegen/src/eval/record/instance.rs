//! The anonymous records that `Class<...>` values make.

use std::hash::{Hash, Hasher};
use std::ptr;

use super::{Class, Effort, Kind, Recipe};
use crate::eval::cond::Speculation;
use crate::eval::scope::Context;
use crate::eval::{Evaluator, Fault, Outcome};
use crate::value::{Operation, Slot, Summary, Type, Value};

/// Recursion in an arm of `!cond` that is not taken is held to be endless once its arguments have
/// grown this large, well before they fill the memory.
const HEAVIEST_SPECULATION: u32 = 1 << 14;

/// What makes two `Class<...>` values the same record: the arguments as they are written.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::eval) struct InstanceKey<'k, 'a>(&'a Class<'a>, &'a [Slot], &'k [Value<'a>]);

impl Eq for InstanceKey<'_, '_> {}

impl Hash for InstanceKey<'_, '_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        ptr::hash(self.0, state);
        self.2.hash(state);
    }
}

impl<'a> Evaluator<'a> {
    /// The record for `Class<arguments>`, which is pending while those depend on anything.
    pub(in crate::eval) fn instantiate(
        &self,
        operation: &'a Operation<'a>,
        class: &'a Class<'a>,
        slots: &'a [Slot],
        arguments: &[Value<'a>],
    ) -> Outcome<Value<'a>> {
        let (key, summary) = (InstanceKey(class, slots, arguments), Summary::of(arguments));
        self.spend(summary.weight as usize)?;
        let (Type::Record(classes), false) =
            (operation.ty, summary.has_variable || summary.has_field)
        else {
            return self.pending_instance(operation, key);
        };
        if let Some(def) = self.instances.borrow().get(&key) {
            return Ok(Value::Record(def));
        }
        let speculating = self.speculation.get() != Speculation::Off;
        if speculating && class.active.get() > 0 {
            if summary.weight > HEAVIEST_SPECULATION {
                self.speculation.set(Speculation::RanAway);
            }
            if class.runs_away.get() || summary.weight > HEAVIEST_SPECULATION {
                return Err(Fault::new(operation.at, "recursion in an arm that is not taken"));
            }
        }
        let eager = self.eager.get() || class.spawns.get() || speculating;
        let context = Context { record: Some(operation.at), eager, ..self.context.get() };
        let bindings =
            self.default_bindings(self.class_body(class)?.template, None, context, operation.at);
        slots
            .iter()
            .zip(arguments)
            .for_each(|(slot, &argument)| bindings.values[slot.index].set(argument));
        let effort = if eager { Effort::All } else { Effort::Demanded };
        let draft = self.draft(Recipe::Substituted(self.class_draft(class)?, bindings), effort);
        let def = self.new_def(
            (self.anonymous_name(), Kind::Instance),
            classes,
            (operation.at, &[]),
            draft,
            context.time,
        );

        let key = InstanceKey(class, slots, self.arena.alloc_slice_copy(arguments));
        self.instances.borrow_mut().insert(key, def);
        class.active.set(class.active.get() + 1);
        let published = self.publish(def);
        class.active.set(class.active.get() - 1);
        if let Err(fault) = published {
            self.instances.borrow_mut().remove(&key);
            if self.speculation.get() == Speculation::RanAway {
                class.runs_away.set(true);
            }
            return Err(fault);
        }
        self.declare_instance(def);
        Ok(Value::Record(def))
    }

    /// LLVM locates a record at the first of the equal values that lead to it, so a full dump does too.
    fn pending_instance(
        &self,
        operation: &'a Operation<'a>,
        key: InstanceKey<'_, 'a>,
    ) -> Outcome<Value<'a>> {
        if !self.eager.get() {
            return self.pending(operation, key.2);
        }
        let first = self.pending_instances.borrow().get(&key).copied();
        let value = self.pending(first.unwrap_or(operation), key.2)?;
        if first.is_none() {
            self.pending_instances
                .borrow_mut()
                .insert(InstanceKey(key.0, key.1, value.parts()), operation);
        }
        Ok(value)
    }
}
