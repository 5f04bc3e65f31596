//! Records that are evaluated as they are read.

use enumgen_support::{Result, Span};

use super::store::{Head, Id, Store};
use super::{Dag, Records, TemplateArgument, Type, Value};
use crate::eval::{Class, Def, Evaluator, Kind, Outcome, Shape};
use crate::lex::Tokens;
use crate::value::{self, Operator, derives_from};

/// An evaluator that has run every statement.
pub(crate) struct Live<'a> {
    pub(crate) evaluator: &'a Evaluator<'a>,
    /// Whether the query demanded everything.
    pub(crate) is_whole: bool,
}

impl<'a> Live<'a> {
    pub(crate) fn records(&self) -> Records<'_> {
        Records { store: self }
    }

    pub(super) fn shape(&self, id: Id) -> Result<&'a Shape<'a>> {
        self.evaluate(|evaluator| match id {
            Id::Record(index) => evaluator.def_shape(self.def(index)),
            Id::Class(index) => evaluator.class_shape(self.class(index)),
        })
    }

    pub(super) fn evaluate<T>(&self, work: impl Fn(&Evaluator<'a>) -> Outcome<T>) -> Result<T> {
        let evaluator = self.evaluator;
        evaluator.patiently(|| work(evaluator)).map_err(|fault| fault.into_error(evaluator.tokens))
    }

    fn def(&self, index: usize) -> &'a Def<'a> {
        self.evaluator.defs.borrow()[index]
    }

    fn class(&self, index: usize) -> &'a Class<'a> {
        self.evaluator.class_list.borrow()[index]
    }

    fn direct_classes(&self, id: Id) -> &'a [&'a Class<'a>] {
        match id {
            Id::Record(index) => self.def(index).classes,
            Id::Class(index) => self.class(index).parents(),
        }
    }

    fn export(&self, value: value::Value<'a>) -> Value<'_> {
        let each = || value.parts().iter().map(|&part| self.export(part));
        match value {
            value::Value::Unset => Value::Unset,
            value::Value::Bit(bit) => Value::Bit(bit),
            value::Value::Int(int) => Value::Int(int),
            value::Value::Text(text, _) => Value::String(text),
            value::Value::Bits(_) => Value::Bits(each().collect()),
            value::Value::List(_) => Value::List(each().collect()),
            value::Value::Dag(dag) => Dag::of(each().zip(dag.names.iter().copied())),
            value::Value::Record(def) => match def.index() {
                Some(index) => Value::Record(self.records().record_at(index)),
                None => Value::Unresolved(def.name.to_owned()),
            },
            value::Value::Pending(pending) => {
                let whole = pending.operands.first().and_then(|whole| whole.as_pending());
                match (pending.operation.operator, whole) {
                    (Operator::Field(field), _) => Value::Field(field.name),
                    (Operator::BitOf(index), Some((Operator::Field(field), _))) => {
                        Value::FieldBit { field: field.name, index }
                    }
                    _ => Value::Unresolved(pending.to_string()),
                }
            }
        }
    }
}

impl Store for Live<'_> {
    fn tokens(&self) -> &Tokens {
        self.evaluator.tokens
    }

    fn dumps(&self) -> Vec<(Span, String)> {
        self.evaluator.dumps.borrow().clone()
    }

    fn record_count(&self) -> usize {
        self.evaluator.defs.borrow().len()
    }

    fn class_count(&self) -> usize {
        self.evaluator.class_list.borrow().len()
    }

    fn def_named(&self, name: &str) -> Option<usize> {
        self.evaluator.def_named(name, u32::MAX)?.index()
    }

    fn class_named(&self, name: &str) -> Option<usize> {
        self.evaluator.classes.borrow().get(name).map(|class| class.index)
    }

    fn lists(&self, class: Option<usize>) -> bool {
        self.is_whole
            || class.map(|index| self.class(index)).is_some_and(|class| {
                class.is_watched() || !self.evaluator.may_have_instances(class)
            })
    }

    fn members(&self, class: usize) -> Vec<usize> {
        let members = self.evaluator.members(self.class(class));
        members.into_iter().filter_map(Def::index).collect()
    }

    fn head(&self, id: Id) -> Head<'_> {
        match id {
            Id::Record(index) => {
                let Def { name, kind, at, statement, defms, .. } = *self.def(index);
                Head { name, kind, at, statement, defms }
            }
            Id::Class(index) => {
                let (name, at) = (self.class(index).name, self.class(index).defined_at());
                Head { name, kind: Kind::Named, at, statement: at, defms: &[] }
            }
        }
    }

    fn parents(&self, id: Id) -> Vec<usize> {
        self.direct_classes(id).iter().map(|class| class.index).collect()
    }

    fn superclasses(&self, id: Id) -> Result<Vec<usize>> {
        let classes = self.evaluate(|evaluator| evaluator.superclasses(self.direct_classes(id)))?;
        Ok(classes.iter().map(|class| class.index).collect())
    }

    fn is_a(&self, id: Id, class: usize) -> bool {
        matches!(id, Id::Class(own) if own == class)
            || derives_from(self.direct_classes(id), self.class(class))
    }

    fn field_type(&self, id: Id, field: &str) -> Result<Option<Type>> {
        Ok(self.evaluator.find_field(self.shape(id)?, field).map(|(_, field)| field.ty.into()))
    }

    fn field_types(&self, id: Id) -> Result<Vec<(&str, Type)>> {
        Ok(self.shape(id)?.fields().iter().map(|field| (field.name, field.ty.into())).collect())
    }

    fn value(&self, id: Id, field: &str) -> Result<Option<Value<'_>>> {
        let value = self.evaluate(|evaluator| match id {
            Id::Record(index) => evaluator.field(self.def(index), field),
            Id::Class(index) => evaluator.class_field(self.class(index), field),
        })?;
        Ok(value.map(|value| self.export(value)))
    }

    fn values(&self, id: Id) -> Result<Vec<(&str, Value<'_>)>> {
        let fields = self.evaluate(|evaluator| match id {
            Id::Record(index) => evaluator.fields(self.def(index)),
            Id::Class(index) => evaluator.class_fields(self.class(index)),
        })?;
        Ok(fields.into_iter().map(|(field, value)| (field.name, self.export(value))).collect())
    }

    fn template_arguments(&self, class: usize) -> Result<Vec<TemplateArgument<'_>>> {
        let parameters =
            self.evaluate(|evaluator| evaluator.class_parameters(self.class(class)))?;
        let arguments = parameters.into_iter().map(|(variable, default)| TemplateArgument {
            name: variable.name,
            ty: variable.ty.into(),
            default: default.map(|default| self.export(default)),
        });
        Ok(arguments.collect())
    }

    #[cfg(feature = "json")]
    fn to_json(&self) -> Result<String> {
        crate::json::print(self.evaluator)
    }
}
