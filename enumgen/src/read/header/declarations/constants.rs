//! Variables and `typedef`s, which are declared alike.

use std::rc::Rc;

use enumgen_support::Result;

use super::collector::{Collector, Item, Within, is_macro};
use crate::model::{Constant, ConstantValue};
use crate::read::header::expressions::integer::BOOL;
use crate::read::header::expressions::types::{self, Specifiers};
use crate::read::header::expressions::{self, Entity, Int, ScopeId, Type, Value};
use crate::read::header::tokens::{Cursor, Kind, Place, Token};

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
            // As in `(*callback)(int)`.
            Some(inner) => {
                ty = if inner.text() == "*" && inner.rest.len() == 2 {
                    Type::Pointer
                } else {
                    Type::Unknown
                };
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
                (declarator.initializer, declarator.may_be_function) = (Some(inside), true);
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
        let is_constant = specifiers.is_const && (specifiers.is_static || !within.is_class);
        for declarator in declarators(list, specifiers.ty).map_while(Result::ok) {
            let Declarator { name, ty, is_array, may_be_function, initializer } = declarator;
            if specifiers.is_typedef {
                let ty = if is_array || (may_be_function && ty != Type::Pointer) {
                    Type::Other
                } else {
                    ty
                };
                self.declare_type(within, name.text, ty);
                self.reuse_tag(name, within);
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
        let text = || expressions::text_value(argument, &self.scopes, scope);
        // A string that is made from a pointer ends at its first NUL. A literal with a suffix does not.
        let is_whole = is_array || argument.rest.last().is_some_and(|last| last.is_word());
        let cut = |text: Rc<str>| match text.split_once('\0') {
            Some((start, _)) if !is_whole => Value::Text(start.into()),
            _ => Value::Text(text),
        };
        let is_quoted = argument.peek().is_some_and(|token| token.kind == Kind::String);
        let unknown_type = || self.cx.error(name.place, "its type is not known");
        Some(match class.filter(|_| ty == Type::Auto).unwrap_or(ty) {
            Type::Int(int) | Type::Enum { operand: int, .. } if initializer.is_empty() => {
                Ok(Value::Int(Int::cast(0, int), ty))
            }
            Type::Int(int) | Type::Enum { operand: int, .. } => {
                integer().map(|value| Value::Int(Int::cast(value.value, int), ty))
            }
            Type::Text if is_array && !is_quoted => return None,
            Type::Text | Type::CharPointer => text().map(cut),
            Type::Auto => match types::lone_entity(initializer, &self.scopes, scope) {
                Some(Entity::Value(value @ Value::Int(..))) => Ok(value),
                _ => Ok(text()
                    .map(cut)
                    .or_else(|_| integer().map(|int| Value::Int(int, Type::Int(int.ty))))
                    .ok()?),
            },
            Type::Scope(_) | Type::Unknown if specifiers.is_constexpr && text().is_ok() => {
                match text().ok()? {
                    text if text.contains('\0') => {
                        Err(self.cx.error(name.place, "its class may end it at the NUL, or not"))
                    }
                    text => Ok(Value::Text(text)),
                }
            }
            Type::Unknown if class.is_none() && (is_quoted || integer().is_ok()) => {
                Err(unknown_type())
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
