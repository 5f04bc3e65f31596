//! Reading MLIR's enums from TableGen records.

mod attributes;
mod enums;

use std::path::{Path, PathBuf};

use enumgen_support::Result;
use enumgen_tablegen::{Demand, Fallback, Record, Records, TableGen};

use crate::model::{CppPath, Model};
use crate::read::ReadOptions;
use crate::size::Budget;

/// The base class of every enum, then what it was up to MLIR 20, then the class of their attributes.
const CLASSES: [&str; 3] = ["EnumInfo", "EnumAttrInfo", "EnumAttr"];

const BUILT_IN: Fallback = Fallback {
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

/// The enums in the TableGen file at `path`, and the files that were read.
pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<(Model, Vec<PathBuf>)> {
    let demand =
        if options.evaluate_everything { Demand::Everything } else { Demand::Classes(&CLASSES) };
    tablegen(options).query(path, demand, |records| {
        Ok((model(records, Budget::new(&options.limits))?, records.files().to_vec()))
    })
}

/// Every record as `llvm-tblgen --dump-json` prints it, and the message of each `dump` statement.
#[cfg(feature = "json")]
pub(crate) fn records(path: &Path, options: &ReadOptions) -> Result<crate::RecordsJson> {
    tablegen(options).query(path, Demand::Everything, |records| {
        let json = enumgen_support::Generated::new(records.to_json()?, records.files().to_vec());
        let warning = "these records are not MLIR's: no `-I` folder has its files, so a built-in `EnumAttr.td` stood in";
        let json = json.with_warnings(records.used_fallback().then(|| warning.to_owned()));
        Ok(crate::RecordsJson { json, dumps: records.dumps() })
    })
}

fn tablegen(options: &ReadOptions) -> TableGen {
    let tablegen = TableGen::new().limits(options.limits).fallback(BUILT_IN);
    let tablegen = options.include_dirs.iter().fold(tablegen, TableGen::include_dir);
    options.defines.iter().map(|define| &define.name).fold(tablegen, TableGen::define)
}

fn model(records: Records<'_>, mut budget: Budget) -> Result<Model> {
    let [current, older, attribute] = CLASSES;
    let found = records.derived_from(if records.has_class(current) { current } else { older })?;
    let mut attributes = attributes::by_enum(records.derived_from(attribute)?)?;
    let enums = found.into_iter().map(|record| {
        let mut item = enums::read(record, &mut budget)?;
        item.attributes.extend(attributes::specialized(record)?);
        item.attributes.extend(attributes.remove(record.name()).unwrap_or_default());
        budget.rest(&item)?;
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
