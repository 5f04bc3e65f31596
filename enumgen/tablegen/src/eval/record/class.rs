//! Declaring classes.

use std::cell::Cell;
use std::{iter, ptr};

use super::draft::{Body, Draft, Effort, Recipe, Subject};
use super::{Def, Field, Shape};
use crate::eval::demand::Postponed;
use crate::eval::scope::already_defined;
use crate::eval::statement::Surroundings;
use crate::eval::{Evaluator, Fault, Outcome};
use crate::lex::Place;
use crate::syntax::ast::{Name, Outline};
use crate::value::{Value, Variable, derives_from};

/// Its address is its identity, which a definition shares with a forward declaration.
pub(crate) struct Class<'a> {
    pub(crate) name: &'a str,
    /// The name in the first declaration.
    pub(crate) at: Place,
    /// Its position among all classes.
    pub(crate) index: usize,
    parents: Cell<&'a [&'a Class<'a>]>,
    /// Parents, their parents and so on, each once.
    ancestors: Cell<&'a [&'a Class<'a>]>,
    /// The latest definition, and where it starts.
    definition: Cell<Option<(&'a Draft<'a>, Place)>>,
    /// Whether it is only a name so far, and may be defined again.
    is_bare: Cell<bool>,
    /// Whether it is one of the watched classes, or derives from one.
    is_watched: Cell<bool>,
    /// Whether evaluating it may create a record of a watched class.
    pub(in crate::eval) spawns: Cell<bool>,
    /// Whether a `Class<...>` value names it in text that may not have been evaluated.
    pub(in crate::eval) is_value: Cell<bool>,
    /// How many of its instances are being evaluated.
    pub(super) active: Cell<u32>,
    /// Whether it has recursed without end in an arm of `!cond` that was not taken.
    pub(super) runs_away: Cell<bool>,
}

impl PartialEq for Class<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl<'a> Class<'a> {
    pub(crate) fn is_a(&self, other: &Self) -> bool {
        self == other || self.ancestors.get().contains(&other)
    }

    pub(crate) fn parents(&self) -> &'a [&'a Self] {
        self.parents.get()
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.is_watched.get()
    }

    /// Its name in its definition, which may follow a forward declaration.
    pub(crate) fn defined_at(&self) -> Place {
        self.definition.get().map_or(self.at, |(_, at)| at)
    }

    /// Empty until the class has been used.
    pub(crate) fn parameters(&self) -> &'a [Variable<'a>] {
        let body = self.definition.get().and_then(|(draft, _)| draft.built());
        body.map_or(&[], |body| body.template.variables)
    }

    /// Whether `Class<...>` certainly creates no record of a watched class, now or when evaluated later.
    pub(in crate::eval) fn is_harmless(&self) -> bool {
        !(self.is_watched.get() || self.spawns.get() || self.is_bare.get())
    }

    /// The definition, unless all that comes before `place` is a forward declaration.
    pub(super) fn draft_before(&self, place: Place) -> Option<&'a Draft<'a>> {
        self.definition.get().filter(|(_, at)| at.start < place.start).map(|(draft, _)| draft)
    }
}

impl<'a> Evaluator<'a> {
    pub(in crate::eval) fn declare_class(
        &self,
        name: Name<'a>,
        outline: &'a Outline<'a>,
        around: &Surroundings<'a>,
    ) -> Outcome<()> {
        if let Some(&(_, alias)) = self.aliases.borrow().get(name.text) {
            return Err(already_defined(name, alias));
        }
        let class = *self.classes.borrow_mut().entry(name.text).or_insert_with(|| {
            let class = self.alloc(Class {
                index: self.class_list.borrow().len(),
                is_value: Cell::new(false),
                name: name.text,
                at: name.at,
                parents: Cell::default(),
                ancestors: Cell::default(),
                definition: Cell::new(None),
                is_bare: Cell::new(true),
                is_watched: Cell::new(false),
                spawns: Cell::new(false),
                active: Cell::new(0),
                runs_away: Cell::new(false),
            });
            self.class_list.borrow_mut().push(class);
            class
        });
        // `class Name;` or `class Name {}`
        if !class.is_bare.replace(outline.at.range().len() <= 4) {
            return Err(already_defined(name, class.at));
        }
        let parents = self.with_parents(&[], outline.parents.iter().copied())?;
        if derives_from(parents, class) {
            return Err(Fault::new(name.at, format!("`{}` derives from itself", name.text)));
        }
        class.parents.set(parents);
        self.trace_ancestors(class)?;
        if class.at != name.at && !parents.is_empty() {
            self.spend(self.classes.borrow().len())?;
            let classes = self.classes.borrow();
            let mut heirs: Vec<_> = classes.values().filter(|heir| heir.is_a(class)).collect();
            heirs.sort_by_key(|heir| heir.ancestors.get().len());
            heirs.into_iter().try_for_each(|heir| self.trace_ancestors(heir))?;
        }
        let declared = iter::once(name).chain(outline.parents.iter().copied());
        class.spawns.set(
            parents.iter().any(|parent| parent.spawns.get()) || self.spawns(outline.at, declared),
        );

        let context = self.now(Some(name.at), class.spawns.get());
        let recipe = Recipe::Declared {
            outline,
            subject: Subject::Class(class),
            around: around.at(context),
        };
        let draft = self.draft(recipe, if context.eager { Effort::All } else { Effort::Demanded });
        class.definition.set(Some((draft, name.at)));
        self.postpone(Postponed::Class(class));
        self.build_if_eager(draft)
    }

