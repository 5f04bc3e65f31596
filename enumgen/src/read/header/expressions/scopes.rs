//! The names that have been declared so far, and C++'s rules for finding them.

use std::fmt;
use std::rc::Rc;

use enumgen_support::Error;
use rustc_hash::FxHashMap;

use super::integer::Int;
use super::target::Target;
use crate::model::{CppPath, IntType};
use crate::read::header::tokens::{Context, Cursor, Place};

/// How many scopes one lookup visits through `using namespace` and base classes.
const WIDEST_SEARCH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ScopeId(usize);

pub(crate) const GLOBAL: ScopeId = ScopeId(0);

/// What a name stands for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entity {
    Value(Value),
    Type(Type),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    /// An integer or an enumerator, as an operand, and the type that it is declared with.
    Int(Int, Type),
    Text(Rc<str>),
    /// Declared here, with a value that could not be worked out. It still hides outer names.
    Unknown(Place),
}

impl From<Int> for Value {
    fn from(int: Int) -> Self {
        Self::Int(int, Type::Int(int.ty))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Int(IntType),
    Enum {
        storage: IntType,
        operand: IntType,
        members: ScopeId,
    },
    /// A namespace, a class, or an enum that is not complete.
    Scope(ScopeId),
    /// A class of the standard library or of LLVM that holds a string.
    Text,
    CharPointer,
    Pointer,
    Auto,
    /// Known to be none of the above, as `double` is.
    Other,
    Unknown,
}

/// Why a name stands for nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    Undeclared,
    /// It may be a member of this base class, which could not be read.
    Hidden(Place),
    Ambiguous,
}

/// A name as it is used, such as `::llvm::ELF::EM_NONE`.
#[derive(Clone)]
pub(crate) struct Name<'a> {
    pub(crate) is_global: bool,
    pub(crate) qualifiers: Vec<&'a str>,
    pub(crate) last: &'a str,
    pub(crate) place: Place,
}

impl<'a> Name<'a> {
    /// Takes a name, if one is next.
    pub(crate) fn parse(cursor: &mut Cursor<'a>) -> Option<Self> {
        let mut ahead = *cursor;
        let is_global = ahead.eat("::");
        let word = ahead.word()?;
        let place = cursor.place().to(word.place);
        let mut name = Self { is_global, qualifiers: Vec::new(), last: word.text, place };
        *cursor = ahead;
        while ahead.eat("::") {
            ahead.eat("template");
            let Some(word) = ahead.word() else { break };
            name.qualifiers.push(std::mem::replace(&mut name.last, word.text));
            name.place = place.to(word.place);
            *cursor = ahead;
        }
        Some(name)
    }

    /// The last part, if the name could be one of the standard library's.
    pub(crate) fn in_std(&self) -> Option<&'a str> {
        matches!(self.qualifiers[..], [] | ["std"]).then_some(self.last)
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.qualifiers.iter().try_for_each(|qualifier| write!(f, "{qualifier}::"))?;
        f.write_str(self.last)
    }
}

impl Miss {
    pub(crate) fn error(self, cx: &Context, name: &Name) -> Error {
        match self {
            Self::Undeclared => cx.error(name.place, format!("`{name}` is not declared")),
            Self::Ambiguous => cx.error(name.place, format!("`{name}` has several declarations")),
            Self::Hidden(base) => cx
                .error(name.place, format!("`{name}` may be a member of a base class"))
                .note_at(cx.span(base), "this base class cannot be read"),
        }
    }
}

#[derive(Default)]
pub(crate) struct Scope<'a> {
    parent: Option<ScopeId>,
    /// Its part of a path. Inline and unnamed scopes have none.
    name: &'a str,
    pub(crate) names: FxHashMap<&'a str, Entity>,
    /// Namespaces, and the names after `struct` and `enum`, which other names may hide.
    pub(crate) tags: FxHashMap<&'a str, Type>,
    /// Base classes, and enums that `using enum` names.
    pub(crate) bases: Vec<ScopeId>,
    pub(crate) unread_base: Option<Place>,
    /// A specialization of this template. It shares the scope, so not all `bases` may apply.
    pub(crate) specialization: Option<Place>,
    /// Inline and unnamed namespaces, and those that `using namespace` names.
    pub(crate) used: Vec<ScopeId>,
    /// For an enum, the operators that are overloaded.
    pub(crate) operators: Vec<&'a str>,
}

