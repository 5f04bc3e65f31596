//! Constant expressions, in declarations and in `#if`.

use std::rc::Rc;

use enumgen_support::{Error, Result};

use super::integer::{self, INT, Int, fits};
use super::scopes::{Entity, GLOBAL, Miss, Name, ScopeId, Scopes, Type, Value};
use super::target::Target;
use super::{literal, standard, types};
use crate::model::IntType;
use crate::read::header::tokens::{Cursor, Kind, Place, Token, spell};

/// The value of all of `cursor`.
pub(crate) fn integer_value<'a>(
    cursor: Cursor<'a>,
    scopes: &Scopes<'a>,
    scope: ScopeId,
) -> Result<Int> {
    Evaluator::new(scopes, scope, INT.width).whole(cursor)
}

/// The value of all of `cursor`, with the type that `auto` would give it.
pub(crate) fn auto_value<'a>(
    cursor: Cursor<'a>,
    scopes: &Scopes<'a>,
    scope: ScopeId,
) -> Result<Value> {
    let mut evaluator = Evaluator::new(scopes, scope, INT.width);
    let int = evaluator.whole(cursor)?;
    Ok(Value::Int(int, evaluator.declared.unwrap_or(Type::Int(int.ty))))
}

/// Whether the condition of an `#if` holds.
pub(crate) fn condition(cursor: Cursor, target: Target) -> Result<bool> {
    Ok(Evaluator::new(&Scopes::new(target), GLOBAL, 64).whole(cursor)?.is_true())
}

