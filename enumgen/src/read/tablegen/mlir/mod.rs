//! Reading MLIR's enums from TableGen records.

mod attributes;
mod enums;
mod lookup;
mod operations;

use enumgen_support::Result;
use enumgen_tablegen::{Fallback, Record, Records};

use self::attributes::{Text, Wrapper};
use self::lookup::Declared;
use self::operations::Holders;
use super::shape::Shape;
use crate::model::{Attribute, Enum};
use crate::read::ReadOptions;
use crate::validate::Budget;

const ENUM: Shape = Shape::new("EnumInfo", &["className", "enumerants", "underlyingType"]);
/// The base class of every enum up to MLIR 20.
const OLDER_ENUM: Shape =
    Shape::new("EnumAttrInfo", &["className", "enumerants", "underlyingType"]);
const ATTRIBUTE: Shape = Shape::new("AttrDef", &["dialect", "cppClassName", "parameters"]);

pub(super) const CLASSES: [&str; 4] =
    [ENUM.class, OLDER_ENUM.class, ATTRIBUTE.class, operations::OP.class];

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

pub(super) fn read(
    records: Records<'_>,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Vec<Enum>> {
    let mut budget = Budget::new(&options.limits);
    let mut found = ENUM.records(records)?;
    if found.is_empty() {
        found = OLDER_ENUM.records(records)?;
    }
    let mut enums = Vec::new();
    for &record in &found {
        let mut item = enums::read(record, &mut budget)?;
        item.origin.included &= !options.takes_from(item.origin.span.source().path());
        enums.push(item);
    }
    if !enums.is_empty() {
        add_attributes(records, &found, &mut enums, options, warnings)?;
    }
    Ok(enums)
}

/// Gives `enums`, whose records are `found`, their attributes and their uses.
fn add_attributes<'a>(
    records: Records<'a>,
    found: &[Record<'a>],
    enums: &mut [Enum],
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let declared = Declared::new(enums.iter().map(|item| &item.path).zip(0..));
    let twins = found.iter().map(|&record| attributes::integer_twin(record));
    let twins = twins.collect::<Result<Vec<_>>>()?;
    let mut wrappers = Vec::new();
    for record in ATTRIBUTE.records(records)? {
        wrappers.extend(attributes::wrapper(record, &declared, found)?);
    }

    // Operations reject the twin of an enum that a dialect's attribute wraps, unless they ask for it.
    let mut keeps_twin = vec![true; enums.len()];
    for wrapper in &wrappers {
        keeps_twin[wrapper.held] = twins[wrapper.held].is_none();
    }
    if options.tablegen.uses || keeps_twin.contains(&false) {
        let holders = Holders {
            enums: &declared,
            wrappers: Declared::new(wrappers.iter().map(|wrapper| (&wrapper.path, wrapper.held))),
            twins: &twins,
            records: found.iter().map(|record| record.name()).zip(0..).collect(),
        };
        for argument in operations::arguments(records, &holders)? {
            keeps_twin[argument.held] |= argument.is_twin;
            enums[argument.held].uses.extend(options.tablegen.uses.then_some(argument.found));
        }
    }

    for ((item, twin), keeps_twin) in enums.iter_mut().zip(twins).zip(keeps_twin) {
        item.attributes.extend(twin.filter(|_| keeps_twin));
    }
    for Wrapper { path, held, text } in wrappers {
        match text {
            Text::Known(syntax) => {
                let (known, attribute) = (&mut enums[held].attributes, Attribute { path, syntax });
                if !known.contains(&attribute) {
                    known.push(attribute);
                }
            }
            Text::DefaultOfMlir => warnings.push(attributes::unknown_format_warning(&path)),
            Text::Custom => {}
        }
    }
    Ok(())
}
