//! Constants and `typedef`s, which are declared alike.

use enumgen_support::Result;

use super::collector::{Collector, Item};
use super::cursor::Cursor;
use super::declarations::{Within, typedef_names};
use super::integer::{BOOL, Int};
use super::lexer::{Kind, Token};
use super::scopes::{ScopeId, Type, Value};
use super::{expression, types};
use crate::model::{Constant, ConstantValue, Unreadable};

/// One `name = value` of a declaration.
struct Declarator<'a> {
    name: &'a Token<'a>,
    ty: Type,
    initializer: Cursor<'a>,
    /// It is written `name(value)`, as a function may be too.
    may_be_function: bool,
}

impl<'a> Collector<'a> {
    pub(super) fn variables(&mut self, statement: Cursor<'a>, within: Within) -> Result<()> {
        let (mut cursor, scope) = (statement, within.scope);
        let Some(specifiers) = types::specifiers(&mut cursor, &self.scopes, scope) else {
            return Ok(());
        };
        if specifiers.is_typedef {
            let ty = statement.check_certain().map_or(Type::Unknown, |()| specifiers.ty);
            typedef_names(cursor).for_each(|name| self.scopes.declare_type(scope, name.text, ty));
        } else if specifiers.is_const && (specifiers.is_static || !within.is_class) {
            let certainty = statement.check_certain();
            let declarators = cursor.split_at_commas();
            for declarator in declarators.map_while(|part| Declarator::parse(part, specifiers.ty)) {
                let value = certainty.clone().and_then(|()| self.value(&declarator, scope));
                if value.is_ok() || !declarator.may_be_function {
                    self.constant(statement, &declarator, value, scope)?;
                }
            }
        }
        Ok(())
    }

    fn value(&self, declarator: &Declarator<'a>, scope: ScopeId) -> Result<Value> {
        let Declarator { name, ty, initializer, .. } = *declarator;
        let text = || expression::text(initializer, &self.scopes, scope).map(Value::Text);
        let integer = || expression::integer(initializer, &self.scopes, scope);
        match ty {
            Type::Text => text(),
            Type::Int(ty) if initializer.is_empty() => Ok(Value::Int(Int::cast(0, ty))),
            Type::Int(ty) => Ok(Value::Int(Int::cast(integer()?.value, ty))),
            Type::Enum { storage, operand, .. } => {
                Ok(Value::Enumerator(Int::cast(integer()?.value, operand), storage))
            }
            Type::Auto => text().or_else(|_| integer().map(Value::Int)),
            _ => Err(self.cx.error(name.place, "its type is from another file")),
        }
    }

    fn constant(
        &mut self,
        statement: Cursor<'a>,
        declarator: &Declarator<'a>,
        value: Result<Value>,
        scope: ScopeId,
    ) -> Result<()> {
        let Declarator { name, ty, .. } = *declarator;
        let known = value.as_ref().map_or(Value::Unknown(name.place), Value::clone);
        self.scopes.declare_value(scope, name.text, known);
        let is_wanted = match ty {
            Type::Int(_) | Type::Text => true,
            Type::Auto => value.is_ok(),
            // It may well be an integer or a string if that is what it is given.
            Type::Unknown => {
                self.value(&Declarator { ty: Type::Auto, ..*declarator }, scope).is_ok()
            }
            _ => false,
        };
        if name.foreign || !is_wanted {
            return Ok(());
        }
        let path = self.path(scope, name.text, name.place)?;
        let value = match value {
            Ok(Value::Text(text)) => {
                self.cx.spend(text.len(), name.place)?;
                ConstantValue::String(text.as_ref().into())
            }
            Ok(Value::Int(Int { value, ty: BOOL })) => ConstantValue::Bool(value != 0),
            Ok(Value::Int(Int { value, ty })) => ConstantValue::Int(value, ty),
            Ok(_) => return Ok(()),
            Err(cause) => {
                let error = cause.context(format!("cannot read constant `{path}`"));
                self.push(Item::Unreadable(Unreadable {
                    paths: vec![path],
                    is_enum: false,
                    error,
                }));
                return Ok(());
            }
        };
        let doc = self.doc(&statement.rest[0], statement.rest[statement.rest.len() - 1].place);
        self.push(Item::Constant(Constant { path, doc, value, origin: self.origin(name.place) }));
        Ok(())
    }
}

impl<'a> Declarator<'a> {
    /// Reads a declarator that has an initializer. `ty` is what the specifiers before it name.
    fn parse(mut cursor: Cursor<'a>, ty: Type) -> Option<Self> {
        let mut indirections = 0;
        while let "*" | "&" | "const" = cursor.text() {
            indirections += usize::from(cursor.skip()?.is("*"));
        }
        let name = cursor.word()?;
        cursor.attributes();
        while cursor.group("[").is_some() {
            indirections += 1;
        }
        cursor.attributes();
        let has_equals = cursor.eat("=");
        let may_be_function = !has_equals && cursor.text() == "(";
        let mut ahead = cursor;
        let inside = if may_be_function { ahead.group("(") } else { ahead.group("{") };
        let initializer = inside.filter(|_| ahead.is_empty()).or(has_equals.then_some(cursor))?;
        let is_list = inside.is_some() && initializer.peek().is_none_or(|t| t.kind != Kind::String);
        let ty = match (indirections, ty) {
            _ if may_be_function && initializer.is_empty() => return None,
            (0, Type::Unknown) if inside.is_some() => Type::Other,
            (0, ty) => ty,
            (1, Type::Int(byte)) if byte.width == 8 && !is_list => Type::Text,
            (1, Type::Auto) => Type::Auto,
            _ => Type::Other,
        };
        Some(Self { name, ty, initializer, may_be_function })
    }
}
