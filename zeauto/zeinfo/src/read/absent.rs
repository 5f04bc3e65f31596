//! Writing a document without the required keys that its text left out.

use std::collections::{HashMap, HashSet};

use super::{Limits, Node, Parser, Roots, documents};
use crate::Result;
use crate::check::outline;
use crate::types::{Container, Value};

/// The keys that got the driver's value, by where their mapping starts in the text.
pub(crate) type StoodIn = HashMap<usize, Vec<&'static str>>;

/// The keys that one document lacks, each after the path of its mapping.
#[derive(Clone, Debug, Default)]
pub(crate) struct Absent(HashSet<(String, String)>);

impl Absent {
    /// One for each of the `count` documents in `text`.
    pub(crate) fn of(text: &str, stood_in: &StoodIn, count: usize) -> Result<Vec<Self>> {
        if stood_in.is_empty() {
            return Ok(vec![Self::default(); count]);
        }
        let mut all = Vec::new();
        Roots::Modules.each(&mut Parser::new(text, &Limits::NONE), |parser| {
            let mut absent = HashSet::new();
            outline::walk(parser, &mut |spot| {
                if !matches!(spot.node, Node::List(_)) {
                    let keys = stood_in.get(&spot.node.start()).into_iter().flatten();
                    absent.extend(keys.map(|&key| (spot.path.to_owned(), key.to_owned())));
                }
            })?;
            all.push(Self(absent));
            Ok(())
        })?;
        Ok(all)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `document` without these keys.
    pub(crate) fn taken_from(&self, document: &Container) -> Result<Value> {
        let mut value = untyped(&crate::to_string(document)?)?;
        self.prune("", &mut value);
        Ok(value)
    }

    fn prune(&self, path: &str, value: &mut Value) {
        match value {
            Value::List(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.prune(&format!("{path}[{index}]"), item);
                }
            }
            Value::Map(entries) => entries.retain_mut(|(key, value)| {
                self.prune(format!("{path}.{key}").trim_start_matches('.'), value);
                !self.0.contains(&(path.to_owned(), key.clone()))
            }),
            _ => {}
        }
    }
}

/// Reads one document that has already passed the caller's limits.
pub(super) fn untyped(text: &str) -> Result<Value> {
    Ok(documents(text, Roots::Whole, &mut { Limits::NONE })?.values.swap_remove(0))
}
