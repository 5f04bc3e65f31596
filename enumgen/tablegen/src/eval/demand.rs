//! What must be evaluated at once, so that no record of a watched class is missed.
//!
//! A def shows its classes in its outline. An anonymous record comes from a `Class<...>` value
//! anywhere, so text that can reach one for a watched class is evaluated in full: it "spawns".

use rustc_hash::FxHashSet;

use super::scope::Scope;
use super::{Class, Def, Evaluator, Outcome, Thunk};
use crate::lex::{Place, kind};
use crate::syntax::ast::Name;

pub(super) enum Postponed<'a> {
    Value(&'a Thunk<'a>),
    Class(&'a Class<'a>),
    Def(&'a Def<'a>),
}

impl<'a> Evaluator<'a> {
    /// Whether the values in `text` may create a record of a watched class. The `declared` names,
    /// in order, are followed by `<` without being values.
    pub(super) fn spawns(&self, text: Place, declared: impl Iterator<Item = Name<'a>>) -> bool {
        if self.eager.get() {
            return true;
        }
        let (classes, kinds) = (self.classes.borrow(), self.tokens.kinds().as_bytes());
        let mut declared = declared.map(|name| name.at.start).peekable();
        let mut spawns = false;
        for (token, pair) in (text.start..).zip(kinds[text.range()].windows(2)) {
            if pair != [kind::NAME, b'<'] {
                continue;
            }
            while declared.next_if(|&name| name < token).is_some() {}
            if declared.peek() != Some(&token) {
                let class = classes.get(self.tokens.text(token));
                class.inspect(|class| class.is_value.set(true));
                // A misspelt class may have been meant as a watched one; evaluating reports it.
                spawns |= !class.is_some_and(|class| class.is_harmless());
            }
        }
        spawns
    }

    /// Whether text that may not have been evaluated can make an anonymous record of `class`.
    pub(crate) fn may_have_instances(&self, class: &Class<'a>) -> bool {
        self.class_list.borrow().iter().any(|heir| heir.is_value.get() && heir.is_a(class))
    }

    /// Whether the statements, which have run on demand, have to run again in full.
    ///
    /// `!instances` lists the anonymous records that exist by then, which only that can tell.
    pub(crate) fn demand_falls_short(&self) -> bool {
        let classes = self.classes.borrow();
        let listed: FxHashSet<&str> = self.tokens.listed_classes().collect();
        let mut listed = listed.into_iter().filter_map(|name| classes.get(name));
        self.demand_went_too_deep.get()
            || listed.any(|class| self.eager.get() || self.may_have_instances(class))
    }

    pub(super) fn postpone(&self, work: Postponed<'a>) {
        if !self.eager.get() {
            self.postponed.borrow_mut().push(work);
        }
    }

    /// Runs `work`. If demand leads it down too long a chain, walks that from its other end.
    pub(crate) fn patiently<T>(&self, work: impl Fn() -> Outcome<T>) -> Outcome<T> {
        let outcome = work();
        if !self.demand_went_too_deep.take() || outcome.is_ok() {
            return outcome;
        }
        self.postponed.take().into_iter().try_for_each(|postponed| match postponed {
            Postponed::Value(thunk) => self.force(thunk).map(drop),
            Postponed::Class(class) => self.class_fields(class).map(drop),
            Postponed::Def(def) => self.fields(def).map(drop),
        })?;
        work()
    }

    /// Forces a value that is outside any record, if its `text` spawns.
    pub(super) fn settle(&self, thunk: &Thunk<'a>, text: Place) -> Outcome<()> {
        // If it is not finished, it can flow into records that show no sign of it.
        if self.spawns(text, std::iter::empty()) && !self.force(thunk)?.is_concrete() {
            self.eager.set(true);
        }
        Ok(())
    }

    /// `scope`, as of now, for evaluating something outside any record.
    pub(super) fn outside_record(&self, scope: Scope<'a>, text: Place) -> Scope<'a> {
        scope.at(self.now(None, self.spawns(text, std::iter::empty())))
    }
}
