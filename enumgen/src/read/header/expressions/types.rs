//! Reading the type in a declaration, a cast or an enum's base.

use enumgen_support::{Error, Result};

use super::integer::{BOOL, INT};
use super::scopes::{Entity, Miss, Name, ScopeId, Scopes, Type, Value};
use super::standard;
use crate::model::IntType;
use crate::read::header::tokens::{Cursor, spell};

const STRING_CLASSES: [&str; 3] = ["string", "string_view", "StringRef"];

/// A type and the keywords around it.
#[derive(Clone, Copy)]
pub(crate) struct Specifiers {
    pub(crate) ty: Type,
    pub(crate) is_const: bool,
    pub(crate) is_constexpr: bool,
    pub(crate) is_static: bool,
    pub(crate) is_typedef: bool,
}

impl Specifiers {
    pub(crate) fn of(ty: Type) -> Self {
        Self { ty, is_const: false, is_constexpr: false, is_static: false, is_typedef: false }
    }

    /// Takes attributes, and the keywords that do not name a type.
    pub(crate) fn take_keywords(&mut self, cursor: &mut Cursor) {
        loop {
            if changes_size(cursor) {
                self.ty = Type::Unknown;
            }
            match cursor.text() {
                "const" | "__const" | "__const__" => self.is_const = true,
                "constexpr" => (self.is_const, self.is_constexpr) = (true, true),
                "static" => self.is_static = true,
                "typedef" => self.is_typedef = true,
                "inline" | "__inline" | "__inline__" | "extern" | "explicit" | "virtual"
                | "constinit" | "volatile" | "export" | "typename" | "mutable" | "thread_local"
                | "_Thread_local" | "__thread" => {}
                _ => return,
            }
            cursor.skip();
        }
    }
}

/// Takes attributes, and tells whether one of them gives a type another size.
pub(crate) fn changes_size(cursor: &mut Cursor) -> bool {
    cursor.attribute_names().iter().any(|name| matches!(*name, "mode" | "vector_size"))
}

/// Takes the specifiers at the front of `cursor`. Without a type among them, there are none.
pub(crate) fn specifiers<'a>(
    cursor: &mut Cursor<'a>,
    scopes: &Scopes<'a>,
    scope: ScopeId,
) -> Option<Specifiers> {
    let mut specifiers = Specifiers::of(Type::Auto);
    // The keywords that spell a built-in integer type may come in any order.
    let (mut named, mut is_built_in, mut signed, mut width, mut longs) =
        (None, false, None, INT.width, 0);
    loop {
        specifiers.take_keywords(cursor);
        match cursor.text() {
            "unsigned" => signed = Some(false),
            "signed" | "__signed__" | "__signed" => signed = Some(true),
            "int" => {}
            "char" | "__int8" => width = 8,
            "short" | "__int16" => width = 16,
            "long" => longs += 1,
            "__int64" => width = 64,
            "float" | "double" | "void" | "__int128" | "_Complex" => named = Some(Type::Other),
            _ if named.is_some() || is_built_in => break,
            _ => {
                named = Some(named_type(cursor, scopes, scope)?);
                continue;
            }
        }
        is_built_in = true;
        cursor.skip();
    }
    let target = &scopes.target;
    let width = [width, target.long, 64][longs.min(2)];
    let signed = signed.unwrap_or(width > 8 || target.char.signed);
    let ty = match named {
        _ if specifiers.ty == Type::Unknown => Type::Unknown,
        Some(ty) if is_built_in && ty != Type::Other => Type::Unknown,
        named => named.unwrap_or(Type::Int(IntType { width, signed })),
    };
    Some(Specifiers { ty, ..specifiers })
}

/// `ty` with the `*`s and qualifiers that `cursor` starts with.
pub(crate) fn pointers(cursor: &mut Cursor, mut ty: Type) -> Type {
    loop {
        cursor.attributes();
        match (cursor.text(), ty) {
            ("*", Type::Int(IntType { width: 8, .. })) => ty = Type::CharPointer,
            ("*", Type::Auto) => {}
            ("*", _) => ty = Type::Pointer,
            ("const" | "volatile" | "__restrict" | "__restrict__" | "&" | "&&", _) => {}
            _ => return ty,
        }
        cursor.skip();
    }
}

