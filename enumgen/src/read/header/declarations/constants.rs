//! Variables and `typedef`s, which are declared alike.

use enumgen_support::Result;

use super::collector::{Collector, Item, Within, is_macro};
use crate::model::{Constant, ConstantValue};
use crate::read::header::expressions::integer::BOOL;
use crate::read::header::expressions::types::{self, Specifiers};
use crate::read::header::expressions::{self, Entity, Int, ScopeId, Type, Value};
use crate::read::header::tokens::{Cursor, Kind, Place, Token};

/// What ends the declarators after a body: a `;`, or the next definition if that is missing.
pub(super) const TAIL_ENDS: [&str; 3] = [";", "enum", "struct"];

/// One name of a declaration, with what is around it.
#[derive(Clone, Copy)]
pub(super) struct Declarator<'a> {
    pub(super) name: &'a Token<'a>,
    pub(super) ty: Type,
    is_array: bool,
    initializer: Option<Cursor<'a>>,
    /// It is written `name(value)`, as a function may be too.
    may_be_function: bool,
}

/// The declarators in `cursor`, after specifiers that name `ty`. The error is a stray token.
pub(super) fn declarators(
    cursor: Cursor<'_>,
    ty: Type,
) -> impl Iterator<Item = Result<Declarator<'_>, &Token<'_>>> {
    cursor.split_at_commas().filter_map(move |part| Some(Declarator::parse(part, part.peek()?, ty)))
}

impl<'a> Declarator<'a> {
    /// Whether it names the type itself, and not a pointer, an array or a function.
    pub(super) fn is_plain(&self) -> bool {
        self.ty != Type::Pointer && !self.is_array && !self.may_be_function
    }

    fn parse(
        mut cursor: Cursor<'a>,
        first: &'a Token<'a>,
        ty: Type,
    ) -> Result<Self, &'a Token<'a>> {
        let mut is_resized = types::changes_size(&mut cursor);
        let mut ty = types::pointers(&mut cursor, ty);
        let name = match cursor.group("(") {
            // The parameters of a constructor.
            Some(inner) if inner.text() != "*" && matches!(ty, Type::Scope(_) | Type::Unknown) => {
                return Err(first);
            }
            // As in `(*callback)(int)`.
            Some(inner) => {
                let is_pointer = matches!(inner.rest, [star, _] if star.is("*"));
                ty = if is_pointer { Type::Pointer } else { Type::Unknown };
                inner.rest.iter().rfind(|token| token.is_word()).ok_or(first)?
            }
            None => cursor.word().ok_or(cursor.peek().unwrap_or(first))?,
        };
        let mut declarator =
            Self { name, ty, is_array: false, initializer: None, may_be_function: false };
        loop {
            is_resized |= types::changes_size(&mut cursor);
            if cursor.group("[").is_some() {
                let is_text = matches!(declarator.ty, Type::Int(byte) if byte.width == 8);
                (declarator.ty, declarator.is_array) =
                    (if is_text { Type::Text } else { Type::Other }, true);
            } else if let Some(inside) = cursor.group("(") {
                let is_literal = inside
                    .peek()
                    .is_some_and(|first| matches!(first.kind, Kind::String | Kind::Number));
                (declarator.initializer, declarator.may_be_function) = (Some(inside), !is_literal);
            } else if cursor.eat("=") {
                let mut ahead = cursor;
                let list = ahead.group("{").filter(|_| ahead.is_empty());
                declarator.initializer = Some(list.unwrap_or(cursor));
                break;
            } else if let Some(inside) = cursor.group("{") {
                declarator.initializer = Some(inside);
            } else if cursor.eat(":") || cursor.is_empty() || declarator.may_be_function {
                break;
            } else if !["asm", "__asm__", "__asm"]
                .iter()
                .any(|asm| cursor.eat(asm) && cursor.skip().is_some())
            {
                return Err(cursor.peek().filter(|_| !is_macro(name.text)).unwrap_or(name));
            }
        }
        Ok(Self { ty: if is_resized { Type::Unknown } else { declarator.ty }, ..declarator })
    }
}

