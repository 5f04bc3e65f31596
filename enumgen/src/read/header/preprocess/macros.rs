//! Defining and expanding macros.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use enumgen_support::Result;
use rustc_hash::FxHashMap;

use super::reserved;
use crate::read::header::tokens::{Context, FileId, Kind, Lexer, Place, Token, spell};

/// The macros whose calls are the rows of tables. They count as defined, and stay as they are.
#[derive(Clone, Copy)]
pub(crate) struct RowMacros<'a> {
    /// Those that are named in full.
    pub(crate) named: &'a [&'a str],
    pub(crate) matches: &'a dyn Fn(&str) -> bool,
}

pub(crate) struct Macros<'a> {
    cx: &'a Context,
    rows: RowMacros<'a>,
    defined: FxHashMap<&'a str, Rc<Macro<'a>>>,
    /// The names that `#` or `##` has used up, and that a compiler might first have replaced.
    pub(super) respelt: RefCell<Vec<Token<'a>>>,
}

impl<'a> Macros<'a> {
    pub(super) fn new(cx: &'a Context, rows: RowMacros<'a>) -> Self {
        Self { cx, rows, defined: FxHashMap::default(), respelt: RefCell::default() }
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name) || (self.rows.matches)(name)
    }

    /// Obeys `#define`.
    pub(super) fn define(&mut self, operands: &[Token<'a>], place: Place) -> Result<()> {
        let name = *name(self.cx, operands, place)?;
        if !(self.rows.matches)(name.text) {
            self.defined
                .insert(name.text, Macro::parse(self.cx, name, &operands[1..], place)?.into());
        }
        Ok(())
    }

    /// Obeys `#undef`, and returns the name.
    pub(super) fn undefine(&mut self, operands: &[Token<'a>], place: Place) -> Result<&'a str> {
        let name = name(self.cx, operands, place)?.text;
        self.defined.remove(name);
        Ok(name)
    }

    /// The value of `name`, if it is defined as one token.
    pub(crate) fn value(&self, name: &str) -> Option<&'a str> {
        if let [only] = self.defined.get(name)?.body[..] { Some(only.text) } else { None }
    }

    /// The names of the wanted files' macros that take no arguments, in order. Each has the
    /// place of its whole `#define`.
    pub(crate) fn in_taken_files(&self) -> Vec<Token<'a>> {
        let plain = self.defined.values().filter(|defined| defined.parameters.is_none());
        let mut names: Vec<_> =
            plain.map(|defined| defined.name).filter(|name| self.cx.is_taken(name.place)).collect();
        names.sort_unstable_by_key(|name| (name.place, name.text));
        names
    }

    pub(crate) fn expand(&self, tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>> {
        self.expand_at(tokens, 0)
    }

    fn expand_at(&self, tokens: &[Token<'a>], depth: usize) -> Result<Vec<Token<'a>>> {
        let pending = tokens.iter().rev().copied().map(Pending::Token).collect();
        Expansion { cx: self.cx, feed: &mut { self }, pending, depth }.run()
    }
}

/// The first of `operands`, which must name a macro.
pub(super) fn name<'t, 'a>(
    cx: &Context,
    operands: &'t [Token<'a>],
    place: Place,
) -> Result<&'t Token<'a>> {
    operands
        .first()
        .filter(|name| name.is_word())
        .ok_or_else(|| cx.error(place, "expected a macro's name"))
}

/// Where the tokens to expand come from. Getting the next may change the macros.
pub(super) trait Feed<'a> {
    fn macros(&self) -> &Macros<'a>;
    fn next(&mut self) -> Result<Option<Token<'a>>>;
}

impl<'a> Feed<'a> for &Macros<'a> {
    fn macros(&self) -> &Macros<'a> {
        self
    }

    fn next(&mut self) -> Result<Option<Token<'a>>> {
        Ok(None)
    }
}

/// All the tokens of `feed`, with their macros expanded.
pub(super) fn expand<'a>(feed: &mut dyn Feed<'a>) -> Result<Vec<Token<'a>>> {
    Expansion { cx: feed.macros().cx, feed, pending: Vec::new(), depth: 0 }.run()
}

struct Macro<'a> {
    name: Token<'a>,
    /// The position of each parameter, if it takes arguments.
    parameters: Option<FxHashMap<&'a str, usize>>,
    is_variadic: bool,
    body: Vec<Token<'a>>,
    is_expanding: Cell<bool>,
}

impl<'a> Macro<'a> {
    /// Reads what follows the name in a `#define`.
    fn parse(cx: &Context, name: Token<'a>, mut rest: &[Token<'a>], place: Place) -> Result<Self> {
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
        let name = Token { place, ..name };
        Ok(Self {
            name,
            parameters,
            is_variadic,
            body: rest.to_vec(),
            is_expanding: Cell::new(false),
        })
    }

    fn position(&self, token: &Token) -> Option<usize> {
        self.parameters.as_ref()?.get(token.text).copied()
    }
}

