//! Walking over tokens whose brackets are known to match.

use enumgen_support::{Error, Result};

use super::context::{Context, Place};
use super::lexer::{Kind, Token};

/// Gives each opening bracket its extent.
pub(super) fn match_brackets(cx: &Context, tokens: &mut [Token]) -> Result<()> {
    let mut open = Vec::new();
    for index in 0..tokens.len() {
        let Token { text, place, kind, doubt, .. } = tokens[index];
        let opener = match text {
            "(" | "[" | "{" => {
                open.push(index);
                cx.check_nesting(open.len(), "brackets", place)?;
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" => "{",
            _ if kind == Kind::Unmatched && doubt.is_none() => {
                return Err(cx.error(place, "this quote is never closed"));
            }
            _ if kind == Kind::Punctuation && !text.bytes().all(|byte| byte.is_ascii_graphic()) => {
                return Err(cx.error(place, format!("the character {text:?} has no meaning in C")));
            }
            _ => continue,
        };
        match open.pop() {
            Some(start) if tokens[start].is(opener) => {
                tokens[start].extent = (index - start) as u32
            }
            Some(start) => {
                let Token { text: other, place: opened, .. } = tokens[start];
                let error = cx.error(place, format!("this `{text}` does not match `{other}`"));
                return Err(error.note_at(cx.span(opened), "which opens here"));
            }
            None => {
                return Err(cx
                    .error(place, format!("this `{text}` closes nothing"))
                    .help("if a macro from another file opens it, use `--preprocess`"));
            }
        }
    }
    match open.pop().map(|start| tokens[start]) {
        Some(Token { text, place, .. }) => {
            Err(cx.error(place, format!("this `{text}` is never closed")))
        }
        None => Ok(()),
    }
}

/// The tokens that are still to be read. A bracketed group is always taken whole.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) cx: &'a Context,
    pub(super) rest: &'a [Token<'a>],
    /// What follows the last token, for errors.
    end: Place,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(cx: &'a Context, rest: &'a [Token<'a>], end: Place) -> Self {
        Self { cx, rest, end }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn ends_the_file(&self) -> bool {
        self.end.start == self.cx.source.text().len()
    }

    pub(super) fn peek(&self) -> Option<&'a Token<'a>> {
        self.rest.first()
    }

    /// The text of the next token, which is empty at the end.
    pub(super) fn text(&self) -> &'a str {
        self.peek().map_or("", |token| token.text)
    }

    pub(super) fn place(&self) -> Place {
        self.peek().map_or(self.end, |token| token.place)
    }

    /// Steps over one token or group.
    pub(super) fn skip(&mut self) -> Option<&'a Token<'a>> {
        let token = self.peek()?;
        self.rest = &self.rest[token.extent as usize + 1..];
        Some(token)
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        self.text() == text && self.skip().is_some()
    }

    pub(super) fn eat_kind(&mut self, kind: Kind) -> Option<&'a Token<'a>> {
        self.peek().filter(|token| token.kind == kind).and_then(|_| self.skip())
    }

    pub(super) fn word(&mut self) -> Option<&'a Token<'a>> {
        self.eat_kind(Kind::Word)
    }

    /// What is inside the next group, if `opener` opens it.
    pub(super) fn group(&mut self, opener: &str) -> Option<Self> {
        let length = self.peek().filter(|token| token.is(opener))?.extent as usize;
        let inside = Self::new(self.cx, &self.rest[1..length], self.rest[length].place);
        self.skip();
        Some(inside)
    }

    /// Takes all before the first of `stops` that is outside brackets.
    pub(super) fn until(&mut self, stops: &[&str]) -> Self {
        let start = *self;
        while !stops.contains(&self.text()) && self.skip().is_some() {}
        self.since(start)
    }

    /// The parts between commas. A comma at the end adds none.
    pub(super) fn split_at_commas(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let part = (!self.is_empty()).then(|| self.until(&[","]))?;
            self.skip();
            Some(part)
        })
    }

    /// What was taken since this cursor was `earlier`.
    pub(super) fn since(&self, earlier: Self) -> Self {
        Self::new(self.cx, &earlier.rest[..earlier.rest.len() - self.rest.len()], self.place())
    }

    /// What is inside `<` and `>`, if they are next.
    pub(super) fn angles(&mut self) -> Option<Self> {
        self.eat("<").then_some(())?;
        let (start, mut depth) = (*self, 1);
        loop {
            depth += match self.text() {
                "" | ";" => return Some(self.since(start)),
                "<" => 1,
                ">" => -1,
                ">>" => -2,
                _ => 0,
            };
            let inside = self.since(start);
            self.skip();
            if depth <= 0 {
                return Some(inside);
            }
        }
    }

    /// Takes `[[...]]`, `__attribute__((...))` and their like.
    pub(super) fn attributes(&mut self) -> Self {
        let start = *self;
        loop {
            match self.text() {
                "[" if self.rest[1].is("[") => drop(self.skip()),
                "__attribute__" | "__attribute" | "__declspec" | "alignas" | "_Alignas"
                | "_Pragma" | "__extension__" => {
                    self.skip();
                    self.group("(");
                }
                _ => return self.since(start),
            }
        }
    }

    /// An error for a next token that is not `wanted`.
    pub(super) fn expected(&self, wanted: &str) -> Error {
        let message = match self.peek() {
            Some(token) => format!("expected {wanted}, found `{}`", token.text),
            None => format!("expected {wanted}"),
        };
        self.cx.error(self.place(), message)
    }

    /// Refuses tokens that a compiler might see otherwise.
    pub(super) fn check_certain(&self) -> Result<()> {
        self.rest.iter().try_for_each(|token| match token.doubt {
            _ if matches!(token.kind, Kind::Include(_)) => {
                Err(self.cx.error(token.place, "it has an `#include` inside"))
            }
            Some(doubt) => Err(doubt.error(self.cx)),
            None => Ok(()),
        })
    }
}