impl<'a> Collector<'a> {
    /// Declares the names in `list`, which ends `statement` and follows the `specifiers`.
    pub(super) fn variables(
        &mut self,
        statement: Cursor<'a>,
        list: Cursor<'a>,
        specifiers: Specifiers,
        within: Within<'a>,
    ) -> Result<()> {
        let is_const = specifiers.is_const
            || matches!(list.rest, [star, word, ..] if star.is("*") && word.is("const"));
        let is_constant = is_const && (specifiers.is_static || !within.is_class);
        // A comma between a template's arguments gives parts that are no declarators.
        for declarator in declarators(list, specifiers.ty).flatten() {
            let Declarator { name, ty, is_array, may_be_function, initializer } = declarator;
            if specifiers.is_typedef {
                let is_kept = !is_array && (!may_be_function || ty == Type::Pointer);
                self.declare_type(within, name.text, if is_kept { ty } else { Type::Other });
                self.reuse_tag(name, within);
                continue;
            }
            let earlier = self.scopes.get(within.scope).names.get(name.text);
            if initializer.is_none() && matches!(earlier, Some(Entity::Value(_))) {
                continue;
            }
            let initializer = initializer.filter(|inside| {
                is_constant && !within.is_template() && !(may_be_function && inside.is_empty())
            });
            let value = initializer.and_then(|initializer| {
                self.value(&declarator, initializer, specifiers, within.scope)
            });
            let value = value.filter(|value| value.is_ok() || !may_be_function);
            let value = value.map(|value| within.check(self.cx).and(value));
            let known = value.clone().and_then(Result::ok).unwrap_or(Value::Unknown(name.place));
            self.scopes.declare(within.scope, name.text, Entity::Value(known));
            if let Some(value) =
                value.filter(|_| !matches!(ty, Type::Enum { .. }) && self.takes(name.place))
            {
                self.constant(within.scope, name, value, statement.whole_place())?;
            }
        }
        Ok(())
    }

    /// The value of a constant, if it is an integer or a string.
    fn value(
        &self,
        declarator: &Declarator<'a>,
        initializer: Cursor<'a>,
        specifiers: Specifiers,
        scope: ScopeId,
    ) -> Option<Result<Value>> {
        let Declarator { name, ty, is_array, .. } = *declarator;
        let integer = || expressions::integer_value(initializer, &self.scopes, scope);
        let (argument, class) = self.without_constructor(initializer, scope);
        let is_quoted = argument.peek().is_some_and(|token| token.kind == Kind::String);
        let is_one_literal = is_quoted && argument.split_at_commas().count() == 1;
        let has_suffix = is_quoted && argument.rest.last().is_some_and(Token::is_word);
        let ty = class.filter(|_| ty == Type::Auto).unwrap_or(ty);
        let text = || {
            let text = expressions::text_value(argument, &self.scopes, scope)?;
            match text.split_once('\0').filter(|_| !is_array && !has_suffix) {
                None => Ok(Value::Text(text)),
                // What is made from a pointer ends at the first NUL.
                Some((start, _)) if is_quoted && !matches!(ty, Type::Scope(_) | Type::Unknown) => {
                    Ok(Value::Text(start.into()))
                }
                Some(_) => Err(self.cx.error(name.place, "it may or may not end at its NUL")),
            }
        };
        Some(match ty {
            Type::Int(int) | Type::Enum { operand: int, .. } if initializer.is_empty() => {
                Ok(Value::Int(Int::cast(0, int), ty))
            }
            Type::Int(int) | Type::Enum { operand: int, .. } => {
                integer().map(|value| Value::Int(Int::cast(value.value, int), ty))
            }
            Type::Text if is_array && !is_quoted => return None,
            Type::Text | Type::CharPointer => text(),
            Type::Auto if is_one_literal => text(),
            Type::Auto => match text()
                .or_else(|_| expressions::auto_value(initializer, &self.scopes, scope))
            {
                Err(_) if is_no_integer(initializer) => return None,
                value => value,
            },
            Type::Scope(_) | Type::Unknown
                if specifiers.is_constexpr && (is_one_literal || text().is_ok()) =>
            {
                text()
            }
            Type::Scope(_) if is_one_literal => {
                Err(self.cx.error(name.place, "it is not `constexpr`"))
            }
            Type::Unknown if class.is_none() && (is_quoted || integer().is_ok()) => {
                Err(self.cx.error(name.place, "its type is not known"))
            }
            _ => return None,
        })
    }

