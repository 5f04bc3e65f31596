//! Reading enums from TableGen records.

mod mlir;
mod shape;

use std::path::Path;

use enumgen_support::Result;
use enumgen_tablegen::{Demand, Records, TableGen};

use super::{ReadOptions, Trail};
use crate::model::Model;

/// The options that only TableGen has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) evaluate_everything: bool,
    /// Whether to find the operations that take each enum.
    pub(crate) uses: bool,
}

/// The enums in the TableGen file at `path`.
pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<(Model, Trail)> {
    let demand = if options.tablegen.evaluate_everything {
        Demand::Everything
    } else {
        Demand::Classes(&mlir::CLASSES)
    };
    query(path, demand, options, |records| {
        let mut trail = Trail { files: records.files().to_vec(), ..Trail::default() };
        let enums = mlir::read(records, options, &mut trail.warnings)?;
        Ok((Model { enums, ..Model::default() }, trail))
    })
}

/// Every record as `llvm-tblgen --dump-json` prints it, and the message of each `dump` statement.
#[cfg(feature = "json")]
pub(crate) fn records(path: &Path, options: &ReadOptions) -> Result<crate::RecordsJson> {
    query(path, Demand::Everything, options, |records| {
        let json = enumgen_support::Generated::new(records.to_json()?, records.files().to_vec());
        let warning = "these records are not MLIR's: no `-I` folder has its files, so a built-in `EnumAttr.td` stood in";
        let json = json.with_warnings(records.used_fallback().then(|| warning.to_owned()));
        Ok(crate::RecordsJson { json, dumps: records.dumps() })
    })
}

fn query<T: Send>(
    path: &Path,
    demand: Demand<'_>,
    options: &ReadOptions,
    read: impl FnMut(Records<'_>) -> Result<T> + Send,
) -> Result<T> {
    let mut tablegen = TableGen::new().limits(options.limits);
    tablegen = options.include_dirs.iter().fold(tablegen, TableGen::include_dir);
    tablegen = options.defines.iter().map(|define| &define.name).fold(tablegen, TableGen::define);
    // A folder that does not exist may have been meant as MLIR's, so nothing stands in for that.
    let Some(missing) = options.include_dirs.iter().find(|folder| !folder.is_dir()) else {
        return tablegen.fallback(mlir::BUILT_IN).query(path, demand, read);
    };
    tablegen.query(path, demand, read).map_err(|error| {
        if !mlir::BUILT_IN.names.iter().any(|name| error.message().contains(name)) {
            return error;
        }
        (error.context(format!("the `-I` folder `{}` does not exist", missing.display())))
            .help("correct it, or leave it out to use the built-in `mlir/IR/EnumAttr.td`")
    })
}

/// Fails if an option names something that no input, all of which are in `model`, has.
pub(super) fn require_matches(_model: &Model, _options: &Options) -> Result<()> {
    Ok(())
}