/// The string that all of `cursor` is: adjacent literals, or the name of another string.
pub(crate) fn text_value<'a>(
    mut cursor: Cursor<'a>,
    scopes: &Scopes<'a>,
    scope: ScopeId,
) -> Result<Rc<str>> {
    let start = cursor;
    if let Some(inside) = cursor.group("(").or_else(|| cursor.group("{"))
        && cursor.is_empty()
    {
        return text_value(inside, scopes, scope);
    }
    if let Some(Entity::Value(Value::Text(text))) = types::lone_entity(start, scopes, scope) {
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
    /// The operators that are overloaded for the enums met so far, outside of casts.
    overloaded: Vec<&'a str>,
    /// The type of the last result, if that came straight from a name or a cast.
    declared: Option<Type>,
}

impl<'s, 'a> Evaluator<'s, 'a> {
    fn new(scopes: &'s Scopes<'a>, scope: ScopeId, narrowest: u32) -> Self {
        Self {
            scopes,
            scope,
            narrowest,
            live: true,
            depth: 0,
            overloaded: Vec::new(),
            declared: None,
        }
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
        let declared = self.declared;
        if !cursor.eat(":") {
            return Err(cursor.expected("`:`"));
        }
        let no = self.operand(cursor, !condition.is_true(), Self::conditional)?;
        self.declared = self.declared.filter(|&ty| declared == Some(ty));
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
            self.require_built_in(cursor, place, operator)?;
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

    fn require_built_in(&self, cursor: &Cursor, at: Place, operator: &str) -> Result<()> {
        if self.overloaded.contains(&operator) {
            return Err(cursor.cx.error(at, format!("this `{operator}` may call an overload")));
        }
        Ok(())
    }

    fn apply(&mut self, cursor: &Cursor, at: Place, a: Int, operator: &str, b: Int) -> Result<Int> {
        self.declared = None;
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
        self.require_built_in(cursor, place, operator)?;
        self.apply(cursor, place, Int { value: left, ty: INT }, binary, operand)
    }

    fn primary(&mut self, cursor: &mut Cursor<'a>) -> Result<Int> {
        self.declared = None;
        if let Some(inside) = cursor.group("(") {
            let ty = (self.narrowest < 64).then(|| self.cast_type(inside)).flatten();
            let Some(ty) = ty else { return self.whole(inside) };
            return self.cast(ty, |this| this.operand(cursor, true, Self::unary));
        }
        let Some(token) = cursor.peek() else { return Err(cursor.expected("a value")) };
        let value = match (token.kind, token.text) {
            (Kind::Number, text) => literal::number(text, self.narrowest, &self.scopes.target),
            (Kind::Character, text) => {
                literal::character(text, self.narrowest, &self.scopes.target)
            }
            (_, "sizeof") => return self.size_of(cursor),
            (_, "static_cast") => {
                cursor.skip();
                let target = cursor.angles().ok_or_else(|| cursor.expected("`<`"))?;
                let unknown = || types::not_integer(target, self.scopes, self.scope);
                return self.conversion(cursor, self.cast_type(target).ok_or_else(unknown)?);
            }
            _ => return self.named(cursor),
        };
        cursor.skip();
        value.map_err(|fault| faulty(cursor, token, fault))
    }

    fn cast(
        &mut self,
        (operand, ty): (IntType, Type),
        read: impl FnOnce(&mut Self) -> Result<Int>,
    ) -> Result<Int> {
        let outside = std::mem::take(&mut self.overloaded);
        let value = read(self)?.value;
        self.overloaded = outside;
        // An enum keeps any value that its storage holds, even one that no enumerator comes near.
        let storage = if let Type::Enum { storage, .. } = ty { storage } else { operand };
        let stored = Int::cast(value, storage);
        let int = if fits(stored.value, operand) { Int { ty: operand, ..stored } } else { stored };
        Ok(self.met(int, ty))
    }

    /// Notes that an operand has the type `ty`.
    fn met(&mut self, operand: Int, ty: Type) -> Int {
        self.declared = Some(ty);
        if let Type::Enum { members, .. } = ty {
            for operator in &self.scopes.get(members).operators {
                if !self.overloaded.contains(operator) {
                    self.overloaded.push(operator);
                }
            }
        }
        operand
    }

    /// The `(x)` or `{x}` of a conversion to `ty`.
    fn conversion(&mut self, cursor: &mut Cursor<'a>, ty: (IntType, Type)) -> Result<Int> {
        let inside = cursor.group("(").or_else(|| cursor.group("{"));
        let inside = inside.ok_or_else(|| cursor.expected("`(`"))?;
        self.cast(ty, |this| if inside.is_empty() { Ok(false.into()) } else { this.whole(inside) })
    }

    fn size_of(&mut self, cursor: &mut Cursor<'a>) -> Result<Int> {
        cursor.skip();
        let inside = cursor.group("(").ok_or_else(|| cursor.expected("`(`"))?;
        let pointer = self.scopes.target.pointer;
        let ty = match types::lone_entity(inside, self.scopes, self.scope) {
            Some(Entity::Value(Value::Int(_, ty))) => ty,
            _ => types::whole(inside, self.scopes, self.scope),
        };
        let bytes = match ty {
            Type::Int(ty) | Type::Enum { storage: ty, .. } => ty.width.div_ceil(8) as usize,
            Type::Pointer | Type::CharPointer => pointer as usize / 8,
            _ if matches!(inside.rest, [only] if only.is("float")) => 4,
            _ if matches!(inside.rest, [only] if only.is("double")) => 8,
            _ if inside.rest.iter().all(|token| token.kind == Kind::String) => {
                let text = text_value(inside, self.scopes, self.scope)?;
                if text.contains(char::REPLACEMENT_CHARACTER) {
                    return Err(cursor.cx.error(inside.place(), "this string is not UTF-8"));
                }
                text.len() + 1
            }
            _ => {
                let message = format!("the size of `{}` is not known", spell(inside.rest));
                return Err(cursor.cx.error(inside.place(), message));
            }
        };
        Ok(Int { value: bytes as i128, ty: integer::unsigned(pointer) })
    }

    fn named(&mut self, cursor: &mut Cursor<'a>) -> Result<Int> {
        let (start, cx, target) = (*cursor, cursor.cx, &self.scopes.target);
        let name = Name::parse(cursor).ok_or_else(|| cursor.expected("a value"))?;
        let found = self.scopes.find(self.scope, &name);
        // These are keywords, unless a header in C has declared them.
        if matches!(name.last, "true" | "false") && found.is_err() {
            return Ok((name.last == "true").into());
        }
        if self.narrowest == 64 && cursor.text() != "(" {
            // In `#if`, a name that is no macro is 0.
            return Ok(Int { value: 0, ty: integer::signed(64) });
        }
        if name.in_std() == Some("numeric_limits") {
            return self.numeric_limit(cursor);
        }
        let is_call = matches!(cursor.text(), "(" | "{");
        let fault = match found {
            Ok(Entity::Value(Value::Int(value, ty))) => return Ok(self.met(value, ty)),
            _ if is_call => {
                if let Some(ty) = self.cast_type(cursor.since(start)) {
                    return self.conversion(cursor, ty);
                }
                match standard::literal_macro(name.last, target) {
                    Some(ty) => return self.suffixed(cursor, ty),
                    None => "is a function, or a macro that is not defined",
                }
            }
            Ok(Entity::Value(Value::Unknown(declared))) => {
                let error = cx.error(name.place, format!("the value of `{name}` is not known"));
                return Err(error.note_at(cx.span(declared), "it is declared here"));
            }
            Ok(Entity::Value(Value::Text(_))) => "is a string",
            Ok(Entity::Type(_)) => "is a type or a template",
            Err(_) if matches!(name.last, "nullptr" | "NULL" | "__null") => "is a pointer",
            Err(_)
                if types::whole(cursor.since(start), self.scopes, self.scope) != Type::Unknown =>
            {
                "is a type"
            }
            Err(miss) => {
                let limit =
                    standard::constant(name.last, target).filter(|_| miss == Miss::Undeclared);
                return limit.ok_or_else(|| miss.error(cx, &name));
            }
        };
        Err(cx.error(name.place, format!("`{name}` {fault}")))
    }

    /// The `(x)` of a macro such as `UINT32_C`. It adds a suffix, so a number is never cut to `ty`.
    fn suffixed(&mut self, cursor: &mut Cursor<'a>, ty: IntType) -> Result<Int> {
        let inside = cursor.group("(").ok_or_else(|| cursor.expected("`(`"))?;
        let written = self.whole(inside)?;
        let wider = written.common_type(Int { value: 0, ty });
        Ok(Int::cast(written.value, IntType { signed: wider.signed && ty.signed, ..wider }))
    }

    fn numeric_limit(&self, cursor: &mut Cursor<'a>) -> Result<Int> {
        let argument = cursor.angles().ok_or_else(|| cursor.expected("`<`"))?;
        let ty = types::integer(argument, self.scopes, self.scope)?;
        let member = *cursor;
        let name = Name::parse(cursor).map(|name| name.last);
        match (name, cursor.group("(")) {
            (Some("max"), Some(_)) => Ok(Int { value: *ty.range().end(), ty }),
            (Some("min" | "lowest"), Some(_)) => Ok(Int { value: *ty.range().start(), ty }),
            (Some("digits"), None) => Ok(Int::cast((ty.width - u32::from(ty.signed)).into(), INT)),
            _ => Err(member.expected("`::min()`, `::max()` or `::digits`")),
        }
    }

    /// The integer or enum type that all of `cursor` names, and before it its type as an operand.
    fn cast_type(&self, cursor: Cursor<'a>) -> Option<(IntType, Type)> {
        match types::whole(cursor, self.scopes, self.scope) {
            ty @ (Type::Int(operand) | Type::Enum { operand, .. }) => Some((operand, ty)),
            _ => None,
        }
    }
}

fn faulty(cursor: &Cursor, token: &Token, fault: &str) -> Error {
    cursor.cx.error(token.place, format!("`{}` {fault}", token.text))
}

/// The symbol for an operator that is spelt as a word.
fn canonical(operator: &str) -> &str {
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
