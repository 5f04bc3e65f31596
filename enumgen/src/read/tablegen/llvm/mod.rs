//! Reading the enums that back ends of `llvm-tblgen` make.

mod attributes;
mod intrinsics;
mod searchable;

use enumgen_support::Result;
use enumgen_tablegen::{Class, Record};

use super::Reader;
use super::cases::Found;
use super::shape::Shape;

pub(super) fn read<'a>(reader: &mut Reader<'a, '_>) -> Result<Vec<Found<'a>>> {
    let mut enums = searchable::read(reader)?;
    if let Some(class) = reader.unless_held_back(intrinsics::CLASS, "intrinsics")? {
        enums.extend(intrinsics::read(reader, class)?);
    }
    if let Some(class) = reader.unless_held_back(attributes::CLASS, "attributes")? {
        enums.extend(attributes::read(reader, class)?);
    }
    Ok(enums)
}

impl<'a> Reader<'a, '_> {
    /// The class of `shape`, if its `things` are wanted. Every target includes thousands of them, so
    /// they come only from an input that declares the class, or from a file that `--from` names.
    fn unless_held_back(&mut self, shape: Shape, things: &str) -> Result<Option<Class<'a>>> {
        let Some(class) = shape.class(self.records)? else { return Ok(None) };
        let is_named = |record: &Record| self.is_named_by_from(*record);
        if self.is_own_class(class)
            || !self.options.from.is_empty() && class.defs().iter().any(is_named)
        {
            return Ok(Some(class));
        }
        let span = class.span();
        let file = span.source().path().file_name().unwrap_or_default().display();
        let advice = format!(
            "LLVM's {things} are left out, since an included file declares them; \
             pass `--from {file}` to take them"
        );
        self.findings.held_back.push((shape.name, advice));
        Ok(None)
    }

    fn is_own_class(&self, class: Class) -> bool {
        !class.is_included() || self.options.takes_from(class.span().source().path())
    }
}
