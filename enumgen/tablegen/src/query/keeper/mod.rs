//! A finished copy of every record, which borrows nothing.

mod copy;

use std::fmt;
use std::sync::Arc;

use enumgen_support::{Limits, Result, Span};
use rustc_hash::FxHashMap;

use super::store::{Head, Id, Store};
use super::{Class, Dag, Record, Records, TemplateArgument, Type, Value};
use crate::eval::Kind;
use crate::lex::{Place, Tokens};

/// All the records and classes of a file, as an ordinary value: return it, keep it in a struct, or
/// share it between threads. [`TableGen::load`](crate::TableGen::load) makes one.
pub struct RecordKeeper {
    tokens: Arc<Tokens>,
    #[cfg_attr(not(feature = "json"), expect(dead_code))]
    limits: Limits,
    dumps: Vec<(Span, String)>,
    records: Table,
    classes: Table,
    /// One for each class.
    template_arguments: Vec<Vec<Parameter>>,
    /// Every distinct value, once.
    nodes: Vec<Node>,
}

struct Table {
    entries: Vec<Entry>,
    by_name: FxHashMap<Arc<str>, usize>,
}

/// A record or a class.
struct Entry {
    name: Arc<str>,
    kind: Kind,
    at: Place,
    statement: Place,
    defms: Box<[Place]>,
    parents: Vec<usize>,
    superclasses: Vec<usize>,
    fields: Arc<Fields>,
    values: Box<[NodeId]>,
}

/// The fields that many records have in common.
struct Fields {
    declared: Vec<(Arc<str>, Type)>,
    by_name: FxHashMap<Arc<str>, usize>,
}

struct Parameter {
    name: Box<str>,
    ty: Type,
    default: Option<NodeId>,
}

type NodeId = u32;

/// A [`Value`] that owns its text, and refers to its parts by number.
#[derive(PartialEq, Eq, Hash)]
enum Node {
    Unset,
    Bit(bool),
    Int(i64),
    String(Box<str>),
    Bits(Box<[NodeId]>),
    List(Box<[NodeId]>),
    Dag(Box<[(NodeId, Option<Box<str>>)]>),
    Record(usize),
    Field(Box<str>),
    FieldBit(Box<str>, usize),
    Unresolved(Box<str>),
}

impl RecordKeeper {
    /// The same view that a query's closure gets.
    pub fn records(&self) -> Records<'_> {
        Records { store: self }
    }

    /// See [`Records::def`].
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        self.records().def(name)
    }

    /// See [`Records::class`].
    pub fn class(&self, name: &str) -> Result<Class<'_>> {
        self.records().class(name)
    }

    /// See [`Records::derived_from`].
    pub fn derived_from(&self, class: &str) -> Result<Vec<Record<'_>>> {
        self.records().derived_from(class)
    }

    fn entry(&self, id: Id) -> &Entry {
        match id {
            Id::Record(index) => &self.records.entries[index],
            Id::Class(index) => &self.classes.entries[index],
        }
    }

    fn export(&self, node: NodeId) -> Value<'_> {
        let each = |nodes: &[NodeId]| nodes.iter().map(|&node| self.export(node)).collect();
        match &self.nodes[node as usize] {
            Node::Unset => Value::Unset,
            Node::Bit(bit) => Value::Bit(*bit),
            Node::Int(int) => Value::Int(*int),
            Node::String(text) => Value::String(text),
            Node::Bits(bits) => Value::Bits(each(bits)),
            Node::List(items) => Value::List(each(items)),
            Node::Dag(parts) => {
                Dag::of(parts.iter().map(|(node, name)| (self.export(*node), name.as_deref())))
            }
            Node::Record(index) => Value::Record(self.records().record_at(*index)),
            Node::Field(field) => Value::Field(field),
            Node::FieldBit(field, index) => Value::FieldBit { field, index: *index },
            Node::Unresolved(text) => Value::Unresolved(text.to_string()),
        }
    }
}

impl fmt::Debug for RecordKeeper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RecordKeeper").field(&self.records()).finish()
    }
}

impl Store for RecordKeeper {
    fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    fn dumps(&self) -> Vec<(Span, String)> {
        self.dumps.clone()
    }

    fn record_count(&self) -> usize {
        self.records.entries.len()
    }

    fn class_count(&self) -> usize {
        self.classes.entries.len()
    }

    fn def_named(&self, name: &str) -> Option<usize> {
        self.records.by_name.get(name).copied()
    }

    fn class_named(&self, name: &str) -> Option<usize> {
        self.classes.by_name.get(name).copied()
    }

    fn lists(&self, _: Option<usize>) -> bool {
        true
    }

    fn members(&self, class: usize) -> Vec<usize> {
        (0..self.record_count()).filter(|&index| self.is_a(Id::Record(index), class)).collect()
    }

    fn head(&self, id: Id) -> Head<'_> {
        let Entry { ref name, kind, at, statement, ref defms, .. } = *self.entry(id);
        Head { name, kind, at, statement, defms }
    }

    fn parents(&self, id: Id) -> Vec<usize> {
        self.entry(id).parents.clone()
    }

    fn superclasses(&self, id: Id) -> Result<Vec<usize>> {
        Ok(self.entry(id).superclasses.clone())
    }

    fn is_a(&self, id: Id, class: usize) -> bool {
        matches!(id, Id::Class(own) if own == class) || self.entry(id).superclasses.contains(&class)
    }

    fn field_type(&self, id: Id, field: &str) -> Result<Option<Type>> {
        let fields = &self.entry(id).fields;
        Ok(fields.by_name.get(field).map(|&index| fields.declared[index].1.clone()))
    }

    fn field_types(&self, id: Id) -> Result<Vec<(&str, Type)>> {
        Ok(self.entry(id).fields.declared.iter().map(|(name, ty)| (&**name, ty.clone())).collect())
    }

    fn value(&self, id: Id, field: &str) -> Result<Option<Value<'_>>> {
        let entry = self.entry(id);
        Ok(entry.fields.by_name.get(field).map(|&index| self.export(entry.values[index])))
    }

    fn values(&self, id: Id) -> Result<Vec<(&str, Value<'_>)>> {
        let entry = self.entry(id);
        let fields = entry.fields.declared.iter().zip(&entry.values);
        Ok(fields.map(|((name, _), &node)| (&**name, self.export(node))).collect())
    }

    fn template_arguments(&self, class: usize) -> Result<Vec<TemplateArgument<'_>>> {
        let arguments = self.template_arguments[class].iter().map(|parameter| TemplateArgument {
            name: &parameter.name,
            ty: parameter.ty.clone(),
            default: parameter.default.map(|node| self.export(node)),
        });
        Ok(arguments.collect())
    }

    /// The dump spells out details that the copy drops, so it comes from the tokens.
    #[cfg(feature = "json")]
    fn to_json(&self) -> Result<String> {
        enumgen_support::with_deep_stack(&self.limits, || {
            crate::evaluate(&self.tokens, self.limits, crate::Demand::Everything, |live| {
                live.to_json()
            })
        })
    }
}
