//! `#if` and its kin.

use enumgen_support::Result;
use rustc_hash::FxHashSet;

use super::macros::Definition;
use super::{Cause, Doubt, Preprocessor};
use crate::read::header::context::Place;
use crate::read::header::cursor::{Cursor, match_brackets};
use crate::read::header::lexer::{Kind, Token, split_line};
use crate::read::header::{expression, standard};

/// Whether a condition holds if no unknown macro is defined, and a macro that could change that.
type Verdict<'a> = (bool, Option<&'a Doubt<'a>>);

/// An `#if` whose `#endif` is still to come.
pub(super) struct Conditional<'a> {
    pub(super) place: Place,
    is_reading: bool,
    /// No later group can be the chosen one.
    is_decided: bool,
    /// An earlier group is the chosen one, unless the doubt says otherwise.
    is_presumed: bool,
    had_else: bool,
    doubt: Option<&'a Doubt<'a>>,
}

/// The macros that the file defines as an include guard is: as nothing, or as 1.
pub(super) fn guards<'a>(mut rest: &[Token<'a>]) -> FxHashSet<&'a str> {
    let mut guards = FxHashSet::default();
    while !rest.is_empty() {
        let line;
        (line, rest) = split_line(rest);
        if let [hash, define, name, value @ ..] = line
            && hash.is("#")
            && define.is("define")
            && value.iter().all(|token| token.is("1"))
        {
            guards.insert(name.text);
        }
    }
    guards
}

impl<'a> Preprocessor<'a> {
    pub(super) fn is_reading(&self) -> bool {
        self.conditionals.last().is_none_or(|conditional| conditional.is_reading)
    }

    /// Why a compiler might not read the current group.
    pub(super) fn doubt(&self) -> Option<&'a Doubt<'a>> {
        self.conditionals.last()?.doubt
    }

    pub(super) fn conditional(
        &mut self,
        directive: &str,
        operands: &[Token<'a>],
        place: Place,
    ) -> Result<()> {
        let mut conditional = if directive.starts_with("if") {
            self.cx.check_nesting(self.conditionals.len() + 1, "conditionals", place)?;
            Conditional {
                place,
                is_reading: false,
                is_decided: !self.is_reading(),
                is_presumed: false,
                had_else: false,
                doubt: self.doubt(),
            }
        } else {
            let stray = || self.cx.error(place, format!("this `#{directive}` has no `#if`"));
            self.conditionals.pop().ok_or_else(stray)?
        };
        if directive == "endif" {
            return Ok(());
        }
        if conditional.had_else {
            return Err(self.cx.error(place, format!("this `#{directive}` follows `#else`")));
        }
        conditional.had_else = directive == "else";
        let (holds, doubt) = match directive {
            _ if conditional.is_decided => (false, None),
            "else" => (true, None),
            "if" | "elif" => self.evaluate(operands, place)?,
            _ => {
                let (defined, doubt) = self.is_defined(self.macro_name(operands, place)?, place);
                (defined != directive.ends_with("ndef"), doubt)
            }
        };
        // Every group that a compiler might read is read, so that its enums are not lost.
        let is_chosen = holds && !conditional.is_presumed;
        conditional.is_reading = is_chosen || ((holds || doubt.is_some()) && self.group_is_whole());
        conditional.is_decided |= holds && doubt.is_none();
        conditional.is_presumed |= holds;
        conditional.doubt = conditional.doubt.or(doubt);
        self.conditionals.push(conditional);
        Ok(())
    }

    /// Whether the group that starts here closes just the brackets that it opens.
    fn group_is_whole(&self) -> bool {
        let (mut rest, mut conditionals, mut brackets) = (self.rest, 0, 0);
        while !rest.is_empty() && brackets >= 0 {
            let line;
            (line, rest) = split_line(rest);
            match line {
                [hash, name, ..] if hash.is("#") => match name.text {
                    "if" | "ifdef" | "ifndef" => conditionals += 1,
                    "elif" | "elifdef" | "elifndef" | "else" | "endif" if conditionals == 0 => {
                        break;
                    }
                    "endif" => conditionals -= 1,
                    _ => {}
                },
                _ => {
                    let step = |token: &Token| match token.text {
                        "(" | "[" | "{" => 1,
                        ")" | "]" | "}" => -1,
                        _ => 0,
                    };
                    for token in line {
                        brackets += if brackets >= 0 { step(token) } else { 0 };
                    }
                }
            }
        }
        brackets == 0
    }

    fn is_defined(&self, name: &'a str, place: Place) -> Verdict<'a> {
        let cause = match self.macros.get(name) {
            _ if self.row_macros.contains(name) => return (true, None),
            Some(Definition::Macro(_)) => return (true, None),
            Some(Definition::Doubtful(doubt)) => return (false, Some(doubt)),
            Some(Definition::Undefined) => None,
            None => self.includes.definer(name).map(Cause::DefinedIn).or_else(|| {
                let is_reserved = name.starts_with("__") || standard::defines(name);
                let reserved = is_reserved.then_some(Cause::Compiler);
                let cause = reserved.or(self.includes.missing().map(Cause::NotFound));
                cause.filter(|_| !self.guards.contains(name))
            }),
        };
        (false, cause.map(|cause| self.new_doubt(name, place, cause)))
    }

    fn evaluate(&mut self, mut operands: &[Token<'a>], place: Place) -> Result<Verdict<'a>> {
        let mut tokens = Vec::new();
        while let [token, rest @ ..] = operands {
            operands = rest;
            if !token.is("defined") {
                tokens.push(*token);
                continue;
            }
            let name = match rest {
                [open, name, close, ..] if open.is("(") && close.is(")") => {
                    operands = &rest[3..];
                    std::slice::from_ref(name)
                }
                _ => operands.split_off(..1).unwrap_or_default(),
            };
            let name = self.macro_name(name, token.place)?;
            tokens.push(number(token, self.is_defined(name, token.place)));
        }
        let mut tokens = self.expand_tokens(&tokens, 0)?;
        match_brackets(self.cx, &mut tokens)?;
        let mut tokens = self.without_names(&tokens);
        match_brackets(self.cx, &mut tokens)?;
        let doubt = tokens.iter().find_map(|token| token.doubt).or(self.doubt());
        let tokens = self.arena.alloc_slice_copy(&tokens);
        match expression::condition(Cursor::new(self.cx, tokens, place)) {
            // With the missing macros, the condition may well be sound.
            Err(_) if doubt.is_some() => Ok((false, doubt)),
            verdict => verdict,
        }
    }

    /// Puts 0 for each name that is left, and for each call of one.
    fn without_names(&self, mut rest: &[Token<'a>]) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        while let Some(token) = rest.split_off_first() {
            let Token { text, place, .. } = *token;
            let is_keyword =
                matches!(text, "true" | "false") || expression::canonical(text) != text;
            if !token.is_word() || is_keyword {
                tokens.push(*token);
                continue;
            }
            let mut doubt = token.doubt.or(self.is_defined(text, place).1);
            if let Some(open) = rest.first().filter(|open| open.is("(")) {
                rest = &rest[open.extent as usize + 1..];
                doubt = doubt.or(Some(self.new_doubt(text, place, Cause::Elsewhere)));
            }
            tokens.push(number(token, (false, doubt)));
        }
        tokens
    }
}

fn number<'a>(replaced: &Token<'a>, (holds, doubt): Verdict<'a>) -> Token<'a> {
    Token { kind: Kind::Number, text: if holds { "1" } else { "0" }, doubt, ..*replaced }
}
