//! Statements, namespaces and classes.

use enumgen_support::Result;

use super::collector::{Collector, Obstacle, Within, is_macro};
use super::constants::{TAIL_ENDS, declarators};
use crate::read::header::expressions::types::{self, Specifiers};
use crate::read::header::expressions::{Entity, GLOBAL, Name, ScopeId, Type, Value};
use crate::read::header::tokens::{Cursor, Kind, Token};

/// The keywords that may be followed by `(` at the start of a declaration.
const CALLED_KEYWORDS: &str = "static_assert _Static_assert asm __asm __asm__ decltype typeof __typeof __typeof__ \
    _Atomic catch explicit requires operator void bool char short int long signed unsigned float double auto";

impl<'a> Collector<'a> {
    pub(crate) fn file(&mut self, cursor: Cursor<'a>) -> Result<()> {
        self.block(cursor, Within { scope: GLOBAL, is_class: false, is_c: true, obstacle: None })
    }

    fn block(&mut self, mut cursor: Cursor<'a>, within: Within<'a>) -> Result<()> {
        self.cx.check_nesting(self.scopes.depth(within.scope), "scopes", cursor.place())?;
        while let Some(first) = cursor.peek() {
            if cursor.eat(";") || self.call(&mut cursor, within)? {
                continue;
            }
            if !within.is_class && self.cx.is_taken(first.place) && !first.is("static_assert") {
                self.count_member(within.scope);
            }
            self.statement(&mut cursor, within)?;
        }
        Ok(())
    }

    /// Takes a row of a table, or the call of a macro that nothing defines, if one is next.
    fn call(&mut self, cursor: &mut Cursor<'a>, within: Within<'a>) -> Result<bool> {
        let mut ahead = *cursor;
        let Some(name) = ahead.word().filter(|_| ahead.group("(").is_some()) else {
            return Ok(false);
        };
        if !(self.is_row)(name.text) {
            let is_declared = Name::parse(&mut { *cursor })
                .is_some_and(|name| self.scopes.find(within.scope, &name).is_ok());
            if is_declared
                || matches!(ahead.text(), "(" | "[")
                || !{ *cursor }.attributes().is_empty()
                || CALLED_KEYWORDS.split(' ').any(|keyword| name.is(keyword))
            {
                return Ok(false);
            }
            self.unknown_macro(name, within)?;
        }
        *cursor = ahead;
        cursor.eat(",");
        Ok(true)
    }

    fn statement(&mut self, cursor: &mut Cursor<'a>, mut within: Within<'a>) -> Result<()> {
        let whole = *cursor;
        if !within.is_template() && !self.parameters.is_empty() {
            self.parameters = Default::default();
        }
        while cursor.text() == "template" && cursor.second().is_some_and(|next| next.is("<")) {
            let keyword = cursor.place();
            cursor.skip();
            self.note_parameters(cursor.angles());
            within.obstacle = within.obstacle.or(Some(Obstacle::Template(keyword)));
        }
        let (mut start, mut has_initializer, mut heads) = (*cursor, false, 0);
        loop {
            let before = *cursor;
            let Some(token) = cursor.skip() else { return self.unfinished(whole, within) };
            let lead = before.since(start);
            // Each of these looks ahead, so many of them would take quadratic time.
            heads +=
                usize::from(matches!(token.text, "enum" | "struct" | "class" | "union" | "extern"));
            self.cx.check_nesting(heads, "declarations", token.place)?;
            let is_done = match token.text {
                ";" => return self.simple(lead, within),
                "=" => {
                    has_initializer = true;
                    false
                }
                "{" => !has_initializer && !matches!(cursor.text(), ";" | ","),
                "operator" => {
                    self.operator(cursor, within.scope);
                    false
                }
                "public" | "protected" | "private" => lead.is_empty() && cursor.eat(":"),
                "extern" if cursor.eat_kind(Kind::String).is_some() => {
                    (within, start) = (within.behind(lead), *cursor);
                    cursor.group("{").map(|body| self.block(body, within)).transpose()?.is_some()
                }
                "namespace" => self.namespace(cursor, lead, within)?,
                // After `->`, the braces are a function's.
                "enum" if matches!(lead.rest, [.., dash, _] if dash.is("-")) => false,
                "enum" => self.enumeration(cursor, token, lead, within)?,
                "struct" | "class" | "union" => self.class(cursor, lead, within)?,
                _ => false,
            };
            if is_done {
                return Ok(());
            }
        }
    }

    fn note_parameters(&mut self, list: Option<Cursor<'a>>) {
        for pair in list.iter().flat_map(|list| list.rest.windows(2)) {
            if matches!(pair[0].text, "class" | "typename" | "...")
                || (pair[0].is_word() && pair[1].is_word())
            {
                self.parameters.insert(pair[1].text);
            }
        }
    }

