//! When two values are the same. Equal arguments make `Class<...>` the same anonymous record.

use std::hash::{Hash, Hasher};
use std::{mem, ptr};

use super::Value;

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
                ptr::eq(a, b) || self.to_string() == other.to_string()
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
            _ => self.parts().hash(state),
        }
    }
}
