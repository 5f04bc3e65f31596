//! When two values are the same. Equal arguments make `Class<...>` the same anonymous record.

use std::hash::{Hash, Hasher};
use std::{mem, ptr};

use super::{Operator, Value, Variable};

impl Value<'_> {
    /// Whether this is the very same value, which is quicker to tell than equality.
    pub(crate) fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Text(a, a_style), Self::Text(b, b_style)) => ptr::eq(a, b) && a_style == b_style,
            (Self::Bits(a), Self::Bits(b)) | (Self::List(a), Self::List(b)) => ptr::eq(a, b),
            (Self::Dag(a), Self::Dag(b)) => ptr::eq(a, b),
            (Self::Pending(a), Self::Pending(b)) => ptr::eq(a, b),
            _ => self == other,
        }
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Unset, Self::Unset) => true,
            (Self::Bit(a), Self::Bit(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Text(a, a_style), Self::Text(b, b_style)) => a == b && a_style == b_style,
            (Self::Bits(a), Self::Bits(b)) | (Self::List(a), Self::List(b)) => {
                ptr::eq(a, b) || a.element == b.element && a.items == b.items
            }
            (Self::Dag(a), Self::Dag(b)) => {
                ptr::eq(a, b) || a.values == b.values && a.names == b.names
            }
            (Self::Record(a), Self::Record(b)) => ptr::eq(a, b),
            (Self::Pending(a), Self::Pending(b)) => {
                let (x, y) = (a.operation, b.operation);
                ptr::eq(a, b)
                    || x.operator == y.operator && x.ty == y.ty && a.operands == b.operands
            }
            _ => false,
        }
    }
}

impl Eq for Value<'_> {}

impl Hash for Value<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        mem::discriminant(self).hash(state);
        match *self {
            Self::Bit(bit) => bit.hash(state),
            Self::Int(value) => value.hash(state),
            Self::Text(text, _) => text.hash(state),
            Self::Record(def) => ptr::hash(def, state),
            Self::Dag(dag) => (dag.values, dag.names).hash(state),
            Self::Pending(pending) => {
                match pending.operation.operator {
                    Operator::Variable(variable) => {
                        (variable.name, variable.qualifier[0]).hash(state)
                    }
                    Operator::Field(field) => field.name.hash(state),
                    Operator::Access(name) => name.hash(state),
                    Operator::Bang(bang) => bang.hash(state),
                    _ => {}
                }
                pending.operands.hash(state);
            }
            _ => self.parts().hash(state),
        }
    }
}

/// Equal operators print the same. Two variables or fields may be equal and yet not be one.
impl PartialEq for Operator<'_> {
    fn eq(&self, other: &Self) -> bool {
        let same =
            |a: &Variable<'_>, b: &Variable<'_>| a.name == b.name && a.qualifier == b.qualifier;
        match (*self, *other) {
            (Self::Variable(a), Self::Variable(b)) => same(a, b),
            (Self::Field(a), Self::Field(b)) => a.name == b.name,
            (Self::BitOf(a), Self::BitOf(b)) => a == b,
            (Self::Access(a), Self::Access(b)) => a == b,
            (Self::Instance(a, a_slots), Self::Instance(b, b_slots)) => {
                a == b && a_slots == b_slots
            }
            (Self::Bang(a), Self::Bang(b)) => a == b,
            (Self::Test(a, a_type), Self::Test(b, b_type)) => a == b && a_type == b_type,
            (Self::Loop(a, xs), Self::Loop(b, ys)) => {
                a == b && xs.iter().zip(ys).all(|(x, y)| same(x, y))
            }
            _ => mem::discriminant(self) == mem::discriminant(other),
        }
    }
}
