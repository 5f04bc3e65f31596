//! The names that have been declared so far, and C++'s rules for finding them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::context::Place;
use super::cursor::Cursor;
use super::integer::Int;
use crate::model::{CppPath, IntType};

/// How many scopes one lookup visits through `using namespace` and base classes.
const WIDEST_SEARCH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScopeId(usize);

pub(super) const GLOBAL: ScopeId = ScopeId(0);

#[derive(Clone, Debug)]
pub(super) enum Value {
    Int(Int),
    /// An enumerator: as an operand it has the type of the `Int`, and it is stored in the other.
    Enumerator(Int, IntType),
    Text(Rc<str>),
    /// Declared here, with a value that could not be worked out. It still hides outer names.
    Unknown(Place),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Int(IntType),
    Enum {
        storage: IntType,
        operand: IntType,
        members: ScopeId,
    },
    /// A namespace or a class.
    Scope(ScopeId),
    /// A class that holds a string, such as `std::string_view`.
    Text,
    Auto,
    /// Known to be none of the above, as `double` is.
    Other,
    Unknown,
}

/// A name as it is used, such as `::llvm::ELF::EM_NONE`.
pub(super) struct Name<'a> {
    pub(super) is_global: bool,
    pub(super) qualifiers: Vec<&'a str>,
    pub(super) last: &'a str,
    pub(super) place: Place,
}

impl<'a> Name<'a> {
    /// Takes a name, if one is next.
    pub(super) fn parse(cursor: &mut Cursor<'a>) -> Option<Self> {
        let mut ahead = *cursor;
        let is_global = ahead.eat("::");
        let word = ahead.word()?;
        let place = cursor.place().to(word.place);
        let mut name = Self { is_global, qualifiers: Vec::new(), last: word.text, place };
        *cursor = ahead;
        while let Some(word) = ahead.eat("::").then(|| ahead.word()).flatten() {
            name.qualifiers.push(std::mem::replace(&mut name.last, word.text));
            name.place = place.to(word.place);
            *cursor = ahead;
        }
        Some(name)
    }

    /// The last part, if the name could be one of the standard library's.
    pub(super) fn in_std(&self) -> Option<&'a str> {
        matches!(self.qualifiers[..], [] | ["std"]).then_some(self.last)
    }
}

impl std::fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.qualifiers.iter().try_for_each(|qualifier| write!(f, "{qualifier}::"))?;
        f.write_str(self.last)
    }
}

#[derive(Default)]
struct Scope<'a> {
    parent: Option<ScopeId>,
    name: &'a str,
    values: FxHashMap<&'a str, Value>,
    types: FxHashMap<&'a str, Type>,
    /// Base classes, and namespaces that `using namespace` names.
    imports: Vec<ScopeId>,
}

pub(super) struct Scopes<'a>(Vec<Scope<'a>>);

impl<'a> Scopes<'a> {
    pub(super) fn new() -> Self {
        Self(vec![Scope::default()])
    }

    /// A new scope that cannot be found by name.
    pub(super) fn add(&mut self, parent: ScopeId, name: &'a str) -> ScopeId {
        self.0.push(Scope { parent: Some(parent), name, ..Scope::default() });
        ScopeId(self.0.len() - 1)
    }

    /// The namespace or class `name` in `parent`, which is declared if it is new.
    pub(super) fn open(&mut self, parent: ScopeId, name: &'a str) -> ScopeId {
        if let Some(&Type::Scope(known)) = self.0[parent.0].types.get(name)
            && self.0[known.0].parent == Some(parent)
        {
            return known;
        }
        let scope = self.add(parent, name);
        self.declare_type(parent, name, Type::Scope(scope));
        scope
    }

    pub(super) fn declare_type(&mut self, scope: ScopeId, name: &'a str, ty: Type) {
        self.0[scope.0].types.insert(name, ty);
    }

    pub(super) fn declare_value(&mut self, scope: ScopeId, name: &'a str, value: Value) {
        self.0[scope.0].values.insert(name, value);
    }

    /// Obeys `using name;`.
    pub(super) fn bring_value(&mut self, scope: ScopeId, name: &Name<'a>) {
        let value = self.value(scope, name).unwrap_or(Value::Unknown(name.place));
        self.declare_value(scope, name.last, value);
    }

    pub(super) fn has_value(&self, scope: ScopeId, name: &str) -> bool {
        self.0[scope.0].values.contains_key(name)
    }

    /// Makes the members of `ty` visible in `scope`.
    pub(super) fn import(&mut self, scope: ScopeId, ty: Option<Type>) {
        let imports = &mut self.0[scope.0].imports;
        if let Some(Type::Scope(members) | Type::Enum { members, .. }) = ty
            && imports.len() < WIDEST_SEARCH
            && !imports.contains(&members)
        {
            imports.push(members);
        }
    }

    pub(super) fn value(&self, from: ScopeId, name: &Name) -> Option<Value> {
        self.find(from, name, |scope| scope.values.get(name.last).cloned())
    }

    pub(super) fn ty(&self, from: ScopeId, name: &Name) -> Option<Type> {
        self.find(from, name, |scope| scope.types.get(name.last).copied())
    }

    pub(super) fn depth(&self, scope: ScopeId) -> usize {
        self.outwards(scope).count() - 1
    }

    /// The full name of `scope` itself.
    pub(super) fn own_path(&self, scope: ScopeId) -> CppPath {
        let Scope { parent, name, .. } = self.0[scope.0];
        self.path(parent.unwrap_or(GLOBAL), name)
    }

    /// The full name of `name` in `scope`.
    pub(super) fn path(&self, scope: ScopeId, name: &str) -> CppPath {
        let names = self.outwards(scope).map(|scope| self.0[scope.0].name);
        let mut namespace: Vec<_> = names.filter(|name| !name.is_empty()).map(Into::into).collect();
        namespace.reverse();
        CppPath { namespace, name: name.to_owned() }
    }

    fn outwards(&self, from: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(from), |scope| self.0[scope.0].parent)
    }

    fn find<T>(&self, from: ScopeId, name: &Name, get: impl Fn(&Scope) -> Option<T>) -> Option<T> {
        let mut within = name.is_global.then_some(GLOBAL);
        for qualifier in &name.qualifiers {
            match self.search(from, within, |scope| scope.types.get(qualifier).copied())? {
                Type::Scope(members) | Type::Enum { members, .. } => within = Some(members),
                _ => return None,
            }
        }
        self.search(from, within, get)
    }

    /// Looks `within` one scope, or else in `from` and all that enclose it.
    fn search<T>(
        &self,
        from: ScopeId,
        within: Option<ScopeId>,
        get: impl Fn(&Scope) -> Option<T>,
    ) -> Option<T> {
        let levels = if within.is_some() { 1 } else { usize::MAX };
        let mut imported = Vec::new();
        let mut searched = 0;
        for level in self.outwards(within.unwrap_or(from)).take(levels) {
            let mut scope = &self.0[level.0];
            loop {
                if let Some(found) = get(scope) {
                    return Some(found);
                }
                for import in &scope.imports {
                    if !imported.contains(import) {
                        imported.push(*import);
                    }
                }
                // Not finding a name is safe. Finding one that another hides would not be.
                if imported.len() >= WIDEST_SEARCH {
                    return None;
                }
                let Some(next) = imported.get(searched) else { break };
                scope = &self.0[next.0];
                searched += 1;
            }
        }
        None
    }
}
