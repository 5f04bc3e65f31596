//! Enum definitions.

use enumgen_support::{Error, Result};

use super::collector::{Collector, Item};
use super::context::Place;
use super::cursor::Cursor;
use super::declarations::{head, typedef_names};
use super::integer::{self, INT, Int, PROMOTED, fits};
use super::lexer::Token;
use super::scopes::{ScopeId, Type, Value};
use super::{expression, types};
use crate::model::{Case, IntType, Unreadable};

/// What stands for the name of an enum that has neither a name nor a known enumerator.
const NO_NAME: &str = "(anonymous)";

/// The parts of a definition.
struct Definition<'a> {
    is_scoped: bool,
    base: Option<Cursor<'a>>,
    body: Cursor<'a>,
    /// What precedes and follows the body, where attributes may be.
    surroundings: [Cursor<'a>; 2],
    /// The tag and the names from `typedef`, with the one to generate first.
    names: Vec<&'a str>,
    scope: ScopeId,
}

/// The enumerators, and the types that they settle.
struct Evaluated<'a> {
    enumerators: Vec<(Cursor<'a>, i128)>,
    storage: IntType,
    operand: IntType,
}

impl<'a> Collector<'a> {
    /// Reads what follows the `keyword` `enum`, and tells whether it was a definition.
    pub(super) fn enumeration(
        &mut self,
        cursor: &mut Cursor<'a>,
        keyword: &'a Token<'a>,
        typedef: Option<&'a Token<'a>>,
        scope: ScopeId,
    ) -> Result<bool> {
        let Some(definition) = self.definition(cursor, typedef.is_some(), scope) else {
            return Ok(false);
        };
        let name = definition.names.first().copied();
        let members = self.scopes.add(definition.scope, name.unwrap_or(""));
        for name in &definition.names {
            // Enumerators may name each other through the enum before it is complete.
            self.scopes.declare_type(definition.scope, name, Type::Scope(members));
        }
        let evaluated = match keyword.doubt {
            Some(doubt) => Err(doubt.error(self.cx)),
            None if cursor.text() != ";" => Err(cursor.expected("`;` after it")),
            None => self.evaluate(&definition, members),
        };
        match evaluated {
            Ok(evaluated) => {
                self.declare(&definition, members, &evaluated);
                if !keyword.foreign {
                    self.keep(&definition, evaluated, typedef.unwrap_or(keyword), cursor.place())?;
                }
            }
            Err(cause) => self.give_up(&definition, members, keyword, cause)?,
        }
        Ok(true)
    }

    /// An enum among the arguments of an unknown macro, which could do anything to it.
    pub(super) fn enum_in_call(&mut self, mut call: Cursor<'a>, scope: ScopeId) -> Result<()> {
        let place = call.place();
        let Some(mut arguments) = call.group("(") else { return Ok(()) };
        while let Some(token) = arguments.skip() {
            if token.is("enum")
                && let Some(definition) = self.definition(&mut arguments, false, scope)
            {
                let cause = self.cx.error(place, "it is inside a macro from another file");
                let members = self.scopes.add(scope, "");
                self.give_up(&definition, members, token, cause)?;
            }
        }
        Ok(())
    }

    /// An enum that `token` declares, if it is such a macro. Only the macro's name is known.
    pub(super) fn enum_behind_macro(&mut self, token: &Token, scope: ScopeId) -> Result<()> {
        if let Some(doubt) = token.doubt.filter(|doubt| doubt.hides_enum_in(token)) {
            let paths = vec![self.path(scope, token.text, token.place)?];
            let error = doubt.error(self.cx).context("cannot read this declaration");
            self.push(Item::Unreadable(Unreadable { paths, is_enum: true, error }));
        }
        Ok(())
    }

