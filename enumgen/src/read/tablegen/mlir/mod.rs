//! Reading MLIR's enums from TableGen records.

mod attributes;
mod enums;

use enumgen_support::Result;
use enumgen_tablegen::{Fallback, Record, Records};

use crate::model::{CppPath, Model};
use crate::read::ReadOptions;
use crate::validate::Budget;

/// The base class of every enum, then what it was up to MLIR 20, then the class of their attributes.
pub(super) const CLASSES: [&str; 3] = ["EnumInfo", "EnumAttrInfo", "EnumAttr"];

pub(super) const BUILT_IN: Fallback = Fallback {
    names: &[
        "mlir/IR/EnumAttr.td",
        "mlir/IR/AttrTypeBase.td",
        "mlir/IR/DialectBase.td",
        "mlir/IR/OpBase.td",
    ],
    text: include_str!("EnumAttr.td"),
    hint: "no `-I` folder has MLIR's files, so a built-in `mlir/IR/EnumAttr.td` was used, which has only \
           what enums need; for the rest, pass `-I` with MLIR's include folder",
};

pub(super) fn model(records: Records<'_>, options: &ReadOptions) -> Result<Model> {
    let mut budget = Budget::new(&options.limits);
    let [current, older, attribute] = CLASSES;
    let found = records.derived_from(if records.has_class(current) { current } else { older })?;
    let mut attributes = attributes::by_enum(records.derived_from(attribute)?)?;
    let enums = found.into_iter().map(|record| {
        let mut item = enums::read(record, &mut budget)?;
        item.attributes.extend(attributes::specialized(record)?);
        item.attributes.extend(attributes.remove(record.name()).unwrap_or_default());
        item.origin.included &= !options.takes_from(item.origin.span.source().path());
        Ok(item)
    });
    Ok(Model { enums: enums.collect::<Result<_>>()?, ..Model::default() })
}

/// The C++ name in `field` of `record`, in the `cppNamespace` of `scope`.
fn cpp_path(scope: Record<'_>, record: Record<'_>, field: &str) -> Result<CppPath> {
    let namespace = scope.get::<Option<&str>>("cppNamespace")?.unwrap_or("");
    let parts = namespace.split("::").map(str::trim).filter(|part| !part.is_empty());
    Ok(CppPath {
        namespace: parts.map(str::to_owned).collect(),
        name: record.get::<&str>(field)?.trim().to_owned(),
    })
}
