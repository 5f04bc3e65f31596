//! Finished records, and the last stage of their fields' values.

use std::cell::Cell;

use super::draft::{Body, Draft, Effort};
use super::{Class, Field, Shape};
use crate::eval::resolve::Resolver;
use crate::eval::scope::Context;
use crate::eval::{Evaluator, Fault, Outcome};
use crate::lex::Place;
use crate::value::{Operator, Value};

pub(crate) struct Def<'a> {
    pub(crate) name: &'a str,
    /// The direct parents.
    pub(crate) classes: &'a [&'a Class<'a>],
    pub(crate) at: Place,
    /// The `defm`s that made it, innermost first.
    pub(crate) defms: &'a [Place],
    /// A token of the outermost statement that made it.
    pub(crate) statement: Place,
    pub(crate) kind: Kind,
    /// Its position among all records, once it is one of them.
    index: Cell<Option<u32>>,
    context: Context,
    draft: &'a Draft<'a>,
    opened: Cell<Option<Opened<'a>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Named,
    /// From a `def` without a name.
    Anonymous,
    /// From a `Class<...>` value.
    Instance,
}

#[derive(Clone, Copy)]
pub(in crate::eval) struct Opened<'a> {
    pub(in crate::eval) body: &'a Body<'a>,
    /// One for each field. A field whose value needs no last stage never gets any.
    progress: &'a [Cell<Option<&'a Cell<Progress<'a>>>>],
}

#[derive(Clone, Copy)]
enum Progress<'a> {
    Waiting,
    Resolving,
    /// A field may use its own value once over, which lets one of its bits copy another.
    Reentered,
    Done(Value<'a>),
}

impl<'a> Def<'a> {
    pub(crate) fn index(&self) -> Option<usize> {
        self.index.get().map(|index| index as usize)
    }

    /// Whether an expression that was written at `time` can see it.
    pub(in crate::eval) fn exists_at(&self, time: u32) -> bool {
        self.kind == Kind::Instance || self.context.time < time
    }

    pub(in crate::eval) fn is_watched(&self) -> bool {
        self.classes.iter().any(|class| class.is_watched())
    }
}

impl<'a> Evaluator<'a> {
    /// A record that is not yet in any table.
    pub(in crate::eval) fn new_def(
        &self,
        (name, kind): (&'a str, Kind),
        classes: &'a [&'a Class<'a>],
        (at, defms): (Place, &'a [Place]),
        draft: &'a Draft<'a>,
        time: u32,
    ) -> &'a Def<'a> {
        let eager = draft.effort == Effort::All;
        let context = Context { time, record: Some(at), eager, substitutes: false };
        let statement = self.statement.get();
        self.alloc(Def {
            name,
            classes,
            at,
            defms,
            statement,
            kind,
            index: Cell::new(None),
            context,
            draft,
            opened: Cell::new(None),
        })
    }

    /// Adds `def` to the records, after evaluating as much of it as cannot wait.
    pub(in crate::eval) fn publish(&self, def: &'a Def<'a>) -> Outcome<()> {
        if def.context.eager || def.is_watched() {
            self.open(def)?;
        }
        self.reserve::<Def<'a>>(self.defs.borrow().len())?;
        def.index.set(Some(self.defs.borrow().len() as u32));
        self.defs.borrow_mut().push(def);
        Ok(())
    }

    pub(in crate::eval) fn anonymous_name(&self) -> &'a str {
        let number = self.anonymous_count.replace(self.anonymous_count.get() + 1);
        bumpalo::format!(in self.arena, "anonymous_{}", number).into_bump_str()
    }

    /// Builds `def` and checks its asserts, if that has not been done.
    pub(in crate::eval) fn open(&self, def: &'a Def<'a>) -> Outcome<Opened<'a>> {
        if let Some(opened) = def.opened.get() {
            return Ok(opened);
        }
        let result = self.in_def(def, || {
            let body = self.build(def.draft)?;
            let progress = self.collect(body.values.iter().map(|_| Ok(Cell::new(None))))?;
            let opened = Opened { body, progress };
            def.opened.set(Some(opened));
            if def.context.eager {
                for (index, field) in body.shape.fields().iter().enumerate() {
                    self.finish(def, opened, index, field)?;
                }
            }
            body.checks.iter().try_for_each(|check| self.run_check(check, Some(def)))?;
            Ok(opened)
        });
        result.inspect_err(|_| def.opened.set(None))
    }

