//! Running statements.

mod checks;
mod entries;
mod multiclass;

use self::entries::{Entry, Loop, Prototype};
pub(super) use self::multiclass::Multiclass;
use super::demand::Postponed;
use super::record::{Effort, Recipe, Subject};
use super::scope::{Context, Meaning, Names, Scope, already_defined};
use super::thunk::{Origin, Purpose};
use super::{Evaluator, Fault, Outcome, Thunk};
use crate::lex::Place;
use crate::syntax::ast::{Block, Expr, Let, Name, Outline, Range, Statement, TypeName};
use crate::value::{Bang, Operator, Type, Value, Variable};

/// What encloses a statement.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) lets: Option<&'a OuterLets<'a>>,
    /// The `NAME` of the enclosing multiclass.
    multiclass: Option<&'a Variable<'a>>,
    in_loop: bool,
}

/// One `let ... in`.
pub(super) struct OuterLets<'a> {
    pub(super) assignments: &'a [(&'a Let<'a>, &'a Thunk<'a>)],
    pub(super) scope: Scope<'a>,
    pub(super) outer: Option<&'a OuterLets<'a>>,
}

/// A `defset` that is still collecting.
pub(super) struct Defset<'a> {
    element: Type<'a>,
    members: Vec<Value<'a>>,
}

impl Surroundings<'_> {
    pub(super) fn at(&self, context: Context) -> Self {
        Self { scope: self.scope.at(context), ..*self }
    }

    /// Whether what is defined here is a pattern, kept until its variables have values.
    fn is_pattern(&self) -> bool {
        self.in_loop || self.multiclass.is_some()
    }
}

