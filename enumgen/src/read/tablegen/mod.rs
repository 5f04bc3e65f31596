//! Reading enums from TableGen records.

mod mlir;

use std::path::Path;

use enumgen_support::Result;
use enumgen_tablegen::{Demand, TableGen};

use super::{ReadOptions, Trail};
use crate::model::Model;

/// The options that only TableGen has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) evaluate_everything: bool,
}

/// The enums in the TableGen file at `path`.
pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<(Model, Trail)> {
    let demand = if options.tablegen.evaluate_everything {
        Demand::Everything
    } else {
        Demand::Classes(&mlir::CLASSES)
    };
    tablegen(options).query(path, demand, |records| {
        let trail = Trail { files: records.files().to_vec(), ..Trail::default() };
        Ok((mlir::model(records, options)?, trail))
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
    let tablegen = TableGen::new().limits(options.limits).fallback(mlir::BUILT_IN);
    let tablegen = options.include_dirs.iter().fold(tablegen, TableGen::include_dir);
    options.defines.iter().map(|define| &define.name).fold(tablegen, TableGen::define)
}

/// Fails if an option names something that no input, all of which are in `model`, has.
pub(super) fn require_matches(_model: &Model, _options: &Options) -> Result<()> {
    Ok(())
}