    pub(crate) fn def_shape(&self, def: &'a Def<'a>) -> Outcome<&'a Shape<'a>> {
        Ok(self.open(def)?.body.shape)
    }

    /// The final value of a field, if `def` has it.
    pub(crate) fn field(&self, def: &'a Def<'a>, name: &str) -> Outcome<Option<Value<'a>>> {
        let opened = self.open(def)?;
        let Some((index, field)) = self.find_field(opened.body.shape, name) else {
            return Ok(None);
        };
        self.in_def(def, || self.finish(def, opened, index, field)).map(Some)
    }

    /// Every field with its final value, in the order of declaration.
    pub(crate) fn fields(&self, def: &'a Def<'a>) -> Outcome<Vec<(&'a Field<'a>, Value<'a>)>> {
        let opened = self.open(def)?;
        let declared = opened.body.shape.fields();
        let mut fields = Vec::with_capacity(declared.len());
        self.in_def(def, || {
            for (index, &field) in declared.iter().enumerate() {
                fields.push((field, self.finish(def, opened, index, field)?));
            }
            Ok(())
        })?;
        Ok(fields)
    }

    /// What a field's name stands for inside `def`. A field that is unset stays a name.
    pub(in crate::eval) fn own_field(
        &self,
        def: &'a Def<'a>,
        name: &str,
    ) -> Outcome<Option<Value<'a>>> {
        let opened = self.open(def)?;
        let Some((index, field)) = self.find_field(opened.body.shape, name) else {
            return Ok(None);
        };
        let cut_off =
            matches!(opened.progress[index].get().map(Cell::get), Some(Progress::Reentered));
        if cut_off || matches!(self.force(opened.body.values[index])?, Value::Unset) {
            return Ok(None);
        }
        self.finish(def, opened, index, field).map(Some)
    }

    /// The `parents` and all their ancestors, each after its own. As in LLVM, a class that is
    /// reached in two ways comes twice.
    pub(crate) fn superclasses(&self, parents: &[&'a Class<'a>]) -> Outcome<Vec<&'a Class<'a>>> {
        let (mut reversed, mut waiting) = (Vec::with_capacity(16), parents.to_vec());
        while let Some(class) = waiting.pop() {
            self.spend(8)?;
            reversed.push(class);
            waiting.extend(class.parents());
        }
        reversed.reverse();
        Ok(reversed)
    }

    fn in_def<T>(&self, def: &Def<'a>, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        self.within(def.context, work).map_err(|fault| fault.in_defms(def.defms))
    }

    fn finish(
        &self,
        def: &'a Def<'a>,
        opened: Opened<'a>,
        index: usize,
        field: &Field<'a>,
    ) -> Outcome<Value<'a>> {
        let staged = self.force(opened.body.values[index])?;
        if staged.is_concrete() {
            return Ok(staged);
        }
        let progress = opened.progress[index]
            .get()
            .unwrap_or_else(|| self.alloc(Cell::new(Progress::Waiting)));
        opened.progress[index].set(Some(progress));
        let before = progress.get();
        progress.set(match before {
            Progress::Done(value) => return Ok(value),
            Progress::Waiting => Progress::Resolving,
            _ => Progress::Reentered,
        });
        let resolved = self.resolve(staged, Resolver::last(Some(def)));
        progress.set(before);
        let value = self.as_field(resolved?, field, def.at)?;
        if matches!(before, Progress::Waiting) {
            if def.kind != Kind::Instance && !field.may_stay_unresolved && !is_finished(value) {
                let (name, value) = (field.name, value.abridged());
                return Err(Fault::new(
                    def.at,
                    format!("cannot work out `{name}` of `{}`: it stays `{value}`", def.name),
                ));
            }
            progress.set(Progress::Done(value));
        }
        Ok(value)
    }
}

/// Bits may go on naming the bits of other fields; instruction encodings are written so.
fn is_finished(value: Value<'_>) -> bool {
    let is_allowed = |bit: &Value<'_>| match bit.as_pending() {
        Some((Operator::BitOf(_), [whole])) => whole.is_reference(),
        Some(_) => bit.is_reference(),
        None => true,
    };
    value.is_concrete() || matches!(value, Value::Bits(bits) if bits.items.iter().all(is_allowed))
}
