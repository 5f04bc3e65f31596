//! The serde `Deserializer`. An error gathers its path on the way out.

use serde::de::value::SeqDeserializer;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::parser::{Collection, Node, Parser};
use super::scalar::{Meaning, Scalar};
use super::tolerance::Tolerance;
use super::visit::{Want, by_want};
use crate::{Error, Result};

/// The next value in the text.
pub(super) struct Reader<'r, 'de> {
    pub(super) parser: &'r mut Parser<'de>,
    pub(super) tolerance: &'r mut Tolerance,
    /// The key of the value, or of the list that it is in.
    pub(super) key: &'de str,
}

impl<'de> Reader<'_, 'de> {
    #[inline(always)]
    fn visit<V: Visitor<'de>>(self, want: Want, visitor: V) -> Result<V::Value> {
        if !matches!(want, Want::List | Want::Map)
            && let Some(word) = self.parser.word()
        {
            return word.visit(want, visitor).map_err(|error| error.at(word.start));
        }
        self.visit_node(want, visitor)
    }

    fn visit_node<V: Visitor<'de>>(self, want: Want, visitor: V) -> Result<V::Value> {
        let node = self.parser.any_node()?;
        match node {
            _ if want == Want::Map => self.visit_mapping(node, visitor),
            Node::Scalar(scalar) if want == Want::List && scalar.meaning() == Meaning::Null => {
                visitor.visit_seq(SeqDeserializer::new(std::iter::empty::<()>()))
            }
            Node::Scalar(scalar) => scalar.visit(want, visitor),
            Node::List(list) => self.visit_items(list, visitor),
            Node::Map(map) => self.visit_entries(map, visitor),
        }
        .map_err(|error| error.at(node.start()))
    }

    fn visit_mapping<V: Visitor<'de>>(mut self, node: Node<'de>, visitor: V) -> Result<V::Value> {
        let mut result = match node {
            _ if self.tolerance.concerns(self.key, &node) => {
                Tolerance::visit(self.child(self.key), node, visitor)
            }
            Node::Scalar(scalar) => scalar.visit(Want::Any, visitor),
            Node::List(list) => self.child(self.key).visit_items(list, visitor),
            Node::Map(map) => self.child(self.key).visit_entries(map, visitor),
        };
        if let Err(error) = &mut result {
            self.tolerance.learn(self.key, error);
        }
        result
    }

    fn visit_items<V: Visitor<'de>>(self, list: Collection, visitor: V) -> Result<V::Value> {
        let mut items = Members { reader: self, collection: list };
        let value = visitor.visit_seq(&mut items)?;
        let Members { reader, collection: mut list } = items;
        if !list.is_closed && reader.parser.next_item(&mut list)? {
            return Err(Error::invalid(format_args!("expected a list of {}", list.count - 1)));
        }
        Ok(value)
    }

    fn visit_entries<V: Visitor<'de>>(self, map: Collection, visitor: V) -> Result<V::Value> {
        let mut entries = Members { reader: self, collection: map };
        let value = visitor.visit_map(&mut entries)?;
        let Members { reader, collection: mut map } = entries;
        if !map.is_closed && reader.parser.next_key(&mut map)?.is_some() {
            return Err(Error::invalid(format_args!("expected only {} keys", map.count - 1)));
        }
        Ok(value)
    }

    #[inline]
    fn child(&mut self, key: &'de str) -> Reader<'_, 'de> {
        Reader { parser: self.parser, tolerance: self.tolerance, key }
    }

    /// Passes the value if it is a scalar that `fits`.
    fn scalar_if(&mut self, fits: impl Fn(&Scalar) -> bool) -> Result<Option<Scalar<'de>>> {
        let mut ahead = *self.parser;
        match ahead.node()? {
            Node::Scalar(scalar) if fits(&scalar) => {
                *self.parser = ahead;
                Ok(Some(scalar))
            }
            _ => Ok(None),
        }
    }
}

impl<'de> Deserializer<'de> for Reader<'_, 'de> {
    type Error = Error;

    by_want!();

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.parser.skip()?;
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        match self.scalar_if(|scalar| scalar.meaning() == Meaning::Null)? {
            Some(_) => visitor.visit_none(),
            None => visitor.visit_some(self),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        mut self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.scalar_if(|_| true)? {
            Some(scalar) => scalar
                .deserialize_enum(name, variants, visitor)
                .map_err(|error| error.at(scalar.start)),
            None => self.visit(Want::Any, visitor),
        }
    }
}

/// The rest of a list or mapping.
struct Members<'r, 'de> {
    reader: Reader<'r, 'de>,
    collection: Collection,
}

impl<'de> SeqAccess<'de> for Members<'_, 'de> {
    type Error = Error;

    #[inline]
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let Self { reader, collection: list } = self;
        if list.is_closed || !reader.parser.next_item(list)? {
            return Ok(None);
        }
        let item = seed.deserialize(reader.child(reader.key));
        item.map(Some).map_err(|error| error.in_item(list.count - 1))
    }
}

impl<'de> MapAccess<'de> for &mut Members<'_, 'de> {
    type Error = Error;

    #[inline(always)]
    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        let Members { reader, collection: map } = self;
        if map.is_closed {
            return Ok(None);
        }
        let Some(key) = reader.parser.next_key(map)? else { return Ok(None) };
        reader.key = key.raw;
        seed.deserialize(key).map(Some).map_err(|error| error.at(key.start))
    }

    #[inline]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let key = self.reader.key;
        seed.deserialize(self.reader.child(key)).map_err(|error| error.under(key))
    }
}
