//! What a name means at a place in the source.

use rustc_hash::FxHashMap;

use super::record::Shape;
use super::{Class, Def, Evaluator, Fault, Field, Outcome, Thunk};
use crate::lex::Place;
use crate::syntax::ast::{Name, TypeName};
use crate::value::{Type, Variable};

/// The circumstances of an evaluation, kept so that it gives the same result however late it runs.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// How many global names can be seen.
    pub(super) time: u32,
    /// The name of the class or def that is being defined.
    pub(super) record: Option<Place>,
    /// Whether all of that is being evaluated.
    pub(super) eager: bool,
    /// Whether a loop or a `defm` is giving values to the variables in a record.
    pub(super) substitutes: bool,
}

impl Context {
    pub(super) fn is_in_record(self) -> bool {
        self.record.is_some() || self.substitutes
    }
}

/// Each `defvar` in a block, by the block and its name: its number and its value.
pub(super) type Locals<'a> = FxHashMap<(usize, &'a str), (usize, &'a Thunk<'a>)>;

#[derive(Clone, Copy)]
pub(super) struct Global<'a> {
    time: u32,
    pub(super) meaning: Meaning<'a>,
    at: Place,
}

/// The names that an expression can see, apart from globals. Extending it leaves copies unchanged.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope<'a> {
    innermost: Option<&'a Link<'a>>,
    /// How many fields the enclosing record has so far.
    pub(super) fields: usize,
    pub(super) context: Context,
}

struct Link<'a> {
    names: Names<'a>,
    outer: Option<&'a Link<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum Names<'a> {
    /// The `defvar`s of a block. All are numbered; these are the numbers of its first and its latest.
    Locals {
        block: usize,
        latest: usize,
    },
    Variables(&'a [Variable<'a>]),
    Fields(&'a Shape<'a>),
    /// A def can name itself. A global of that name would be an error anyway.
    Own(&'a str, &'a [&'a Class<'a>]),
    /// The start of a block, where a local may hide an outer one.
    Block,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    Value(&'a Thunk<'a>),
    Def(&'a Def<'a>),
    Variable(&'a Variable<'a>),
    Field(&'a Field<'a>),
    Own(&'a [&'a Class<'a>]),
}

impl<'a> Scope<'a> {
    pub(super) fn at(self, context: Context) -> Self {
        Self { context, ..self }
    }

    pub(super) fn is_global(&self) -> bool {
        self.innermost.is_none()
    }

    fn links(&self) -> impl Iterator<Item = Names<'a>> + use<'a> {
        std::iter::successors(self.innermost, |link| link.outer).map(|link| link.names)
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn now(&self, record: Option<Place>, eager: bool) -> Context {
        let eager = eager || self.eager.get();
        Context { time: self.time.get(), record, eager, substitutes: false }
    }

    pub(super) fn extend(&self, scope: Scope<'a>, names: Names<'a>) -> Scope<'a> {
        Scope { innermost: Some(self.alloc(Link { names, outer: scope.innermost })), ..scope }
    }

    /// Whether the innermost block has a `defvar` called `name`.
    pub(super) fn declares(&self, scope: &Scope<'a>, name: &'a str) -> bool {
        matches!(scope.links().next(), Some(Names::Locals { block, .. }) if self.locals.borrow().contains_key(&(block, name)))
    }

