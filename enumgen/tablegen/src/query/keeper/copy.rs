//! Copying records out of the evaluator's arena.

use std::sync::Arc;

use enumgen_support::Result;
use rustc_hash::FxHashMap;

use super::{Entry, Fields, Node, NodeId, Parameter, RecordKeeper, Table};
use crate::eval::Shape;
use crate::lex::Tokens;
use crate::query::store::{Head, Id, Store};
use crate::query::{Live, Value};

struct Copier<'l, 'a> {
    live: &'l Live<'a>,
    nodes: FxHashMap<Node, NodeId>,
    shapes: FxHashMap<*const Shape<'a>, Arc<Fields>>,
}

impl RecordKeeper {
    /// A copy of `live`, which has evaluated all of `tokens`.
    pub(crate) fn copy(live: &Live<'_>, tokens: Arc<Tokens>) -> Result<Self> {
        let mut copier = Copier { live, nodes: FxHashMap::default(), shapes: FxHashMap::default() };
        let classes = 0..live.class_count();
        Ok(Self {
            tokens,
            limits: live.evaluator.limits,
            dumps: live.dumps(),
            records: copier.table((0..live.record_count()).map(Id::Record))?,
            classes: copier.table(classes.clone().map(Id::Class))?,
            template_arguments: classes
                .map(|class| copier.parameters(class))
                .collect::<Result<_>>()?,
            nodes: copier.into_nodes(),
        })
    }
}

impl Copier<'_, '_> {
    fn table(&mut self, ids: impl Iterator<Item = Id>) -> Result<Table> {
        let entries = ids.map(|id| self.entry(id)).collect::<Result<Vec<_>>>()?;
        let by_name = entries.iter().map(|entry| Arc::clone(&entry.name)).zip(0..).collect();
        Ok(Table { entries, by_name })
    }

    fn entry(&mut self, id: Id) -> Result<Entry> {
        let live = self.live;
        let Head { name, kind, at, statement, defms } = live.head(id);
        let values = live.values(id)?;
        Ok(Entry {
            name: name.into(),
            kind,
            at,
            statement,
            defms: defms.into(),
            parents: live.parents(id),
            superclasses: live.superclasses(id)?,
            fields: self.fields(id)?,
            values: values
                .iter()
                .map(|(_, value)| self.node(value, id, 0))
                .collect::<Result<_>>()?,
        })
    }

    fn fields(&mut self, id: Id) -> Result<Arc<Fields>> {
        let shape = self.live.shape(id)?.holder();
        let fields = self.shapes.entry(shape).or_insert_with(|| {
            let declared: Vec<(Arc<str>, _)> =
                shape.fields().iter().map(|field| (field.name.into(), field.ty.into())).collect();
            let by_name = declared.iter().map(|(name, _)| Arc::clone(name)).zip(0..).collect();
            Arc::new(Fields { declared, by_name })
        });
        Ok(Arc::clone(fields))
    }

    fn parameters(&mut self, class: usize) -> Result<Vec<Parameter>> {
        let parameters = self.live.template_arguments(class)?.into_iter().map(|argument| {
            let default = argument.default.map(|value| self.node(&value, Id::Class(class), 0));
            Ok(Parameter {
                name: argument.name.into(),
                ty: argument.ty,
                default: default.transpose()?,
            })
        });
        parameters.collect()
    }

    fn node(&mut self, value: &Value<'_>, owner: Id, depth: usize) -> Result<NodeId> {
        // The copy is read on the caller's stack, which may be small.
        let limit = self.live.evaluator.limits.nesting;
        if depth > limit {
            let message = format!("a value nests deeper than the limit of {limit}");
            return Err(self
                .live
                .records()
                .error(owner, message)
                .help(crate::how_to_raise("nesting")));
        }
        self.live.evaluate(|evaluator| evaluator.spend(1))?;
        let mut part = |value: &Value<'_>| self.node(value, owner, depth + 1);
        let node = match *value {
            Value::Unset => Node::Unset,
            Value::Bit(bit) => Node::Bit(bit),
            Value::Int(int) => Node::Int(int),
            Value::String(text) => Node::String(text.into()),
            Value::Bits(ref bits) => Node::Bits(bits.iter().map(part).collect::<Result<_>>()?),
            Value::List(ref items) => Node::List(items.iter().map(part).collect::<Result<_>>()?),
            Value::Dag(ref dag) => {
                let parts =
                    dag.parts().map(|(value, name)| Ok((part(value)?, name.map(Box::from))));
                Node::Dag(parts.collect::<Result<_>>()?)
            }
            Value::Record(record) => Node::Record(record.index),
            Value::Field(field) => Node::Field(field.into()),
            Value::FieldBit { field, index } => Node::FieldBit(field.into(), index),
            Value::Unresolved(ref text) => Node::Unresolved(text.as_str().into()),
        };
        let next = self.nodes.len() as NodeId;
        Ok(*self.nodes.entry(node).or_insert(next))
    }

    fn into_nodes(self) -> Vec<Node> {
        let mut nodes: Vec<_> = self.nodes.into_iter().collect();
        nodes.sort_unstable_by_key(|&(_, id)| id);
        nodes.into_iter().map(|(node, _)| node).collect()
    }
}