    /// A statement with no end can only be macros that nothing defines.
    fn unfinished(&mut self, statement: Cursor<'a>, within: Within<'a>) -> Result<()> {
        match statement.rest {
            [first, ..] if first.is_word() && is_macro(first.text) => {
                self.unknown_macro(first, within)
            }
            _ if within.scope == GLOBAL && self.cx.is_taken(statement.place()) => {
                Err(self.cx.error(statement.place(), "this declaration has no end"))
            }
            _ => Ok(()),
        }
    }

    /// Reads what follows `operator`, and notes the enums that it is overloaded for.
    fn operator(&mut self, cursor: &mut Cursor<'a>, scope: ScopeId) {
        let symbol = cursor.until(&["(", ";"]);
        let ([symbol], Some(parameters)) = (symbol.rest, cursor.group("(")) else { return };
        for mut parameter in parameters.split_at_commas() {
            if let Some(Specifiers { ty: Type::Enum { members, .. }, .. }) =
                types::specifiers(&mut parameter, &self.scopes, scope)
            {
                self.scopes.edit(members).operators.push(symbol.text);
            }
        }
    }

    /// Reads what follows `namespace`, and tells whether it was a definition.
    fn namespace(
        &mut self,
        cursor: &mut Cursor<'a>,
        lead: Cursor<'a>,
        outer: Within<'a>,
    ) -> Result<bool> {
        let mut head = cursor.until(&["{", ";", "="]);
        let Some(body) = cursor.group("{") else { return Ok(false) };
        let (mut within, mut is_inline) =
            (outer.behind(lead), lead.rest.iter().any(|token| token.is("inline")));
        loop {
            head.attributes();
            is_inline |= head.eat("inline");
            let (parent, tag) = (within.scope, head.word().map_or("", |name| name.text));
            within.scope = self.scopes.open(parent, tag, if is_inline { "" } else { tag });
            if (is_inline || tag.is_empty())
                && !self.scopes.get(parent).used.contains(&within.scope)
            {
                self.scopes.edit(parent).used.push(within.scope);
            }
            self.cx.check_nesting(self.scopes.depth(within.scope), "scopes", head.place())?;
            is_inline = false;
            if !head.eat("::") {
                return self
                    .block(body, Within { is_c: false, ..within.behind(head) })
                    .map(|()| true);
            }
        }
    }

    /// Reads what follows `struct`, `class` or `union`, and tells whether it was a definition.
    fn class(
        &mut self,
        cursor: &mut Cursor<'a>,
        lead: Cursor<'a>,
        outer: Within<'a>,
    ) -> Result<bool> {
        let (mut head, mut within) = (*cursor, outer.behind(lead));
        head.attributes();
        let first = head;
        let mut tag = Name::parse(&mut head);
        // `struct Point origin{};` declares a variable, and `class API Widget {` has a macro.
        if tag.as_ref().is_some_and(|tag| self.scopes.find_tag(outer.scope, tag).is_err()) {
            let mut ahead = head;
            ahead.group("(");
            if let Some(name) = Name::parse(&mut ahead).filter(|name| {
                name.last != "final" && (is_macro(first.text()) || !is_macro(name.last))
            }) {
                (tag, head, within) = (Some(name), ahead, within.behind(first));
            }
        }
        let specialization = (head.text() == "<").then(|| first.place());
        while head.angles().is_some() && head.text() == "::" {
            // A member of a template's specialization, which no lookup of ours reaches.
            tag = Name::parse(&mut head).and(None);
        }
        let _ = head.eat("final") || head.eat("__final") || head.eat("sealed");
        if head.peek().is_some_and(|word| word.is_word() && is_macro(word.text))
            && head
                .second()
                .is_some_and(|next| next.is(":") || (next.is("{") && has_members(next, head)))
        {
            within = within.behind(head);
            head.skip();
        }
        let bases = head.eat(":").then(|| head.until(&["{", ";"]));
        let Some(body) = head.group("{") else {
            if let Some(tag) =
                tag.filter(|tag| tag.qualifiers.is_empty() && head.text() == ";" && lead.is_empty())
            {
                self.scopes.open(outer.scope, tag.last, tag.last);
            }
            return Ok(false);
        };
        *cursor = head;
        let scope = match &tag {
            Some(tag) => {
                let parent = self.home(tag, outer.scope)?;
                let scope = self.scopes.open(parent, tag.last, tag.last);
                // A class knows its own name, whatever its bases declare.
                self.scopes.edit(scope).tags.insert(tag.last, Type::Scope(scope));
                scope
            }
            None => self.scopes.add(outer.scope, ""),
        };
        if specialization.is_some() {
            self.scopes.edit(scope).specialization = specialization;
        }
        let mut specifiers = Specifiers::of(Type::Scope(scope));
        specifiers.take_keywords(&mut { lead });
        specifiers.take_keywords(cursor);
        let tail = cursor.until(&TAIL_ENDS);
        if specifiers.is_typedef
            && let Some(alias) =
                declarators(tail, specifiers.ty).flatten().find(|alias| alias.is_plain())
        {
            self.scopes.rename(scope, alias.name.text);
        }
        bases.into_iter().for_each(|bases| self.inherit(bases, scope, within));
        self.block(body, Within { scope, is_class: true, ..within })?;
        self.variables(tail, tail, specifiers, outer).map(|()| true)
    }

