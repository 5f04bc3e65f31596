//! Constant expressions, in declarations and in `#if`.

use std::rc::Rc;

use enumgen_support::{Error, Result};

use super::context::Place;
use super::cursor::Cursor;
use super::integer::{self, INT, Int, SIZE};
use super::lexer::{Kind, Token, spell};
use super::preprocess::Doubt;
use super::scopes::{GLOBAL, Name, ScopeId, Scopes, Type, Value};
use super::{literal, standard, types};
use crate::model::IntType;

/// The value of all of `cursor`.
pub(super) fn integer<'a>(cursor: Cursor<'a>, scopes: &Scopes<'a>, scope: ScopeId) -> Result<Int> {
    Evaluator::new(scopes, scope, INT.width).whole(cursor)
}

/// Whether the condition of an `#if` holds, and a doubt about a token that had a part in that.
pub(super) fn condition(cursor: Cursor<'_>) -> Result<(bool, Option<&Doubt<'_>>)> {
    let scopes = Scopes::new();
    let mut evaluator = Evaluator::new(&scopes, GLOBAL, 64);
    Ok((evaluator.whole(cursor)?.is_true(), evaluator.doubt))
}

/// The string that all of `cursor` is: adjacent literals, or the name of another string.
pub(super) fn text<'a>(
    mut cursor: Cursor<'a>,
    scopes: &Scopes<'a>,
    scope: ScopeId,
) -> Result<Rc<str>> {
    let start = cursor;
    if let Some(inside) = cursor.group("(").filter(|_| cursor.is_empty()) {
        return text(inside, scopes, scope);
    }
    cursor = start;
    let name = Name::parse(&mut cursor).filter(|_| cursor.is_empty());
    if let Some(Value::Text(text)) = name.and_then(|name| scopes.value(scope, &name)) {
        return Ok(text);
    }
    cursor = start;
    let mut bytes = Vec::new();
    loop {
        let token = cursor.eat_kind(Kind::String).ok_or_else(|| cursor.expected("a string"))?;
        bytes.extend(literal::string(token.text).map_err(|fault| faulty(&cursor, token, fault))?);
        if cursor.is_empty() || matches!(cursor.rest, [suffix] if suffix.is("sv") || suffix.is("s"))
        {
            let text = String::from_utf8(bytes).map(Rc::from);
            return text.map_err(|_| cursor.cx.error(start.place(), "this string is not UTF-8"));
        }
    }
}

struct Evaluator<'s, 'a> {
    scopes: &'s Scopes<'a>,
    scope: ScopeId,
    /// The preprocessor does all its arithmetic in 64 bits.
    narrowest: u32,
    /// False in an operand that `&&`, `||` or `?:` passes over, where only the type matters.
    live: bool,
    depth: usize,
    doubt: Option<&'a Doubt<'a>>,
}

impl<'s, 'a> Evaluator<'s, 'a> {
    fn new(scopes: &'s Scopes<'a>, scope: ScopeId, narrowest: u32) -> Self {
        Self { scopes, scope, narrowest, live: true, depth: 0, doubt: None }
    }

    fn whole(&mut self, mut cursor: Cursor<'a>) -> Result<Int> {
        let value = self.conditional(&mut cursor)?;
        if cursor.is_empty() { Ok(value) } else { Err(cursor.expected("an operator")) }
    }

    fn conditional(&mut self, cursor: &mut Cursor<'a>) -> Result<Int> {
        let condition = self.binary(cursor, 0)?;
        if !cursor.eat("?") {
            return Ok(condition);
        }
        let yes = self.operand(cursor, condition.is_true(), Self::conditional)?;
        if !cursor.eat(":") {
            return Err(cursor.expected("`:`"));
        }
        let no = self.operand(cursor, !condition.is_true(), Self::conditional)?;
        let ty = if yes.ty == no.ty { yes.ty } else { yes.common_type(no) };
        Ok(Int::cast(if condition.is_true() { yes.value } else { no.value }, ty))
    }

