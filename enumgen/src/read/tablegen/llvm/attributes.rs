//! `llvm::Attribute::AttrKind`, as `-gen-attrs` numbers it.

use enumgen_support::Result;
use enumgen_tablegen::Class;

use crate::model::{CppPath, Origin};
use crate::read::tablegen::Reader;
use crate::read::tablegen::cases::{Columns, Found, number};
use crate::read::tablegen::shape::Shape;

const STRING: &str = "AttrString";

pub(super) const CLASS: Shape = Shape::new("Attr", &[STRING]);

/// The classes whose attributes have numbers, in order. Older versions lack the last ones.
const KINDS: [&str; 5] =
    ["EnumAttr", "TypeAttr", "IntAttr", "ConstantRangeAttr", "ConstantRangeListAttr"];

pub(super) fn read<'a>(reader: &mut Reader<'a, '_>, class: Class<'a>) -> Result<Option<Found<'a>>> {
    let mut rows = Vec::new();
    for kind in KINDS {
        if let Some(kind) = Shape::new(kind, &[STRING]).class(reader.records)? {
            rows.extend(reader.rows(kind, Columns { string: Some(STRING), ..Columns::default() })?);
        }
    }
    if rows.is_empty() {
        return Ok(None);
    }
    // The number 0 stands for no attribute.
    number(&mut rows, 1);
    let included =
        !reader.is_own_class(class) && rows.iter().all(|(record, _)| reader.is_included(*record));
    let path = CppPath::parse("llvm::Attribute::AttrKind");
    let doc = "The attributes of LLVM IR. Their numbers change with each version of LLVM.";
    Found::new(path, doc.to_owned(), Origin { span: class.span(), included }, rows).map(Some)
}
