//! Making sure that each pattern and path among the options names something.

use enumgen_support::{Error, Result};

use super::Builder;
use crate::model::{CppPath, Model};

/// The names that there were to choose from.
#[derive(Default)]
pub(super) struct Catalog {
    /// Each enum, and the symbols of its cases.
    pub(super) enums: Vec<(CppPath, Vec<String>)>,
    /// Attributes and constants.
    pub(super) others: Vec<CppPath>,
}

impl Catalog {
    pub(super) fn add(&mut self, model: &Model) {
        for item in &model.enums {
            let symbols = item.cases.iter().map(|case| case.symbol.clone());
            self.enums.push((item.path.clone(), symbols.collect()));
        }
        self.others.extend(model.paths().skip(model.enums.len()).cloned());
        self.others.extend(model.attribute_paths().cloned());
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &CppPath> + Clone {
        self.enums.iter().map(|(path, _)| path).chain(&self.others)
    }

    /// Fails if an option of `builder` that reshapes or renames has nothing to act on.
    pub(super) fn check(&self, builder: &Builder) -> Result<()> {
        let (reshaping, enums) = (&builder.reshaping, self.enums.iter().map(|(path, _)| path));
        for glob in reshaping.bits.iter().chain(&reshaping.open) {
            glob.require("enum", enums.clone())?;
        }
        for glob in &reshaping.skipped_cases {
            if !self.cases().any(|(item, symbol)| glob.matches_case(item, symbol)) {
                let error = Error::new(format!("the pattern `{}` matches no case", glob.as_str()));
                return Err(error.suggest(glob.as_str(), self.cases().map(|(_, symbol)| symbol)));
            }
        }
        builder.names.renames.0.iter().try_for_each(|(path, _)| self.require_path(path))
    }

    fn cases(&self) -> impl Iterator<Item = (&CppPath, &str)> {
        self.enums
            .iter()
            .flat_map(|(path, symbols)| symbols.iter().map(move |symbol| (path, &**symbol)))
    }

    fn require_path(&self, path: &CppPath) -> Result<()> {
        let cases = self.cases().filter(|(_, symbol)| *symbol == path.name);
        let items = self.paths().filter(|known| known.name == path.name).cloned();
        let same_name: Vec<_> =
            items.chain(cases.map(|(item, symbol)| item.member(symbol))).collect();
        if same_name.contains(path) {
            return Ok(());
        }
        let error =
            Error::new(format!("cannot rename `{path}`: no type, constant or case has that path"));
        let cases = self.cases().map(|(item, symbol)| format!("{item}::{symbol}"));
        Err(match same_name.first() {
            Some(whole) => error.help(format!("give the whole path, such as `{whole}`")),
            None => {
                error.suggest(&path.to_string(), self.paths().map(CppPath::to_string).chain(cases))
            }
        })
    }
}