/// The type that all of `cursor` spells, which is unknown if it spells anything else.
pub(crate) fn whole<'a>(mut cursor: Cursor<'a>, scopes: &Scopes<'a>, scope: ScopeId) -> Type {
    let ty = specifiers(&mut cursor, scopes, scope)
        .map(|specifiers| pointers(&mut cursor, specifiers.ty));
    ty.filter(|_| cursor.is_empty()).unwrap_or(Type::Unknown)
}

/// The integer type that all of `cursor` spells.
pub(crate) fn integer<'a>(
    cursor: Cursor<'a>,
    scopes: &Scopes<'a>,
    scope: ScopeId,
) -> Result<IntType> {
    match whole(cursor, scopes, scope) {
        Type::Int(ty) => Ok(ty),
        _ => Err(not_integer(cursor, scopes, scope)),
    }
}

pub(super) fn not_integer<'a>(cursor: Cursor<'a>, scopes: &Scopes<'a>, scope: ScopeId) -> Error {
    if let Some(name) = Name::parse(&mut { cursor })
        && let Err(hidden @ Miss::Hidden(_)) = scopes.find(scope, &name)
    {
        return hidden.error(cursor.cx, &name);
    }
    cursor.cx.error(cursor.place(), format!("`{}` is not a known integer type", spell(cursor.rest)))
}

fn named_type<'a>(cursor: &mut Cursor<'a>, scopes: &Scopes<'a>, scope: ScopeId) -> Option<Type> {
    let is_enum = cursor.text() == "enum";
    let is_tag = ["enum", "struct", "class", "union"].map(|key| cursor.eat(key)).contains(&true);
    let name = Name::parse(cursor)?;
    if let "decltype" | "typeof" | "__typeof" | "__typeof__" = name.last {
        return Some(match lone_entity(cursor.group("(")?, scopes, scope) {
            Some(Entity::Value(Value::Int(_, ty)) | Entity::Type(ty)) => ty,
            _ => Type::Unknown,
        });
    }
    if let Some(arguments) = cursor.angles() {
        let mut member = None;
        while cursor.eat("::") {
            cursor.eat("template");
            member = cursor.word().map(|word| word.text);
            cursor.angles();
        }
        let argument = lone_entity(arguments, scopes, scope);
        return Some(match (name.in_std(), member, argument) {
            (Some("underlying_type_t"), None, Some(Entity::Type(Type::Enum { storage, .. })))
            | (
                Some("underlying_type"),
                Some("type"),
                Some(Entity::Type(Type::Enum { storage, .. })),
            ) => Type::Int(storage),
            _ => Type::Unknown,
        });
    }
    let found = if is_tag {
        scopes.find_tag(scope, &name).map(Entity::Type)
    } else {
        scopes.find(scope, &name)
    };
    Some(match (name.last, found) {
        // These are keywords, unless a header in C has declared them.
        ("auto", _) => Type::Auto,
        ("bool" | "_Bool", Err(_)) => Type::Int(BOOL),
        ("wchar_t", Err(_)) => Type::Int(scopes.target.wchar),
        (_, Ok(Entity::Value(_))) => return None,
        (last, Err(_) | Ok(Entity::Type(Type::Unknown | Type::Scope(_))))
            if STRING_CLASSES.contains(&last) =>
        {
            Type::Text
        }
        (_, Ok(Entity::Type(ty))) => ty,
        // GNU C may name an enum before it is defined.
        (_, Err(Miss::Undeclared)) if is_enum => Type::Other,
        (_, Err(Miss::Undeclared)) => {
            let standard =
                name.in_std().and_then(|name| standard::integer_type(name, &scopes.target));
            standard.map_or(Type::Unknown, Type::Int)
        }
        (_, Err(_)) => Type::Unknown,
    })
}

/// What `cursor` names, if it is one name.
pub(crate) fn lone_entity<'a>(
    mut cursor: Cursor<'a>,
    scopes: &Scopes<'a>,
    scope: ScopeId,
) -> Option<Entity> {
    let name = Name::parse(&mut cursor).filter(|_| cursor.is_empty())?;
    scopes.find(scope, &name).ok()
}
