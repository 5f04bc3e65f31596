//! Building expressions.

use bumpalo::collections::{String, Vec};
use enumgen_support::Result;

use super::ast::{Argument, DagPart, Expr, ExprKind, Name, Range, Reference, Suffix, TypeName};
use super::{Pair, Pairs, Parser, Rule, next, optional};
use crate::lex::{Place, kind};
use crate::value::{Bang, Style};

impl<'a> Parser<'a> {
    pub(super) fn value(&self, pair: Pair<'a>) -> Result<Expr<'a>> {
        let at = self.place(&pair);
        let kind = match pair.as_rule() {
            _ if at.end == at.start + 1 => self.atom(at)?,
            Rule::atom => self.atom(at)?,
            Rule::instance => ExprKind::Instance(self.arena.alloc(self.reference(pair)?)),
            Rule::bang => self.bang(at, pair.into_inner())?,
            Rule::bits => ExprKind::Bits(self.each(pair.into_inner(), Self::value)?),
            Rule::dag => ExprKind::Dag(self.each(pair.into_inner(), Self::dag_part)?),
            Rule::list => {
                let mut parts = pair.into_inner();
                let typed = self.tokens.kind(at.end - 1) == b'>';
                let element = self.type_argument(typed.then(|| parts.next_back()).flatten())?;
                ExprKind::List(self.each(parts, Self::value)?, element)
            }
            _ => return self.compound(at, pair.into_inner()),
        };
        Ok(Expr { kind, at })
    }

    pub(super) fn reference(&self, pair: Pair<'a>) -> Result<Reference<'a>> {
        let name = self.name(&pair);
        let Some(mut parts) = pair.into_inner().next().map(Pair::into_inner) else {
            return Ok(Reference { name, arguments: &[] });
        };

        let mut arguments = Vec::with_capacity_in(parts.len(), self.arena);
        while let Some(mut part) = parts.next() {
            let mut name = None;
            if part.as_rule() == Rule::argument_name {
                let Name { text, at } = self.name(&part);
                name = Some(Name { text: text.trim_matches('"'), at });
                part = next(&mut parts);
            }
            arguments.push(Argument { name, value: self.value(part)? });
        }
        Ok(Reference { name, arguments: arguments.into_bump_slice() })
    }

    pub(super) fn range(&self, pair: Pair<'a>) -> Result<Range<'a>> {
        let mut parts = pair.into_inner();
        let first = self.value(next(&mut parts))?;
        let last = parts.next().map(|last| match (last.as_rule(), self.place(&last)) {
            (Rule::negated_end, at) => {
                Ok(Expr { kind: ExprKind::Int(self.integer(at.start)?.wrapping_neg()), at })
            }
            _ => self.value(last),
        });
        Ok(Range { first, last: last.transpose()? })
    }

    /// A literal may use all 64 bits, and then reads as negative.
    pub(super) fn integer(&self, token: u32) -> Result<i64> {
        let text = self.tokens.text(token);
        let unsigned =
            |digits: &str, radix: u32| u64::from_str_radix(digits, radix).map(u64::cast_signed);
        let value = match text.as_bytes() {
            [b'0', b'x', ..] => unsigned(&text[2..], 16),
            [b'0', b'b', ..] => unsigned(&text[2..], 2),
            [b'-', ..] => text.parse(),
            _ => unsigned(text, 10),
        };
        value.map_err(|_| {
            self.tokens.error(Place::token(token), "this number does not fit in 64 bits")
        })
    }

    fn atom(&self, at: Place) -> Result<ExprKind<'a>> {
        let text = self.tokens.text(at.start);
        Ok(match self.tokens.kind(at.start) {
            kind::NAME => ExprKind::Name(text),
            kind::STRING => ExprKind::Text(self.strings(at), Style::Quoted),
            kind::CODE => ExprKind::Text(&text[2..text.len() - 2], Style::Code),
            kind::INTEGER => match (self.integer(at.start)?, text.strip_prefix("0b")) {
                (value, Some(digits)) => ExprKind::Binary { value, width: digits.len() },
                (value, None) => ExprKind::Int(value),
            },
            kind::TRUE => ExprKind::Int(1),
            kind::FALSE => ExprKind::Int(0),
            _ => ExprKind::Unset,
        })
    }

    /// The text of adjacent string literals.
    fn strings(&self, at: Place) -> &'a str {
        let unquoted = |token: u32| {
            let text = self.tokens.text(token);
            &text[1..text.len() - 1]
        };
        if at.end == at.start + 1 && !unquoted(at.start).contains('\\') {
            return unquoted(at.start);
        }
        let mut joined = String::new_in(self.arena);
        let mut characters = (at.start..at.end).flat_map(|token| unquoted(token).chars());
        while let Some(character) = characters.next() {
            joined.push(match (character == '\\').then(|| characters.next()).flatten() {
                Some('n') => '\n',
                Some('t') => '\t',
                escaped => escaped.unwrap_or(character),
            });
        }
        joined.into_bump_str()
    }

    /// Terms with their suffixes, joined by `#`.
    fn compound(&self, at: Place, mut parts: Pairs<'a>) -> Result<Expr<'a>> {
        let first = self.suffixed(&mut parts)?;
        if parts.is_empty() {
            return Ok(first);
        }
        let mut terms = Vec::with_capacity_in(parts.len() / 2 + 1, self.arena);
        terms.push(first);
        // A `#` with nothing after it only turns the last term into a string.
        while parts.next().is_some() && !parts.is_empty() {
            terms.push(self.suffixed(&mut parts)?);
        }
        Ok(Expr { kind: ExprKind::Paste(terms.into_bump_slice()), at })
    }

    fn suffixed(&self, parts: &mut Pairs<'a>) -> Result<Expr<'a>> {
        let term = self.value(next(parts))?;
        let mut suffixes = Vec::new_in(self.arena);
        let mut at = term.at;
        while let Some(suffix) = parts.peek().filter(|part| part.as_rule() != Rule::paste) {
            parts.next();
            at.end = self.place(&suffix).end;
            let (rule, mut inner) = (suffix.as_rule(), suffix.into_inner());
            suffixes.push(match rule {
                Rule::access => Suffix::Access(self.name(&next(&mut inner))),
                Rule::slice => Suffix::Slice {
                    ranges: self.each(inner, Self::range)?,
                    trailing_comma: self.tokens.kind(at.end - 2) == b',',
                },
                _ => Suffix::Bits(self.each(next(&mut inner).into_inner(), Self::range)?),
            });
        }
        if suffixes.is_empty() {
            return Ok(term);
        }
        Ok(Expr {
            kind: ExprKind::Suffixed(self.arena.alloc(term), suffixes.into_bump_slice()),
            at,
        })
    }

    fn bang(&self, at: Place, mut parts: Pairs<'a>) -> Result<ExprKind<'a>> {
        let name = self.tokens.text(at.start);
        let bang = Bang::named(name).ok_or_else(|| {
            let error = self.tokens.error(at.first(), format!("unknown operator `{name}`"));
            error.suggest(name, Bang::ALL.iter().map(|bang| bang.name()))
        })?;
        let ty = self.type_argument(optional(&mut parts, Rule::type_name))?;
        let operands = self.each(parts, Self::value)?;
        for (index, operand) in operands.iter().enumerate().skip(1) {
            let separator = operand.at.start - 1;
            let wanted = if bang.follows_colon(index) { ':' } else { ',' };
            if self.tokens.kind(separator) != wanted as u8 {
                return Err(self
                    .tokens
                    .error(Place::token(separator), format!("expected `{wanted}` in `{name}`")));
            }
        }
        Ok(ExprKind::Bang(bang, ty, operands))
    }

    fn type_argument(&self, pair: Option<Pair<'a>>) -> Result<Option<&'a TypeName<'a>>> {
        pair.map(|pair| Ok(&*self.arena.alloc(self.type_name(pair)?))).transpose()
    }

    fn dag_part(&self, pair: Pair<'a>) -> Result<DagPart<'a>> {
        let at = self.place(&pair);
        let last = at.end - 1;
        let name = (self.tokens.kind(last) == kind::DAG_NAME).then(|| &self.tokens.text(last)[1..]);
        let value = pair.into_inner().next().map(|value| self.value(value)).transpose()?;
        Ok(DagPart { value: value.unwrap_or(Expr { kind: ExprKind::Unset, at }), name })
    }
}
