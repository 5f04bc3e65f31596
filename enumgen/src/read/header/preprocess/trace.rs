//! Reading the compiler's output, with each token traced back to its place in a file.

use std::iter::Peekable;
use std::path::Path;
use std::sync::Arc;

use enumgen_support::{Result, Source};

use super::includes::{Includes, Opened, Request};
use super::macros::{Macros, RowMacros};
use crate::read::header::expressions::literal;
use crate::read::header::tokens::{Context, FileId, Kind, Lexer, Place, Token};

/// How many tokens are searched for the end of a call, to find the comment after it.
const LONGEST_CALL: usize = 256;

/// The tokens of `output`, and the macros that it leaves defined.
pub(super) fn read<'a>(
    includes: &mut Includes<'a>,
    output: &'a str,
    rows: RowMacros<'a>,
) -> Result<(Vec<Token<'a>>, Macros<'a>)> {
    let cx = includes.cx;
    let (mut tokens, mut macros) = (Vec::new(), Macros::new(cx, rows));
    let (mut current, mut includers) = (Original::new(cx, includes.input.clone()), Vec::new());
    let mut lexer = Lexer::new(output, FileId::default()).peekable();
    // `tokens[unplaced..]` came from line `from` of the current file.
    let (mut unplaced, mut from, mut number, mut counted, mut is_predefined) =
        (0, 0, 1_usize, 0, false);
    let mut line = Vec::new();
    while let Some(first) = lexer.next() {
        let start = first.place.range().start;
        number = number.wrapping_add(
            output.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count(),
        );
        counted = start;
        line.clear();
        line.push(first);
        line.extend(std::iter::from_fn(|| lexer.next_if(|token| !token.starts_line)));
        let marker = Marker::parse(&line);
        let moves = marker.as_ref().map_or(Move::Stay, |marker| marker.moves(&current, &includers));
        // A marker may also fall in the middle of a line.
        if moves != Move::Stay || (marker.is_none() && number != from) {
            current.place(&mut tokens[unplaced..], from);
            (unplaced, from) = (tokens.len(), number);
        }
        if let Some(Marker { next_line, file, .. }) = marker {
            (number, is_predefined) = (next_line.wrapping_sub(1), file.starts_with('<'));
            if moves == Move::Enter {
                let is_file = !is_predefined && !file.contains(super::compiler::STAND_INS);
                let opened = if is_file {
                    includes.open(file.as_ref())?
                } else {
                    (FileId::default(), Lexer::new("", FileId::default()))
                };
                includers.push(std::mem::replace(&mut current, Original::new(cx, opened)));
            } else if moves == Move::Leave {
                current = includers.pop().unwrap_or(current);
            }
        } else if first.starts_directive() {
            let place = if is_predefined { Place::default() } else { current.whole_line(number) };
            match (line.get(1).map_or("", |name| name.text), line.get(2..).unwrap_or_default()) {
                ("define", [name, ..]) if (rows.matches)(name.text) && !is_predefined => {
                    let message = format!(
                        "the compiler would expand the rows, because this defines `{}`",
                        name.text
                    );
                    return Err(cx.error(place, message).help("give `--table` the file that holds only the rows, and name the macro in full"));
                }
                ("define", operands) => macros.define(operands, place)?,
                ("undef", operands) => drop(macros.undefine(operands, place)?),
                ("pragma", operands) if operands.iter().any(super::reserved::resizes_enums) => {
                    return Err(cx.error(place, "this pragma changes the size of enums"));
                }
                ("include", operands) => drop(
                    Request::parse(operands)
                        .and_then(|request| includes.find(&request, current.file)),
                ),
                _ => {}
            }
        } else {
            cx.spend(size_of_val(&*line), Place::new(current.file, 0..0))?;
            tokens.extend(line.iter().map(|token| unescaped(cx, *token)));
        }
    }
    current.place(&mut tokens[unplaced..], from);
    if !includes.options.headers.macros.is_empty() {
        withhold_restored(includes, &mut macros)?;
    }
    Ok((tokens, macros))
}

/// A compiler does not print the definition that `pop_macro` brings back. Each macro that it may
/// have restored is defined as that word, which has no value.
fn withhold_restored<'a>(includes: &Includes<'a>, macros: &mut Macros<'a>) -> Result<()> {
    for (_, mut tokens) in includes.all() {
        while let Some(pragma) = tokens.find(|token| token.is("pop_macro")) {
            if let Some(quoted) = tokens.nth(1).filter(|quoted| quoted.kind == Kind::String) {
                macros.define(
                    &[quoted.with(Kind::Word, quoted.text.trim_matches('"')), pragma],
                    pragma.place,
                )?;
            }
        }
    }
    Ok(())
}

