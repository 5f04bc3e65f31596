//! Defining and expanding macros.

use std::cell::Cell;
use std::rc::Rc;

use enumgen_support::Result;
use rustc_hash::FxHashMap;

use super::{Cause, Doubt, Preprocessor};
use crate::read::header::context::{Context, Place};
use crate::read::header::lexer::{Kind, Token, lex, spell};
use crate::read::header::standard;

#[derive(Clone)]
pub(super) enum Definition<'a> {
    Macro(Rc<Macro<'a>>),
    Undefined,
    Doubtful(&'a Doubt<'a>),
}

pub(super) struct Macro<'a> {
    /// The position of each parameter, if it takes arguments.
    parameters: Option<FxHashMap<&'a str, usize>>,
    is_variadic: bool,
    body: Vec<Token<'a>>,
    is_expanding: Cell<bool>,
}

impl<'a> Macro<'a> {
    /// Reads what follows the name in a `#define`.
    pub(super) fn parse(cx: &Context, mut rest: &[Token<'a>], place: Place) -> Result<Self> {
        let (mut parameters, mut is_variadic) = (None, false);
        if rest.first().is_some_and(|open| open.is("(") && !open.follows_space) {
            let malformed = || cx.error(place, "this macro's parameters are malformed");
            let close = rest.iter().position(|token| token.is(")")).ok_or_else(malformed)?;
            let mut positions = FxHashMap::default();
            for parameter in rest[1..close].split(|token| token.is(",")).filter(|_| close > 1) {
                let name = match parameter {
                    _ if is_variadic => return Err(malformed()),
                    [name] if name.is_word() => name.text,
                    [name @ .., dots] if dots.is("...") && name.len() <= 1 => {
                        is_variadic = true;
                        name.first().map_or("__VA_ARGS__", |name| name.text)
                    }
                    _ => return Err(malformed()),
                };
                if positions.insert(name, positions.len()).is_some() {
                    return Err(malformed());
                }
            }
            (parameters, rest) = (Some(positions), &rest[close + 1..]);
        }
        Ok(Self { parameters, is_variadic, body: rest.to_vec(), is_expanding: Cell::new(false) })
    }

    fn position(&self, token: &Token) -> Option<usize> {
        self.parameters.as_ref()?.get(token.text).copied()
    }
}

/// Tokens to be scanned for macros.
struct Stream<'a> {
    /// In reverse order.
    pending: Vec<Pending<'a>>,
    then_the_file: bool,
}

enum Pending<'a> {
    Token(Token<'a>),
    /// Past here, the macro may expand again.
    End(Rc<Macro<'a>>),
}

/// One use of a macro.
struct Call<'a> {
    name: Token<'a>,
    arguments: Vec<Vec<Token<'a>>>,
    /// Each argument with its own macros expanded, once that is needed.
    expanded: Vec<Option<Vec<Token<'a>>>>,
    depth: usize,
}

