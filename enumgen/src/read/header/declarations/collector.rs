//! Gathering what a header declares into a model.

use enumgen_support::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{
    Case, Constant, ConstantValue, CppPath, Enum, IntType, Model, Naming, Origin, Unreadable,
};
use crate::read::header::expressions::types::Specifiers;
use crate::read::header::expressions::{Entity, GLOBAL, Name, ScopeId, Scopes, Target, Type};
use crate::read::header::tokens::{Context, Cursor, FileId, Place, Token};

/// Roughly what the later stages need for an item. Macros can make very many from a small file.
const BYTES_PER_ENUM: usize = 16 << 10;
const BYTES_PER_NAME: usize = 2 << 10;

/// Where a declaration is.
#[derive(Clone, Copy)]
pub(super) struct Within<'a> {
    pub(super) scope: ScopeId,
    pub(super) is_class: bool,
    /// Only structs are around it, as in C.
    pub(super) is_c: bool,
    pub(super) obstacle: Option<Obstacle<'a>>,
}

/// Why nothing that is declared somewhere has a value.
#[derive(Clone, Copy)]
pub(super) enum Obstacle<'a> {
    Template(Place),
    /// A token that is not understood, and so may be a macro that changes anything.
    Stray(&'a Token<'a>),
}

impl<'a> Within<'a> {
    /// The same place, after `tokens` that should be only attributes and keywords such as `static`.
    pub(super) fn behind(self, mut tokens: Cursor<'a>) -> Self {
        Specifiers::of(Type::Unknown).take_keywords(&mut tokens);
        let is_alias =
            tokens.text() == "using" && tokens.rest.last().is_some_and(|last| last.is("="));
        let stray = tokens.peek().filter(|_| !is_alias).map(Obstacle::Stray);
        Self { obstacle: self.obstacle.or(stray), ..self }
    }

    pub(super) fn is_template(&self) -> bool {
        matches!(self.obstacle, Some(Obstacle::Template(_)))
    }

    pub(super) fn check(&self, cx: &Context) -> Result<()> {
        match self.obstacle {
            None => Ok(()),
            Some(Obstacle::Template(place)) => Err(cx.error(place, "it is in a template")),
            Some(Obstacle::Stray(token)) => Err(stray(cx, token)),
        }
    }
}

/// Whether `word` is spelt as macros are. That decides only which word an error blames.
pub(super) fn is_macro(word: &str) -> bool {
    word.starts_with("__") || (word.len() > 1 && !word.contains(char::is_lowercase))
}

/// An error for a token that has no meaning where it is.
pub(super) fn stray(cx: &Context, token: &Token) -> Error {
    let error = cx.error(token.place, format!("`{}` is not understood here", token.text));
    if token.is_word() {
        error.help("if it is a macro, include its header, or define it with `-D`")
    } else {
        error
    }
}

pub(crate) struct Collector<'a> {
    pub(crate) cx: &'a Context,
    pub(crate) scopes: Scopes<'a>,
    /// Whether calls of a macro are the rows of a table.
    pub(crate) is_row: &'a dyn Fn(&str) -> bool,
    /// The parameters of the templates that are being read.
    pub(super) parameters: FxHashSet<&'a str>,
    pub(crate) unknown_macros: FxHashSet<&'a str>,
    /// The enums that go by their tags, which a `typedef` in C may reuse, as indices of `items`.
    pub(super) tagged: FxHashMap<&'a str, usize>,
    /// The first file that has an enum or constant which is not wanted.
    pub(crate) passed_over: Option<FileId>,
    /// The last item that was given the comments around it.
    documented: Place,
    /// How many declarations each namespace has.
    members: FxHashMap<ScopeId, usize>,
    pub(super) items: Vec<Item>,
}

/// An enum or a constant, in the order of the file.
pub(crate) enum Item {
    Enum(Enum),
    /// An enum with no name. What it becomes depends on what else its scope turns out to hold.
    Anonymous(ScopeId, Place, Enum),
    Constant(Constant),
    Unreadable(Unreadable),
}

impl<'a> Collector<'a> {
    pub(crate) fn new(cx: &'a Context, target: Target, is_row: &'a dyn Fn(&str) -> bool) -> Self {
        Self {
            cx,
            scopes: Scopes::new(target),
            is_row,
            parameters: FxHashSet::default(),
            unknown_macros: FxHashSet::default(),
            tagged: FxHashMap::default(),
            passed_over: None,
            documented: Place::default(),
            members: FxHashMap::default(),
            items: Vec::new(),
        }
    }

