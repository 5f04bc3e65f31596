//! Laying out a record's fields from its parents, the `let`s around it, and its body.
//!
//! Nothing is evaluated here. Each value becomes a thunk.

use super::draft::{Body, Check, Subject};
use super::{Field, Shape, Template};
use crate::eval::scope::{Names, Scope};
use crate::eval::statement::{OuterLets, Surroundings};
use crate::eval::thunk::{Origin, Purpose, Update};
use crate::eval::{Evaluator, Fault, Outcome, Thunk};
use crate::syntax::ast::{self, Item, LetMode, Outline, Reference};
use crate::value::{Type, Value};

/// A body, and every thunk that went into it in the order of the source, overridden ones too.
type Built<'a> = (Body<'a>, Vec<&'a Thunk<'a>>);

pub(super) struct Builder<'e, 'a> {
    evaluator: &'e Evaluator<'a>,
    scope: Scope<'a>,
    shape: &'a Shape<'a>,
    values: Vec<&'a Thunk<'a>>,
    checks: Vec<Check<'a>>,
    thunks: Vec<&'a Thunk<'a>>,
}

impl<'e, 'a> Builder<'e, 'a> {
    pub(super) fn declared(
        evaluator: &'e Evaluator<'a>,
        outline: &Outline<'a>,
        subject: Subject<'a>,
        around: &Surroundings<'a>,
    ) -> Outcome<Built<'a>> {
        let (header, items) =
            evaluator.parser.borrow_mut().parse(evaluator.tokens, evaluator.arena, outline)?;
        let mut builder = Self::new(evaluator, around.scope);
        let mut template = Template::default();
        let name = match subject {
            Subject::Class(class) => {
                (template, builder.scope) = evaluator.declare_template(
                    [class.name, ":"],
                    header.parameters,
                    around.scope,
                )?;
                builder.thunks.extend(template.defaults.iter().flatten());
                evaluator.implicit_name(template, class.at)?
            }
            Subject::Def(name, classes) => {
                if let Some(own) = name.as_str() {
                    builder.scope = evaluator.extend(around.scope, Names::Own(own, classes));
                }
                name
            }
        };
        builder.scope = evaluator.extend(builder.scope, Names::Fields(builder.shape));
        header.parents.iter().try_for_each(|parent| builder.inherit(parent, name))?;
        builder.apply_outer(around.lets)?;
        items.iter().try_for_each(|item| builder.item(item))?;
        builder.finish(template)
    }

    pub(super) fn extended(
        evaluator: &'e Evaluator<'a>,
        base: &Body<'a>,
        name: Value<'a>,
        parents: &'a [Reference<'a>],
        around: &Surroundings<'a>,
    ) -> Outcome<Built<'a>> {
        let mut builder = Self::new(evaluator, around.scope);
        builder.shape.start_as(base.shape);
        builder.values.extend(base.values);
        builder.checks.extend(base.checks);
        parents.iter().try_for_each(|parent| builder.inherit(parent, name))?;
        builder.apply_outer(around.lets)?;
        builder.finish(Template::default())
    }

    fn new(evaluator: &'e Evaluator<'a>, scope: Scope<'a>) -> Self {
        let (values, thunks) = (Vec::with_capacity(48), Vec::with_capacity(64));
        Self { evaluator, scope, shape: evaluator.new_shape(), values, checks: Vec::new(), thunks }
    }

    fn finish(self, template: Template<'a>) -> Outcome<Built<'a>> {
        let Self { evaluator, shape, values, checks, thunks, .. } = self;
        evaluator.reserve::<Check<'a>>(checks.len())?;
        let (values, checks) =
            (evaluator.arena.alloc_slice_copy(&values), evaluator.arena.alloc_slice_copy(&checks));
        Ok((Body { template, shape, values, checks }, thunks))
    }

    fn add(&mut self, field: &'a Field<'a>, value: &'a Thunk<'a>) {
        self.evaluator.add_field(self.shape, field);
        self.values.push(value);
        self.scope.fields = self.values.len();
    }

    fn inherit(&mut self, parent: &'a Reference<'a>, name: Value<'a>) -> Outcome<()> {
        let evaluator = self.evaluator;
        let Some(draft) = evaluator.class_named(parent.name)?.draft_before(parent.name.at) else {
            return Ok(());
        };
        let body = evaluator.build(draft)?;
        let bindings = evaluator.bind(
            body.template,
            parent,
            name,
            self.scope,
            Purpose::Argument,
            |argument, _| {
                self.thunks.push(argument);
                Ok(())
            },
        )?;
        let is_first = self.values.is_empty();
        if is_first {
            self.shape.start_as(body.shape);
        }
        for (&field, &value) in body.shape.fields().iter().zip(body.values) {
            // An earlier field of the same name keeps its type and its position.
            let earlier =
                if is_first { None } else { evaluator.find_field(self.shape, field.name) };
            let value = match earlier {
                Some((_, first)) if first.ty != field.ty => {
                    evaluator.converted(value, bindings, Some(first))
                }
                _ => evaluator.substituted(value, bindings, Some(field)),
            };
            match earlier {
                Some((index, _)) => self.values[index] = value,
                None if is_first => self.values.push(value),
                None => self.add(field, value),
            }
            self.thunks.push(value);
        }
        self.scope.fields = self.values.len();
        body.checks
            .iter()
            .for_each(|check| self.check(evaluator.substitute_check(check, bindings)));
        Ok(())
    }

    fn apply_outer(&mut self, lets: Option<&OuterLets<'a>>) -> Outcome<()> {
        let Some(lets) = lets else { return Ok(()) };
        self.apply_outer(lets.outer)?;
        lets.assignments.iter().try_for_each(|&(assignment, value)| {
            self.assign(assignment, Origin::Shared(value), lets.scope)
        })
    }

    fn item(&mut self, item: &'a Item<'a>) -> Outcome<()> {
        match item {
            Item::Field(field) => self.declare(field)?,
            Item::Let(assignment) => {
                self.assign(assignment, Origin::Scope(self.scope), self.scope)?
            }
            Item::Check(check) => self.check(self.evaluator.check(check, self.scope)),
            Item::Defvar(name, value) => {
                if let Some((_, field)) = self.evaluator.find_field(self.shape, name.text) {
                    let fault = Fault::new(name.at, format!("`{}` is already a field", name.text));
                    return Err(fault.note(field.at, "it is declared here"));
                }
                let value = self.evaluator.written(value, Origin::Scope(self.scope), Purpose::Any);
                self.scope = self.evaluator.declare_local(self.scope, *name, value)?;
                self.thunks.push(value);
            }
        }
        Ok(())
    }

    fn check(&mut self, check: Check<'a>) {
        self.thunks.extend(check.thunks());
        self.checks.push(check);
    }

    fn declare(&mut self, declaration: &'a ast::Field<'a>) -> Outcome<()> {
        let (evaluator, name) = (self.evaluator, declaration.name);
        if name.text == "NAME" || evaluator.declares(&self.scope, name.text) {
            return Err(Fault::new(name.at, format!("`{}` is already a variable", name.text)));
        }
        let ty = evaluator.type_named(&declaration.ty)?;
        let new = Field {
            name: name.text,
            ty,
            may_stay_unresolved: declaration.may_stay_unresolved,
            at: name.at,
        };
        let (index, field) = match evaluator.find_field(self.shape, name.text) {
            Some(earlier) => earlier,
            None => (self.values.len(), evaluator.alloc(new)),
        };
        // The field's own value can already see it.
        self.scope.fields = self.values.len().max(index + 1);
        let value = match &declaration.value {
            Some(value) => {
                evaluator.written(value, Origin::Scope(self.scope), Purpose::Field(field))
            }
            None => {
                evaluator.alloc(Thunk::ready(evaluator.as_field(Value::Unset, field, name.at)?))
            }
        };
        match self.values.get_mut(index) {
            Some(earlier) => *earlier = value,
            None => self.add(field, value),
        }
        self.thunks.push(value);
        Ok(())
    }

    fn assign(
        &mut self,
        assignment: &'a ast::Let<'a>,
        origin: Origin<'a>,
        scope: Scope<'a>,
    ) -> Outcome<()> {
        let (evaluator, name) = (self.evaluator, assignment.name);
        let Some((index, field)) = evaluator.find_field(self.shape, name.text) else {
            let fault =
                Fault::missing(name.at, format!("there is no field `{}` to set", name.text));
            let fault =
                fault.suggest(name.text, self.shape.fields().iter().map(|field| field.name));
            return Err(fault.in_record(self.scope.context.record, evaluator.tokens));
        };
        let update = |update: Update<'a>| Purpose::Update(field, self.values[index], update);
        let purpose = match (assignment.mode, assignment.bits, field.ty) {
            (LetMode::Replace, [], _) => Purpose::Field(field),
            (mode, [], _) => update(Update::Join(mode)),
            (LetMode::Replace, ranges, Type::Bits(width)) => {
                let bits = evaluator
                    .within(scope.context, || evaluator.bit_positions(ranges, width, &scope))?;
                let mut sorted = bits.to_vec();
                sorted.sort_unstable();
                if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
                    return Err(Fault::new(
                        name.at,
                        format!("bit {} of `{}` is set twice", pair[0], name.text),
                    ));
                }
                update(Update::Bits(bits))
            }
            (_, _, ty) => {
                return Err(Fault::new(
                    name.at,
                    format!("cannot set bits of `{}`, a `{ty}`, this way", name.text),
                ));
            }
        };
        self.values[index] = evaluator.written(&assignment.value, origin, purpose);
        self.thunks.push(self.values[index]);
        Ok(())
    }
}