impl<'a> Preprocessor<'a> {
    pub(super) fn expand_file(&mut self) -> Result<Vec<Token<'a>>> {
        self.expand(Stream { pending: Vec::new(), then_the_file: true }, 0)
    }

    pub(super) fn expand_tokens(
        &mut self,
        tokens: &[Token<'a>],
        depth: usize,
    ) -> Result<Vec<Token<'a>>> {
        let pending = tokens.iter().rev().copied().map(Pending::Token).collect();
        self.expand(Stream { pending, then_the_file: false }, depth)
    }

    fn expand(&mut self, mut stream: Stream<'a>, depth: usize) -> Result<Vec<Token<'a>>> {
        let mut output = Vec::new();
        while let Some(mut name) = self.pull(&mut stream)? {
            let Some(called) = self.called_by(&mut name) else {
                output.push(name);
                continue;
            };
            self.cx.check_nesting(depth, "macro calls", name.place)?;
            let mut arguments = Vec::new();
            if let Some(parameters) = &called.parameters {
                let next = self.pull(&mut stream)?;
                if !next.is_some_and(|open| open.is("(")) {
                    stream.pending.extend(next.map(Pending::Token));
                    output.push(name);
                    continue;
                }
                arguments = self.arguments(&mut stream, &mut name, &called, parameters.len())?;
            }
            let mut call = Call { name, expanded: vec![None; arguments.len()], arguments, depth };
            let mut tokens = self.substitute(&called, &called.body, &mut call)?;
            if let Some(first) = tokens.first_mut() {
                first.follows_space = name.follows_space;
            }
            called.is_expanding.set(true);
            stream.pending.push(Pending::End(called));
            stream.pending.extend(tokens.into_iter().rev().map(|token| {
                Pending::Token(Token {
                    place: name.place,
                    doubt: token.doubt.or(name.doubt),
                    ..token
                })
            }));
        }
        Ok(output)
    }

    /// The macro that `name` stands for. If that is not certain, `name` gets the doubt.
    fn called_by(&self, name: &mut Token<'a>) -> Option<Rc<Macro<'a>>> {
        if !name.is_word() || name.frozen || self.row_macros.contains(name.text) {
            return None;
        }
        let doubt = match self.macros.get(name.text) {
            Some(Definition::Macro(called)) => return Some(Rc::clone(called)),
            Some(Definition::Undefined) => return None,
            Some(Definition::Doubtful(doubt)) => doubt,
            None => {
                let cause = match self.includes.definer(name.text) {
                    Some(file) if self.includes.declares_enum(name.text) => {
                        // This doubt must not give way to that of a conditional.
                        name.doubt = None;
                        Cause::DeclaresEnum(file)
                    }
                    Some(file) => Cause::DefinedIn(file),
                    None => Cause::NotFound(
                        self.includes.missing().filter(|_| self.hints.suggest_macro(name))?,
                    ),
                };
                (!standard::defines(name.text))
                    .then(|| self.new_doubt(name.text, name.place, cause))?
            }
        };
        name.doubt = name.doubt.or(Some(doubt));
        None
    }

    fn pull(&mut self, stream: &mut Stream<'a>) -> Result<Option<Token<'a>>> {
        while let Some(pending) = stream.pending.pop() {
            match pending {
                Pending::End(finished) => finished.is_expanding.set(false),
                Pending::Token(mut token) => {
                    self.cx.spend_on(&token)?;
                    if let Some(Definition::Macro(named)) = self.macros.get(token.text) {
                        token.frozen |= named.is_expanding.get();
                    }
                    return Ok(Some(token));
                }
            }
        }
        if stream.then_the_file { self.next_in_file() } else { Ok(None) }
    }

    /// Takes all up to the `)` of a call, and stretches the place of `name` to it.
    fn arguments(
        &mut self,
        stream: &mut Stream<'a>,
        name: &mut Token<'a>,
        called: &Macro,
        wanted: usize,
    ) -> Result<Vec<Vec<Token<'a>>>> {
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            let Some(token) = self.pull(stream)? else {
                let message = format!("this call of `{}` is never closed", name.text);
                return Err(self.cx.error(name.place, message));
            };
            let takes_the_rest = called.is_variadic && arguments.len() + 1 == wanted;
            match token.text {
                ")" if depth == 0 => break name.place = name.place.to(token.place),
                "," if depth == 0 && !takes_the_rest => {
                    arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            argument.push(token);
        }
        if wanted > 0 || !argument.is_empty() {
            arguments.push(argument);
        }
        if called.is_variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted {
            let doubt = name.doubt.or(arguments.iter().flatten().find_map(|token| token.doubt));
            let (text, given) = (name.text, arguments.len());
            if doubt.is_none() {
                let message = format!("`{text}` takes {wanted} arguments, and is given {given}");
                return Err(self.cx.error(name.place, message));
            }
            // Both groups of a conditional were read.
            name.doubt = doubt;
            arguments.resize(wanted, Vec::new());
        }
        Ok(arguments)
    }

    /// `body` with the arguments in place, and `#` and `##` applied.
    fn substitute(
        &mut self,
        called: &Macro<'a>,
        mut body: &[Token<'a>],
        call: &mut Call<'a>,
    ) -> Result<Vec<Token<'a>>> {
        let mut output: Vec<Token> = Vec::new();
        // `left_is_empty` tells whether the left operand of a `##` gave no tokens.
        let (mut pasting, mut left_is_empty) = (false, true);
        while let Some(token) = body.split_off_first() {
            self.cx.spend(size_of::<Token>(), call.name.place)?;
            if token.is("##") {
                pasting = true;
                continue;
            }
            let is_operand = pasting || body.first().is_some_and(|next| next.is("##"));
            let mut tokens = self.replacement(called, token, &mut body, is_operand, call)?;
            self.cx.spend(size_of_val(&*tokens), call.name.place)?;
            if let Some(first) = tokens.first_mut() {
                first.follows_space = token.follows_space;
            }
            let was_empty = tokens.is_empty();
            let is_variadic =
                called.position(token).is_some_and(|at| at + 1 == call.arguments.len())
                    && called.is_variadic;
            if pasting
                && !left_is_empty
                && let Some(left) = output.pop()
            {
                match tokens.first_mut() {
                    // GNU's `, ## __VA_ARGS__` drops the comma if there are none.
                    None if is_variadic && left.is(",") => {}
                    Some(right) if !left.is(",") => {
                        *right = self.paste(&left, right, &call.name)?
                    }
                    _ => output.push(left),
                }
            }
            output.append(&mut tokens);
            (pasting, left_is_empty) = (false, was_empty && (left_is_empty || !pasting));
        }
        Ok(output)
    }

    /// What `token` of a macro's body stands for. It may take more from `rest`.
    fn replacement(
        &mut self,
        called: &Macro<'a>,
        token: &Token<'a>,
        rest: &mut &[Token<'a>],
        is_operand: bool,
        call: &mut Call<'a>,
    ) -> Result<Vec<Token<'a>>> {
        if token.is("#")
            && let Some(position) = rest.first().and_then(|next| called.position(next))
        {
            *rest = &rest[1..];
            let argument = &call.arguments[position];
            let escaped = spell(argument).replace('\\', r"\\").replace('"', "\\\"");
            self.cx.spend(escaped.len(), call.name.place)?;
            let text = self.arena.alloc_str(&format!("\"{escaped}\""));
            let doubt = argument.iter().find_map(|token| token.doubt);
            return Ok(vec![Token { kind: Kind::String, text, doubt, ..*token }]);
        }
        if token.is("__VA_OPT__") && called.is_variadic {
            let mut depth = 0;
            let close = rest.iter().position(|token| {
                depth += i64::from(token.is("(")) - i64::from(token.is(")"));
                depth <= 0
            });
            let (group, after) = rest.split_at(close.map_or(rest.len(), |close| close + 1));
            *rest = after;
            let ([_, inside @ .., _], false) =
                (group, self.expanded(call, call.arguments.len() - 1)?.is_empty())
            else {
                return Ok(Vec::new());
            };
            if inside.iter().any(|inner| inner.is(token.text)) {
                return Err(self.cx.error(token.place, "`__VA_OPT__` cannot nest"));
            }
            return self.substitute(called, inside, call);
        }
        match called.position(token) {
            Some(position) if is_operand => Ok(call.arguments[position].clone()),
            Some(position) => self.expanded(call, position),
            None => Ok(vec![*token]),
        }
    }

    fn expanded(&mut self, call: &mut Call<'a>, position: usize) -> Result<Vec<Token<'a>>> {
        if call.expanded[position].is_none() {
            let tokens = self.expand_tokens(&call.arguments[position], call.depth + 1)?;
            call.expanded[position] = Some(tokens);
        }
        Ok(call.expanded[position].clone().unwrap_or_default())
    }

    fn paste(&self, left: &Token<'a>, right: &Token<'a>, name: &Token) -> Result<Token<'a>> {
        let text = self.arena.alloc_str(&[left.text, right.text].concat());
        let doubt = left.doubt.or(right.doubt);
        // Anything else, such as `+=`, has no place in a constant expression.
        let kind = match lex(self.cx, text, Some(name.place))?.tokens[..] {
            [only] if only.text == text => only.kind,
            _ => Kind::Punctuation,
        };
        Ok(Token { kind, text, frozen: false, doubt, ..*left })
    }
}
