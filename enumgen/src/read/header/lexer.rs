//! From text to preprocessing tokens.

use enumgen_support::Result;
use pest::Parser;

use super::context::{Context, Place};
use super::preprocess::Doubt;

pub(super) use grammar::{Grammar, Rule};

#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, clippy::all, reason = "pest writes it")]
#[path = "header.pest.rs"]
mod grammar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    Character,
    String,
    Punctuation,
    /// A quote with no partner, and the rest of its line.
    Unmatched,
    /// Stands for the text of an `#include` that was not read.
    Include(Included),
}

/// What is known of an included file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Included {
    Found,
    HasRows,
    NotFound,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    /// Where it is in the input file. What a macro gives has the place of the call.
    pub(super) place: Place,
    pub(super) starts_line: bool,
    pub(super) follows_space: bool,
    /// It names a macro that was being expanded when it was met, so it never expands.
    pub(super) frozen: bool,
    /// The system's preprocessor took it from another file. Its place is the `#include`.
    pub(super) foreign: bool,
    /// For an opening bracket, how many tokens later it is closed.
    pub(super) extent: u32,
    /// Why a compiler might see something else here.
    pub(super) doubt: Option<&'a Doubt<'a>>,
}

impl Token<'_> {
    pub(super) fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub(super) fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub(super) fn looks_like_macro(&self) -> bool {
        self.is_word() && looks_like_macro(self.text)
    }
}

/// Whether `word` is spelt as macros are.
pub(super) fn looks_like_macro(word: &str) -> bool {
    word.starts_with("__") || !word.contains(char::is_lowercase)
}

#[derive(Default)]
pub(super) struct Lexed<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) comments: Vec<Place>,
}

/// Splits `text` up. Places are offsets in it, unless it is not the input and so has a `stand_in`.
pub(super) fn lex<'a>(cx: &Context, text: &'a str, stand_in: Option<Place>) -> Result<Lexed<'a>> {
    let mut lexed = Lexed::default();
    let (mut offset, mut token_end, mut starts_line) = (0, 0, true);
    loop {
        let base = offset;
        for pair in Grammar::parse(Rule::batch, &text[base..]).into_iter().flatten() {
            let span = pair.as_span();
            let start = base + span.start();
            offset = base + span.end();
            let spelling = span.as_str().trim_end_matches(|last| matches!(last, ' ' | '\t'..='\r'));
            let place = stand_in.unwrap_or(Place::new(start, start + spelling.len()));
            let ends_line = span.as_str()[spelling.len()..].contains('\n');
            let kind = match pair.as_rule() {
                Rule::space => {
                    let spaces = span.as_str();
                    starts_line |= spaces.matches('\n').count() > spaces.matches('\\').count();
                    continue;
                }
                Rule::comment => {
                    lexed.comments.push(place);
                    starts_line |= ends_line;
                    continue;
                }
                Rule::unclosed => {
                    let what = if span.as_str().starts_with('/') { "comment" } else { "string" };
                    return Err(cx.error(place, format!("this {what} is never closed")));
                }
                Rule::control => return Err(cx.error(place, "this file is binary, not text")),
                Rule::word => Kind::Word,
                Rule::number => Kind::Number,
                Rule::character => Kind::Character,
                Rule::string => Kind::String,
                Rule::unmatched => Kind::Unmatched,
                _ => Kind::Punctuation,
            };
            let token = Token {
                kind,
                text: spelling,
                place,
                starts_line,
                follows_space: start > token_end,
                frozen: false,
                foreign: false,
                extent: 0,
                doubt: None,
            };
            cx.spend_on(&token)?;
            lexed.tokens.push(token);
            (token_end, starts_line) = (start + spelling.len(), ends_line);
        }
        if offset == base {
            return Ok(lexed);
        }
    }
}

/// The tokens of the first line, and the others.
pub(super) fn split_line<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], &'t [Token<'a>]) {
    let length = tokens.iter().skip(1).take_while(|token| !token.starts_line).count() + 1;
    tokens.split_at(length.min(tokens.len()))
}

/// The text of `tokens`, spaced as they were.
pub(super) fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.follows_space && !text.is_empty() {
            text.push(' ');
        }
        text += token.text;
    }
    text
}