    /// The argument and the class in `Class(argument)`. Any other initializer stays as it is.
    fn without_constructor(
        &self,
        initializer: Cursor<'a>,
        scope: ScopeId,
    ) -> (Cursor<'a>, Option<Type>) {
        let mut rest = initializer;
        let class = rest.until(&["(", "{"]);
        let argument = rest
            .group("(")
            .or_else(|| rest.group("{"))
            .filter(|_| rest.is_empty() && !class.is_empty());
        match argument.map(|argument| (argument, types::whole(class, &self.scopes, scope))) {
            Some((argument, class @ (Type::Text | Type::Scope(_)))) => (argument, Some(class)),
            Some((argument, Type::Unknown))
                if class.rest.last().is_some_and(|last| last.is(">"))
                    && argument.peek().is_some_and(|first| first.kind == Kind::String) =>
            {
                (argument, Some(Type::Unknown))
            }
            _ => (initializer, None),
        }
    }

    /// Adds the constant `name`, whose declaration covers `whole`, to the model.
    pub(crate) fn constant(
        &mut self,
        scope: ScopeId,
        name: &Token,
        value: Result<Value>,
        whole: Place,
    ) -> Result<()> {
        let path = self.path(scope, name.text, name.place)?;
        let value = match value {
            Ok(Value::Text(text)) => {
                self.cx.spend(text.len(), name.place)?;
                ConstantValue::String(text.as_ref().into())
            }
            Ok(Value::Int(Int { value, .. }, Type::Int(BOOL))) => ConstantValue::Bool(value != 0),
            Ok(Value::Int(Int { value, .. }, Type::Int(ty) | Type::Enum { storage: ty, .. })) => {
                ConstantValue::Int(value, ty)
            }
            Ok(_) => return Ok(()),
            Err(cause) => {
                let error = cause.context(format!("cannot read constant `{path}`"));
                self.give_up(vec![path], false, error);
                return Ok(());
            }
        };
        let doc = self.doc(whole);
        self.push(Item::Constant(Constant { path, doc, value, origin: self.origin(name.place) }));
        Ok(())
    }

    /// In C, `typedef uint8_t Level;` beside `enum Level` says how the enum is stored.
    pub(super) fn reuse_tag(&mut self, name: &Token, within: Within) {
        let typedef = self
            .scopes
            .get(within.scope)
            .names
            .get(name.text)
            .filter(|_| within.scope == expressions::GLOBAL);
        let (Some(&index), Some(&Entity::Type(ty))) = (self.tagged.get(name.text), typedef) else {
            return;
        };
        let Item::Enum(item) = &mut self.items[index] else { return };
        let fault = match ty {
            Type::Int(ty) if item.cases.iter().all(|case| ty.range().contains(&case.value)) => {
                return item.repr = ty;
            }
            Type::Int(_) => "cannot hold all its values",
            Type::Unknown => "is not known",
            _ => return,
        };
        let path = item.path.clone();
        let message =
            format!("cannot read enum `{path}`: the type that its `typedef` names {fault}");
        self.give_up(vec![path], true, self.cx.error(name.place, message));
        self.items.swap_remove(index);
    }
}

/// Whether `initializer` is plainly a lambda, a pointer, an object or a real number.
fn is_no_integer(initializer: Cursor) -> bool {
    let is_real = |token: &Token| token.kind == Kind::Number && token.text.contains('.');
    matches!(initializer.text(), "[" | "&" | "nullptr")
        || initializer.rest.last().is_some_and(|last| last.is("}"))
        || initializer.rest.iter().any(is_real)
}
