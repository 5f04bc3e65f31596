//! The contents of loops and multiclasses, and turning them into defs.

use super::Surroundings;
use crate::eval::demand::Postponed;
use crate::eval::record::{Check, Draft, Effort, Kind, Recipe};
use crate::eval::resolve::{Bindings, Resolver};
use crate::eval::scope::Meaning;
use crate::eval::{Class, Evaluator, Fault, Outcome, Thunk};
use crate::lex::Place;
use crate::syntax::ast::Name;
use crate::value::{Type, Value, Variable};

#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    Def(Prototype<'a>),
    Loop(Loop<'a>),
    Check(Check<'a>),
}

/// A def that may still hold variables.
#[derive(Clone, Copy)]
pub(super) struct Prototype<'a> {
    pub(super) name: Value<'a>,
    /// For an anonymous def, the name that its first copy gets.
    pub(super) placeholder: Option<&'a str>,
    pub(super) classes: &'a [&'a Class<'a>],
    pub(super) draft: &'a Draft<'a>,
    pub(super) at: Place,
    pub(super) defms: &'a [Place],
}

#[derive(Clone, Copy)]
pub(super) struct Loop<'a> {
    /// One for a `foreach`, none for an `if`.
    pub(super) variables: &'a [Variable<'a>],
    pub(super) list: Value<'a>,
    pub(super) body: &'a [Entry<'a>],
    pub(super) at: Place,
}

/// How entries are being expanded.
#[derive(Clone, Copy)]
pub(super) struct Expansion<'a> {
    pub(super) bindings: Option<&'a Bindings<'a>>,
    /// Whether every loop must now be able to run.
    pub(super) is_final: bool,
    pub(super) defm: Option<Place>,
}

/// Receives what an expansion gives.
pub(super) type Sink<'s, 'a> = &'s mut dyn FnMut(Entry<'a>) -> Outcome<()>;

