//! The preprocessor: directives and macros within one file.
//!
//! It reads no `#include`, and knows no compiler's own macros. Where that could make a difference,
//! tokens carry a [`Doubt`], and nothing that has one is given a value.

mod conditionals;
mod hints;
mod includes;
mod macros;
pub(super) mod system;

use std::path::PathBuf;

use bumpalo::Bump;
use enumgen_support::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use self::conditionals::Conditional;
use self::hints::Hints;
use self::includes::Includes;
use self::macros::{Definition, Macro};
use super::context::{Context, Place};
use super::lexer::{Kind, Token, lex, spell, split_line};
use crate::read::{Define, ReadOptions};

/// A macro whose definition, or lack of one, this file does not settle.
#[derive(Debug)]
pub(super) struct Doubt<'a> {
    name: &'a str,
    place: Place,
    cause: Cause<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Cause<'a> {
    Compiler,
    DefinedIn(&'a str),
    DeclaresEnum(&'a str),
    NotFound(&'a str),
    Elsewhere,
}

impl Doubt<'_> {
    /// Whether `token` is itself the macro in doubt, and declares an enum.
    pub(super) fn hides_enum_in(&self, token: &Token) -> bool {
        matches!(self.cause, Cause::DeclaresEnum(_)) && token.is(self.name)
    }

    pub(super) fn error(&self, cx: &Context) -> Error {
        // Many items may share one doubt, and a name can be of any length.
        let name = format!("{:.200}", self.name);
        let cause = match self.cause {
            Cause::Compiler => "which a compiler or its headers may define".to_owned(),
            Cause::DefinedIn(file) => format!("which `{file}` defines"),
            Cause::DeclaresEnum(file) => format!("which `{file}` defines to declare an enum"),
            Cause::NotFound(file) => {
                format!("which `{file:.200}` may define, and no `-I` folder has it")
            }
            Cause::Elsewhere => "which this file does not define".to_owned(),
        };
        cx.error(self.place, format!("it depends on the macro `{name}`, {cause}"))
            .help(format!("settle it with `-D {name}=VALUE` or `-U {name}`"))
    }
}

/// A file as the compiler proper would see it.
pub(super) struct Preprocessed<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    /// The other files that had a part in the result.
    pub(super) files: Vec<PathBuf>,
}

/// Preprocesses `tokens`. Calls of `row_macros` stay as they are, for the tables to read.
pub(super) fn run<'a>(
    cx: &'a Context,
    arena: &'a Bump,
    tokens: &'a [Token<'a>],
    row_macros: &'a FxHashSet<&'a str>,
    options: &'a ReadOptions,
) -> Result<Preprocessed<'a>> {
    let mut preprocessor = Preprocessor {
        cx,
        arena,
        rest: tokens,
        row_macros,
        guards: conditionals::guards(tokens),
        hints: Hints::new(tokens),
        macros: FxHashMap::default(),
        conditionals: Vec::new(),
        includes: Includes::new(cx, arena, options, row_macros),
    };
    preprocessor.predefine(&"__cplusplus=201703L".into())?;
    options.defines.iter().try_for_each(|define| preprocessor.predefine(define))?;
    let undefined = options.undefines.iter().map(String::as_str);
    for name in undefined.chain(["__ASSEMBLER__", "__ASSEMBLY__"]) {
        preprocessor.macros.insert(name, Definition::Undefined);
    }
    let tokens = preprocessor.expand_file()?;
    match preprocessor.conditionals.last() {
        Some(open) => Err(cx.error(open.place, "this conditional has no `#endif`")),
        None => Ok(Preprocessed { tokens, files: preprocessor.includes.into_files() }),
    }
}

struct Preprocessor<'a> {
    cx: &'a Context,
    arena: &'a Bump,
    rest: &'a [Token<'a>],
    row_macros: &'a FxHashSet<&'a str>,
    guards: FxHashSet<&'a str>,
    hints: Hints<'a>,
    macros: FxHashMap<&'a str, Definition<'a>>,
    conditionals: Vec<Conditional<'a>>,
    includes: Includes<'a>,
}

