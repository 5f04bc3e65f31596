//! Errors on their way out of the evaluator, gathering the instantiations that led to them.

use enumgen_support::Error;

use crate::lex::{LONGEST_CHAIN, Place, Tokens};

pub(crate) type Outcome<T> = Result<T, Fault>;

pub(crate) struct Fault(Box<Details>);

struct Details {
    error: Error,
    /// Syntax errors have been placed already.
    at: Option<Place>,
    cause: Cause,
    trail: Vec<(Place, &'static str)>,
}

#[derive(PartialEq)]
enum Cause {
    Text,
    /// A name or parameter is not there.
    Missing,
    /// An operator was given bad values. The record that gave them is at fault, as LLVM has it.
    Operands,
}

impl Fault {
    pub(super) fn new(at: Place, message: impl Into<String>) -> Self {
        let mut fault = Self::from(Error::new(message));
        fault.0.at = Some(at);
        fault
    }

    pub(super) fn missing(at: Place, message: impl Into<String>) -> Self {
        let mut fault = Self::new(at, message);
        fault.0.cause = Cause::Missing;
        fault
    }

    pub(super) fn operands(at: Place, message: impl Into<String>) -> Self {
        let mut fault = Self::new(at, message);
        fault.0.cause = Cause::Operands;
        fault
    }

    pub(super) fn help(mut self, message: &str) -> Self {
        self.0.error = self.0.error.help(message);
        self
    }

    pub(super) fn suggest<'n>(
        mut self,
        name: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) -> Self {
        self.0.error = self.0.error.suggest(name, known);
        self
    }

    /// Adds another place to show. Of a long chain, the start and the outermost link are kept.
    pub(super) fn note(mut self, at: Place, label: &'static str) -> Self {
        let Details { at: primary, trail, .. } = &mut *self.0;
        if primary
            .iter()
            .chain(trail.iter().map(|(place, _)| place))
            .all(|place| place.start != at.start)
        {
            trail.truncate(LONGEST_CHAIN - 1);
            trail.push((at, label));
        }
        self
    }

    /// Adds the `defm`s that made the record at fault.
    pub(super) fn in_defms(self, defms: &[Place]) -> Self {
        defms.iter().fold(self, |fault, &defm| fault.note(defm, "instantiated here"))
    }

    /// Marks that this happened in the evaluation of the record whose name is at `record`.
    pub(super) fn in_record(mut self, record: Option<Place>, tokens: &Tokens) -> Self {
        let (Some(record), Some(at)) = (record, self.0.at) else { return self };

        let blames_record = self.0.cause == Cause::Operands;
        if blames_record {
            self.0.cause = Cause::Text;
        }
        if self.0.trail.is_empty() && tokens.on_one_line(record, at) {
            self
        } else if blames_record {
            self.0.at = Some(record);
            self.note(at, "the operation is here")
        } else {
            self.note(record, "in this record")
        }
    }

    pub(crate) fn into_error(self, tokens: &Tokens) -> Error {
        let Details { mut error, at, cause, trail } = *self.0;
        if cause == Cause::Missing {
            error = tokens.blame_fallback(error);
        }
        if let Some(at) = at {
            error = tokens.locate(at, error);
        }
        let mut previous = at;
        for (at, label) in trail {
            if !previous.replace(at).is_some_and(|previous| tokens.on_one_line(previous, at)) {
                error = error.note_at(tokens.span(at), label);
            }
        }
        error
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(Box::new(Details { error, at: None, cause: Cause::Text, trail: Vec::new() }))
    }
}