impl<'a> Evaluator<'a> {
    /// How much of a def of `classes` to evaluate.
    pub(super) fn effort(&self, classes: &[&Class<'a>], text_spawns: bool) -> Effort {
        if text_spawns || classes.iter().any(|class| class.spawns.get()) {
            Effort::All
        } else if classes.iter().any(|class| class.is_watched()) {
            Effort::Written
        } else {
            Effort::Demanded
        }
    }

    /// Carries out `entry`, or keeps it in `entries` if that has to wait.
    pub(super) fn add_entry(
        &self,
        entry: Entry<'a>,
        around: &Surroundings<'a>,
        entries: &mut Vec<Entry<'a>>,
    ) -> Outcome<()> {
        let expansion = Expansion { bindings: None, is_final: !around.is_pattern(), defm: None };
        match entry {
            Entry::Loop(_) if !around.in_loop => {
                self.expand(&[entry], expansion, &mut |entry| self.deliver(entry, around, entries))
            }
            _ => self.deliver(entry, around, entries),
        }
    }

    pub(super) fn expand(
        &self,
        entries: &[Entry<'a>],
        expansion: Expansion<'a>,
        sink: Sink<'_, 'a>,
    ) -> Outcome<()> {
        for entry in entries {
            match (entry, expansion.bindings) {
                // LLVM does not record the `defm` of a def that is in a loop.
                (Entry::Loop(each), _) => self.descend(|| {
                    self.expand_loop(each, Expansion { defm: None, ..expansion }, sink)
                })?,
                (Entry::Def(prototype), Some(bindings)) => {
                    sink(Entry::Def(self.substitute_prototype(
                        prototype,
                        bindings,
                        expansion.defm,
                    )?))?;
                }
                (Entry::Check(check), Some(bindings)) => {
                    let check = self.substitute_check(check, bindings);
                    if self.eager.get() {
                        check.thunks().try_for_each(|thunk| self.force(thunk).map(drop))?;
                    }
                    sink(Entry::Check(check))
                        .map_err(|fault| fault.note(bindings.at, "instantiated here"))?;
                }
                (_, None) => sink(*entry)?,
            }
        }
        Ok(())
    }

    /// Adds `entry` to a list that may grow without bound.
    pub(super) fn keep(&self, entry: Entry<'a>, entries: &mut Vec<Entry<'a>>) -> Outcome<()> {
        self.reserve::<Entry<'a>>(2 * entries.len())?;
        entries.push(entry);
        Ok(())
    }

    fn deliver(
        &self,
        entry: Entry<'a>,
        around: &Surroundings<'a>,
        entries: &mut Vec<Entry<'a>>,
    ) -> Outcome<()> {
        match entry {
            Entry::Def(prototype) if !around.is_pattern() => self.define(&prototype),
            Entry::Check(check) if !around.is_pattern() => {
                self.within(self.now(None, false), || self.run_check(&check, None))
            }
            _ => self.keep(entry, entries),
        }
    }

    fn expand_loop(
        &self,
        each: &Loop<'a>,
        expansion: Expansion<'a>,
        sink: Sink<'_, 'a>,
    ) -> Outcome<()> {
        let list = self.within(self.now(None, false), || {
            let list = expansion.bindings.map_or(Ok(each.list), |bindings| {
                self.resolve(each.list, Resolver::early(bindings))
            })?;
            if expansion.is_final && list.as_list().is_none() {
                self.resolve(list, Resolver::last(None))
            } else {
                Ok(list)
            }
        })?;
        let Some(items) = list.as_list() else {
            if expansion.is_final {
                let culprit = if each.variables.is_empty() {
                    list.parts().first().unwrap_or(&list)
                } else {
                    &list
                };
                return Err(Fault::new(
                    each.at,
                    format!("cannot work out this value: it stays `{}`", culprit.abridged()),
                ));
            }
            let mut body = Vec::new();
            self.expand(each.body, expansion, &mut |entry| self.keep(entry, &mut body))?;
            return sink(Entry::Loop(Loop {
                list,
                body: self.arena.alloc_slice_copy(&body),
                ..*each
            }));
        };
        for &item in items {
            self.here.set(each.at);
            self.spend(4)?;
            let values = self.collect([Ok(Thunk::ready(item))].into_iter())?;
            let turn = Bindings::new(each.variables, values, self.now(None, false), each.at);
            let bindings = self.alloc(Bindings { outer: expansion.bindings, ..turn });
            self.expand(each.body, Expansion { bindings: Some(bindings), ..expansion }, sink)?;
        }
        Ok(())
    }

    fn substitute_prototype(
        &self,
        base: &Prototype<'a>,
        bindings: &'a Bindings<'a>,
        defm: Option<Place>,
    ) -> Outcome<Prototype<'a>> {
        let name =
            self.within(bindings.context, || self.resolve(base.name, Resolver::early(bindings)))?;
        let draft = self.draft(Recipe::Substituted(base.draft, bindings), base.draft.effort);
        self.build_if_eager(draft)?;
        let defms = defm.map_or(base.defms, |defm| {
            self.arena.alloc_slice_copy(&[base.defms, &[defm]].concat())
        });
        Ok(Prototype { name, draft, defms, ..*base })
    }

    fn define(&self, prototype: &Prototype<'a>) -> Outcome<()> {
        let Prototype { name, placeholder, classes, draft, at, defms } = *prototype;
        self.here.set(at);
        let (text, kind) = match placeholder {
            Some(first) if self.global(first, u32::MAX).is_none() => (first, Kind::Anonymous),
            Some(_) => (self.anonymous_name(), Kind::Anonymous),
            None => {
                let name = self.within(self.now(Some(at), false), || {
                    self.resolve(name, Resolver::last(None))
                })?;
                let unknown = || {
                    Fault::new(
                        at,
                        format!("cannot work out this name: it stays `{}`", name.abridged()),
                    )
                };
                (name.as_str().ok_or_else(unknown)?, Kind::Named)
            }
        };
        let def = self.new_def((text, kind), classes, (at, defms), draft, self.time.get());
        self.declare_global(Name { text, at }, Meaning::Def(def))
            .map_err(|fault| fault.in_defms(defms))?;
        self.postpone(Postponed::Def(def));
        self.publish(def)?;
        for defset in self.defsets.borrow_mut().iter_mut() {
            if !Type::Record(classes).is_a(defset.element) {
                return Err(Fault::new(
                    at,
                    format!("`{text}` is in a `defset` of `{}`, and is not one", defset.element),
                ));
            }
            self.spend(10)?;
            defset.members.push(Value::Record(def));
        }
        Ok(())
    }
}
