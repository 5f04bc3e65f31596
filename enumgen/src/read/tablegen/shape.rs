//! Telling a class of LLVM or MLIR from another that has the same name.

use enumgen_support::Result;
use enumgen_tablegen::{Class, Record, Records};

use super::Reader;

/// A class, known by its name and by some of its fields.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) name: &'static str,
    fields: &'static [&'static str],
}

impl Shape {
    pub(super) const fn new(name: &'static str, fields: &'static [&'static str]) -> Self {
        Self { name, fields }
    }

    /// The input's class of this name, if it has the fields.
    pub(super) fn class(self, records: Records<'_>) -> Result<Option<Class<'_>>> {
        let Some(class) = records.find_class(self.name) else { return Ok(None) };
        for field in self.fields {
            if class.field_type(field)?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(class))
    }
}

impl<'a> Reader<'a, '_> {
    /// The records of the class of `shape`. There are none if the input has no such class.
    pub(super) fn list_shape(&mut self, shape: Shape) -> Result<Vec<Record<'a>>> {
        shape.class(self.records)?.map_or(Ok(Vec::new()), |class| self.list(class))
    }
}
