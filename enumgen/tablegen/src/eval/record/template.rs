//! Template parameters, and the arguments that are given for them.

use crate::eval::resolve::Bindings;
use crate::eval::scope::{Context, Names, Scope, already_defined};
use crate::eval::thunk::{Origin, Purpose, Written};
use crate::eval::{Evaluator, Fault, Outcome, Thunk};
use crate::lex::Place;
use crate::syntax::ast::{self, ExprKind, Name, Reference};
use crate::value::{Operator, Slot, Type, Value, Variable};

/// The parameters of a class or multiclass.
#[derive(Clone, Copy, Default)]
pub(in crate::eval) struct Template<'a> {
    /// The parameters, and then `NAME`.
    pub(in crate::eval) variables: &'a [Variable<'a>],
    /// One for each parameter. A default of `?` is no default.
    pub(in crate::eval) defaults: &'a [Option<&'a Thunk<'a>>],
}

impl<'a> Evaluator<'a> {
    /// The template, and `scope` with its variables.
    pub(in crate::eval) fn declare_template(
        &self,
        qualifier: [&'a str; 2],
        parameters: &'a [ast::Field<'a>],
        scope: Scope<'a>,
    ) -> Outcome<(Template<'a>, Scope<'a>)> {
        let variables = self.collect((0..parameters.len() + 1).map(|index| {
            let Some(ast::Field { name, ty, .. }) = parameters.get(index) else {
                return Ok(Variable { name: "NAME", ty: Type::String, index, qualifier });
            };
            self.spend(index)?;
            match parameters[..index].iter().find(|earlier| earlier.name.text == name.text) {
                Some(earlier) => Err(already_defined(*name, earlier.name.at)),
                None if name.text == "NAME" => Err(Fault::new(name.at, "`NAME` is reserved")),
                None => {
                    Ok(Variable { name: name.text, ty: self.type_named(ty)?, index, qualifier })
                }
            }
        }))?;
        let defaults =
            self.collect(parameters.iter().zip(variables).map(|(parameter, variable)| {
                let default =
                    parameter.value.as_ref().filter(|value| !matches!(value.kind, ExprKind::Unset));
                Ok(default.map(|default| {
                    let named =
                        self.extend(scope, Names::Variables(&variables[parameters.len()..]));
                    let scope = self.extend(named, Names::Variables(&variables[..variable.index]));
                    self.written(default, Origin::Scope(scope), Purpose::Argument(variable))
                }))
            }))?;
        Ok((Template { variables, defaults }, self.extend(scope, Names::Variables(variables))))
    }

    /// The value of `NAME` inside a template's own definition.
    pub(in crate::eval) fn implicit_name(
        &self,
        template: Template<'a>,
        at: Place,
    ) -> Outcome<Value<'a>> {
        let name = &template.variables[template.defaults.len()];
        self.apply(Operator::Variable(name), Type::String, at, &[])
    }

    /// Which parameter each argument is for.
    pub(in crate::eval) fn match_arguments(
        &self,
        template: Template<'a>,
        reference: &Reference<'a>,
    ) -> Outcome<&'a [Slot]> {
        let Reference { name: Name { text: owner, at }, arguments } = *reference;
        let parameters = &template.variables[..template.defaults.len()];
        let positional = arguments.iter().take_while(|argument| argument.name.is_none()).count();
        let slots =
            self.collect(arguments.iter().enumerate().map(
                |(index, argument)| match argument.name {
                    None if index >= positional => Err(Fault::new(
                        argument.value.at,
                        "a positional argument cannot follow a named one",
                    )),
                    None if index >= parameters.len() => Err(Fault::missing(
                        argument.value.at,
                        format!("too many arguments: `{owner}` takes {}", parameters.len()),
                    )),
                    None => Ok(Slot { index, named: false }),
                    Some(_) if matches!(argument.value.kind, ExprKind::Unset) => {
                        Err(Fault::new(argument.value.at, "a named argument cannot be `?`"))
                    }
                    Some(name) => {
                        self.spend(parameters.len())?;
                        let names = parameters.iter().map(|parameter| parameter.name);
                        let index = names.clone().position(|known| known == name.text).ok_or_else(
                            || {
                                Fault::missing(
                                    name.at,
                                    format!("`{owner}` has no parameter `{}`", name.text),
                                )
                                .suggest(name.text, names)
                            },
                        )?;
                        Ok(Slot { index, named: true })
                    }
                },
            ))?;
        let named = &slots[positional..];
        for (index, parameter) in parameters.iter().enumerate() {
            let complain = |problem: &str| {
                Err(Fault::new(at, format!("`{owner}` {problem} for `{}`", parameter.name)))
            };
            match usize::from(index < positional)
                + named.iter().filter(|slot| slot.index == index).count()
            {
                0 if template.defaults[index].is_none() => return complain("needs a value"),
                0 | 1 => {}
                _ => return complain("is given two values"),
            }
        }
        Ok(slots)
    }

    /// Bindings with each parameter at its default, for the caller to put the arguments in.
    pub(super) fn default_bindings(
        &self,
        template: Template<'a>,
        name: Option<Value<'a>>,
        context: Context,
        at: Place,
    ) -> &'a Bindings<'a> {
        let count = template.defaults.len() + name.iter().count();
        let values = &*self
            .arena
            .alloc_slice_fill_with(count, |_| Thunk::ready(name.unwrap_or(Value::Unset)));
        let bindings = self.alloc(Bindings::new(template.variables, values, context, at));
        for (value, default) in values.iter().zip(template.defaults) {
            if let Some(default) = default {
                value.substitute(default, bindings);
            }
        }
        bindings
    }

    /// Binds a template to the arguments of a parent reference, and shows each of those to `given`.
    pub(in crate::eval) fn bind(
        &self,
        template: Template<'a>,
        reference: &'a Reference<'a>,
        name: Value<'a>,
        scope: Scope<'a>,
        purpose: fn(&'a Variable<'a>) -> Purpose<'a>,
        mut given: impl FnMut(&'a Thunk<'a>, Place) -> Outcome<()>,
    ) -> Outcome<&'a Bindings<'a>> {
        let bindings =
            self.default_bindings(template, Some(name), scope.context, reference.name.at);
        for (slot, argument) in
            self.match_arguments(template, reference)?.iter().zip(reference.arguments)
        {
            let (value, purpose) =
                (&bindings.values[slot.index], purpose(&template.variables[slot.index]));
            value.write(self.alloc(Written {
                expr: &argument.value,
                origin: Origin::Scope(scope),
                purpose,
            }));
            given(value, argument.value.at)?;
        }
        Ok(bindings)
    }
}