    /// `classes`, followed by the classes with these names.
    pub(in crate::eval) fn with_parents(
        &self,
        classes: &[&'a Class<'a>],
        names: impl ExactSizeIterator<Item = Name<'a>>,
    ) -> Outcome<&'a [&'a Class<'a>]> {
        let mut all =
            bumpalo::collections::Vec::with_capacity_in(classes.len() + names.len(), self.arena);
        all.extend_from_slice_copy(classes);
        for name in names {
            let parent = self.class_named(name)?;
            self.spend(all.len())?;
            if derives_from(&all, parent) {
                return Err(Fault::new(
                    name.at,
                    format!("this record already derives from `{}`", name.text),
                ));
            }
            all.push(parent);
        }
        Ok(all.into_bump_slice())
    }

    pub(in crate::eval) fn class_body(&self, class: &Class<'a>) -> Outcome<&'a Body<'a>> {
        self.build(self.class_draft(class)?)
    }

    pub(crate) fn class_shape(&self, class: &Class<'a>) -> Outcome<&'a Shape<'a>> {
        Ok(self.class_body(class)?.shape)
    }

    /// The value that `class` itself gives a field, if it has the field.
    pub(crate) fn class_field(&self, class: &Class<'a>, name: &str) -> Outcome<Option<Value<'a>>> {
        let body = self.class_body(class)?;
        let found = self.find_field(body.shape, name);
        found.map(|(index, _)| self.force(body.values[index])).transpose()
    }

    pub(crate) fn class_fields(
        &self,
        class: &Class<'a>,
    ) -> Outcome<Vec<(&'a Field<'a>, Value<'a>)>> {
        let body = self.class_body(class)?;
        let fields = body.shape.fields();
        fields
            .iter()
            .zip(body.values)
            .map(|(&field, value)| Ok((field, self.force(value)?)))
            .collect()
    }

    /// Each template parameter with its default.
    pub(crate) fn class_parameters(
        &self,
        class: &Class<'a>,
    ) -> Outcome<Vec<(&'a Variable<'a>, Option<Value<'a>>)>> {
        let template = self.class_body(class)?.template;
        let parameters =
            template.variables.iter().zip(template.defaults).map(|(variable, default)| {
                Ok((variable, default.map(|default| self.force(default)).transpose()?))
            });
        parameters.collect()
    }

    /// The records of `class` that have been made, in order.
    pub(crate) fn members(&self, class: &Class<'a>) -> Vec<&'a Def<'a>> {
        let is_heir: Vec<bool> =
            self.class_list.borrow().iter().map(|heir| heir.is_a(class)).collect();
        let is_member = |def: &&Def<'a>| def.classes.iter().any(|parent| is_heir[parent.index]);
        self.defs.borrow().iter().copied().filter(is_member).collect()
    }

    pub(super) fn class_draft(&self, class: &Class<'a>) -> Outcome<&'a Draft<'a>> {
        let definition = class.definition.get().map(|(draft, _)| draft);
        definition.ok_or_else(|| {
            Fault::new(class.at, format!("`{}` is used before it is defined", class.name))
        })
    }

    fn trace_ancestors(&self, class: &Class<'a>) -> Outcome<()> {
        let mut ancestors = Vec::new();
        for &parent in class.parents() {
            ancestors.push(parent);
            ancestors.extend(parent.ancestors.get());
        }
        if class.parents().len() > 1 {
            ancestors.sort_unstable_by_key(|ancestor| ancestor.at.start);
            ancestors.dedup();
        }
        self.reserve::<&Class<'a>>(ancestors.len())?;
        class.ancestors.set(self.arena.alloc_slice_copy(&ancestors));
        let inherits_watch = class.parents().iter().any(|parent| parent.is_watched.get());
        class.is_watched.set(inherits_watch || self.watched.contains(&class.name));
        Ok(())
    }
}
