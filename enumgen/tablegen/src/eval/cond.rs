//! `!cond`, whose arms are evaluated even when they are not taken.
//!
//! LLVM 22 does so, and keeps the anonymous records that they make. Later versions do not, so an
//! error there is no error, and neither is recursion without end.

use super::resolve::Resolver;
use super::{Evaluator, Outcome};
use crate::value::Value;

/// Whether an arm that was not taken is being evaluated.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Speculation {
    Off,
    On,
    /// It shows no sign of ending, and is being given up as far as the outermost such arm.
    RanAway,
}

impl<'a> Evaluator<'a> {
    pub(super) fn resolve_cond(
        &self,
        operands: &[Value<'a>],
        resolver: Resolver<'a>,
    ) -> Outcome<Vec<Value<'a>>> {
        let mut resolved = Vec::with_capacity(operands.len());
        let (mut all_false, mut decided) = (true, false);
        for arm in operands.chunks_exact(2) {
            if decided {
                resolved
                    .extend([self.speculate(arm[0], resolver)?, self.speculate(arm[1], resolver)?]);
                continue;
            }
            let condition = self.resolve(arm[0], resolver)?;
            let value = match condition.as_int() {
                Some(0) => self.speculate(arm[1], resolver)?,
                known => {
                    decided = all_false && known.is_some();
                    all_false = false;
                    self.resolve(arm[1], resolver)?
                }
            };
            resolved.extend([condition, value]);
        }
        Ok(resolved)
    }

    fn speculate(&self, value: Value<'a>, resolver: Resolver<'a>) -> Outcome<Value<'a>> {
        if !(self.context.get().eager || value.summary().spawns) {
            return Ok(value);
        }
        let outer = self.speculation.replace(Speculation::On);
        let result = self.resolve(value, resolver);
        if self.speculation.get() == Speculation::RanAway && outer != Speculation::Off {
            return result;
        }
        self.speculation.set(outer);
        Ok(result.unwrap_or(value))
    }
}
