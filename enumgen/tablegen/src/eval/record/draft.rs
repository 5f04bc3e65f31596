//! A record at one stage of its making, built when it is first needed.

use std::cell::Cell;

use super::builder::Builder;
use super::{Class, Shape, Template};
use crate::eval::resolve::Bindings;
use crate::eval::statement::Surroundings;
use crate::eval::{Evaluator, Outcome, Thunk};
use crate::lex::Place;
use crate::syntax::ast::{Outline, Reference};
use crate::value::Value;

pub(in crate::eval) struct Draft<'a> {
    recipe: Recipe<'a>,
    pub(in crate::eval) effort: Effort,
    body: Cell<Option<&'a Body<'a>>>,
}

/// Which of a draft's thunks are forced when it is built.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::eval) enum Effort {
    Demanded,
    /// Those in its own text, so that a mistake in a watched def never passes.
    Written,
    All,
}

#[derive(Clone, Copy)]
pub(in crate::eval) enum Recipe<'a> {
    /// A class or def as it is written.
    Declared { outline: &'a Outline<'a>, subject: Subject<'a>, around: Surroundings<'a> },
    /// One turn of a loop, one def of a `defm`, or a `Class<...>` value.
    Substituted(&'a Draft<'a>, &'a Bindings<'a>),
    /// A def with the classes and `let`s that its `defm` adds.
    Extended {
        base: &'a Draft<'a>,
        name: &'a Value<'a>,
        parents: &'a [Reference<'a>],
        around: Surroundings<'a>,
    },
}

#[derive(Clone, Copy)]
pub(in crate::eval) enum Subject<'a> {
    Class(&'a Class<'a>),
    /// With its name and its classes.
    Def(Value<'a>, &'a [&'a Class<'a>]),
}

#[derive(Clone, Copy)]
pub(in crate::eval) struct Body<'a> {
    pub(in crate::eval) template: Template<'a>,
    pub(in crate::eval) shape: &'a Shape<'a>,
    /// One for each field.
    pub(super) values: &'a [&'a Thunk<'a>],
    pub(super) checks: &'a [Check<'a>],
}

/// An `assert`, or without a condition a `dump`.
#[derive(Clone, Copy)]
pub(in crate::eval) struct Check<'a> {
    pub(in crate::eval) condition: Option<&'a Thunk<'a>>,
    pub(in crate::eval) message: &'a Thunk<'a>,
    pub(in crate::eval) at: Place,
}

impl<'a> Draft<'a> {
    pub(super) fn built(&self) -> Option<&'a Body<'a>> {
        self.body.get()
    }
}

impl<'a> Check<'a> {
    pub(in crate::eval) fn thunks(&self) -> impl Iterator<Item = &'a Thunk<'a>> + use<'a> {
        self.condition.into_iter().chain([self.message])
    }
}

impl<'a> Evaluator<'a> {
    pub(in crate::eval) fn draft(&self, recipe: Recipe<'a>, effort: Effort) -> &'a Draft<'a> {
        let effort = if self.eager.get() { Effort::All } else { effort };
        self.alloc(Draft { recipe, effort, body: Cell::new(None) })
    }

    pub(in crate::eval) fn build_if_eager(&self, draft: &Draft<'a>) -> Outcome<()> {
        if draft.effort == Effort::All {
            self.build(draft)?;
        }
        Ok(())
    }

    pub(super) fn build(&self, draft: &Draft<'a>) -> Outcome<&'a Body<'a>> {
        if let Some(body) = draft.body.get() {
            return Ok(body);
        }
        let (body, thunks) = self.descend(|| match draft.recipe {
            Recipe::Declared { outline, subject, around } => {
                Builder::declared(self, outline, subject, &around)
            }
            Recipe::Extended { base, name, parents, around } => {
                Builder::extended(self, self.build(base)?, *name, parents, &around)
            }
            Recipe::Substituted(base, bindings) => {
                Ok((self.substitute_body(self.build(base)?, bindings)?, Vec::new()))
            }
        })?;
        self.spend(body.values.len())?;
        // The body is in place first, because a class may use itself.
        let body = self.alloc(body);
        draft.body.set(Some(body));
        let force = |thunk: &Thunk<'a>| self.force(thunk).map(drop);
        let forced = match draft.effort {
            Effort::Demanded => Ok(()),
            Effort::Written => {
                thunks.into_iter().filter(|thunk| thunk.is_written()).try_for_each(force)
            }
            Effort::All => {
                let checks = body.checks.iter().flat_map(Check::thunks);
                thunks
                    .into_iter()
                    .chain(body.values.iter().copied())
                    .chain(checks)
                    .try_for_each(force)
            }
        };
        forced.map(|()| body).inspect_err(|_| draft.body.set(None))
    }

    pub(in crate::eval) fn substitute_check(
        &self,
        check: &Check<'a>,
        bindings: &'a Bindings<'a>,
    ) -> Check<'a> {
        let substitute = |thunk: &'a Thunk<'a>| self.substituted(thunk, bindings, None);
        Check {
            condition: check.condition.map(substitute),
            message: substitute(check.message),
            at: check.at,
        }
    }

    fn substitute_body(&self, base: &Body<'a>, bindings: &'a Bindings<'a>) -> Outcome<Body<'a>> {
        let hides_fields =
            bindings.loop_variables().any(|(name, _)| self.find_field(base.shape, name).is_some());
        let bindings = if hides_fields {
            self.alloc(Bindings { hides_fields, ..*bindings })
        } else {
            bindings
        };
        let fields = base.shape.fields();
        let values = base.values.iter().zip(fields.iter());
        Ok(Body {
            template: Template::default(),
            shape: base.shape,
            values: self.collect(
                values.map(|(value, field)| Ok(self.substituted(value, bindings, Some(field)))),
            )?,
            checks: self.collect(
                base.checks.iter().map(|check| Ok(self.substitute_check(check, bindings))),
            )?,
        })
    }
}