struct Expansion<'f, 'a> {
    cx: &'a Context,
    feed: &'f mut dyn Feed<'a>,
    /// What comes before the rest of the feed, in reverse order.
    pending: Vec<Pending<'a>>,
    /// How many calls this is an argument of.
    depth: usize,
}

/// After an error, the macros that were being expanded may be used again.
impl Drop for Expansion<'_, '_> {
    fn drop(&mut self) {
        for pending in &self.pending {
            if let Pending::End(unfinished) = pending {
                unfinished.is_expanding.set(false);
            }
        }
    }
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
}

impl<'a> Expansion<'_, 'a> {
    fn run(&mut self) -> Result<Vec<Token<'a>>> {
        let mut output = Vec::new();
        while let Some(mut name) = self.pull()? {
            let Some(called) = self.named_by(&name).filter(|_| !name.frozen).map(Rc::clone) else {
                output.push(name);
                continue;
            };
            self.cx.check_nesting(self.depth, "macro calls", name.place)?;
            let mut arguments = Vec::new();
            if let Some(parameters) = &called.parameters {
                let next = self.pull()?;
                if !next.is_some_and(|open| open.is("(")) {
                    self.pending.extend(next.map(Pending::Token));
                    output.push(name);
                    continue;
                }
                arguments = self.arguments(&mut name, &called, parameters.len())?;
            }
            let mut call = Call { name, expanded: vec![None; arguments.len()], arguments };
            let mut tokens = self.substitute(&called, &called.body, &mut call)?;
            if let Some(first) = tokens.first_mut() {
                first.follows_space = name.follows_space;
            }
            called.is_expanding.set(true);
            self.pending.push(Pending::End(called));
            let placed = tokens.into_iter().map(|token| Token { place: name.place, ..token });
            self.pending.extend(placed.rev().map(Pending::Token));
        }
        Ok(output)
    }

    fn named_by(&self, token: &Token) -> Option<&Rc<Macro<'a>>> {
        token.is_word().then(|| self.feed.macros().defined.get(token.text))?
    }

    fn pull(&mut self) -> Result<Option<Token<'a>>> {
        while let Some(pending) = self.pending.pop() {
            match pending {
                Pending::End(finished) => finished.is_expanding.set(false),
                Pending::Token(mut token) => {
                    self.cx.spend_on(&token)?;
                    token.frozen |=
                        self.named_by(&token).is_some_and(|named| named.is_expanding.get());
                    return Ok(Some(token));
                }
            }
        }
        self.feed.next()
    }

    /// Takes all up to the `)` of a call, and stretches the place of `name` to it.
    fn arguments(
        &mut self,
        name: &mut Token<'a>,
        called: &Macro,
        wanted: usize,
    ) -> Result<Vec<Vec<Token<'a>>>> {
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            let Some(token) = self.pull()? else {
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
            let (text, given) = (name.text, arguments.len());
            let message = format!("`{text}` takes {wanted} arguments, and is given {given}");
            return Err(self.cx.error(name.place, message));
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
            let bytes = tokens.iter().map(|token| size_of::<Token>() + token.text.len());
            self.cx.spend(bytes.sum(), call.name.place)?;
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
                    Some(right) if !left.is(",") => *right = self.paste(left, right),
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
            let argument = self.operand(call, position);
            let escaped = spell(argument).replace('\\', r"\\").replace('"', "\\\"");
            self.cx.spend(escaped.len(), call.name.place)?;
            let text = self.cx.arena.alloc_str(&format!("\"{escaped}\""));
            return Ok(vec![token.with(Kind::String, text)]);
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
                return Err(self.cx.error(call.name.place, "`__VA_OPT__` cannot nest"));
            }
            return self.substitute(called, inside, call);
        }
        match called.position(token) {
            Some(position) if is_operand => Ok(self.operand(call, position).to_vec()),
            Some(position) => self.expanded(call, position),
            None => Ok(vec![*token]),
        }
    }

    /// An argument as `#` and `##` take it.
    fn operand<'c>(&self, call: &'c Call<'a>, position: usize) -> &'c [Token<'a>] {
        let argument = &call.arguments[position];
        let is_foreign =
            |word: &&Token| word.text.starts_with("__") || reserved::is_standard(word.text);
        self.feed.macros().respelt.borrow_mut().extend(argument.iter().filter(is_foreign));
        argument
    }

    fn expanded(&mut self, call: &mut Call<'a>, position: usize) -> Result<Vec<Token<'a>>> {
        if call.expanded[position].is_none() {
            let tokens = self.feed.macros().expand_at(&call.arguments[position], self.depth + 1)?;
            call.expanded[position] = Some(tokens);
        }
        Ok(call.expanded[position].clone().unwrap_or_default())
    }

    fn paste(&self, left: Token<'a>, right: &Token<'a>) -> Token<'a> {
        let text = &*self.cx.arena.alloc_str(&[left.text, right.text].concat());
        // Anything else, such as `+=`, has no place in a constant expression.
        let whole = Lexer::new(text, FileId::default()).next().filter(|token| token.text == text);
        left.with(whole.map_or(Kind::Punctuation, |token| token.kind), text)
    }
}
