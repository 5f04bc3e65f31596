//! All that it takes to use any generated attribute type with melior.

use melior::Context;
use melior::ir::Attribute;
use melior::ir::operation::OperationLike;

use crate::enums::enum_support::Attr;

/// `None` if the attribute's dialect is not loaded.
pub fn to_mlir(context: &Context, attr: impl Attr) -> Option<Attribute<'_>> {
    Attribute::parse(context, &attr.to_string())
}

/// `None` if `op` has no attribute of this name and type.
pub fn read<'c: 'a, 'a, A: Attr>(op: &impl OperationLike<'c, 'a>, name: &str) -> Option<A::Value> {
    op.attribute(name).ok()?.to_string().parse().ok().map(A::get)
}
