//! The arguments of operations that hold an enum.

use std::collections::HashMap;

use enumgen_support::Result;
use enumgen_tablegen::{Dag, Record, Records, Value};

use super::lookup::{Declared, namespace};
use crate::model::{Attribute, CppPath, Use};
use crate::read::tablegen::shape::Shape;

pub(super) const OP: Shape = Shape::new("Op", &["opDialect", "opName", "arguments"]);

/// One argument, and the enum in it.
pub(super) struct Argument {
    /// The position of the enum.
    pub(super) held: usize,
    /// Whether it is held in its integer twin.
    pub(super) is_twin: bool,
    pub(super) found: Use,
}

/// All that an argument may hold an enum in. Each leads to the enum's position.
pub(super) struct Holders<'h, 'a> {
    pub(super) enums: &'h Declared<usize>,
    pub(super) wrappers: Declared<usize>,
    pub(super) twins: &'h [Option<Attribute>],
    /// By the enum's own record, which is also a constraint on an attribute.
    pub(super) records: HashMap<Record<'a>, usize>,
}

/// An enum in a constraint.
struct Held {
    position: usize,
    is_twin: bool,
    class: Option<CppPath>,
}

/// Every argument of every operation that holds an enum.
pub(super) fn arguments<'a>(
    records: Records<'a>,
    holders: &Holders<'_, 'a>,
) -> Result<Vec<Argument>> {
    let twins = holders.twins.iter().enumerate();
    let twins = Declared::new(twins.filter_map(|(held, twin)| Some((&twin.as_ref()?.path, held))));
    let mut found = Vec::new();
    for op in OP.class(records)?.into_iter().flat_map(|class| class.defs()) {
        for (constraint, name) in op.get::<Dag<'_>>("arguments")?.arguments {
            let (Value::Record(mut constraint), Some(name)) = (constraint, name) else { continue };
            if constraint.is_a("OpVariable") {
                constraint = constraint.get("constraint")?;
            }
            let is_property = constraint.is_a("Property");
            if !is_property && !constraint.is_a("Attr") && !constraint.is_a("EnumInfo") {
                continue;
            }
            let search = Search { holders, twins: &twins, scope: namespace(op)? };
            let held = match is_property {
                true => search.property(constraint)?.into_iter().collect(),
                false => search.attribute(constraint)?,
            };
            for Held { position, is_twin, class } in held {
                let default = text(constraint, "defaultValue")?.map(str::to_owned);
                let (op, argument) = (full_name(op)?, name.to_owned());
                let place = Use { op, argument, attribute: class, default, is_property };
                found.push(Argument { held: position, is_twin, found: place });
            }
        }
    }
    Ok(found)
}

fn full_name(op: Record<'_>) -> Result<String> {
    let name: &str = op.get("opName")?;
    Ok(match text(op.get("opDialect")?, "name")? {
        Some(dialect) => format!("{dialect}.{name}"),
        None => name.to_owned(),
    })
}

/// The text in `field`, unless there is none.
fn text<'a>(record: Record<'a>, field: &str) -> Result<Option<&'a str>> {
    Ok(record.get::<Option<&str>>(field)?.map(str::trim).filter(|text| !text.is_empty()))
}

struct Search<'s, 'a> {
    holders: &'s Holders<'s, 'a>,
    twins: &'s Declared<usize>,
    /// The operation's namespace.
    scope: Vec<String>,
}

impl<'a> Search<'_, 'a> {
    fn property(&self, property: Record<'_>) -> Result<Option<Held>> {
        let stored = text(property, "storageType")?.unwrap_or("");
        let position = self.holders.enums.find_innermost(stored, &self.scope);
        Ok(position.map(|position| Held { position, is_twin: false, class: None }))
    }

    fn attribute(&self, constraint: Record<'a>) -> Result<Vec<Held>> {
        let (mut found, mut seen) = (Vec::new(), Vec::new());
        // Each constraint comes with the class of the array that it is an element of.
        let mut pending = vec![(constraint, None)];
        while let Some((constraint, array)) = pending.pop() {
            if seen.contains(&constraint) {
                continue;
            }
            seen.push(constraint);
            if let Some(base) = constraint.get::<Option<Record<'_>>>("baseAttr")? {
                pending.push((base, array));
            } else if let Some(element) = constraint.get::<Option<Record<'_>>>("elementAttr")? {
                pending.push((element, text(constraint, "storageType")?.map(CppPath::parse)));
            } else if let Some(any) = constraint.get::<Option<Vec<_>>>("allowedAttributes")? {
                pending.extend(any.into_iter().rev().map(|allowed| (allowed, array.clone())));
            } else if let Some(held) = self.plain_attribute(constraint)? {
                found.push(Held { class: array.or(held.class), ..held });
            }
        }
        Ok(found)
    }

    fn plain_attribute(&self, constraint: Record<'a>) -> Result<Option<Held>> {
        let Holders { enums, wrappers, twins, records } = self.holders;
        let as_integer = |position: usize| {
            let class = twins[position].as_ref().map(|twin| twin.path.clone());
            Held { position, is_twin: class.is_some(), class }
        };
        if let Some(&position) = records.get(&constraint) {
            return Ok(Some(as_integer(position)));
        }
        let Some(stored) = text(constraint, "storageType")? else { return Ok(None) };
        let in_class =
            |position| Held { position, is_twin: false, class: Some(CppPath::parse(stored)) };
        if let Some(position) = wrappers.find(stored, &self.scope) {
            return Ok(Some(in_class(position)));
        }
        if let Some(position) = self.twins.find(stored, &self.scope) {
            return Ok(Some(as_integer(position)));
        }
        // An attribute that is written by hand shows its enum only in what its getter returns.
        let returned = text(constraint, "returnType")?;
        Ok(returned.and_then(|name| enums.find(name, &self.scope)).map(in_class))
    }
}
