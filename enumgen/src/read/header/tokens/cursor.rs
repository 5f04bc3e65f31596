//! Walking over tokens whose brackets are known to match.

use enumgen_support::{Error, Result};

use super::context::Context;
use super::lexer::{Kind, Place, Token};

/// Gives each opening bracket its extent.
pub(crate) fn match_brackets(cx: &Context, tokens: &mut [Token]) -> Result<()> {
    let mut open = Vec::new();
    for index in 0..tokens.len() {
        let Token { text, place, kind, .. } = tokens[index];
        let opener = match text {
            "(" | "[" | "{" => {
                open.push(index);
                cx.check_nesting(open.len(), "brackets", place)?;
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" => "{",
            _ if kind == Kind::Unmatched => {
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
            None => return Err(cx.error(place, format!("this `{text}` closes nothing"))),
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
pub(crate) struct Cursor<'a> {
    pub(crate) cx: &'a Context,
    pub(crate) rest: &'a [Token<'a>],
    /// What follows the last token, for errors.
    end: Place,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(cx: &'a Context, rest: &'a [Token<'a>], end: Place) -> Self {
        Self { cx, rest, end }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub(crate) fn peek(&self) -> Option<&'a Token<'a>> {
        self.rest.first()
    }

    /// The token after the next token or group.
    pub(crate) fn second(&self) -> Option<&'a Token<'a>> {
        self.rest.get(self.peek()?.extent as usize + 1)
    }

    /// The text of the next token, which is empty at the end.
    pub(crate) fn text(&self) -> &'a str {
        self.peek().map_or("", |token| token.text)
    }

    pub(crate) fn place(&self) -> Place {
        self.peek().map_or(self.end, |token| token.place)
    }

    /// Steps over one token or group.
    pub(crate) fn skip(&mut self) -> Option<&'a Token<'a>> {
        let token = self.peek()?;
        self.rest = &self.rest[token.extent as usize + 1..];
        Some(token)
    }

    pub(crate) fn eat(&mut self, text: &str) -> bool {
        self.text() == text && self.skip().is_some()
    }

    pub(crate) fn eat_kind(&mut self, kind: Kind) -> Option<&'a Token<'a>> {
        self.peek().filter(|token| token.kind == kind).and_then(|_| self.skip())
    }

    pub(crate) fn word(&mut self) -> Option<&'a Token<'a>> {
        self.eat_kind(Kind::Word)
    }

    /// What is inside the next group, if `opener` opens it.
    pub(crate) fn group(&mut self, opener: &str) -> Option<Self> {
        let length = self.peek().filter(|token| token.is(opener))?.extent as usize;
        let inside = Self::new(self.cx, &self.rest[1..length], self.rest[length].place);
        self.skip();
        Some(inside)
    }

    /// Takes all before the first of `stops` that is outside brackets.
    pub(crate) fn until(&mut self, stops: &[&str]) -> Self {
        let start = *self;
        while !stops.contains(&self.text()) && self.skip().is_some() {}
        self.since(start)
    }

    /// The parts between commas. A comma at the end adds none.
    pub(crate) fn split_at_commas(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let part = (!self.is_empty()).then(|| self.until(&[","]))?;
            self.skip();
            Some(part)
        })
    }

    /// What was taken since this cursor was `earlier`.
    pub(crate) fn since(&self, earlier: Self) -> Self {
        Self::new(self.cx, &earlier.rest[..earlier.rest.len() - self.rest.len()], self.place())
    }

    /// The place of all that is left.
    pub(crate) fn whole_place(&self) -> Place {
        self.rest.last().map_or(self.end, |last| self.place().to(last.place))
    }

    /// What is inside `<` and `>`, if they are next.
    pub(crate) fn angles(&mut self) -> Option<Self> {
        self.eat("<").then_some(())?;
        let (start, mut depth) = (*self, 1);
        loop {
            depth += match self.text() {
                "" | ";" => return Some(self.since(start)),
                // A `<` was a comparison, and this is a body.
                "{" if self.second().is_none_or(|next| next.is_word() || next.is("[")) => {
                    return Some(self.since(start));
                }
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
    pub(crate) fn attributes(&mut self) -> Self {
        let start = *self;
        loop {
            match self.text() {
                "[" if self.rest[1].is("[") => drop(self.skip()),
                "__attribute__" | "__attribute" | "__declspec" | "alignas" | "_Alignas"
                | "__pragma" => {
                    self.skip();
                    self.group("(");
                }
                "__extension__" => drop(self.skip()),
                _ => return self.since(start),
            }
        }
    }

    /// Takes attributes, and returns the names of those that GCC and Clang know, such as `packed`.
    pub(crate) fn attribute_names(&mut self) -> Vec<&'a str> {
        let (mut all, mut names) = (self.attributes(), Vec::new());
        while !all.is_empty() {
            let (is_gnu, opener) = (all.eat("__attribute__") || all.eat("__attribute"), all.text());
            let mut ahead = all;
            all.skip();
            let outer = ahead.group("(").or_else(|| ahead.group("["));
            let Some(mut list) = outer.and_then(|mut outer| outer.group(opener)) else { continue };
            let is_known = is_gnu || (list.eat("using") && list.word().is_some() && list.eat(":"));
            for mut attribute in list.split_at_commas() {
                let has_vendor = attribute.second().is_some_and(|next| next.is("::"));
                let name = attribute.until(&["("]).rest.last().filter(|_| is_known || has_vendor);
                names.extend(name.map(|name| name.text.trim_matches('_')));
            }
        }
        names
    }

    /// An error for a next token that is not `wanted`.
    pub(crate) fn expected(&self, wanted: &str) -> Error {
        let message = match self.peek() {
            Some(token) => format!("expected {wanted}, found `{}`", token.text),
            None => format!("expected {wanted}"),
        };
        self.cx.error(self.place(), message)
    }
}
