//! Finding the declarations that matter among those that do not.
//!
//! A header may use macros and types that it does not define, so nothing here demands a whole
//! grammar of C++: a statement ends at `;` or with a body, and a few keywords tell what it is.

use enumgen_support::Result;

use super::collector::Collector;
use super::cursor::Cursor;
use super::lexer::{Kind, Token, looks_like_macro};
use super::scopes::{GLOBAL, Name, ScopeId, Type};
use super::types;

const CLASS_KEYS: [&str; 4] = ["enum", "struct", "class", "union"];
const OPENING_KEYWORDS: [&str; 12] = [
    "typedef",
    "using",
    "namespace",
    "static",
    "inline",
    "extern",
    "const",
    "constexpr",
    "enum",
    "struct",
    "class",
    "union",
];

/// Where a declaration is.
#[derive(Clone, Copy)]
pub(super) struct Within {
    pub(super) scope: ScopeId,
    pub(super) is_class: bool,
}

impl<'a> Collector<'a> {
    pub(super) fn file(&mut self, cursor: Cursor<'a>) -> Result<()> {
        self.block(cursor, Within { scope: GLOBAL, is_class: false })
    }

    fn block(&mut self, mut cursor: Cursor<'a>, within: Within) -> Result<()> {
        self.cx.check_nesting(self.scopes.depth(within.scope), "scopes", cursor.place())?;
        while let Some(first) = cursor.peek() {
            if !cursor.eat(";") {
                if !within.is_class && !first.foreign && !first.is("static_assert") {
                    self.count_member(within.scope);
                }
                self.statement(&mut cursor, within)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, cursor: &mut Cursor<'a>, within: Within) -> Result<()> {
        let start = *cursor;
        let (mut typedef, mut has_initializer) = (None, false);
        loop {
            let before = *cursor;
            let Some(token) = cursor.skip() else { return check_finished(start) };
            self.enum_behind_macro(token, within.scope)?;
            match token.text {
                ";" => return self.simple(without_macros(before.since(start)), within),
                "typedef" => typedef = Some(token),
                "=" => has_initializer = true,
                "operator" => drop(cursor.until(&["(", ";"])),
                "{" if !has_initializer && !matches!(cursor.text(), ";" | ",") => return Ok(()),
                "(" => self.enum_in_call(before, within.scope)?,
                "public" | "protected" | "private" if cursor.eat(":") => return Ok(()),
                "template" if !has_initializer => {
                    cursor.angles();
                    cursor.until(&[";", "{"]);
                    cursor.skip();
                    return Ok(());
                }
                "extern" if cursor.eat_kind(Kind::String).is_some() => {
                    if let Some(body) = cursor.group("{") {
                        return self.block(body, within);
                    }
                }
                "namespace" => {
                    let is_inline = before.since(start).rest.last().is_some_and(|t| t.is("inline"));
                    if self.namespace(cursor, within.scope, is_inline)? {
                        return Ok(());
                    }
                }
                "enum" if self.enumeration(cursor, token, typedef, within.scope)? => return Ok(()),
                "struct" | "class" | "union" if self.class(cursor, typedef, within.scope)? => {
                    return Ok(());
                }
                _ if matches!(token.kind, Kind::Include(_)) && !has_initializer => return Ok(()),
                _ => {}
            }
        }
    }

    /// Reads what follows `namespace`, and tells whether it was a definition.
    fn namespace(&mut self, cursor: &mut Cursor<'a>, outer: ScopeId, inline: bool) -> Result<bool> {
        let mut head = cursor.until(&["{", ";", "="]);
        let Some(body) = cursor.group("{") else { return Ok(false) };
        let (mut scope, mut inline) = (outer, inline);
        // Members of an unnamed or inline namespace belong to the one around it.
        loop {
            head.attributes();
            inline |= head.eat("inline");
            match head.word() {
                Some(name) if inline => {
                    self.scopes.declare_type(scope, name.text, Type::Scope(scope))
                }
                Some(name) => scope = self.scopes.open(scope, name.text),
                None => {}
            }
            self.cx.check_nesting(self.scopes.depth(scope), "scopes", head.place())?;
            inline = false;
            if !head.eat("::") {
                return self.block(body, Within { scope, is_class: false }).map(|()| true);
            }
        }
    }

    /// Reads what follows `struct`, `class` or `union`, and tells whether it was a definition.
    fn class(
        &mut self,
        cursor: &mut Cursor<'a>,
        typedef: Option<&Token>,
        outer: ScopeId,
    ) -> Result<bool> {
        let Some(names) = head(cursor) else { return Ok(false) };
        let mut bases =
            if cursor.eat(":") { cursor.until(&["{", ";"]) } else { cursor.since(*cursor) };
        let Some(body) = cursor.group("{") else { return Ok(false) };
        let alias = typedef.and_then(|_| typedef_names(cursor.clone().until(&[";", "{"])).next());
        // A macro may stand for `final` after the name, as well as for an attribute before it.
        let tag = names.into_iter().max_by_key(|name| !looks_like_macro(name.last));
        let mut scope = outer;
        for qualifier in tag.iter().flat_map(|tag| &tag.qualifiers) {
            scope = self.scopes.open(scope, qualifier);
        }
        let tag = tag.map(|tag| tag.last);
        if let Some(name) = alias.map(|alias| alias.text).or(tag) {
            let parent = scope;
            scope = self.scopes.open(parent, name);
            self.scopes.declare_type(parent, tag.unwrap_or(name), Type::Scope(scope));
        }
        while !bases.is_empty() {
            while ["public", "protected", "private", "virtual"].iter().any(|word| bases.eat(word)) {
            }
            let base = Name::parse(&mut bases).and_then(|base| self.scopes.ty(outer, &base));
            self.scopes.import(scope, base);
            bases.angles();
            bases.skip();
        }
        self.block(body, Within { scope, is_class: true }).map(|()| true)
    }

    /// A declaration that defines no scope.
    fn simple(&mut self, mut cursor: Cursor<'a>, within: Within) -> Result<()> {
        let (whole, scope) = (cursor, within.scope);
        if !cursor.eat("using") && cursor.text() != "namespace" {
            return self.variables(cursor, within);
        }
        let imports = cursor.eat("namespace") || cursor.eat("enum");
        let Some(name) = Name::parse(&mut cursor) else { return Ok(()) };
        cursor.attributes();
        if cursor.eat("=") {
            let ty = whole.check_certain().map(|()| types::whole(cursor, &self.scopes, scope));
            self.scopes.declare_type(scope, name.last, ty.unwrap_or(Type::Unknown));
        } else if imports {
            self.scopes.import(scope, self.scopes.ty(scope, &name));
        } else if let Some(ty) = self.scopes.ty(scope, &name) {
            self.scopes.declare_type(scope, name.last, ty);
        } else {
            self.scopes.bring_value(scope, &name);
        }
        Ok(())
    }
}

/// The names between a keyword such as `enum` and what follows them. All but the last are macros.
///
/// There are none if this turns out to be a function.
pub(super) fn head<'a>(cursor: &mut Cursor<'a>) -> Option<Vec<Name<'a>>> {
    let mut names = Vec::new();
    loop {
        cursor.attributes();
        let first = cursor.peek().filter(|token| !CLASS_KEYS.contains(&token.text));
        let Some((first, name)) = first.and_then(|first| Some((first, Name::parse(cursor)?)))
        else {
            return Some(names);
        };
        if cursor.group("(").is_some() {
            let names_follow = cursor.peek().is_some_and(Token::is_word)
                && !matches!(cursor.text(), "const" | "noexcept" | "override" | "final");
            (names.is_empty() || (first.looks_like_macro() && names_follow)).then_some(())?;
        } else if name.last != "final" || names.is_empty() {
            names.push(name);
        }
    }
}