pub(crate) struct Scopes<'a> {
    pub(crate) target: Target,
    all: Vec<Scope<'a>>,
    /// What only C has at file scope: the enums that are declared within structs.
    in_c: FxHashMap<&'a str, Result<Entity, Miss>>,
}

type Lookup<T> = Result<T, Miss>;

impl<'a> Scopes<'a> {
    pub(crate) fn new(target: Target) -> Self {
        Self { target, all: vec![Scope::default()], in_c: FxHashMap::default() }
    }

    pub(crate) fn get(&self, scope: ScopeId) -> &Scope<'a> {
        &self.all[scope.0]
    }

    pub(crate) fn edit(&mut self, scope: ScopeId) -> &mut Scope<'a> {
        &mut self.all[scope.0]
    }

    /// A new scope that cannot be found by name.
    pub(crate) fn add(&mut self, parent: ScopeId, name: &'a str) -> ScopeId {
        self.all.push(Scope { parent: Some(parent), name, ..Scope::default() });
        ScopeId(self.all.len() - 1)
    }

    /// The namespace or class `tag` in `parent`. If it is new, paths call it `name`.
    pub(crate) fn open(&mut self, parent: ScopeId, tag: &'a str, name: &'a str) -> ScopeId {
        if let Some(&Type::Scope(known)) = self.get(parent).tags.get(tag) {
            return known;
        }
        let scope = self.add(parent, name);
        self.edit(parent).tags.insert(tag, Type::Scope(scope));
        scope
    }

    pub(crate) fn rename(&mut self, scope: ScopeId, name: &'a str) {
        self.edit(scope).name = name;
    }

    pub(crate) fn declare(&mut self, scope: ScopeId, name: &'a str, entity: Entity) {
        self.edit(scope).names.insert(name, entity);
    }

    /// Makes `name` known wherever C++ would find nothing.
    pub(crate) fn declare_in_c(&mut self, name: &'a str, entity: Entity) {
        self.in_c
            .entry(name)
            .and_modify(|known| *known = Err(Miss::Ambiguous))
            .or_insert(Ok(entity));
    }

    pub(crate) fn find(&self, from: ScopeId, name: &Name) -> Lookup<Entity> {
        let tag = |scope: &Scope| scope.tags.get(name.last).copied().map(Entity::Type);
        self.find_last(from, name, &|scope| {
            scope.names.get(name.last).cloned().or_else(|| tag(scope))
        })
    }

    /// The type or namespace `name`, as it is found after `struct` or `enum`.
    pub(crate) fn find_tag(&self, from: ScopeId, name: &Name) -> Lookup<Type> {
        match self.find_last(from, name, &|scope| scope.tag(name.last).map(Entity::Type))? {
            Entity::Type(ty) => Ok(ty),
            Entity::Value(_) => Err(Miss::Undeclared),
        }
    }

    /// The scope that the qualifiers of `name` lead to, if it has any.
    pub(crate) fn qualifier(&self, from: ScopeId, name: &Name) -> Lookup<Option<ScopeId>> {
        let mut within = name.is_global.then_some(GLOBAL);
        for qualifier in &name.qualifiers {
            match self.search(from, within, &|scope| scope.tag(qualifier))? {
                Type::Scope(members) | Type::Enum { members, .. } => within = Some(members),
                _ => return Err(Miss::Undeclared),
            }
        }
        Ok(within)
    }

    pub(crate) fn depth(&self, scope: ScopeId) -> usize {
        self.outwards(scope).count() - 1
    }

    /// The innermost scope at or around `scope` that has a part in paths.
    pub(crate) fn named(&self, scope: ScopeId) -> ScopeId {
        self.outwards(scope).find(|&scope| !self.get(scope).name.is_empty()).unwrap_or(GLOBAL)
    }

    /// The full name of `scope` itself.
    pub(crate) fn own_path(&self, scope: ScopeId) -> CppPath {
        let Scope { parent, name, .. } = *self.get(self.named(scope));
        self.path(parent.unwrap_or(GLOBAL), name)
    }

    /// The full name of `name` in `scope`.
    pub(crate) fn path(&self, scope: ScopeId, name: &str) -> CppPath {
        let names = self.outwards(scope).map(|scope| self.get(scope).name);
        let mut namespace: Vec<_> = names.filter(|name| !name.is_empty()).map(Into::into).collect();
        namespace.reverse();
        CppPath { namespace, name: name.to_owned() }
    }

    fn outwards(&self, from: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(from), |&scope| self.get(scope).parent)
    }

    fn find_last(&self, from: ScopeId, name: &Name, get: Getter<Entity>) -> Lookup<Entity> {
        let within = self.qualifier(from, name)?;
        match (self.search(from, within, get), self.in_c.get(name.last)) {
            (Err(Miss::Undeclared), Some(in_c)) if within.is_none() => in_c.clone(),
            (found, _) => found,
        }
    }

    /// Looks `within` one scope, or else in `from` and all that enclose it.
    fn search<T: PartialEq>(
        &self,
        from: ScopeId,
        within: Option<ScopeId>,
        get: Getter<T>,
    ) -> Lookup<T> {
        let (mut used, mut visited) = (Vec::new(), Vec::new());
        for level in self.outwards(within.unwrap_or(from)) {
            if let Some(found) = self.member(level, get, &mut visited)? {
                return Ok(found);
            }
            self.gather_used(level, &mut used)?;
            // The names of a used namespace count as those of the first scope that holds both.
            let mut here = used
                .iter()
                .filter(|&&used| {
                    within.is_some() || self.outwards(used).any(|outer| outer == level)
                })
                .filter_map(|&used| get(self.get(used)));
            match here.next() {
                Some(found) if here.all(|other| other == found) => return Ok(found),
                Some(_) => return Err(Miss::Ambiguous),
                None if within.is_some() => break,
                None => {}
            }
        }
        Err(Miss::Undeclared)
    }

    fn gather_used(&self, from: ScopeId, all: &mut Vec<ScopeId>) -> Lookup<()> {
        for &used in &self.get(from).used {
            if all.len() >= WIDEST_SEARCH {
                return Err(Miss::Ambiguous);
            }
            if !all.contains(&used) {
                all.push(used);
                self.gather_used(used, all)?;
            }
        }
        Ok(())
    }

    /// What `scope` or its bases declare.
    fn member<T: PartialEq>(
        &self,
        scope: ScopeId,
        get: Getter<T>,
        visited: &mut Vec<ScopeId>,
    ) -> Lookup<Option<T>> {
        let scope = self.get(scope);
        let mut found = get(scope);
        if found.is_some() {
            return Ok(found);
        }
        if let Some(base) = scope.unread_base {
            return Err(Miss::Hidden(base));
        }
        for base in &scope.bases {
            if visited.contains(base) {
                continue;
            }
            visited.push(*base);
            if visited.len() > WIDEST_SEARCH {
                return Err(Miss::Ambiguous);
            }
            match (&found, self.member(*base, get, visited)?) {
                (Some(first), Some(second)) if *first != second => return Err(Miss::Ambiguous),
                (_, inherited) => found = found.or(inherited),
            }
        }
        match scope.specialization {
            Some(place) if found.is_some() => Err(Miss::Hidden(place)),
            _ => Ok(found),
        }
    }
}

/// Picks what is being looked for out of one scope.
type Getter<'g, T> = &'g dyn Fn(&Scope) -> Option<T>;

impl Scope<'_> {
    fn tag(&self, name: &str) -> Option<Type> {
        self.tags.get(name).copied().or_else(|| match self.names.get(name)? {
            Entity::Type(ty) => Some(*ty),
            Entity::Value(_) => None,
        })
    }
}