impl<'a> Evaluator<'a> {
    pub(crate) fn run(&self, statements: &'a [Statement<'a>]) -> Outcome<()> {
        self.statements(statements, &mut Surroundings::default(), &mut Vec::new())
    }

    fn statements(
        &self,
        statements: &'a [Statement<'a>],
        around: &mut Surroundings<'a>,
        entries: &mut Vec<Entry<'a>>,
    ) -> Outcome<()> {
        self.descend(|| {
            statements.iter().try_for_each(|statement| self.statement(statement, around, entries))
        })
    }

    fn statement(
        &self,
        statement: &'a Statement<'a>,
        around: &mut Surroundings<'a>,
        entries: &mut Vec<Entry<'a>>,
    ) -> Outcome<()> {
        around.scope.context = self.now(None, false);
        self.context.set(around.scope.context);
        self.statement.set(statement.place());
        match statement {
            Statement::Class(name, _) | Statement::Multiclass(name, ..) if around.is_pattern() => {
                Err(Fault::new(
                    name.at,
                    "a class or multiclass cannot be defined in a loop, an `if` or a multiclass",
                ))
            }
            Statement::Class(name, outline) => self.declare_class(*name, outline, around),
            Statement::Multiclass(name, header, body) => {
                self.declare_multiclass(*name, header, body, around)
            }
            Statement::Def(name, outline) => self.def(name.as_ref(), outline, around, entries),
            Statement::Defm { name, parents, at } => {
                self.defm(name.as_ref(), parents, *at, around, entries)
            }
            Statement::Defset(ty, name, body) => self.defset(ty, *name, body, around, entries),
            Statement::Deftype(name, ty) => self.deftype(*name, ty),
            Statement::Foreach(name, ranges, body) => {
                self.foreach(*name, ranges, body, around, entries)
            }
            Statement::If(condition, then, otherwise) => {
                self.branch(condition, then, otherwise.as_ref(), around, entries)
            }
            Statement::Let(assignments, body) => self.let_in(assignments, body, around, entries),
            Statement::Check(check) => {
                self.add_entry(self.free_check(check, around.scope)?, around, entries)
            }
            Statement::Defvar(name, value) => {
                let value = self.free_value(value, around.scope)?;
                if around.scope.is_global() {
                    return self.declare_global(*name, Meaning::Value(value));
                }
                around.scope = self.declare_local(around.scope, *name, value)?;
                Ok(())
            }
        }
    }

    /// A value that is outside any record.
    fn free_value(&self, expr: &'a Expr<'a>, scope: Scope<'a>) -> Outcome<&'a Thunk<'a>> {
        let thunk =
            self.written(expr, Origin::Scope(self.outside_record(scope, expr.at)), Purpose::Any);
        self.postpone(Postponed::Value(thunk));
        self.settle(thunk, expr.at).map(|()| thunk)
    }

    /// A value that a statement needs at once.
    fn needed_value(
        &self,
        text: Place,
        scope: Scope<'a>,
        lower: impl FnOnce(&Scope<'a>) -> Outcome<Value<'a>>,
    ) -> Outcome<Value<'a>> {
        let scope = self.outside_record(scope, text);
        let value = self.within(scope.context, || lower(&scope))?;
        self.settle(&Thunk::ready(value), text).map(|()| value)
    }

    /// The name of a def or defm, if it has one. In a multiclass it holds `NAME`, at the front by default.
    fn object_name(
        &self,
        name: Option<&Expr<'a>>,
        around: &Surroundings<'a>,
    ) -> Outcome<Option<Value<'a>>> {
        let Some(expr) = name else { return Ok(None) };
        match self.needed_value(expr.at, around.scope, |scope| self.lower_name(expr, scope))? {
            Value::Unset => Ok(None),
            name if name.ty() == Some(Type::String) => {
                self.prefixed(name, expr.at, around).map(Some)
            }
            other => Err(Fault::new(
                expr.at,
                format!("a record's name is a string, not {}", other.describe()),
            )),
        }
    }

    fn prefixed(
        &self,
        name: Value<'a>,
        at: Place,
        around: &Surroundings<'a>,
    ) -> Outcome<Value<'a>> {
        let Some(prefix) = around.multiclass.filter(|prefix| !name.mentions(prefix)) else {
            return Ok(name);
        };
        let prefix = self.apply(Operator::Variable(prefix), Type::String, at, &[])?;
        self.apply(Operator::Bang(Bang::StrConcat), Type::String, at, &[prefix, name])
    }

    fn def(
        &self,
        name: Option<&Expr<'a>>,
        outline: &'a Outline<'a>,
        around: &Surroundings<'a>,
        entries: &mut Vec<Entry<'a>>,
    ) -> Outcome<()> {
        let at = name.map_or(outline.at.first(), |name| name.at);
        let (name, placeholder) = match self.object_name(name, around)? {
            Some(name) => (name, None),
            None => {
                (self.apply(Operator::OwnName, Type::String, at, &[])?, Some(self.anonymous_name()))
            }
        };
        let classes = self.with_parents(&[], outline.parents.iter().copied())?;
        let effort = self.effort(classes, self.spawns(outline.at, outline.parents.iter().copied()));
        let around_body = around.at(self.now(Some(at), effort == Effort::All));
        let draft = self.draft(
            Recipe::Declared { outline, subject: Subject::Def(name, classes), around: around_body },
            effort,
        );
        self.build_if_eager(draft)?;
        self.add_entry(
            Entry::Def(Prototype { name, placeholder, classes, draft, at, defms: &[] }),
            around,
            entries,
        )
    }

    fn defset(
        &self,
        ty: &TypeName<'a>,
        name: Name<'a>,
        body: &Block<'a>,
        around: &mut Surroundings<'a>,
        entries: &mut Vec<Entry<'a>>,
    ) -> Outcome<()> {
        let element = self
            .type_named(ty)?
            .element()
            .ok_or_else(|| Fault::new(name.at, "a `defset` needs a list type"))?;
        if around.multiclass.is_some() {
            return Err(Fault::new(name.at, "a `defset` cannot be defined in a multiclass"));
        }
        self.defsets.borrow_mut().push(Defset { element, members: Vec::new() });
        self.statements(body.statements, around, entries)?;
        let members =
            self.defsets.borrow_mut().pop().map(|defset| defset.members).unwrap_or_default();
        self.declare_global(
            name,
            Meaning::Value(self.alloc(Thunk::ready(self.list_of(&members, element)?))),
        )
    }

    fn deftype(&self, name: Name<'a>, ty: &TypeName<'a>) -> Outcome<()> {
        let class = self.classes.borrow().get(name.text).map(|class| class.at);
        if let Some(first) =
            class.or_else(|| self.aliases.borrow().get(name.text).map(|&(_, at)| at))
        {
            return Err(already_defined(name, first));
        }
        let ty = self.type_named(ty)?;
        if let Type::Record(_) = ty {
            return Err(Fault::new(
                name.at,
                format!("`deftype` cannot give another name to the class `{ty}`"),
            ));
        }
        self.aliases.borrow_mut().insert(name.text, (ty, name.at));
        Ok(())
    }

    fn let_in(
        &self,
        assignments: &'a [Let<'a>],
        body: &Block<'a>,
        around: &mut Surroundings<'a>,
        entries: &mut Vec<Entry<'a>>,
    ) -> Outcome<()> {
        let scope = around.scope;
        let assignments = self.collect(
            assignments.iter().map(|each| Ok((each, self.free_value(&each.value, scope)?))),
        )?;
        let mut inner = Surroundings {
            lets: Some(self.alloc(OuterLets { assignments, scope, outer: around.lets })),
            ..*around
        };
        if body.braced {
            inner.scope = self.extend(scope, Names::Block);
        }
        self.statements(body.statements, &mut inner, entries)?;
        if !body.braced {
            around.scope = inner.scope;
        }
        Ok(())
    }

    fn foreach(
        &self,
        name: Name<'a>,
        ranges: &[Range<'a>],
        body: &Block<'a>,
        around: &Surroundings<'a>,
        entries: &mut Vec<Entry<'a>>,
    ) -> Outcome<()> {
        let end = ranges.last().map_or(name.at, |range| range.last.unwrap_or(range.first).at).end;
        let at = Place { end, ..name.at };
        let list =
            self.needed_value(at, around.scope, |scope| self.lower_iteration(ranges, scope))?;
        let ty = list.ty().and_then(Type::element).unwrap_or(Type::Int);
        let variables =
            self.alloc([Variable { name: name.text, ty, index: 0, qualifier: ["", ""] }]);
        self.repeat(Loop { variables, list, body: &[], at }, body, around, entries)
    }

    /// Each branch of an `if` is a loop that runs once or not at all.
    fn branch(
        &self,
        condition: &Expr<'a>,
        then: &Block<'a>,
        otherwise: Option<&Block<'a>>,
        around: &Surroundings<'a>,
        entries: &mut Vec<Entry<'a>>,
    ) -> Outcome<()> {
        let at = condition.at;
        let condition =
            self.needed_value(at, around.scope, |scope| self.lower(condition, scope, None))?;
        let (once, never) =
            (self.list_of(&[Value::Bit(true)], Type::Bit)?, self.list(&[], Type::Bit)?);
        for (body, operands) in
            [(Some(then), [condition, once, never]), (otherwise, [condition, never, once])]
        {
            let Some(body) = body else { continue };
            let list =
                self.apply(Operator::Bang(Bang::If), Type::List(&Type::Bit), at, &operands)?;
            self.repeat(Loop { variables: &[], list, body: &[], at }, body, around, entries)?;
        }
        Ok(())
    }

    /// Gives `head` its body, and adds it.
    fn repeat(
        &self,
        head: Loop<'a>,
        body: &Block<'a>,
        around: &Surroundings<'a>,
        entries: &mut Vec<Entry<'a>>,
    ) -> Outcome<()> {
        let scope = self.extend(around.scope, Names::Variables(head.variables));
        let mut repeated = Vec::new();
        self.statements(
            body.statements,
            &mut Surroundings { scope, in_loop: true, ..*around },
            &mut repeated,
        )?;
        self.add_entry(
            Entry::Loop(Loop { body: self.arena.alloc_slice_copy(&repeated), ..head }),
            around,
            entries,
        )
    }
}
