//! The layout of lists and mappings.

use serde::Serialize;
use serde::ser::{
    SerializeMap, SerializeSeq, SerializeStruct, SerializeTuple, SerializeTupleStruct,
};

use super::{Node, Wrote, spaces, unsupported};
use crate::{Error, Result};

/// Values line up after keys that are shorter than this.
const KEY_WIDTH: usize = 16;
/// YAML's own limit.
const LONGEST_KEY: usize = 1024;

/// A list or mapping that is being written.
struct Block<'a> {
    node: Node<'a>,
    start: usize,
}

impl<'a> Block<'a> {
    #[inline]
    fn new(node: Node<'a>) -> Self {
        Self { start: node.out.len(), node }
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.node.out.len() == self.start
    }

    /// Moves to where the next key or dash goes.
    #[inline]
    fn next_line(&mut self) {
        if self.node.padding > 0 || !self.is_empty() {
            self.node.out.push('\n');
            spaces(self.node.out, self.node.indent);
        }
    }

    #[inline]
    fn child(&mut self, deeper: usize, padding: usize) -> Node<'_> {
        let Node { indent, marks_floats, .. } = self.node;
        Node { out: self.node.out, indent: indent + deeper, padding, marks_floats }
    }

    #[inline]
    fn end(self, if_empty: &str) -> Result<Wrote> {
        if self.is_empty() {
            self.node.word(if_empty, Wrote::Collection)
        } else {
            Ok(Wrote::Collection)
        }
    }
}

pub(super) struct List<'a> {
    block: Block<'a>,
    all_numbers: bool,
}

impl<'a> List<'a> {
    #[inline]
    pub(super) fn new(node: Node<'a>) -> Self {
        Self { block: Block::new(node), all_numbers: true }
    }
}

impl SerializeSeq for List<'_> {
    type Ok = Wrote;
    type Error = Error;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        self.block.next_line();
        self.block.node.out.push_str("- ");
        self.all_numbers &= item.serialize(self.block.child(2, 0))? == Wrote::Number;
        Ok(())
    }

    fn end(self) -> Result<Wrote> {
        if !self.all_numbers || self.block.is_empty() {
            return self.block.end("[]");
        }
        // Only now is it known that the list belongs on one line.
        let Block { node, start } = self.block;
        let lines = node.out.split_off(start);
        spaces(node.out, node.padding);
        let mut separator = "[ ";
        for number in lines.split_ascii_whitespace().filter(|word| *word != "-") {
            node.out.extend([separator, number]);
            separator = ", ";
        }
        node.out.push_str(" ]");
        Ok(Wrote::Collection)
    }
}

impl SerializeTuple for List<'_> {
    type Ok = Wrote;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        SerializeSeq::serialize_element(self, item)
    }

    fn end(self) -> Result<Wrote> {
        SerializeSeq::end(self)
    }
}

impl SerializeTupleStruct for List<'_> {
    type Ok = Wrote;
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        SerializeSeq::serialize_element(self, item)
    }

    fn end(self) -> Result<Wrote> {
        SerializeSeq::end(self)
    }
}

pub(super) struct Map<'a> {
    block: Block<'a>,
    entry_start: usize,
    key_length: usize,
}

impl<'a> Map<'a> {
    #[inline]
    pub(super) fn new(node: Node<'a>) -> Self {
        Self { block: Block::new(node), entry_start: 0, key_length: 0 }
    }
}

impl SerializeMap for Map<'_> {
    type Ok = Wrote;
    type Error = Error;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.entry_start = self.block.node.out.len();
        self.block.next_line();
        let key_start = self.block.node.out.len();
        let wrote = key.serialize(self.block.child(0, 0))?;
        self.key_length = self.block.node.out.len() - key_start;
        if wrote == Wrote::Collection || self.key_length >= LONGEST_KEY {
            return unsupported("a key that is a list, a mapping or over 1023 bytes long");
        }
        self.block.node.out.push(':');
        Ok(())
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let padding = KEY_WIDTH.saturating_sub(self.key_length).max(1);
        if value.serialize(self.block.child(2, padding))? == Wrote::Absent {
            self.block.node.out.truncate(self.entry_start);
        }
        Ok(())
    }

    #[inline]
    fn end(self) -> Result<Wrote> {
        self.block.end("{}")
    }
}

impl SerializeStruct for Map<'_> {
    type Ok = Wrote;
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        key: &'static str,
        value: &T,
    ) -> Result<()> {
        self.serialize_entry(key, value)
    }

    fn end(self) -> Result<Wrote> {
        SerializeMap::end(self)
    }
}
