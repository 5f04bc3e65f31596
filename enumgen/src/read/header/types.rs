//! Reading the type in a declaration, a cast or an enum's base.

use super::cursor::Cursor;
use super::integer::{BOOL, INT};
use super::scopes::{Name, ScopeId, Scopes, Type};
use super::standard;
use crate::model::IntType;

const STRING_CLASSES: [&str; 4] = ["string", "string_view", "StringRef", "StringLiteral"];

/// A type and the keywords around it.
#[derive(Clone, Copy)]
pub(super) struct Specifiers {
    pub(super) ty: Type,
    pub(super) is_const: bool,
    pub(super) is_static: bool,
    pub(super) is_typedef: bool,
}

/// The keywords that spell a built-in integer type, in any order.
#[derive(Default)]
struct Keywords {
    seen: bool,
    unsigned: bool,
    width: Option<u32>,
}

/// Takes the specifiers at the front of `cursor`. Without a type among them, there are none.
pub(super) fn specifiers<'a>(
    cursor: &mut Cursor<'a>,
    scopes: &Scopes<'a>,
    scope: ScopeId,
) -> Option<Specifiers> {
    let (mut is_const, mut is_static, mut is_typedef) = (false, false, false);
    let (mut keywords, mut named) = (Keywords::default(), None);
    loop {
        cursor.attributes();
        match cursor.text() {
            "const" | "constexpr" => is_const = true,
            "static" => is_static = true,
            "typedef" => is_typedef = true,
            "inline" | "extern" | "constinit" | "volatile" | "typename" | "enum" | "struct"
            | "class" | "union" => {}
            "bool" | "_Bool" => named = Some(Type::Int(BOOL)),
            "wchar_t" if !keywords.seen => named = Some(Type::Int(INT)),
            "auto" => named = Some(Type::Auto),
            "float" | "double" | "void" | "__int128" => named = Some(Type::Other),
            word if keywords.add(word) => {}
            _ if named.is_some() || keywords.seen => break,
            _ => {
                named = Some(named_type(cursor, scopes, scope)?);
                continue;
            }
        }
        cursor.skip();
    }
    let built_in = IntType { width: keywords.width.unwrap_or(32), signed: !keywords.unsigned };
    Some(Specifiers { ty: named.unwrap_or(Type::Int(built_in)), is_const, is_static, is_typedef })
}

/// The type that all of `cursor` spells, which is unknown if it spells anything else.
pub(super) fn whole<'a>(mut cursor: Cursor<'a>, scopes: &Scopes<'a>, scope: ScopeId) -> Type {
    let ty = specifiers(&mut cursor, scopes, scope).filter(|_| cursor.is_empty());
    ty.map_or(Type::Unknown, |specifiers| specifiers.ty)
}

fn named_type<'a>(cursor: &mut Cursor<'a>, scopes: &Scopes<'a>, scope: ScopeId) -> Option<Type> {
    let name = Name::parse(cursor)?;
    if let Some(mut arguments) = cursor.angles() {
        let member = (cursor.text() == "::").then(|| Name::parse(cursor)).flatten();
        let argument = Name::parse(&mut arguments).and_then(|name| scopes.ty(scope, &name));
        return Some(match (name.in_std(), member.map(|member| member.last), argument) {
            (Some("underlying_type_t"), None, Some(Type::Enum { storage, .. }))
            | (Some("underlying_type"), Some("type"), Some(Type::Enum { storage, .. })) => {
                Type::Int(storage)
            }
            _ => Type::Unknown,
        });
    }
    let standard = name.in_std().and_then(standard::integer_type).map(Type::Int);
    let text = STRING_CLASSES.contains(&name.last).then_some(Type::Text);
    let declared = scopes.ty(scope, &name).filter(|ty| *ty != Type::Unknown);
    Some(text.or(declared).or(standard).unwrap_or(Type::Unknown))
}

impl Keywords {
    fn add(&mut self, word: &str) -> bool {
        match word {
            "unsigned" => self.unsigned = true,
            "signed" | "__signed__" | "int" => {}
            "char" => self.width = Some(8),
            "short" => self.width = Some(16),
            "long" | "__int64" => self.width = Some(64),
            _ => return false,
        }
        self.seen = true;
        true
    }
}
