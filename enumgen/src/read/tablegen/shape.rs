//! Telling a class of LLVM or MLIR from another that has the same name.

use enumgen_support::Result;
use enumgen_tablegen::{Record, Records};

/// A class, known by its name and by some of its fields.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) class: &'static str,
    fields: &'static [&'static str],
}

impl Shape {
    pub(super) const fn new(class: &'static str, fields: &'static [&'static str]) -> Self {
        Self { class, fields }
    }

    /// The records of the class. There are none if the input has no class of this shape.
    pub(super) fn records(self, records: Records<'_>) -> Result<Vec<Record<'_>>> {
        let found = records.derived_from(self.class)?;
        for field in self.fields {
            if let Some(first) = found.first()
                && first.value(field)?.is_none()
            {
                return Ok(Vec::new());
            }
        }
        Ok(found)
    }
}
