//! Enum definitions.

use enumgen_support::{Error, Result};

use super::collector::{Collector, Item, Within, is_macro, stray};
use super::constants::{TAIL_ENDS, declarators};
use crate::model::{EnumKind, IntType};
use crate::read::header::expressions::integer::{self, INT, PROMOTED, fits};
use crate::read::header::expressions::types::{self, Specifiers};
use crate::read::header::expressions::{
    self, Entity, EnumSize, GLOBAL, Int, Name, ScopeId, Type, Value,
};
use crate::read::header::tokens::{Cursor, Place, Token};

/// What stands for the name of an enum that has neither a name nor a known enumerator.
const NO_NAME: &str = "(anonymous)";

/// The enumerator that `LLVM_MARK_AS_BITMASK_ENUM` adds, and that macro.
const LLVM_MARKS: [&str; 2] = ["LLVM_BITMASK_LARGEST_ENUMERATOR", "LLVM_MARK_AS_BITMASK_ENUM"];

/// The parts of a definition.
struct Definition<'a> {
    is_scoped: bool,
    attributes: Vec<&'a str>,
    tag: Option<&'a str>,
    /// The name that `typedef` or `using` gives it.
    alias: Option<&'a Token<'a>>,
    base: Option<Cursor<'a>>,
    body: Cursor<'a>,
    /// The first token around the body that is not understood.
    stray: Option<&'a Token<'a>>,
    within: Within<'a>,
    members: ScopeId,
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
        lead: Cursor<'a>,
        outer: Within<'a>,
    ) -> Result<bool> {
        let Some(mut definition) = self.head(cursor, lead, outer)? else { return Ok(false) };
        let (scope, members) = (definition.within.scope, definition.members);
        // Only GNU's attributes belong to the enum when they follow its body.
        if cursor.text() != "[" {
            definition.attributes.extend(cursor.attribute_names());
        }
        let mut specifiers = Specifiers::of(Type::Scope(members));
        specifiers.take_keywords(&mut { lead });
        specifiers.take_keywords(cursor);
        let tail = cursor.until(&TAIL_ENDS);
        for declarator in declarators(tail, specifiers.ty) {
            let alias = declarator.ok().filter(|alias| specifiers.is_typedef && alias.is_plain());
            // No program may give a variable such a name, so it is a macro, as `__packed` is.
            let reserved = declarator.ok().map(|variable| variable.name).filter(|name| {
                name.text.starts_with("__") && !specifiers.is_typedef && !outer.is_class
            });
            definition.stray = definition.stray.or(declarator.err()).or(reserved);
            definition.alias = definition.alias.or(alias.map(|alias| alias.name));
            if alias.is_some_and(|alias| alias.ty == Type::Unknown) {
                definition.attributes.push("mode");
            }
        }
        if let [using, name, ..] = lead.rest
            && using.is("using")
        {
            definition.alias = Some(name);
        }
        let evaluated = match definition.stray {
            Some(token) => Err(stray(self.cx, token)),
            None if cursor.text() != ";" => Err(cursor.expected("`;` after it")),
            None => definition.within.check(self.cx).and_then(|()| self.evaluate(&definition)),
        };
        let place = lead.peek().unwrap_or(keyword).place.to(cursor.place());
        specifiers.ty = self.declare(&definition, evaluated.as_ref().ok());
        let is_taken = self.takes(keyword.place);
        match evaluated {
            Ok(evaluated) if is_taken => self.keep(&definition, evaluated, keyword, place)?,
            Err(cause) if is_taken => self.lose(&definition, keyword.place, cause)?,
            _ => {}
        }
        if let Some(alias) = definition.alias {
            self.scopes.declare(scope, alias.text, Entity::Type(specifiers.ty));
        }
        self.variables(tail, tail, specifiers, outer).map(|()| true)
    }

    /// Reads up to the end of the body, if there is one.
    fn head(
        &mut self,
        cursor: &mut Cursor<'a>,
        lead: Cursor<'a>,
        outer: Within<'a>,
    ) -> Result<Option<Definition<'a>>> {
        // In C, `class` is a tag like any other.
        let is_scoped = cursor.second().is_some_and(|next| !next.is("{"))
            && (cursor.eat("class") || cursor.eat("struct"));
        let mut head = *cursor;
        let mut attributes = head.attribute_names();
        let (first, mut tag) = (head.peek(), Name::parse(&mut head));
        attributes.extend(head.attribute_names());
        let mut extra = head.until(&["{", ":", ";", "=", ",", "*", "&"]);
        let mut stray = None;
        if !extra.is_empty() {
            // `enum Colour c{};` declares a variable, and `enum PACKED Colour {` has a macro.
            if !is_scoped
                && tag.as_ref().is_some_and(|tag| self.scopes.find_tag(outer.scope, tag).is_ok())
            {
                return Ok(None);
            }
            stray = extra.peek();
            if extra.group("(").is_some() || first.is_some_and(|first| is_macro(first.text)) {
                (stray, tag) = (first, Name::parse(&mut extra).or(tag));
            }
        }
        let base = head.eat(":").then(|| head.until(&["{", ";"]));
        let Some(body) = head.group("{") else {
            // An enum whose type is fixed may be used before it is defined.
            if let Some(tag) =
                tag.filter(|_| lead.is_empty() && stray.is_none() && head.text() == ";")
                && !self.scopes.get(outer.scope).tags.contains_key(tag.last)
            {
                let fixed = base.map_or(is_scoped.then_some(INT), |base| {
                    types::integer(base, &self.scopes, outer.scope).ok()
                });
                let (members, fixed) =
                    (self.scopes.add(outer.scope, ""), fixed.filter(|_| outer.obstacle.is_none()));
                let ty = fixed.map(|ty| Type::Enum { storage: ty, operand: ty, members });
                self.scopes.edit(outer.scope).tags.extend(ty.map(|ty| (tag.last, ty)));
            }
            return Ok(None);
        };
        *cursor = head;
        let scope = tag.as_ref().map_or(Ok(outer.scope), |tag| self.home(tag, outer.scope))?;
        let (tag, members) = (tag.map(|tag| tag.last), self.scopes.add(scope, ""));
        // Enumerators may name each other through the enum before it is complete.
        self.scopes.edit(scope).tags.extend(tag.map(|tag| (tag, Type::Scope(members))));
        let within = Within { scope, ..outer.behind(lead) };
        Ok(Some(Definition {
            is_scoped,
            attributes,
            tag,
            alias: None,
            base,
            body,
            stray,
            within,
            members,
        }))
    }

    fn evaluate(&mut self, definition: &Definition<'a>) -> Result<Evaluated<'a>> {
        let &Definition { body, members, ref attributes, .. } = definition;
        if attributes.contains(&"mode") {
            return Err(self.cx.error(body.place(), "an attribute `mode` changes its size"));
        }
        let base =
            definition.base.map(|base| types::integer(base, &self.scopes, definition.within.scope));
        let fixed = base.transpose()?.or(definition.is_scoped.then_some(INT));
        let is_cut = fixed.is_none() && self.scopes.target.enums == EnumSize::AlwaysInt;
        let mut enumerators = Vec::new();
        let mut next = Int { value: 0, ty: INT };
        for entry in body.split_at_commas().filter(|entry| entry.text() != LLVM_MARKS[1]) {
            let (name, own) = self.enumerator(entry, members)?;
            let Int { value, ty } = if is_cut {
                Int::cast(own.unwrap_or(next).value, INT)
            } else {
                own.unwrap_or(next)
            };
            // A value that outgrows the type of the one before takes the next that holds it.
            let wider = PROMOTED.into_iter().filter(|_| fixed.is_none());
            let ty = fixed.unwrap_or(ty);
            let ty =
                std::iter::once(ty).chain(wider).find(|&ty| fits(value, ty)).ok_or_else(|| {
                    let message = format!(
                        "`{}` is {value}, which `{}` cannot hold",
                        name.text,
                        integer::describe(ty)
                    );
                    self.cx.error(name.place, message)
                })?;
            self.declare_enumerator(definition, name.text, Int { value, ty }.into());
            enumerators.push((entry, value));
            next = Int { value: value + 1, ty };
        }
        let values = || enumerators.iter().map(|&(_, value)| value);
        let storage =
            fixed.or_else(|| self.scopes.target.storage(values(), attributes.contains(&"packed")));
        let storage = storage
            .ok_or_else(|| self.cx.error(body.place(), "no 64-bit type holds all its values"))?;
        let promoted = PROMOTED.into_iter().find(|&ty| values().all(|value| fits(value, ty)));
        Ok(Evaluated { operand: fixed.or(promoted).unwrap_or(storage), storage, enumerators })
    }

    /// The name in `entry`, and its value if it has one of its own.
    fn enumerator(
        &self,
        mut entry: Cursor<'a>,
        members: ScopeId,
    ) -> Result<(&'a Token<'a>, Option<Int>)> {
        let name = entry.word().ok_or_else(|| entry.expected("an enumerator"))?;
        if self.scopes.get(members).names.contains_key(name.text) {
            return Err(self.cx.error(name.place, format!("`{}` is declared twice", name.text)));
        }
        entry.attributes();
        match entry.peek() {
            None => Ok((name, None)),
            Some(_) if entry.eat("=") => {
                Ok((name, Some(expressions::integer_value(entry, &self.scopes, members)?)))
            }
            Some(next) if next.is("(") => Err(stray(self.cx, name)),
            Some(next) if next.is_word() => {
                Err(stray(self.cx, next).note("a comma may be missing"))
            }
            Some(_) => Err(entry.expected("`=` or `,`")),
        }
    }

    /// Makes the enum known to later declarations, and returns its type. Enumerators that have no
    /// values still hide outer names.
    fn declare(&mut self, definition: &Definition<'a>, evaluated: Option<&Evaluated<'a>>) -> Type {
        let &Definition { members, within, .. } = definition;
        let ty =
            evaluated.map_or(Type::Scope(members), |&Evaluated { storage, operand, .. }| {
                Type::Enum { storage, operand, members }
            });
        let values: Vec<_> = match evaluated {
            Some(&Evaluated { ref enumerators, operand, .. }) => {
                let value = |value| Value::Int(Int { value, ty: operand }, ty);
                enumerators.iter().map(|&(entry, int)| (entry.text(), value(int))).collect()
            }
            None => definition
                .enumerators()
                .map(|name| (name.text, Value::Unknown(name.place)))
                .collect(),
        };
        let is_nested_c =
            within.is_c && within.is_class && !definition.is_scoped && !within.is_template();
        for (name, value) in values {
            if is_nested_c {
                self.scopes.declare_in_c(name, Entity::Value(value.clone()));
            }
            self.declare_enumerator(definition, name, value);
        }
        if let Some(tag) = definition.tag {
            self.scopes.edit(within.scope).tags.insert(tag, ty);
            if is_nested_c {
                self.scopes.declare_in_c(tag, Entity::Type(ty));
            }
        }
        // LLVM's `~` clears the bits above the largest enumerator.
        self.scopes.edit(members).operators.extend(definition.has_llvm_mark().then_some("~"));
        ty
    }

    fn declare_enumerator(&mut self, of: &Definition, name: &'a str, value: Value) {
        if !of.is_scoped {
            self.scopes.declare(of.within.scope, name, Entity::Value(value.clone()));
        }
        self.scopes.declare(of.members, name, Entity::Value(value));
    }

    /// Adds the enum, which covers `place`, to the model.
    fn keep(
        &mut self,
        definition: &Definition<'a>,
        evaluated: Evaluated<'a>,
        keyword: &Token,
        place: Place,
    ) -> Result<()> {
        let (name, scope) = (definition.name(), definition.within.scope);
        let path = self.path(scope, name.unwrap_or(NO_NAME), keyword.place)?;
        let mut item = self.new_enum(path, evaluated.storage, keyword.place)?;
        item.doc = self.doc(place);
        if definition.attributes.contains(&"flag_enum") || definition.has_llvm_mark() {
            item.kind = EnumKind::c_flags();
        }
        for (entry, value) in evaluated.enumerators {
            if entry.text() != LLVM_MARKS[0] {
                let doc = self.doc(entry.whole_place());
                item.cases.push(self.case(entry.text(), value, doc, entry.place())?);
            }
        }
        self.push(if name.is_some() {
            Item::Enum(item)
        } else {
            Item::Anonymous(scope, keyword.place, item)
        });
        if let Some(tag) = definition.tag.filter(|_| definition.alias.is_none() && scope == GLOBAL)
        {
            self.tagged.insert(tag, self.items.len() - 1);
            self.reuse_tag(&keyword.with(keyword.kind, tag), definition.within);
        }
        Ok(())
    }

    /// Records that the enum has no values.
    fn lose(&mut self, definition: &Definition<'a>, place: Place, cause: Error) -> Result<()> {
        let (name, scope) = (definition.name(), definition.within.scope);
        let enumerators = definition.enumerators().map(|name| name.text).filter(|_| name.is_none());
        let mut names: Vec<_> = name.into_iter().chain(enumerators).collect();
        let mut what = if name.is_none() && !names.is_empty() { "the enum of" } else { "enum" };
        names.extend(names.is_empty().then_some(NO_NAME));
        let mut paths =
            names.iter().map(|name| self.path(scope, name, place)).collect::<Result<Vec<_>>>()?;
        if name.is_none() && self.is_alone_in(scope) {
            paths.insert(0, self.scopes.own_path(scope));
            what = "enum";
        }
        let error = cause.context(format!("cannot read {what} `{}`", paths[0]));
        self.give_up(paths, !definition.within.is_template(), error);
        Ok(())
    }
}

impl<'a> Definition<'a> {
    fn name(&self) -> Option<&'a str> {
        self.alias.map(|alias| alias.text).or(self.tag)
    }

    /// The names in the body, as far as they can be made out.
    fn enumerators(&self) -> impl Iterator<Item = &'a Token<'a>> {
        self.body
            .split_at_commas()
            .filter_map(|mut entry| entry.word().filter(|_| entry.text() != "("))
    }

    fn has_llvm_mark(&self) -> bool {
        self.body.rest.iter().any(|token| LLVM_MARKS.contains(&token.text))
    }
}
