//! Reading enums from TableGen records.

mod cases;
mod fields;
mod findings;
mod llvm;
mod mlir;
mod requests;
mod shape;

use std::path::Path;

use enumgen_support::Result;
use enumgen_tablegen::{Class, Demand, Record, Records, TableGen};

pub(super) use self::findings::finish;
pub(crate) use self::findings::{Findings, Unmet};
use self::requests::Requests;
use super::{ReadOptions, Trail};
use crate::model::{Model, Origin};
use crate::select::Selection;
use crate::validate::Budget;

/// The options that only TableGen has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) evaluate_everything: bool,
    /// Whether to find the operations that take each enum.
    pub(crate) uses: bool,
    /// As `--class` takes them.
    pub(crate) classes: Vec<String>,
    /// As `--field` takes them.
    pub(crate) fields: Vec<String>,
    /// What will be kept, so that work on the rest can be saved.
    pub(crate) selection: Selection,
    /// Whether this is one side of a comparison, so that the other may meet a request.
    pub(crate) is_compared: bool,
}

/// The records of one input, and what has been learned from them so far.
struct Reader<'a, 'o> {
    records: Records<'a>,
    options: &'o ReadOptions,
    budget: Budget,
    warnings: Vec<String>,
    findings: Findings,
    /// How much memory the values of fields fill so far.
    field_bytes: usize,
    shortfall: Shortfall,
}

/// What the demand of a query lacked, so that its result does not hold.
#[derive(Default)]
struct Shortfall {
    /// Classes whose records could not all be listed.
    classes: Vec<String>,
    /// The output holds the number of an anonymous record. Only full evaluation gives LLVM's.
    needs_numbers: bool,
}

/// The enums in the TableGen file at `path`.
pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<(Model, Trail)> {
    let requests = Requests::parse(&options.tablegen)?;
    let requested = requests.classes.iter().map(|request| request.class);
    let mut classes: Vec<_> =
        mlir::CLASSES.into_iter().chain(requested).map(str::to_owned).collect();
    let mut everything = options.tablegen.evaluate_everything;
    loop {
        let names: Vec<_> = classes.iter().map(String::as_str).collect();
        let demand = if everything { Demand::Everything } else { Demand::Classes(&names) };
        let (result, shortfall) = query(path, demand, options, |records| {
            let mut reader = Reader {
                records,
                options,
                budget: Budget::new(&options.limits),
                warnings: Vec::new(),
                findings: Findings { input: path.to_owned(), ..Findings::default() },
                field_bytes: 0,
                shortfall: Shortfall::default(),
            };
            let model = reader.model(&requests);
            let Reader { warnings, findings, shortfall, .. } = reader;
            let trail = Trail {
                files: records.files().to_vec(),
                warnings,
                tablegen: vec![findings],
                ..Trail::default()
            };
            Ok((model.map(|model| (model, trail)), shortfall))
        })?;
        if everything || shortfall.classes.is_empty() && !shortfall.needs_numbers {
            return result;
        }
        // A third query would be rare, and evaluating everything rules out a fourth.
        everything =
            shortfall.needs_numbers || classes.len() > mlir::CLASSES.len() + requests.classes.len();
        classes.extend(shortfall.classes);
    }
}

impl<'a> Reader<'a, '_> {
    fn model(&mut self, requests: &Requests) -> Result<Model> {
        let mut enums = mlir::read(self)?;
        enums.extend(llvm::read(self)?);
        for request in &requests.classes {
            enums.extend(self.requested_class(request)?);
        }
        for request in &requests.fields {
            self.requested_field(request, &mut enums)?;
        }
        Ok(Model { enums: enums.into_iter().map(|found| found.item).collect(), ..Model::default() })
    }

    /// Every record of `class`. Most classes can be listed without having been demanded.
    fn list(&mut self, class: Class<'a>) -> Result<Vec<Record<'a>>> {
        if class.is_listable() {
            return class.records();
        }
        self.shortfall.classes.push(class.name().to_owned());
        Ok(class.defs())
    }

    /// The name of `record`, for the output.
    fn name_of(&mut self, record: Record<'a>) -> &'a str {
        // A `defm` without a name also puts its number in the names of its records.
        self.shortfall.needs_numbers |= record.name().contains("anonymous_");
        record.name()
    }

    fn origin(&self, record: Record<'a>) -> Origin {
        Origin { span: record.span(), included: self.is_included(record) }
    }

    fn is_included(&self, record: Record<'_>) -> bool {
        record.is_included() && !self.is_named_by_from(record)
    }

    fn is_named_by_from(&self, record: Record<'_>) -> bool {
        self.options.takes_from(record.statement_span().source().path())
    }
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
    read: impl FnOnce(Records<'_>) -> Result<T> + Send,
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