    pub(super) fn declare_local(
        &self,
        scope: Scope<'a>,
        name: Name<'a>,
        value: &'a Thunk<'a>,
    ) -> Outcome<Scope<'a>> {
        if self.declares(&scope, name.text) {
            return Err(Fault::new(
                name.at,
                format!("the variable `{}` is already defined", name.text),
            ));
        }
        let mut locals = self.locals.borrow_mut();
        let latest = locals.len();
        let (block, innermost) = match scope.innermost {
            Some(&Link { names: Names::Locals { block, .. }, outer }) => (block, outer),
            innermost => (latest, innermost),
        };
        locals.insert((block, name.text), (latest, value));
        Ok(self.extend(Scope { innermost, ..scope }, Names::Locals { block, latest }))
    }

    pub(super) fn declare_global(&self, name: Name<'a>, meaning: Meaning<'a>) -> Outcome<()> {
        let global = Global { time: self.time.get(), meaning, at: name.at };
        self.time.set(global.time + 1);
        match self.globals.borrow_mut().insert(name.text, global) {
            Some(first) => Err(already_defined(name, first.at)),
            None => Ok(()),
        }
    }

    /// Makes an anonymous record known by name. When it is made depends on demand, so it has no time.
    pub(super) fn declare_instance(&self, def: &'a Def<'a>) {
        self.globals.borrow_mut().entry(def.name).or_insert(Global {
            time: 0,
            meaning: Meaning::Def(def),
            at: def.at,
        });
    }

    pub(super) fn local(&self, scope: &Scope<'a>, name: &'a str) -> Option<Meaning<'a>> {
        scope.links().find_map(|names| match names {
            Names::Locals { block, latest } => {
                let (number, value) = *self.locals.borrow().get(&(block, name))?;
                (number <= latest).then_some(Meaning::Value(value))
            }
            Names::Variables(variables) => {
                variables.iter().find(|v| v.name == name).map(Meaning::Variable)
            }
            Names::Fields(shape) => {
                let (index, field) = self.find_field(shape, name)?;
                (index < scope.fields).then_some(Meaning::Field(field))
            }
            Names::Own(..) | Names::Block => None,
        })
    }

    pub(super) fn global(&self, name: &str, time: u32) -> Option<Meaning<'a>> {
        self.globals
            .borrow()
            .get(name)
            .filter(|global| global.time < time)
            .map(|global| global.meaning)
    }

    pub(crate) fn def_named(&self, name: &str, time: u32) -> Option<&'a Def<'a>> {
        match self.global(name, time)? {
            Meaning::Def(def) => Some(def),
            _ => None,
        }
    }

    /// The global, or the def being defined, that `name` is.
    pub(super) fn nonlocal(&self, scope: &Scope<'a>, name: Name<'a>) -> Outcome<Meaning<'a>> {
        let own = || {
            scope.links().find_map(|names| match names {
                Names::Own(own, classes) if own == name.text => Some(Meaning::Own(classes)),
                _ => None,
            })
        };
        self.global(name.text, scope.context.time)
            .or_else(own)
            .ok_or_else(|| self.unknown_name(scope, name))
    }

    pub(super) fn class_named(&self, name: Name<'a>) -> Outcome<&'a Class<'a>> {
        let classes = self.classes.borrow();
        let unknown = || Fault::missing(name.at, format!("there is no class `{}`", name.text));
        match classes.get(name.text) {
            Some(class) if class.at.start < name.at.start => Ok(class),
            Some(class) => Err(unknown().note(class.at, "it is only defined later")),
            None => Err(unknown().suggest(name.text, classes.keys().copied())),
        }
    }

    pub(super) fn type_named(&self, name: &TypeName<'a>) -> Outcome<Type<'a>> {
        Ok(match *name {
            TypeName::List(element) => Type::List(self.alloc(self.type_named(element)?)),
            TypeName::Bits(width, at) => Type::Bits(
                width.try_into().map_err(|_| Fault::new(at, "a width cannot be negative"))?,
            ),
            TypeName::Named(name) => match name.text {
                "bit" => Type::Bit,
                "int" => Type::Int,
                "string" | "code" => Type::String,
                "dag" => Type::Dag,
                other => match self.aliases.borrow().get(other) {
                    Some((ty, at)) if at.start < name.at.start => *ty,
                    _ => Type::Record(self.alloc([self.class_named(name)?])),
                },
            },
        })
    }

    fn unknown_name(&self, scope: &Scope<'a>, name: Name<'a>) -> Fault {
        let fault = Fault::missing(name.at, format!("`{}` is not defined", name.text));
        let globals = self.globals.borrow();
        if let Some(later) = globals.get(name.text) {
            return fault.note(later.at, "it is only defined later");
        }
        if self.classes.borrow().contains_key(name.text) {
            return fault
                .help(&format!("it is a class; `{}<...>` makes a record of it", name.text));
        }
        let mut known: Vec<&str> = globals.keys().copied().collect();
        for names in scope.links() {
            match names {
                Names::Locals { block, .. } => {
                    known.extend(
                        self.locals.borrow().keys().filter(|key| key.0 == block).map(|key| key.1),
                    );
                }
                Names::Variables(variables) => {
                    known.extend(variables.iter().map(|variable| variable.name))
                }
                Names::Fields(shape) => {
                    known.extend(shape.fields().iter().take(scope.fields).map(|field| field.name))
                }
                Names::Own(..) | Names::Block => {}
            }
        }
        fault.suggest(name.text, known)
    }
}

pub(super) fn already_defined(name: Name<'_>, first: Place) -> Fault {
    Fault::new(name.at, format!("`{}` is already defined", name.text))
        .note(first, "the first definition is here")
}
