//! Reading MLIR's enums from TableGen records.

mod attributes;
mod availability;
mod enums;
mod lookup;
mod operations;

use enumgen_support::Result;
use enumgen_tablegen::{Fallback, Record};

use self::attributes::{Text, Wrapper};
use self::lookup::Declared;
use self::operations::{Argument, Holders, OP};
use super::Reader;
use super::cases::Found;
use super::shape::Shape;
use crate::model::Attribute;

const ENUM: Shape = Shape::new("EnumInfo", &["className", "enumerants", "underlyingType"]);
/// The base class of every enum up to MLIR 20.
const OLDER_ENUM: Shape =
    Shape::new("EnumAttrInfo", &["className", "enumerants", "underlyingType"]);
const ATTRIBUTE: Shape = Shape::new("AttrDef", &["dialect", "cppClassName", "parameters"]);

pub(super) const CLASSES: [&str; 3] = [ENUM.name, OLDER_ENUM.name, ATTRIBUTE.name];

pub(super) const BUILT_IN: Fallback = Fallback {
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

pub(super) fn read<'a>(reader: &mut Reader<'a, '_>) -> Result<Vec<Found<'a>>> {
    let shape = if ENUM.class(reader.records)?.is_some() { ENUM } else { OLDER_ENUM };
    let records = reader.list_shape(shape)?;
    let enums = records.iter().map(|&record| enums::read(record, reader));
    let mut enums = enums.collect::<Result<Vec<_>>>()?;
    if !enums.is_empty() {
        let declared = Declared::new(enums.iter().map(|found| &found.item.path).zip(0..));
        add_attributes(reader, &records, &declared, &mut enums)?;
        availability::add(reader.records, &declared, &mut enums)?;
    }
    Ok(enums)
}

/// Gives `enums`, whose own records are `records`, their attributes and their uses.
fn add_attributes<'a>(
    reader: &mut Reader<'a, '_>,
    records: &[Record<'a>],
    declared: &Declared<usize>,
    enums: &mut [Found<'a>],
) -> Result<()> {
    let twins = records.iter().map(|&record| attributes::integer_twin(record));
    let twins = twins.collect::<Result<Vec<_>>>()?;
    let mut wrappers = Vec::new();
    for record in reader.list_shape(ATTRIBUTE)? {
        wrappers.extend(attributes::wrapper(record, declared, records)?);
    }

    let findings = &mut reader.findings;
    let if_twinned = |held: usize| twins[held].as_ref().map(|_| enums[held].item.path.clone());
    findings.wrapped.extend(wrappers.iter().filter_map(|wrapper| if_twinned(wrapper.held)));
    let lists_uses = reader.options.tablegen.uses;
    if lists_uses || !findings.wrapped.is_empty() {
        let holders = Holders {
            enums: declared,
            wrappers: Declared::new(wrappers.iter().map(|wrapper| (&wrapper.path, wrapper.held))),
            twins: &twins,
            records: records.iter().copied().zip(0..).collect(),
        };
        for Argument { held, is_twin, found } in operations::arguments(reader.records, &holders)? {
            let item = &mut enums[held].item;
            findings.twins_taken.extend(is_twin.then(|| item.path.clone()));
            item.uses.extend(lists_uses.then_some(found));
        }
    } else if OP.class(reader.records)?.is_some() {
        findings.twins_unexamined.extend((0..enums.len()).filter_map(if_twinned));
    }

    for (found, twin) in enums.iter_mut().zip(twins) {
        found.item.attributes.extend(twin);
    }
    for Wrapper { path, held, text } in wrappers {
        let known = &mut enums[held].item.attributes;
        match text {
            Text::Known(syntax) => {
                let attribute = Attribute { path, syntax };
                if !known.contains(&attribute) {
                    known.push(attribute);
                }
            }
            Text::DefaultOfMlir => reader.warnings.push(attributes::unknown_format_warning(&path)),
            Text::Custom => {}
        }
    }
    Ok(())
}