    /// Operators that bind more tightly than `floor`.
    fn binary(&mut self, cursor: &mut Cursor<'a>, floor: u8) -> Result<Int> {
        let mut left = self.unary(cursor)?;
        loop {
            let (operator, place) = (canonical(cursor.text()), cursor.place());
            let Some(level) = precedence(operator).filter(|&level| level > floor) else {
                return Ok(left);
            };
            cursor.skip();
            let matters = !matches!((operator, left.is_true()), ("&&", false) | ("||", true));
            let right = self.operand(cursor, matters, |this, cursor| this.binary(cursor, level))?;
            left = self.apply(cursor, place, left, operator, right)?;
        }
    }

    fn operand(
        &mut self,
        cursor: &mut Cursor<'a>,
        matters: bool,
        read: impl FnOnce(&mut Self, &mut Cursor<'a>) -> Result<Int>,
    ) -> Result<Int> {
        let was_live = self.live;
        (self.live, self.depth) = (was_live && matters, self.depth + 1);
        cursor.cx.check_nesting(self.depth, "operators", cursor.place())?;
        let value = read(self, cursor)?;
        (self.live, self.depth) = (was_live, self.depth - 1);
        Ok(value)
    }

    fn apply(&self, cursor: &Cursor, at: Place, a: Int, operator: &str, b: Int) -> Result<Int> {
        let widen = |int: Int| match int.ty.width < self.narrowest {
            true if self.narrowest == 64 => Int { ty: integer::signed(64), ..int },
            _ => int,
        };
        let (a, b) = (widen(a), widen(b));
        match a.binary(operator, b) {
            // Operands that cannot go wrong give the same type.
            Err(_) if !self.live => Int { value: 1, ..a }.binary(operator, Int { value: 1, ..b }),
            result => result,
        }
        .map_err(|fault| cursor.cx.error(at, fault))
    }

    fn unary(&mut self, cursor: &mut Cursor<'a>) -> Result<Int> {
        let (operator, place) = (canonical(cursor.text()), cursor.place());
        let (left, binary) = match operator {
            "+" | "-" => (0, operator),
            "~" => (-1, "^"),
            "!" => (0, "=="),
            _ => return self.primary(cursor),
        };
        cursor.skip();
        let operand = self.operand(cursor, true, Self::unary)?;
        self.apply(cursor, place, Int { value: left, ty: INT }, binary, operand)
    }

    fn primary(&mut self, cursor: &mut Cursor<'a>) -> Result<Int> {
        if let Some(inside) = cursor.group("(") {
            let Some(ty) = self.operand_type(inside) else { return self.whole(inside) };
            return Ok(Int::cast(self.operand(cursor, true, Self::unary)?.value, ty));
        }
        let Some(token) = cursor.peek() else { return Err(cursor.expected("a value")) };
        if self.live {
            self.doubt = self.doubt.or(token.doubt);
        }
        let value = match (token.kind, token.text) {
            (Kind::Number, text) => literal::number(text, self.narrowest),
            (Kind::Character, text) => literal::character(text),
            (_, "true" | "false") => Ok(token.is("true").into()),
            (_, "sizeof") => return self.size_of(cursor),
            (_, "static_cast") => {
                cursor.skip();
                let target = cursor.angles().ok_or_else(|| cursor.expected("`<`"))?;
                let ty = self.operand_type(target).ok_or_else(|| unknown_type(target))?;
                return self.conversion(cursor, ty);
            }
            _ => return self.named(cursor),
        };
        cursor.skip();
        value.map_err(|fault| faulty(cursor, token, fault))
    }

    /// The `(x)` or `{x}` of a conversion to `ty`.
    fn conversion(&mut self, cursor: &mut Cursor<'a>, ty: IntType) -> Result<Int> {
        let inside = cursor.group("(").or_else(|| cursor.group("{"));
        let inside = inside.ok_or_else(|| cursor.expected("`(`"))?;
        Ok(Int::cast(if inside.is_empty() { 0 } else { self.whole(inside)?.value }, ty))
    }

    fn size_of(&mut self, cursor: &mut Cursor<'a>) -> Result<Int> {
        cursor.skip();
        let inside = cursor.group("(").ok_or_else(|| cursor.expected("`(`"))?;
        if inside.rest.last().is_some_and(|last| last.is("*")) {
            return Ok(Int { value: (SIZE.width / 8).into(), ty: SIZE });
        }
        let mut rest = inside;
        let name = Name::parse(&mut rest).filter(|_| rest.is_empty());
        let value = name.and_then(|name| self.scopes.value(self.scope, &name));
        match (value, types::whole(inside, self.scopes, self.scope)) {
            (Some(Value::Int(Int { ty, .. }) | Value::Enumerator(_, ty)), _)
            | (None, Type::Int(ty) | Type::Enum { storage: ty, .. }) => {
                Ok(Int { value: ty.width.div_ceil(8).into(), ty: SIZE })
            }
            _ => {
                let message = format!("the size of `{}` is not known", spell(inside.rest));
                Err(cursor.cx.error(inside.place(), message))
            }
        }
    }

    fn named(&mut self, cursor: &mut Cursor<'a>) -> Result<Int> {
        let (start, cx) = (*cursor, cursor.cx);
        let name = Name::parse(cursor).ok_or_else(|| cursor.expected("a value"))?;
        match self.scopes.value(self.scope, &name) {
            Some(Value::Int(value) | Value::Enumerator(value, _)) => return Ok(value),
            Some(Value::Text(_)) => {
                return Err(cx.error(name.place, format!("`{name}` is a string")));
            }
            Some(Value::Unknown(declared)) => {
                let error = cx.error(name.place, format!("the value of `{name}` is not known"));
                return Err(error.note_at(cx.span(declared), "it is declared here"));
            }
            None => {}
        }
        if let Some(value) = standard::constant(name.last) {
            return Ok(value);
        }
        if name.in_std() == Some("numeric_limits") {
            return self.numeric_limit(cursor);
        }
        if let "(" | "{" = cursor.text() {
            let ty = self.operand_type(cursor.since(start));
            let Some(ty) = ty.or(standard::literal_macro(name.last)) else {
                let message =
                    format!("`{name}` is a function, or a macro or type from another file");
                return Err(cx.error(name.place, message));
            };
            return self.conversion(cursor, ty);
        }
        Err(cx.error(name.place, format!("`{name}` is not defined earlier in this file")))
    }

    fn numeric_limit(&self, cursor: &mut Cursor<'a>) -> Result<Int> {
        let argument = cursor.angles().ok_or_else(|| cursor.expected("`<`"))?;
        let Type::Int(ty) = types::whole(argument, self.scopes, self.scope) else {
            return Err(unknown_type(argument));
        };
        let member = *cursor;
        let name = Name::parse(cursor).map(|name| name.last);
        match (name, cursor.group("(")) {
            (Some("max"), Some(_)) => Ok(Int { value: *ty.range().end(), ty }),
            (Some("min" | "lowest"), Some(_)) => Ok(Int { value: *ty.range().start(), ty }),
            (Some("digits"), None) => Ok(Int::cast((ty.width - u32::from(ty.signed)).into(), INT)),
            _ => Err(member.expected("`::min()`, `::max()` or `::digits`")),
        }
    }

    /// The type that a cast to all of `cursor` gives an operand, if that names an integer or enum.
    fn operand_type(&self, cursor: Cursor<'a>) -> Option<IntType> {
        let name = Name::parse(&mut { cursor });
        if name.is_some_and(|name| self.scopes.value(self.scope, &name).is_some()) {
            return None;
        }
        match types::whole(cursor, self.scopes, self.scope) {
            Type::Int(ty) | Type::Enum { operand: ty, .. } => Some(ty),
            _ => None,
        }
    }
}

pub(super) fn unknown_type(cursor: Cursor) -> Error {
    let message = format!("`{}` is not an integer type that this file defines", spell(cursor.rest));
    cursor.cx.error(cursor.place(), message)
}

fn faulty(cursor: &Cursor, token: &Token, fault: &str) -> Error {
    cursor.cx.error(token.place, format!("`{}` {fault}", token.text))
}

/// The symbol for an operator that is spelt as a word.
pub(super) fn canonical(operator: &str) -> &str {
    match operator {
        "and" => "&&",
        "or" => "||",
        "not" => "!",
        "not_eq" => "!=",
        "bitand" => "&",
        "bitor" => "|",
        "xor" => "^",
        "compl" => "~",
        other => other,
    }
}

fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "||" => 1,
        "&&" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | ">" | "<=" | ">=" => 7,
        "<<" | ">>" => 8,
        "+" | "-" => 9,
        "*" | "/" | "%" => 10,
        _ => return None,
    })
}