    fn inherit(&mut self, mut bases: Cursor<'a>, class: ScopeId, within: Within<'a>) {
        while !bases.is_empty() {
            while ["public", "protected", "private", "virtual"].iter().any(|word| bases.eat(word)) {
            }
            let start = bases;
            let name = Name::parse(&mut bases);
            bases.angles();
            let is_plain = bases.until(&[","]).is_empty();
            let is_parameter = |name: &Name| {
                within.is_template()
                    && self.parameters.contains(name.qualifiers.first().unwrap_or(&name.last))
            };
            match name
                .filter(|name| is_plain && !is_parameter(name))
                .map(|name| self.scopes.find_tag(class, &name))
            {
                Some(Ok(Type::Scope(base))) => self.scopes.edit(class).bases.push(base),
                _ => self.scopes.edit(class).unread_base = Some(bases.since(start).whole_place()),
            }
            bases.skip();
        }
    }

    /// A declaration that defines no scope.
    fn simple(&mut self, mut cursor: Cursor<'a>, within: Within<'a>) -> Result<()> {
        let (whole, scope) = (cursor, within.scope);
        if !cursor.eat("using") && cursor.text() != "namespace" {
            let specifiers = types::specifiers(&mut cursor, &self.scopes, scope);
            return specifiers
                .map_or(Ok(()), |specifiers| self.variables(whole, cursor, specifiers, within));
        }
        let (is_namespace, is_enum) = (cursor.eat("namespace"), cursor.eat("enum"));
        loop {
            cursor.eat("typename");
            let Some(mut name) = Name::parse(&mut cursor) else { return Ok(()) };
            let mut found = self.scopes.find(scope, &name).ok().filter(|_| !within.is_template());
            while cursor.angles().is_some()
                && let Some(member) = Name::parse(&mut cursor)
            {
                (name, found) = (member, None);
            }
            let is_resized = types::changes_size(&mut cursor);
            match found {
                _ if cursor.eat("=") => {
                    let ty = types::whole(cursor, &self.scopes, scope);
                    self.declare_type(
                        within,
                        name.last,
                        if is_resized { Type::Unknown } else { ty },
                    );
                }
                Some(Entity::Type(Type::Scope(used))) if is_namespace => {
                    self.scopes.edit(scope).used.push(used)
                }
                Some(Entity::Type(Type::Enum { members, .. })) if is_enum => {
                    self.scopes.edit(scope).bases.push(members)
                }
                Some(entity) => self.scopes.declare(scope, name.last, entity),
                None if name.qualifiers == ["std"] || is_namespace => {}
                None => {
                    self.scopes.declare(scope, name.last, Entity::Value(Value::Unknown(name.place)))
                }
            }
            if !cursor.eat(",") {
                return Ok(());
            }
        }
    }

    /// Notes that the macro `name` could declare anything.
    fn unknown_macro(&mut self, name: &'a Token<'a>, within: Within<'a>) -> Result<()> {
        if !self.cx.is_taken(name.place)
            || within.is_template()
            || !self.unknown_macros.insert(name.text)
        {
            return Ok(());
        }
        let Token { text, place, .. } = *name;
        let error = self.cx.error(
            place,
            format!("`{text}` is not declared, and may be a macro that declares an enum"),
        );
        let error = error
            .help(format!("`-D '{text}(...)='` or `-D {text}=` defines it as nothing"))
            .help(format!("if its calls are the rows of a table, describe them: `--table 'Name={text}(symbol, value)'`"));
        let path = self.path(within.scope, text, place)?;
        self.give_up(vec![path], true, error);
        Ok(())
    }
}

/// Whether the braces `body` in `cursor` hold declarations, and not an initializer.
fn has_members(body: &Token, cursor: Cursor) -> bool {
    cursor.rest.iter().take(body.extent as usize + 1).any(|token| token.is(";"))
}