/// The names that the `declarators` of a `typedef` give to the type itself, not to a pointer to it.
pub(super) fn typedef_names(declarators: Cursor<'_>) -> impl Iterator<Item = &Token<'_>> {
    declarators.split_at_commas().filter_map(|mut declarator| {
        let mut words = Vec::new();
        loop {
            declarator.attributes();
            match declarator.skip() {
                None => break,
                Some(word) if word.looks_like_macro() && declarator.group("(").is_some() => {}
                Some(word) if word.is_word() => words.push(word),
                Some(_) => return None,
            }
        }
        // Of several words, the others are attributes behind macros.
        let rank = |word: &&Token| {
            (word.doubt.is_some(), word.text.starts_with("__"), word.looks_like_macro())
        };
        words.into_iter().min_by_key(rank)
    })
}

/// Drops macros from other files, such as `BEGIN_DECLS`, from the front of a declaration.
fn without_macros(statement: Cursor<'_>) -> Cursor<'_> {
    let mut rest = statement;
    while rest.peek().is_some_and(Token::looks_like_macro) {
        rest.skip();
        rest.group("(");
    }
    if OPENING_KEYWORDS.contains(&rest.text()) { rest } else { statement }
}

/// A statement with no end can only be calls of macros.
fn check_finished(mut statement: Cursor) -> Result<()> {
    statement.until(&OPENING_KEYWORDS);
    match statement.peek().filter(|keyword| keyword.doubt.is_none() && !keyword.foreign) {
        Some(keyword) if statement.ends_the_file() => {
            Err(statement.cx.error(keyword.place, "the file ends within this declaration"))
        }
        _ => Ok(()),
    }
}
