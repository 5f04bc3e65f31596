//! Changing the form of enums: `--bits`, `--open` and `--skip-case`.

use enumgen_support::{Error, Result};

use crate::glob::Glob;
use crate::model::{CppPath, Enum, EnumKind, Model};

#[derive(Clone, Debug, Default)]
pub(crate) struct Reshaping {
    pub(crate) bits: Vec<Glob>,
    pub(crate) open: Vec<Glob>,
    pub(crate) skipped_cases: Vec<Glob>,
}

impl Reshaping {
    /// Reshapes the enums that match, whether or not each pattern matches one.
    pub(crate) fn apply(&self, model: &mut Model) -> Result<()> {
        for item in &mut model.enums {
            item.cases.retain(|case| !self.skips(&item.path, &case.symbol));
            item.is_open |= self.open.iter().any(|glob| glob.matches(&item.path));
            if !item.is_bits() && self.bits.iter().any(|glob| glob.matches(&item.path)) {
                make_bits(item)?;
            }
            if item.cases.is_empty() && item.has_defaults() {
                item.fields.clear();
            }
        }
        Ok(())
    }

    pub(crate) fn skips(&self, item: &CppPath, symbol: &str) -> bool {
        self.skipped_cases.iter().any(|glob| glob.matches_case(item, symbol))
    }
}

fn make_bits(item: &mut Enum) -> Result<()> {
    if !item.attributes.is_empty() || item.has_defaults() || item.is_intrinsics {
        let error = Error::new(format!("cannot make a bit enum of `{}`", item.path));
        return Err(
            error.note("an MLIR attribute, a table's setting or an intrinsic is always one case")
        );
    }
    item.kind = EnumKind::c_flags();
    Ok(())
}
