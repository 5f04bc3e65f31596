//! Writing a document as its text had it, before reading fitted it to the types.

use std::collections::{HashMap, HashSet};

use super::{Limits, Node, Parser, Roots, documents};
use crate::Result;
use crate::check::outline;
use crate::types::{Container, Value};

/// Where each mended mapping starts in the text, and its keys that got the driver's value.
pub(crate) type MendedAt = HashMap<usize, Vec<&'static str>>;

/// What reading changed in one document.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mends {
    /// The keys that it lacks, each after the path of its mapping.
    absent: HashSet<(String, String)>,
    /// The paths of mappings that it has as lists, which is the only form that the driver reads.
    lists: HashSet<String>,
}

impl Mends {
    /// One for each of the `count` documents in `text`.
    pub(crate) fn of(text: &str, mended: &MendedAt, count: usize) -> Result<Vec<Self>> {
        if mended.is_empty() {
            return Ok(vec![Self::default(); count]);
        }
        let mut all = Vec::new();
        Roots::Modules.each(&mut Parser::new(text, &Limits::NONE), |parser| {
            let mut mends = Self::default();
            outline::walk(parser, &mut |spot| {
                let Some(keys) = mended.get(&spot.node.start()) else { return };
                mends.absent.extend(keys.iter().map(|&key| (spot.path.to_owned(), key.to_owned())));
                if matches!(spot.node, Node::List(_)) {
                    mends.lists.insert(spot.path.to_owned());
                }
            })?;
            all.push(mends);
            Ok(())
        })?;
        Ok(all)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.absent.is_empty() && self.lists.is_empty()
    }

    pub(crate) fn undone_in(&self, document: &Container) -> Result<Value> {
        let mut value = untyped(&crate::to_string(document)?)?;
        self.undo("", &mut value);
        Ok(value)
    }

    fn undo(&self, path: &str, value: &mut Value) {
        match value {
            Value::List(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.undo(&format!("{path}[{index}]"), item);
                }
            }
            Value::Map(entries) => entries.retain_mut(|(key, value)| {
                self.undo(format!("{path}.{key}").trim_start_matches('.'), value);
                !self.absent.contains(&(path.to_owned(), key.clone()))
            }),
            _ => {}
        }
        if self.lists.contains(path) {
            *value = Value::List(vec![std::mem::replace(value, Value::Null)]);
        }
    }
}

/// Reads one document that has already passed the caller's limits.
pub(super) fn untyped(text: &str) -> Result<Value> {
    Ok(documents(text, Roots::Whole, &mut { Limits::NONE })?.values.swap_remove(0))
}