impl<'a> Preprocessor<'a> {
    fn predefine(&mut self, Define { name, value }: &Define) -> Result<()> {
        let value = value.as_deref().unwrap_or("1");
        let text = self.arena.alloc_str(&format!("{name} {value}"));
        let defined = lex(self.cx, text, Some(Place::default()))
            .and_then(|lexed| self.define(&lexed.tokens, Place::default()));
        defined.map_err(|cause| {
            Error::new(format!("invalid `-D {name}={value}`: {}", cause.message()))
        })
    }

    /// The next token of the file that is not in a directive or a skipped group.
    fn next_in_file(&mut self) -> Result<Option<Token<'a>>> {
        while let Some(first) = self.rest.first() {
            if first.starts_line && first.is("#") {
                let (line, rest) = split_line(self.rest);
                self.rest = rest;
                if let Some(marker) = self.directive(line)? {
                    return Ok(Some(marker));
                }
            } else {
                self.rest = &self.rest[1..];
                if self.is_reading() {
                    return Ok(Some(Token { doubt: self.doubt(), ..*first }));
                }
            }
        }
        Ok(None)
    }

    /// Obeys the directive on `line`, and returns the token that stands for it, if any does.
    fn directive(&mut self, line: &'a [Token<'a>]) -> Result<Option<Token<'a>>> {
        let [hash, name, operands @ ..] = line else { return Ok(None) };
        let place = hash.place.to(operands.last().unwrap_or(name).place);
        match name.text {
            "if" | "ifdef" | "ifndef" | "elif" | "elifdef" | "elifndef" | "else" | "endif" => {
                self.conditional(name.text, operands, place)?;
            }
            _ if !self.is_reading() => {}
            "define" => self.define(operands, place)?,
            "undef" => self.set(self.macro_name(operands, place)?, Definition::Undefined),
            "include" | "include_next" | "import" => {
                let kind = Kind::Include(self.includes.note(operands)?);
                return Ok(Some(Token { kind, text: "#include", place, ..*hash }));
            }
            "pragma" => self.pragma(operands),
            "line" | "warning" | "ident" => {}
            _ if name.kind == Kind::Number || self.doubt().is_some() => {}
            "error" => {
                let error = self.cx.error(place, format!("#error {}", spell(operands)));
                return Err(
                    error.help("`-D` defines a macro, and `--table` reads an X-macro table")
                );
            }
            other => return Err(self.cx.error(place, format!("unknown directive `#{other}`"))),
        }
        Ok(None)
    }

    fn define(&mut self, operands: &[Token<'a>], place: Place) -> Result<()> {
        let name = self.macro_name(operands, place)?;
        let definition = Macro::parse(self.cx, &operands[1..], place)?;
        self.set(name, Definition::Macro(definition.into()));
        Ok(())
    }

    fn set(&mut self, name: &'a str, definition: Definition<'a>) {
        self.macros.insert(name, self.doubt().map_or(definition, Definition::Doubtful));
    }

    /// `pop_macro` brings back a definition that is not kept.
    fn pragma(&mut self, operands: &[Token<'a>]) {
        if let [pragma, _, quoted, _] = operands
            && pragma.is("pop_macro")
        {
            let name = quoted.text.trim_matches('"');
            let doubt = self.new_doubt(name, quoted.place, Cause::Compiler);
            self.set(name, Definition::Doubtful(doubt));
        }
    }

    fn macro_name(&self, operands: &[Token<'a>], place: Place) -> Result<&'a str> {
        let name = operands.first().filter(|name| name.is_word());
        name.map(|name| name.text).ok_or_else(|| self.cx.error(place, "expected a macro's name"))
    }

    fn new_doubt(&self, name: &'a str, place: Place, cause: Cause<'a>) -> &'a Doubt<'a> {
        self.arena.alloc(Doubt { name, place, cause })
    }
}