/// GCC prints a letter that is not ASCII as an escape.
fn unescaped<'a>(cx: &'a Context, token: Token<'a>) -> Token<'a> {
    let word =
        (token.kind == Kind::Escaped).then(|| text_of(&format!("\"{}\"", token.text))).flatten();
    word.map_or(token, |word| token.with(Kind::Word, cx.arena.alloc_str(&word)))
}

fn text_of(quoted: &str) -> Option<String> {
    String::from_utf8(literal::string(quoted).ok()?).ok()
}

/// A line such as `# 12 "file.h" 1`, or MSVC's `#line 12 "file.h"`.
struct Marker {
    next_line: usize,
    file: String,
    /// MSVC does not say.
    stated: Option<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    Enter,
    Leave,
    Stay,
}

impl Marker {
    fn parse(line: &[Token]) -> Option<Self> {
        let is_msvc = line.get(1).filter(|_| line[0].starts_directive())?.is("line");
        let [number, file, flags @ ..] = &line[1 + usize::from(is_msvc)..] else { return None };
        let stated = match flags.first().map(|flag| flag.text) {
            Some("1") => Move::Enter,
            Some("2") => Move::Leave,
            _ => Move::Stay,
        };
        let next_line = number.text.parse().ok().filter(|_| file.kind == Kind::String)?;
        Some(Self {
            next_line,
            file: text_of(file.text).unwrap_or_else(|| file.text.into()),
            stated: (!is_msvc).then_some(stated),
        })
    }

    fn moves(&self, current: &Original, includers: &[Original]) -> Move {
        self.stated.unwrap_or_else(|| {
            let Ok(real) = Path::new(&self.file).canonicalize() else { return Move::Stay };
            let is_named = |original: &Original| {
                original.source.path().canonicalize().is_ok_and(|path| path == real)
            };
            match includers.last() {
                _ if is_named(current) => Move::Stay,
                Some(includer) if is_named(includer) => Move::Leave,
                _ => Move::Enter,
            }
        })
    }
}

/// A file as it is written, which is read along with the output.
struct Original<'a> {
    file: FileId,
    source: Arc<Source>,
    tokens: Peekable<Lexer<'a>>,
    line: Vec<Token<'a>>,
}

impl<'a> Original<'a> {
    fn new(cx: &Context, (file, lexer): Opened<'a>) -> Self {
        Self { file, source: cx.source(file), tokens: lexer.peekable(), line: Vec::new() }
    }

    /// Reads the line `number` into `self.line`, and returns its place.
    fn whole_line(&mut self, number: usize) -> Place {
        let range = self.source.line_range(number);
        while self.tokens.next_if(|token| token.place.range().start < range.start).is_some() {}
        self.line.clear();
        let is_on_line =
            |token: &Token| token.place.range().start < range.end || !token.starts_line;
        self.line.extend(std::iter::from_fn(|| self.tokens.next_if(is_on_line)));
        match (self.line.first(), self.line.last()) {
            (Some(first), Some(last)) => first.place.to(last.place),
            _ => Place::new(self.file, range.end..range.end),
        }
    }

    /// `place`, stretched to the end of a call that goes on after the current line.
    fn to_end_of_call(&self, place: Place) -> Place {
        let step = |token: &Token| i32::from(token.is("(")) - i32::from(token.is(")"));
        let mut depth: i32 = self.line.iter().map(step).sum();
        let mut rest = self.tokens.clone().take(if depth > 0 { LONGEST_CALL } else { 0 });
        let close = rest.find(|token| {
            depth += step(token);
            depth == 0
        });
        close.map_or(place, |close| place.to(close.place))
    }

    /// Gives the tokens of a line their places. Those that macros gave share that of the calls.
    fn place(&mut self, expanded: &mut [Token], number: usize) {
        if expanded.is_empty() {
            return;
        }
        let whole = self.whole_line(number);
        let same = |(a, b): &(&mut Token, &Token)| a.text == b.text;
        let copy_place = |(token, original): (&mut Token, &Token)| token.place = original.place;
        let front = expanded.iter_mut().zip(&self.line).take_while(same).map(copy_place).count();
        let (expanded, middle) = (&mut expanded[front..], &self.line[front..]);
        let backwards = expanded.iter_mut().rev().zip(middle.iter().rev());
        let back = backwards.take_while(same).map(copy_place).count();
        let calls = &middle[..middle.len() - back];
        let place = calls
            .first()
            .zip(calls.last())
            .map_or(whole, |(first, last)| first.place.to(last.place));
        let length = expanded.len() - back;
        let place = if length > 0 && back == 0 { self.to_end_of_call(place) } else { place };
        expanded[..length].iter_mut().for_each(|token| token.place = place);
    }
}