    fn definition(
        &mut self,
        cursor: &mut Cursor<'a>,
        is_typedef: bool,
        mut scope: ScopeId,
    ) -> Option<Definition<'a>> {
        let start = *cursor;
        let is_scoped = cursor.eat("class") || cursor.eat("struct");
        let mut tags = head(cursor)?;
        let base = cursor.eat(":").then(|| cursor.until(&["{", ";"]));
        // `enum Colour c{};` is a variable.
        if tags.len() > 1 && self.scopes.ty(scope, &tags[0]).is_some() {
            return None;
        }
        let before = cursor.since(start);
        let body = cursor.group("{")?;
        let after = cursor.until(&[";", "enum", "typedef", "struct", "class", "namespace"]);
        let aliases = typedef_names(after).filter(|_| is_typedef);
        let mut names: Vec<_> = aliases.map(|alias| alias.text).collect();
        if let Some(tag) = tags.pop() {
            names.push(tag.last);
            for qualifier in tag.qualifiers.iter().take(self.cx.limits.nesting.saturating_add(1)) {
                scope = self.scopes.open(scope, qualifier);
            }
        }
        Some(Definition { is_scoped, base, body, surroundings: [before, after], names, scope })
    }

    fn evaluate(&mut self, definition: &Definition<'a>, members: ScopeId) -> Result<Evaluated<'a>> {
        definition.body.check_certain()?;
        let fixed = match definition.base {
            Some(base) => match base
                .check_certain()
                .map(|()| types::whole(base, &self.scopes, definition.scope))?
            {
                Type::Int(ty) => Some(ty),
                _ => return Err(expression::unknown_type(base)),
            },
            None => definition.is_scoped.then_some(INT),
        };
        let mut enumerators = Vec::new();
        let mut next = Int { value: 0, ty: INT };
        for entry in definition.body.split_at_commas() {
            let (name, Int { value, ty }) = self.enumerator(entry, members, next)?;
            // A value that outgrows the type of the one before takes the next that holds it.
            let mut types =
                fixed.map_or([&[ty][..], &PROMOTED].concat(), |ty| vec![ty]).into_iter();
            let ty = types.find(|&ty| fits(value, ty)).ok_or_else(|| {
                let ty = integer::describe(fixed.unwrap_or(ty));
                self.cx.error(
                    name.place,
                    format!("`{}` is {value}, which `{ty}` cannot hold", name.text),
                )
            })?;
            self.scopes.declare_value(members, name.text, Value::Int(Int { value, ty }));
            enumerators.push((entry, value));
            next = Int { value: value + 1, ty };
        }
        let values = || enumerators.iter().map(|&(_, value)| value);
        let storage = fixed.or(IntType::holding(values(), narrowest(definition)?));
        let storage = storage.ok_or_else(|| {
            self.cx.error(definition.body.place(), "no 64-bit type holds all its values")
        })?;
        let promoted = PROMOTED.into_iter().find(|&ty| values().all(|value| fits(value, ty)));
        Ok(Evaluated { operand: fixed.or(promoted).unwrap_or(storage), storage, enumerators })
    }

    /// The name in `entry`, and its value, which is `next` unless it has its own.
    fn enumerator(
        &self,
        mut entry: Cursor<'a>,
        members: ScopeId,
        next: Int,
    ) -> Result<(&'a Token<'a>, Int)> {
        let name = entry.word().ok_or_else(|| entry.expected("an enumerator"))?;
        if self.scopes.has_value(members, name.text) {
            return Err(self.cx.error(name.place, format!("`{}` is declared twice", name.text)));
        }
        entry.attributes();
        let stray = match entry.peek() {
            None => return Ok((name, next)),
            Some(_) if entry.eat("=") => {
                return Ok((name, expression::integer(entry, &self.scopes, members)?));
            }
            Some(next) if next.is("(") => name,
            Some(next) if next.is_word() => next,
            Some(_) => return Err(entry.expected("`=` or `,`")),
        };
        let message =
            format!("`{}` is a macro from another file, or a comma is missing", stray.text);
        Err(self.cx.error(stray.place, message))
    }

    /// Makes the finished enum known to later declarations.
    fn declare(
        &mut self,
        definition: &Definition<'a>,
        members: ScopeId,
        evaluated: &Evaluated<'a>,
    ) {
        let &Evaluated { storage, operand, ref enumerators } = evaluated;
        for name in &definition.names {
            self.scopes.declare_type(
                definition.scope,
                name,
                Type::Enum { storage, operand, members },
            );
        }
        for &(entry, value) in enumerators {
            let value = Value::Enumerator(Int { value, ty: operand }, storage);
            self.declare_enumerator(definition, members, entry.text(), value);
        }
    }

    fn declare_enumerator(
        &mut self,
        of: &Definition,
        members: ScopeId,
        name: &'a str,
        value: Value,
    ) {
        if !of.is_scoped {
            self.scopes.declare_value(of.scope, name, value.clone());
        }
        self.scopes.declare_value(members, name, value);
    }

    /// Adds the enum, which runs from `first` to `end`, to the model.
    fn keep(
        &mut self,
        definition: &Definition<'a>,
        evaluated: Evaluated<'a>,
        first: &Token,
        end: Place,
    ) -> Result<()> {
        let name = definition.names.first();
        let at = first.place;
        let path = self.path(definition.scope, name.unwrap_or(&NO_NAME), at)?;
        let mut item = self.new_enum(path, evaluated.storage, at)?;
        item.doc = self.doc(first, end);
        let case = |(entry, value): (Cursor, i128)| -> Result<Case> {
            let (name, last) = (&entry.rest[0], entry.rest[entry.rest.len() - 1].place);
            let doc = self.doc(name, last);
            self.case(name.text, value, doc, name.place)
        };
        item.cases = evaluated.enumerators.into_iter().map(case).collect::<Result<_>>()?;
        self.push(if name.is_some() {
            Item::Enum(item)
        } else {
            Item::Anonymous(definition.scope, item)
        });
        Ok(())
    }

    /// Records that the enum has no values, so that neither it nor what uses it is guessed at.
    fn give_up(
        &mut self,
        definition: &Definition<'a>,
        members: ScopeId,
        keyword: &Token,
        cause: Error,
    ) -> Result<()> {
        let mut enumerators = Vec::new();
        for mut entry in definition.body.split_at_commas() {
            while entry.peek().is_some_and(|token| !token.is_word()) {
                entry.skip();
            }
            if let Some(name) = entry.word().filter(|_| entry.text() != "(") {
                self.declare_enumerator(definition, members, name.text, Value::Unknown(name.place));
                enumerators.push(name.text);
            }
        }
        if keyword.foreign {
            return Ok(());
        }
        let names = match (&definition.names[..], &enumerators[..]) {
            ([name, ..], _) => std::slice::from_ref(name),
            ([], []) => &[NO_NAME],
            ([], enumerators) => enumerators,
        };
        let paths = names.iter().map(|name| self.path(definition.scope, name, keyword.place));
        let mut paths = paths.collect::<Result<Vec<_>>>()?;
        let is_anonymous = definition.names.is_empty();
        if is_anonymous && self.is_alone_in(definition.scope) {
            paths.insert(0, self.scopes.own_path(definition.scope));
        }
        let what = if is_anonymous && enumerators.first() == Some(&&*paths[0].name) {
            "the enum of"
        } else {
            "enum"
        };
        let error = cause.context(format!("cannot read {what} `{}`", paths[0]));
        self.push(Item::Unreadable(Unreadable { paths, is_enum: true, error }));
        Ok(())
    }
}

/// The least width that the enum's attributes allow.
fn narrowest(definition: &Definition) -> Result<u32> {
    let mut width = INT.width;
    for mut cursor in definition.surroundings {
        while !cursor.is_empty() {
            for token in cursor.attributes().rest {
                match token.text.trim_matches('_') {
                    "packed" => width = 8,
                    "mode" => {
                        return Err(cursor.cx.error(token.place, "its `mode` is not supported"));
                    }
                    _ => {}
                }
            }
            cursor.skip();
        }
    }
    Ok(width)
}
