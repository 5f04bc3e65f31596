//! Mappings that the driver loads although the spec forbids them.
//!
//! Nothing here costs a sound document anything. When a type objects to a key, and the driver would
//! not, the text is read again with that kind of mapping mended.

use std::collections::HashMap;

use serde::de::{DeserializeSeed, Error as _, MapAccess, Unexpected, Visitor};

use super::Limits;
use super::de::Reader;
use super::mends::MendedAt;
use super::parser::{Collection, Layout, Node, Parser};
use super::scalar::{Meaning, Scalar};
use crate::error::KeyFault;
use crate::{Error, Result};

/// The key under which a whole document counts as standing.
pub(super) const ROOT: &str = "";

/// A mapping that versions 1.1 to 1.7 wrote as a list of mappings.
const ONCE_A_LIST: &str = "experimental_properties";

/// The keys whose repeats the driver adds up, where of others it takes the last.
const MERGED: [&str; 2] = ["execution_env", "args_info"];

/// Required keys that the driver does without: the mapping's key, the key, and a value that the
/// driver treats as it does their absence.
const STAND_INS: &[[&str; 3]] = &[
    [ROOT, "version", "1.73"],
    [ROOT, "kernels", "[]"],
    ["execution_env", "grf_count", "-1"],
    ["payload_arguments", "offset", "-1"],
    ["payload_arguments", "size", "0"],
    ["binding_table_indices", "bti_value", "0"],
    ["binding_table_indices", "arg_index", "0"],
    ["per_thread_memory_buffers", "usage", "single_space"],
    ["functions", "name", "''"],
    ["global_host_access_table", "device_name", "''"],
    ["global_host_access_table", "host_name", "''"],
    ["args_info", "address_qualifier", "''"],
    ["args_info", "access_qualifier", "''"],
    ["args_info", "type_name", "''"],
    ["args_info", "type_qualifiers", "''"],
];

/// The faults that have been met so far, and are to be mended.
#[derive(Default)]
pub(super) struct Tolerance {
    stand_ins: Vec<[&'static str; 3]>,
    drops_repeats: bool,
    last_value_wins: bool,
    pub(super) mended: MendedAt,
    /// The values that gave way to another.
    pub(super) overridden: Vec<Error>,
    /// What to add to the message of the fault that was just met, if that is a new one.
    pub(super) remedy: Option<String>,
}

impl Tolerance {
    /// As the driver does, keeps the last of a key's values even if they differ, and takes a
    /// function of which nothing is known.
    pub(super) fn of_driver() -> Self {
        let stand_ins = vec![["functions", "execution_env", "{grf_count: -1, simd_size: -1}"]];
        Self { stand_ins, drops_repeats: true, last_value_wins: true, ..Self::default() }
    }

    /// Takes note if `error` is an objection to the mapping under `key` that the driver lacks.
    #[cold]
    pub(super) fn learn(&mut self, key: &str, error: &mut Error) {
        match error.take_key_fault() {
            Some(KeyFault::Missing(missing)) => {
                let row = STAND_INS.iter().find(|row| row[..2] == [key, missing]);
                // With neither a version nor kernels, the text is something else altogether.
                let is_taken =
                    |row: &[&str; 3]| row[0] == key && (key == ROOT || row[1] == missing);
                if let Some(row) = row.filter(|_| !self.stand_ins.iter().any(is_taken)) {
                    self.stand_ins.push(*row);
                    self.remedy = Some(format!("so it counts as {}", row[2]));
                }
            }
            Some(KeyFault::Repeated) if !self.drops_repeats && may_repeat_keys(key) => {
                self.drops_repeats = true;
                self.remedy = Some("with the same value".to_owned());
            }
            _ => {}
        }
    }

