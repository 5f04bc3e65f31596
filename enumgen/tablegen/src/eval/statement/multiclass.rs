//! `multiclass` and `defm`.

use super::Surroundings;
use super::entries::{Entry, Expansion, Loop, Prototype};
use crate::eval::record::{Effort, Recipe, Template};
use crate::eval::scope::already_defined;
use crate::eval::thunk::Purpose;
use crate::eval::{Evaluator, Fault, Outcome};
use crate::lex::Place;
use crate::syntax::ast::{Block, Expr, Header, Name, Reference};
use crate::value::Value;

#[derive(Clone, Copy)]
pub(in crate::eval) struct Multiclass<'a> {
    template: Template<'a>,
    entries: &'a [Entry<'a>],
    at: Place,
}

impl<'a> Evaluator<'a> {
    pub(super) fn declare_multiclass(
        &self,
        name: Name<'a>,
        header: &Header<'a>,
        body: &Block<'a>,
        around: &Surroundings<'a>,
    ) -> Outcome<()> {
        if let Some(first) = self.multiclasses.borrow().get(name.text) {
            return Err(already_defined(name, first.at));
        }
        let (template, scope) =
            self.declare_template([name.text, "::"], header.parameters, around.scope)?;
        for (default, parameter) in template.defaults.iter().zip(header.parameters) {
            if let (Some(default), Some(value)) = (default, parameter.value) {
                self.settle(default, value.at)?;
            }
        }
        let mut inner = Surroundings { scope, multiclass: template.variables.last(), ..*around };
        let mut entries = Vec::new();
        for parent in header.parents {
            self.instantiate_multiclass(
                parent,
                self.implicit_name(template, name.at)?,
                None,
                &inner,
                &mut entries,
            )?;
        }
        self.statements(body.statements, &mut inner, &mut entries)?;
        let entries = self.arena.alloc_slice_copy(&entries);
        self.multiclasses
            .borrow_mut()
            .insert(name.text, Multiclass { template, entries, at: name.at });
        Ok(())
    }

    pub(super) fn defm(
        &self,
        name: Option<&Expr<'a>>,
        parents: &'a [Reference<'a>],
        at: Place,
        around: &Surroundings<'a>,
        entries: &mut Vec<Entry<'a>>,
    ) -> Outcome<()> {
        let name = match self.object_name(name, around)? {
            Some(name) => name,
            None => self.prefixed(self.string(self.anonymous_name()), at, around)?,
        };
        // The multiclasses come first, and any classes after them.
        let is_multiclass =
            |parent: &&Reference<'a>| !self.classes.borrow().contains_key(parent.name.text);
        let (multiclasses, classes) =
            parents.split_at(1 + parents[1..].iter().take_while(is_multiclass).count());
        let mut made = Vec::new();
        for parent in multiclasses {
            self.instantiate_multiclass(parent, name, Some(parent.name.at), around, &mut made)?;
        }
        let spawns = self.spawns(at, parents.iter().map(|parent| parent.name));
        let made = self.extend_entries(&made, classes, spawns, around)?;
        made.iter().try_for_each(|&entry| self.add_entry(entry, around, entries))
    }

    fn instantiate_multiclass(
        &self,
        reference: &'a Reference<'a>,
        name: Value<'a>,
        defm: Option<Place>,
        around: &Surroundings<'a>,
        made: &mut Vec<Entry<'a>>,
    ) -> Outcome<()> {
        let Name { text, at } = reference.name;
        let multiclass = self.multiclasses.borrow().get(text).copied().ok_or_else(|| {
            Fault::missing(at, format!("there is no multiclass `{text}`"))
                .suggest(text, self.multiclasses.borrow().keys().copied())
        })?;
        let purpose = if defm.is_some() { Purpose::Argument } else { Purpose::Unconverted };
        let bindings =
            self.bind(multiclass.template, reference, name, around.scope, purpose, |value, at| {
                self.settle(value, at)
            })?;
        let expansion =
            Expansion { bindings: Some(bindings), is_final: !around.is_pattern(), defm };
        self.expand(multiclass.entries, expansion, &mut |entry| self.keep(entry, made))
    }

    /// Gives each def in `entries` the classes at the end of its `defm`, and the `let`s around that.
    fn extend_entries(
        &self,
        entries: &[Entry<'a>],
        parents: &'a [Reference<'a>],
        spawns: bool,
        around: &Surroundings<'a>,
    ) -> Outcome<&'a [Entry<'a>]> {
        self.collect(entries.iter().map(|&entry| match entry {
            Entry::Def(base) if !parents.is_empty() || around.lets.is_some() => {
                let classes =
                    self.with_parents(base.classes, parents.iter().map(|parent| parent.name))?;
                let effort = self.effort(classes, spawns).max(base.draft.effort);
                let around = around.at(self.now(Some(base.at), effort == Effort::All));
                let draft = self.draft(
                    Recipe::Extended {
                        base: base.draft,
                        name: self.alloc(base.name),
                        parents,
                        around,
                    },
                    effort,
                );
                self.build_if_eager(draft)?;
                Ok(Entry::Def(Prototype { classes, draft, ..base }))
            }
            Entry::Loop(each) => {
                let body =
                    self.descend(|| self.extend_entries(each.body, parents, spawns, around))?;
                Ok(Entry::Loop(Loop { body, ..each }))
            }
            _ => Ok(entry),
        }))
    }
}
