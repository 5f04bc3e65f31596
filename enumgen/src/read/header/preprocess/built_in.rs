//! Our own preprocessor. It stops at the first line that needs a compiler.

use std::iter::Peekable;

use enumgen_support::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Preprocessed;
use super::conditionals::Conditionals;
use super::includes::{self, Includes, Opened, Request};
use super::macros::{self, Feed, Macros, RowMacros};
use super::reserved::{self, resizes_enums};
use crate::read::header::expressions::{self, Target};
use crate::read::header::tokens::{
    Context, Cursor, FileId, Kind, Lexer, Place, Token, match_brackets, spell,
};
use crate::read::options::Define;

pub(super) enum Stop {
    Failed(Error),
    /// The error points at the line that needs it, and says why.
    NeedsCompiler(Error),
}

pub(super) fn run<'a>(
    includes: &mut Includes<'a>,
    rows: RowMacros<'a>,
    target: Target,
) -> Result<Preprocessed<'a>, Stop> {
    let mut preprocessor = Preprocessor {
        cx: includes.cx,
        macros: Macros::new(includes.cx, rows),
        open: vec![Inclusion::new(includes.input.clone())],
        includes,
        target,
        undefined: FxHashSet::default(),
        guards: FxHashMap::default(),
        has_standard_header: false,
        contested: None,
        needs_compiler: false,
    };
    match preprocessor.read() {
        Ok(tokens) => Ok(Preprocessed { tokens, macros: preprocessor.macros, target }),
        Err(error) if preprocessor.needs_compiler => Err(Stop::NeedsCompiler(error)),
        Err(error) => Err(Stop::Failed(error)),
    }
}

struct Preprocessor<'i, 'a> {
    cx: &'a Context,
    includes: &'i mut Includes<'a>,
    target: Target,
    macros: Macros<'a>,
    /// The names that `-U` or `#undef` has settled.
    undefined: FxHashSet<&'a str>,
    open: Vec<Inclusion<'a>>,
    /// The files that give nothing more: while a macro is defined, or after `#pragma once`.
    guards: FxHashMap<FileId, Option<&'a str>>,
    has_standard_header: bool,
    /// A name that was defined or undefined, and that a standard header would define again.
    contested: Option<&'a str>,
    needs_compiler: bool,
}

/// One reading of a file.
struct Inclusion<'a> {
    file: FileId,
    tokens: Peekable<Lexer<'a>>,
    conditionals: Conditionals,
    /// The macro of an `#ifndef` that has held all of the file so far.
    guard: Option<&'a str>,
}

impl<'a> Inclusion<'a> {
    fn new((file, lexer): Opened<'a>) -> Self {
        let start: Vec<_> = lexer.clone().take(3).map(|token| token.text).collect();
        let guard = if let ["#", "ifndef", name] = start[..] { Some(name) } else { None };
        Self { file, tokens: lexer.peekable(), conditionals: Conditionals::default(), guard }
    }
}

impl<'a> Feed<'a> for Preprocessor<'_, 'a> {
    fn macros(&self) -> &Macros<'a> {
        &self.macros
    }

    fn next(&mut self) -> Result<Option<Token<'a>>> {
        while let Some(top) = self.open.last_mut() {
            let Some(token) = top.tokens.next() else {
                top.conditionals.finish(self.cx)?;
                self.guards.extend(
                    top.guard
                        .filter(|_| !self.guards.contains_key(&top.file))
                        .map(|guard| (top.file, Some(guard))),
                );
                self.open.pop();
                continue;
            };
            if token.starts_directive() {
                let line: Vec<_> =
                    std::iter::from_fn(|| top.tokens.next_if(|token| !token.starts_line)).collect();
                line.iter().try_for_each(|token| self.check_spelling(token))?;
                self.directive(token.place, &line)?;
            } else if top.conditionals.is_reading() {
                return self.check_spelling(&token).map(|()| Some(token));
            } else {
                self.cx.spend(token.text.len(), token.place)?;
            }
        }
        Ok(None)
    }
}

