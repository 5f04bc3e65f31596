//! Gathering what a header declares into a model.

use enumgen_support::Result;
use rustc_hash::FxHashMap;

use super::comments::Comments;
use super::context::{Context, Place};
use super::lexer::Token;
use super::scopes::{ScopeId, Scopes};
use crate::model::{
    Case, Constant, ConstantValue, CppPath, Enum, IntType, Model, Naming, Origin, Unreadable,
};

/// Roughly what the later stages need for an item. Macros can make very many from a small file.
const BYTES_PER_ENUM: usize = 16 << 10;
const BYTES_PER_NAME: usize = 2 << 10;

pub(super) struct Collector<'a> {
    pub(super) cx: &'a Context,
    pub(super) scopes: Scopes<'a>,
    comments: &'a Comments<'a>,
    /// The last item that was given the comments around it.
    documented: Place,
    /// How many declarations each namespace has.
    members: FxHashMap<ScopeId, usize>,
    items: Vec<Item>,
}

/// An enum or a constant, in the order of the file.
pub(super) enum Item {
    Enum(Enum),
    /// An enum with no name. What it becomes depends on what else its scope turns out to hold.
    Anonymous(ScopeId, Enum),
    Constant(Constant),
    Unreadable(Unreadable),
}

impl<'a> Collector<'a> {
    pub(super) fn new(cx: &'a Context, comments: &'a Comments<'a>) -> Self {
        Self {
            cx,
            scopes: Scopes::new(),
            comments,
            documented: Place::default(),
            members: FxHashMap::default(),
            items: Vec::new(),
        }
    }

    pub(super) fn count_member(&mut self, namespace: ScopeId) {
        *self.members.entry(namespace).or_default() += 1;
    }

    pub(super) fn push(&mut self, item: Item) {
        self.items.push(item);
    }

    /// Drops an unreadable enum that a table of the same name stands in for.
    pub(super) fn forget_enum(&mut self, path: &CppPath) {
        self.items.retain(|item| !matches!(item, Item::Unreadable(item) if item.paths[0] == *path));
    }

    /// The full name of `name` in `scope`.
    pub(super) fn path(&self, scope: ScopeId, name: &str, place: Place) -> Result<CppPath> {
        let path = self.scopes.path(scope, name);
        let bytes: usize = path.namespace.iter().map(|part| part.len() + size_of::<String>()).sum();
        self.cx.spend(BYTES_PER_NAME + bytes, place).map(|()| path)
    }

    /// The comments around the item that runs from `first` to `last`.
    pub(super) fn doc(&mut self, first: &Token, last: Place) -> String {
        let place = first.place.to(last);
        // Items that one macro call gives share its place, and its comment is about none of them.
        if first.foreign || std::mem::replace(&mut self.documented, place) == place {
            return String::new();
        }
        self.comments.around(place)
    }

    pub(super) fn origin(&self, place: Place) -> Origin {
        Origin { span: self.cx.span(place), included: false }
    }

    /// A case whose text form is its name.
    pub(super) fn case(&self, name: &str, value: i128, doc: String, at: Place) -> Result<Case> {
        self.cx.spend(BYTES_PER_NAME + doc.len(), at)?;
        Ok(Case { doc, ..Case::new(name, value, self.cx.span(at)) })
    }

    pub(super) fn new_enum(&self, path: CppPath, repr: IntType, at: Place) -> Result<Enum> {
        self.cx.spend(BYTES_PER_ENUM, at)?;
        Ok(Enum::new(path, repr, Naming::C, self.origin(at)))
    }

    pub(super) fn finish(mut self) -> Result<Model> {
        let mut model = Model::default();
        for item in std::mem::take(&mut self.items) {
            match item {
                Item::Enum(named) => model.enums.push(named),
                Item::Anonymous(scope, cases) if self.is_alone_in(scope) => {
                    model.enums.push(Enum { path: self.scopes.own_path(scope), ..cases });
                }
                Item::Anonymous(scope, Enum { cases, repr, doc: about_all, .. }) => {
                    let is_single = cases.len() == 1;
                    for Case { symbol, value, doc, span, .. } in cases {
                        let at = Place::new(span.range().start, span.range().end);
                        model.constants.push(Constant {
                            path: self.path(scope, &symbol, at)?,
                            doc: if is_single && doc.is_empty() { about_all.clone() } else { doc },
                            value: ConstantValue::Int(value, repr),
                            origin: self.origin(at),
                        });
                    }
                }
                Item::Constant(constant) => model.constants.push(constant),
                Item::Unreadable(unreadable) => model.unreadable.push(unreadable),
            }
        }
        Ok(model)
    }

    /// Whether `scope` is a named namespace with just one declaration so far.
    pub(super) fn is_alone_in(&self, scope: ScopeId) -> bool {
        self.members.get(&scope) == Some(&1) && self.scopes.depth(scope) > 0
    }
}
