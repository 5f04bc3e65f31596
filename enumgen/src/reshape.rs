//! Changing the form of enums: `--bits`, `--open` and `--skip-case`.

use std::collections::HashSet;

use enumgen_support::{Error, Result};

use crate::glob::Glob;
use crate::model::{Case, ConstantValue, CppPath, Enum, EnumKind, FieldValue, Model};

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
            let is_skipped = |case: &mut Case| self.skips(&item.path, &case.symbol);
            let skipped: Vec<_> = item.cases.extract_if(.., is_skipped).collect();
            item.is_open |= self.open.iter().any(|glob| glob.matches(&item.path));
            if !item.is_bits() && self.bits.iter().any(|glob| glob.matches(&item.path)) {
                make_bits(item)?;
            }
            // That takes away `lookup`, which would give the wrong intrinsic.
            if item.is_intrinsics && any_passes_for_overload(&skipped, &item.cases) {
                item.is_intrinsics = false;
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

/// Whether the name of a `skipped` intrinsic reads as that of an overloaded one with its types.
fn any_passes_for_overload(skipped: &[Case], kept: &[Case]) -> bool {
    let yes = FieldValue::Constant(ConstantValue::Bool(true));
    let overloaded = kept.iter().filter(|case| case.values.get("is_overloaded") == Some(&yes));
    let overloaded: HashSet<_> = overloaded.map(|case| &*case.string).collect();
    skipped.iter().any(|Case { string, .. }| {
        string.match_indices('.').any(|(dot, _)| overloaded.contains(&string[..dot]))
    })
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