    /// Whether `node`, of which a mapping is expected, is for [`Self::visit`].
    #[inline]
    pub(super) fn concerns(&self, key: &str, node: &Node<'_>) -> bool {
        match node {
            Node::Scalar(scalar) => {
                scalar.is_absent() || (scalar.meaning() == Meaning::Null && key != ROOT)
            }
            // To the driver, `[]` is as good as an empty mapping.
            Node::List(list) => {
                key == ONCE_A_LIST || (list.layout == Layout::Brackets && key != ROOT)
            }
            Node::Map(_) => self.drops_repeats || self.stand_ins.iter().any(|row| row[0] == key),
        }
    }

    /// Gathers the entries of `node`, mends them, and hands them to `visitor`.
    #[cold]
    pub(super) fn visit<'de, V: Visitor<'de>>(
        reader: Reader<'_, 'de>,
        node: Node<'de>,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(Mended::new(reader, node)?)
    }
}

fn may_repeat_keys(key: &str) -> bool {
    !matches!(key, ROOT | "kernels")
}

struct Entry<'de> {
    key: Scalar<'de>,
    /// It stands at the value.
    parser: Parser<'de>,
    /// The text of the value.
    written: &'de str,
}

struct Mended<'r, 'de> {
    tolerance: &'r mut Tolerance,
    /// The next one is last.
    entries: Vec<Entry<'de>>,
}

impl<'r, 'de> Mended<'r, 'de> {
    fn new(Reader { parser, tolerance, key }: Reader<'r, 'de>, node: Node<'de>) -> Result<Self> {
        let mut entries = Vec::new();
        match node {
            Node::Scalar(_) => {}
            Node::Map(map) => gather(parser, map, &mut entries)?,
            Node::List(mut list) => {
                while parser.next_item(&mut list)? {
                    if key != ONCE_A_LIST {
                        return Err(Error::invalid_type(Unexpected::Seq, &"a mapping"));
                    }
                    tolerance.mended.entry(node.start()).or_default();
                    match parser.node()? {
                        Node::Map(map) => gather(parser, map, &mut entries)?,
                        other => return Err(Error::invalid("expected a mapping").at(other.start())),
                    }
                }
            }
        }
        for &[owner, missing, value] in &tolerance.stand_ins {
            if owner == key && entries.iter().all(|entry| entry.key.raw != missing) {
                tolerance.mended.entry(node.start()).or_default().push(missing);
                let key = Scalar::plain(missing, node.start());
                entries.push(Entry {
                    key,
                    parser: Parser::new(value, &Limits::NONE),
                    written: value,
                });
            }
        }
        entries.reverse();
        if tolerance.drops_repeats && may_repeat_keys(key) {
            let mut last = HashMap::new();
            entries.retain(|&Entry { key, written, .. }| {
                let Some(&winner) = last.get(key.raw) else {
                    last.insert(key.raw, written);
                    return true;
                };
                let is_overridden =
                    written != winner && tolerance.last_value_wins && !MERGED.contains(&key.raw);
                if is_overridden {
                    let message = format!("the driver takes the later value of `{}`", key.raw);
                    tolerance.overridden.push(Error::invalid(message).at(key.start));
                }
                // Otherwise two different values stay an error, since one of them would be lost.
                written != winner && !is_overridden
            });
        }
        Ok(Self { tolerance, entries })
    }
}

fn gather<'de>(
    parser: &mut Parser<'de>,
    mut map: Collection,
    entries: &mut Vec<Entry<'de>>,
) -> Result<()> {
    while let Some(key) = parser.next_key(&mut map)? {
        let start = *parser;
        parser.skip().map_err(|error| error.under(key.raw))?;
        entries.push(Entry { key, parser: start, written: parser.text_since(&start).trim_end() });
    }
    Ok(())
}

impl<'de> MapAccess<'de> for Mended<'_, 'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        let Some(&Entry { key, .. }) = self.entries.last() else { return Ok(None) };
        seed.deserialize(key).map(Some).map_err(|error| error.at(key.start))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let Entry { key, mut parser, .. } =
            self.entries.pop().ok_or_else(|| Error::invalid("no value left"))?;
        seed.deserialize(Reader { parser: &mut parser, tolerance: self.tolerance, key: key.raw })
            .map_err(|error| error.under(key.raw))
    }
}
