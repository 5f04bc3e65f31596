//! From tokens to a syntax tree, by the grammar in `grammar.pest`.
//!
//! A class or def is first parsed in outline. The rest of it waits until its fields are needed.

pub(crate) mod ast;
mod errors;
mod statements;
mod values;

use bumpalo::Bump;
use enumgen_support::Result;
use pest::Parser as _;
use rustc_hash::FxHashMap;

use self::ast::{Header, Item, Name, Outline, Statement};
use self::grammar::{Grammar, Rule};
use crate::lex::{Place, Tokens, kind};

#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, clippy::all, reason = "pest writes it")]
#[path = "grammar.pest.rs"]
mod grammar;

type Pair<'a> = pest::iterators::Pair<'a, Rule>;
type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;

/// The statements of a whole file.
pub(crate) fn parse_file<'a>(tokens: &'a Tokens, arena: &'a Bump) -> Result<&'a [Statement<'a>]> {
    let parser = Parser { tokens, arena, base: 0 };
    let mut statements = parser.parse(Rule::file, tokens.kinds())?;
    statements.next_back(); // The end of input.
    parser.each(statements, Parser::statement)
}

/// Parses the part of a class or def that its outline skipped.
///
/// The grammar sees only the kinds of tokens, and long runs of defs have the same kinds. They
/// share one of pest's trees.
#[derive(Default)]
pub(crate) struct RecordParser<'a> {
    trees: FxHashMap<&'a str, Pair<'a>>,
}

impl<'a> RecordParser<'a> {
    const MOST_TREES: usize = 512;
    const LONGEST_SHARED: usize = 200;

    pub(crate) fn parse(
        &mut self,
        tokens: &'a Tokens,
        arena: &'a Bump,
        outline: &Outline<'_>,
    ) -> Result<(Header<'a>, &'a [Item<'a>])> {
        let parser = Parser { tokens, arena, base: outline.at.start };
        let mut parts = self.tree(&parser, &tokens.kinds()[outline.at.range()])?.into_inner();
        let body = parts.next_back().map(|body| parser.each(body.into_inner(), Parser::item));
        let body = body.transpose()?.unwrap_or_default();
        Ok((parser.header(parts)?, body))
    }

    fn tree(&mut self, parser: &Parser<'a>, kinds: &'a str) -> Result<Pair<'a>> {
        if let Some(tree) = self.trees.get(kinds) {
            return Ok(tree.clone());
        }
        let is_class = parser.tokens.kind(parser.base) == kind::CLASS;
        let tree = next(&mut parser.parse(if is_class { Rule::class } else { Rule::def }, kinds)?);
        if !is_class && kinds.len() <= Self::LONGEST_SHARED {
            if self.trees.len() == Self::MOST_TREES {
                self.trees.clear();
            }
            self.trees.insert(kinds, tree.clone());
        }
        Ok(tree)
    }
}

struct Parser<'a> {
    tokens: &'a Tokens,
    arena: &'a Bump,
    /// The token at which pest's input starts.
    base: u32,
}

impl<'a> Parser<'a> {
    fn parse(&self, rule: Rule, kinds: &'a str) -> Result<Pairs<'a>> {
        Grammar::parse(rule, kinds).map_err(|error| self.explain(&error))
    }

    fn each<T>(
        &self,
        pairs: Pairs<'a>,
        build: impl Fn(&Self, Pair<'a>) -> Result<T>,
    ) -> Result<&'a [T]> {
        Ok(self.arena.alloc_slice_try_fill_iter(pairs.map(|pair| build(self, pair)))?)
    }

    fn place(&self, pair: &Pair<'a>) -> Place {
        let span = pair.as_span();
        Place { start: self.base + span.start() as u32, end: self.base + span.end() as u32 }
    }

    /// The first token of `pair`, as a name.
    fn name(&self, pair: &Pair<'a>) -> Name<'a> {
        let at = self.place(pair).first();
        Name { text: self.tokens.text(at.start), at }
    }
}

/// The next part of a rule, where the grammar requires one.
fn next<'a>(parts: &mut Pairs<'a>) -> Pair<'a> {
    parts.next().expect("the grammar requires this part")
}

/// The next part of a rule, if it is a `rule`.
fn optional<'a>(parts: &mut Pairs<'a>, rule: Rule) -> Option<Pair<'a>> {
    parts.peek().filter(|part| part.as_rule() == rule).and_then(|_| parts.next())
}