    pub(super) fn count_member(&mut self, namespace: ScopeId) {
        *self.members.entry(self.scopes.named(namespace)).or_default() += 1;
    }

    /// Whether the item at `place` is wanted.
    pub(super) fn takes(&mut self, place: Place) -> bool {
        let is_taken = self.cx.is_taken(place);
        if !is_taken {
            self.passed_over = Some(place.file);
        }
        is_taken
    }

    /// The scope in which a definition of `name` declares it.
    pub(super) fn home(&mut self, name: &Name<'a>, from: ScopeId) -> Result<ScopeId> {
        self.cx.check_nesting(name.qualifiers.len(), "scopes", name.place)?;
        Ok(match self.scopes.qualifier(from, name) {
            Ok(scope) => scope.unwrap_or(from),
            Err(_) => {
                name.qualifiers.iter().fold(from, |scope, name| self.scopes.open(scope, name, name))
            }
        })
    }

    pub(super) fn declare_type(&mut self, within: Within, name: &'a str, ty: Type) {
        let ty = if within.obstacle.is_some() { Type::Unknown } else { ty };
        self.scopes.declare(within.scope, name, Entity::Type(ty));
    }

    /// Records that the item at `paths` has no value. If it `is_needed`, selecting it is an error.
    pub(crate) fn give_up(&mut self, paths: Vec<CppPath>, is_needed: bool, error: Error) {
        let error =
            error.help(format!("to go without it, use `--skip '{}'` or `--only`", paths[0]));
        self.push(Item::Unreadable(Unreadable { paths, is_enum: is_needed, error }));
    }

    pub(crate) fn push(&mut self, item: Item) {
        self.items.push(item);
    }

    /// Drops an unreadable enum that a table of the same name stands in for.
    pub(crate) fn forget_enum(&mut self, path: &CppPath) {
        self.items.retain(|item| !matches!(item, Item::Unreadable(item) if item.paths[0] == *path));
    }

    /// The full name of `name` in `scope`.
    pub(crate) fn path(&self, scope: ScopeId, name: &str, place: Place) -> Result<CppPath> {
        let path = self.scopes.path(scope, name);
        let bytes: usize = path.namespace.iter().map(|part| part.len() + size_of::<String>()).sum();
        self.cx.spend(BYTES_PER_NAME + bytes, place).map(|()| path)
    }

    /// The comments around the item at `place`.
    pub(crate) fn doc(&mut self, place: Place) -> String {
        // Items that one macro call gives share its place, and its comment is about none of them.
        if std::mem::replace(&mut self.documented, place) == place {
            return String::new();
        }
        self.cx.comments_around(place)
    }

    pub(crate) fn origin(&self, place: Place) -> Origin {
        Origin { span: self.cx.span(place), included: false }
    }

    /// A case whose text form is its name.
    pub(crate) fn case(&self, name: &str, value: i128, doc: String, at: Place) -> Result<Case> {
        self.cx.spend(BYTES_PER_NAME + doc.len(), at)?;
        Ok(Case { doc, ..Case::new(name, value, self.cx.span(at)) })
    }

    pub(crate) fn new_enum(&self, path: CppPath, repr: IntType, at: Place) -> Result<Enum> {
        self.cx.spend(BYTES_PER_ENUM, at)?;
        Ok(Enum::new(path, repr, Naming::C, self.origin(at)))
    }

    pub(crate) fn finish(mut self) -> Result<Model> {
        let mut model = Model::default();
        for item in std::mem::take(&mut self.items) {
            match item {
                Item::Enum(named) => model.enums.push(named),
                Item::Anonymous(scope, _, cases) if self.is_alone_in(scope) => {
                    model.enums.push(Enum { path: self.scopes.own_path(scope), ..cases });
                }
                Item::Anonymous(scope, at, Enum { cases, repr, doc: about_all, .. }) => {
                    let is_single = cases.len() == 1;
                    for Case { symbol, value, doc, span, .. } in cases {
                        model.constants.push(Constant {
                            path: self.path(scope, &symbol, at)?,
                            doc: if is_single && doc.is_empty() { about_all.clone() } else { doc },
                            value: ConstantValue::Int(value, repr),
                            origin: Origin { span, included: false },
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
        let scope = self.scopes.named(scope);
        self.members.get(&scope) == Some(&1) && scope != GLOBAL
    }
}
