//! `assert` and `dump`.

use super::entries::Entry;
use crate::eval::record::Check;
use crate::eval::resolve::Resolver;
use crate::eval::scope::Scope;
use crate::eval::thunk::{Origin, Purpose};
use crate::eval::{Def, Evaluator, Fault, Outcome, Thunk};
use crate::syntax::ast::{self, Expr};
use crate::value::Value;

impl<'a> Evaluator<'a> {
    /// A check in the body of a record.
    pub(in crate::eval) fn check(&self, check: &'a ast::Check<'a>, scope: Scope<'a>) -> Check<'a> {
        let written = |expr: &'a Expr<'a>| self.written(expr, Origin::Scope(scope), Purpose::Any);
        let at = check.condition.unwrap_or(check.message).at;
        Check {
            condition: check.condition.as_ref().map(written),
            message: written(&check.message),
            at,
        }
    }

    /// A check that is a statement.
    pub(super) fn free_check(
        &self,
        check: &'a ast::Check<'a>,
        scope: Scope<'a>,
    ) -> Outcome<Entry<'a>> {
        Ok(Entry::Check(Check {
            condition: check
                .condition
                .as_ref()
                .map(|condition| self.free_value(condition, scope))
                .transpose()?,
            message: self.free_value(&check.message, scope)?,
            at: check.condition.unwrap_or(check.message).at,
        }))
    }

    pub(in crate::eval) fn run_check(
        &self,
        check: &Check<'a>,
        def: Option<&'a Def<'a>>,
    ) -> Outcome<()> {
        let value = |thunk: &Thunk<'a>| self.resolve(self.force(thunk)?, Resolver::last(def));
        let message = || {
            let message = value(check.message)?;
            Outcome::Ok(message.as_str().map_or_else(|| message.abridged(), str::to_owned))
        };
        let Some(condition) = check.condition else {
            let message = message()?;
            self.spend(100 + message.len())?;
            self.dumps.borrow_mut().push((self.tokens.span(check.at), message));
            return Ok(());
        };
        let condition: Value<'a> = value(condition)?;
        match condition.as_int() {
            Some(0) => Err(Fault::new(check.at, format!("assertion failed: {}", message()?))),
            // The message may create anonymous records.
            Some(_) if self.context.get().eager => value(check.message).map(drop),
            Some(_) => Ok(()),
            None => Err(Fault::new(
                check.at,
                format!("cannot decide this assertion: it is {}", condition.describe()),
            )),
        }
    }
}
