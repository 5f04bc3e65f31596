//! What must be evaluated at once, so that no record of a watched class is missed.
//!
//! A def shows its classes in its outline. An anonymous record comes from a `Class<...>` value
//! anywhere, so text that can reach one for a watched class is evaluated in full: it "spawns".

use super::scope::Scope;
use super::{Evaluator, Outcome, Thunk};
use crate::lex::{Place, kind};
use crate::syntax::ast::Name;

impl<'a> Evaluator<'a> {
    /// Whether the values in `text` may create a record of a watched class. The `declared` names,
    /// in order, are followed by `<` without being values.
    pub(super) fn spawns(&self, text: Place, declared: impl Iterator<Item = Name<'a>>) -> bool {
        if self.eager.get() {
            return true;
        }
        let (classes, kinds) = (self.classes.borrow(), self.tokens.kinds().as_bytes());
        let mut declared = declared.map(|name| name.at.start).peekable();
        let mut token = text.start;
        while token + 1 < text.end {
            if kinds[token as usize + 1] == b'<' && kinds[token as usize] == kind::NAME {
                while declared.next_if(|&name| name < token).is_some() {}
                // A misspelt class may have been meant as a watched one; evaluating reports it.
                let harmless = || {
                    classes.get(self.tokens.text(token)).is_some_and(|class| class.is_harmless())
                };
                if declared.peek() != Some(&token) && !harmless() {
                    return true;
                }
            }
            token += 1;
        }
        false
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
