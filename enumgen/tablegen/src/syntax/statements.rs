//! Building statements and the bodies of records.

use bumpalo::collections::Vec;
use enumgen_support::Result;

use super::ast::{
    Block, Check, Expr, Field, Header, Item, Let, LetMode, Name, Outline, Statement, TypeName,
};
use super::{Pair, Pairs, Parser, Rule, next, optional};
use crate::lex::kind;

impl<'a> Parser<'a> {
    pub(super) fn statement(&self, pair: Pair<'a>) -> Result<Statement<'a>> {
        let (rule, at) = (pair.as_rule(), self.place(&pair));
        let parts = &mut pair.into_inner();
        Ok(match rule {
            Rule::class_outline => Statement::Class(
                self.name(&next(parts)),
                Outline { parents: self.parent_names(parts), at },
            ),
            Rule::def_outline => Statement::Def(
                self.object_name(parts)?,
                Outline { parents: self.parent_names(parts), at },
            ),
            Rule::defm => Statement::Defm {
                name: self.object_name(parts)?,
                parents: self.each(next(parts).into_inner(), Self::reference)?,
                at,
            },
            Rule::defvar => Statement::Defvar(self.name(&next(parts)), self.value(next(parts))?),
            Rule::deftype => {
                Statement::Deftype(self.name(&next(parts)), self.type_name(next(parts))?)
            }
            Rule::defset => Statement::Defset(
                self.type_name(next(parts))?,
                self.name(&next(parts)),
                self.last_block(parts)?,
            ),
            Rule::let_in => {
                let block = self.last_block(parts)?;
                Statement::Let(self.each(parts.clone(), Self::assignment)?, block)
            }
            Rule::foreach => {
                let (name, block) = (self.name(&next(parts)), self.last_block(parts)?);
                let ranges =
                    optional(parts, Rule::ranges).map_or_else(|| parts.clone(), Pair::into_inner);
                Statement::Foreach(name, self.each(ranges, Self::range)?, block)
            }
            Rule::if_then => Statement::If(
                self.value(next(parts))?,
                self.block(next(parts))?,
                parts.next().map(|block| self.block(block)).transpose()?,
            ),
            Rule::multiclass => Statement::Multiclass(
                self.name(&next(parts)),
                self.header(parts.clone())?,
                self.last_block(parts)?,
            ),
            Rule::assert | Rule::dump => Statement::Check(self.check(rule, parts)?),
            _ => return Err(self.tokens.error(at, "expected a statement")),
        })
    }

    pub(super) fn header(&self, parts: Pairs<'a>) -> Result<Header<'a>> {
        let mut header = Header::default();
        for part in parts {
            match part.as_rule() {
                Rule::parameters => {
                    header.parameters = self.each(part.into_inner(), Self::field)?
                }
                Rule::parents => header.parents = self.each(part.into_inner(), Self::reference)?,
                _ => {}
            }
        }
        Ok(header)
    }

    pub(super) fn item(&self, pair: Pair<'a>) -> Result<Item<'a>> {
        Ok(match pair.as_rule() {
            Rule::field => Item::Field(self.field(pair)?),
            Rule::let_field => Item::Let(self.assignment(pair)?),
            Rule::defvar => {
                let parts = &mut pair.into_inner();
                Item::Defvar(self.name(&next(parts)), self.value(next(parts))?)
            }
            rule => Item::Check(self.check(rule, &mut pair.into_inner())?),
        })
    }

    pub(super) fn type_name(&self, pair: Pair<'a>) -> Result<TypeName<'a>> {
        let (name, at) = (self.name(&pair), self.place(&pair));
        Ok(match name.text {
            "list" => {
                TypeName::List(self.arena.alloc(self.type_name(next(&mut pair.into_inner()))?))
            }
            "bits" => TypeName::Bits(self.integer(at.start + 2)?, at),
            _ => TypeName::Named(name),
        })
    }

    fn parent_names(&self, parts: &mut Pairs<'a>) -> &'a [Name<'a>] {
        let parents = parts.filter(|part| part.as_rule() == Rule::parent_outline);
        Vec::from_iter_in(parents.map(|parent| self.name(&parent)), self.arena).into_bump_slice()
    }

    fn object_name(&self, parts: &mut Pairs<'a>) -> Result<Option<Expr<'a>>> {
        optional(parts, Rule::object_name).map(|name| self.value(name)).transpose()
    }

    /// Takes the block that ends a statement. Only a multiclass may lack it.
    fn last_block(&self, parts: &mut Pairs<'a>) -> Result<Block<'a>> {
        match parts.next_back().filter(|part| part.as_rule() == Rule::block) {
            Some(block) => self.block(block),
            None => Ok(Block { statements: &[], braced: true }),
        }
    }

    fn block(&self, pair: Pair<'a>) -> Result<Block<'a>> {
        let braced = self.tokens.kind(self.place(&pair).start) == b'{';
        Ok(Block { statements: self.each(pair.into_inner(), Self::statement)?, braced })
    }

    fn field(&self, pair: Pair<'a>) -> Result<Field<'a>> {
        let may_stay_unresolved = self.tokens.kind(self.place(&pair).start) == kind::FIELD;
        let parts = &mut pair.into_inner();
        Ok(Field {
            may_stay_unresolved,
            ty: self.type_name(next(parts))?,
            name: self.name(&next(parts)),
            value: parts.next().map(|value| self.value(value)).transpose()?,
        })
    }

    fn assignment(&self, pair: Pair<'a>) -> Result<Let<'a>> {
        let parts = &mut pair.into_inner();
        let mode = match optional(parts, Rule::let_mode).map(|mode| self.name(&mode)) {
            None => LetMode::Replace,
            Some(Name { text: "append", .. }) => LetMode::Append,
            Some(Name { text: "prepend", .. }) => LetMode::Prepend,
            Some(Name { text, at }) => {
                let message = format!(
                    "expected `append`, `prepend` or one field name, found `{text}` before a name"
                );
                return Err(self.tokens.error(at, message).suggest(text, ["append", "prepend"]));
            }
        };
        let name = self.name(&next(parts));
        let bits =
            optional(parts, Rule::ranges).map(|bits| self.each(bits.into_inner(), Self::range));
        Ok(Let {
            mode,
            name,
            bits: bits.transpose()?.unwrap_or_default(),
            value: self.value(next(parts))?,
        })
    }

    fn check(&self, rule: Rule, parts: &mut Pairs<'a>) -> Result<Check<'a>> {
        let condition = (rule == Rule::assert).then(|| self.value(next(parts))).transpose()?;
        Ok(Check { condition, message: self.value(next(parts))? })
    }
}