impl<'a> Preprocessor<'_, 'a> {
    fn read(&mut self) -> Result<Vec<Token<'a>>> {
        let options = self.includes.options;
        for Define { name, value } in &options.defines {
            let value = value.as_deref().unwrap_or("1");
            let text = self.cx.arena.alloc_str(&format!("{name} {value}"));
            let operands: Vec<_> = Lexer::new(text, FileId::default()).collect();
            self.macros.define(&operands, Place::default()).map_err(|cause| {
                Error::new(format!("invalid `-D {name}={value}`: {}", cause.message()))
            })?;
        }
        self.undefined.extend(options.headers.undefines.iter().map(String::as_str));
        let names =
            options.defines.iter().map(|define| &define.name).chain(&options.headers.undefines);
        self.contested = names.map(String::as_str).find(|name| reserved::is_standard(name));
        let tokens = macros::expand(self)?;
        let wanted = self
            .macros
            .in_taken_files()
            .into_iter()
            .filter(|name| options.headers.takes_macro(name.text));
        // A macro that cannot be expanded is reported when its value is asked for.
        let values: Vec<_> =
            wanted.flat_map(|name| self.macros.expand(&[name])).flatten().collect();
        let is_foreign = |word: &&Token| {
            word.is_word()
                && reserved::may_be_replaced(word.text, self.has_standard_header, &self.target)
                && !self.undefined.contains(word.text)
        };
        // The evaluator knows the value of `INT8_MAX`, but not how it is spelt.
        let respelt = self.macros.respelt.take();
        let is_limit =
            |word: &&Token| self.has_standard_header && word.text.starts_with(char::is_uppercase);
        let foreign = tokens.iter().chain(&values).chain(&respelt).find(is_foreign);
        match foreign.or_else(|| respelt.iter().find(is_limit)) {
            Some(word) => {
                Err(self.need(word.place, format!("a compiler may define `{}`", word.text)))
            }
            None => Ok(tokens),
        }
    }

    fn need(&mut self, place: Place, why: impl Into<String>) -> Error {
        self.needs_compiler = true;
        self.cx.error(place, why)
    }

    fn check_spelling(&mut self, token: &Token) -> Result<()> {
        match token.kind {
            Kind::Escaped => Err(self.need(token.place, "this token has a backslash in it")),
            Kind::Unclosed => {
                let what = if token.text.starts_with('/') { "comment" } else { "string" };
                Err(self.cx.error(token.place, format!("this {what} is never closed")))
            }
            Kind::Punctuation if token.text < "\t" => {
                Err(self.cx.error(token.place, "this file is binary, not text"))
            }
            _ => self.cx.spend_on(token),
        }
    }

    /// Obeys the `line` after the `#` at `hash`.
    fn directive(&mut self, hash: Place, line: &[Token<'a>]) -> Result<()> {
        let (Some(top), [name, operands @ ..]) = (self.open.last_mut(), line) else {
            return Ok(());
        };
        let place = hash.to(operands.last().unwrap_or(name).place);
        match name.text {
            "if" | "ifdef" | "ifndef" | "elif" | "elifdef" | "elifndef" | "else" | "endif" => {
                let is_outermost = top.conditionals.depth() == 1 && !name.text.starts_with("if");
                if is_outermost && (!name.is("endif") || top.tokens.peek().is_some()) {
                    top.guard = None;
                }
                let guard = top.guard.filter(|_| top.conditionals.depth() == 0);
                if top.conditionals.step(self.cx, name.text, place)?
                    && self.holds(name.text, operands, guard, place)?
                    && let Some(top) = self.open.last_mut()
                {
                    top.conditionals.choose();
                }
            }
            _ if !top.conditionals.is_reading() => {}
            "define" | "undef" => {
                let changed = macros::name(self.cx, operands, place)?.text;
                self.contested =
                    self.contested.or(reserved::is_standard(changed).then_some(changed));
                if name.is("define") {
                    self.macros.define(operands, place)?;
                } else {
                    self.undefined.insert(self.macros.undefine(operands, place)?);
                }
            }
            "include" => self.include(operands, place)?,
            "pragma" => match operands.first().map(|token| token.text) {
                Some("once") => drop(self.guards.insert(top.file, None)),
                Some("push_macro" | "pop_macro") => {
                    return Err(self.need(place, "this pragma saves or restores a macro"));
                }
                Some("GCC")
                    if operands.iter().any(|word| word.is("error") || resizes_enums(word)) =>
                {
                    return Err(self.need(place, "this pragma is for the compiler"));
                }
                _ => {}
            },
            "include_next" | "import" | "embed" => {
                return Err(
                    self.need(place, format!("`#{}` looks in the compiler's folders", name.text))
                );
            }
            "line" | "warning" | "ident" => {}
            _ if name.kind == Kind::Number => {}
            "error" => {
                let error = self.cx.error(place, format!("#error {}", spell(operands)));
                return Err(
                    error.help("`-D` defines a macro, and `--table` reads an X-macro table")
                );
            }
            other => return Err(self.cx.error(place, format!("unknown directive `#{other}`"))),
        }
        Ok(())
    }

    fn include(&mut self, operands: &[Token<'a>], place: Place) -> Result<()> {
        let request = match Request::parse(operands) {
            Some(request) => request,
            None => Request::parse(&self.macros.expand(operands)?).ok_or_else(|| {
                self.need(place, "this names no file in quotes or angle brackets")
            })?,
        };
        let name = &request.name;
        if let Some(path) = self.includes.find(&request, place.file) {
            let (file, lexer) = self.includes.open(&path)?;
            let gives_nothing =
                |guard: &Option<&str>| guard.is_none_or(|name| self.macros.is_defined(name));
            if !self.guards.get(&file).is_some_and(gives_nothing) {
                self.cx.check_nesting(self.open.len(), "includes", place)?;
                self.cx.spend(self.cx.source(file).text().len(), place)?;
                self.open.push(Inclusion::new((file, lexer)));
            }
        } else if reserved::KNOWN_HEADERS.contains(&&**name) {
            self.has_standard_header = true;
            if let Some(contested) = self.contested {
                return Err(self.need(place, format!("`{name}` may define `{contested}` again")));
            }
        } else if !self.includes.is_surely_ignored(&request) {
            let need = self.need(place, format!("`{name}` is in no folder that was named"));
            return Err(includes::advise(need, name));
        }
        Ok(())
    }

    /// Whether the condition of `directive` holds. `guard` is its macro, if it opens the file.
    fn holds(
        &mut self,
        directive: &str,
        operands: &[Token<'a>],
        guard: Option<&str>,
        place: Place,
    ) -> Result<bool> {
        match directive {
            "else" => Ok(true),
            "if" | "elif" => self.evaluate(operands, place),
            _ => match guard.filter(|guard| reserved::is_guard(guard)) {
                Some(guard) => Ok(!self.macros.is_defined(guard)),
                None => Ok(self.is_defined(macros::name(self.cx, operands, place)?)?
                    != directive.ends_with("ndef")),
            },
        }
    }

    fn is_defined(&mut self, name: &Token) -> Result<bool> {
        let is_settled = self.undefined.contains(name.text);
        if self.macros.is_defined(name.text) || (name.is("__cplusplus") && !is_settled) {
            return Ok(true);
        }
        if !is_settled && reserved::may_be_defined(name.text, self.has_standard_header) {
            return Err(self.need_for(name));
        }
        Ok(false)
    }

    fn need_for(&mut self, name: &Token) -> Error {
        let Token { text, place, .. } = *name;
        self.need(place, format!("a compiler or a standard header may define `{text}`"))
            .help(format!("`-D {text}=VALUE` or `-U {text}` settles it"))
    }

    fn evaluate(&mut self, mut rest: &[Token<'a>], place: Place) -> Result<bool> {
        let mut tokens = Vec::new();
        while let Some(&token) = rest.split_off_first() {
            if !token.is("defined") {
                tokens.push(token);
                continue;
            }
            let length = if matches!(rest, [open, _, close, ..] if open.is("(") && close.is(")")) {
                3
            } else {
                1
            };
            let operand = rest.split_off(..length).unwrap_or_default();
            let name = macros::name(self.cx, &operand[length / 2..], token.place)?;
            let text = if self.is_defined(name)? { "1" } else { "0" };
            tokens.push(token.with(Kind::Number, text));
        }
        let mut tokens = self.macros.expand(&tokens)?;
        for word in
            tokens.iter().filter(|word| word.is_word() && !matches!(word.text, "true" | "false"))
        {
            if word.is("defined") {
                return Err(self.need(word.place, "this macro expands to `defined`"));
            }
            if !self.macros.is_defined(word.text) && self.is_defined(word)? {
                return Err(self.need_for(word));
            }
        }
        match_brackets(self.cx, &mut tokens)?;
        expressions::condition(Cursor::new(self.cx, &tokens, place), self.target)
    }
}
