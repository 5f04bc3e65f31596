//! Which groups of `#if` and its kin are read.

use enumgen_support::Result;

use crate::read::header::tokens::{Context, Place};

/// The conditionals of one file whose `#endif` is still to come.
#[derive(Default)]
pub(super) struct Conditionals(Vec<Conditional>);

struct Conditional {
    place: Place,
    is_reading: bool,
    /// No later group can be the chosen one.
    is_decided: bool,
    had_else: bool,
}

impl Conditionals {
    pub(super) fn is_reading(&self) -> bool {
        self.0.last().is_none_or(|conditional| conditional.is_reading)
    }

    pub(super) fn depth(&self) -> usize {
        self.0.len()
    }

    /// Ends the group before `directive`. Tells whether its condition decides on the next.
    pub(super) fn step(&mut self, cx: &Context, directive: &str, place: Place) -> Result<bool> {
        if directive.starts_with("if") {
            cx.check_nesting(self.0.len() + 1, "conditionals", place)?;
            let is_decided = !self.is_reading();
            self.0.push(Conditional { place, is_reading: false, is_decided, had_else: false });
            return Ok(!is_decided);
        }
        let stray = || cx.error(place, format!("this `#{directive}` has no `#if`"));
        let open = self.0.pop().ok_or_else(stray)?;
        if directive == "endif" {
            return Ok(false);
        }
        if open.had_else {
            return Err(cx.error(place, format!("this `#{directive}` follows `#else`")));
        }
        self.0.push(Conditional { is_reading: false, had_else: directive == "else", ..open });
        Ok(!open.is_decided)
    }

    /// Makes the group that has just begun the chosen one.
    pub(super) fn choose(&mut self) {
        if let Some(open) = self.0.last_mut() {
            (open.is_reading, open.is_decided) = (true, true);
        }
    }

    pub(super) fn finish(&self, cx: &Context) -> Result<()> {
        let unfinished =
            |open: &Conditional| cx.error(open.place, "this conditional has no `#endif`");
        self.0.last().map(unfinished).map_or(Ok(()), Err)
    }
}
