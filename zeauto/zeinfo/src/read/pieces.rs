//! Handing yaml_serde a document one kernel at a time.
//!
//! yaml_serde keeps every event of its input, at ten times the size of the text. In the compiler's
//! layout, each top-level key and each item of a top-level list is valid YAML by itself, so only one
//! need be in memory. Wherever that does not hold, a piece fails to parse and the caller starts
//! again with the whole.

use std::fmt;

use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Error as _, IgnoredAny};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use yaml_serde::Error;

/// Below this, starting a parser for each piece costs more than it saves.
const SHORTEST_TO_SPLIT: usize = 64 << 10;

/// The document, if it is worth splitting, has the compiler's layout and is valid.
pub(super) fn read<T: DeserializeOwned>(text: &str) -> Option<T> {
    let start = ["---\n", "---\r\n"].iter().find_map(|mark| text.strip_prefix(mark));
    let body = start.unwrap_or(text);
    let end = ["\n...\n", "\n...\r\n"].iter().find_map(|mark| body.strip_suffix(mark));
    let mut entries = Entries { rest: end.unwrap_or(body), piece: "" };
    if entries.rest.len() < SHORTEST_TO_SPLIT {
        return None;
    }
    let document = T::deserialize(MapAccessDeserializer::new(&mut entries)).ok()?;
    entries.rest.is_empty().then_some(document)
}

/// Takes lines from `text`, up to the next for which `starts_piece` holds.
fn take_piece<'a>(text: &mut &'a str, starts_piece: impl Fn(&str) -> bool) -> &'a str {
    let mut starts = text.match_indices('\n').map(|(offset, _)| offset + 1);
    let end = starts.find(|&start| starts_piece(&text[start..]));
    let piece;
    (piece, *text) = text.split_at(end.unwrap_or(text.len()));
    piece
}

/// The top-level keys and their values.
struct Entries<'de> {
    rest: &'de str,
    /// The lines of the current key and value.
    piece: &'de str,
}

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        if self.rest.is_empty() {
            return Ok(None);
        }
        self.piece = take_piece(&mut self.rest, |line| !line.starts_with([' ', '#', '\r', '\n']));
        let is_name = |key: &str| {
            key.starts_with(|first: char| first.is_ascii_alphabetic())
                && key.len() < 100
                && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        match self.piece.split_once(':') {
            Some((key, value)) if is_name(key) && value.starts_with([' ', '\r', '\n']) => {
                seed.deserialize(BorrowedStrDeserializer::new(key)).map(Some)
            }
            _ => Err(Error::custom("not a plain key")),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let list = self.piece.split_once('\n').filter(|(first_line, rest)| {
            first_line
                .trim_end_matches('\r')
                .split_once(':')
                .is_some_and(|(_, value)| value.is_empty())
                && rest.starts_with(ITEM)
        });
        match list {
            Some((_, items)) => seed.deserialize(SeqAccessDeserializer::new(Items(items))),
            None => yaml_serde::Deserializer::from_str(self.piece).deserialize_map(Only(seed)),
        }
    }
}

/// How an item of a top-level list starts.
const ITEM: &str = "  - ";

/// The items of a top-level list that are yet to be read.
struct Items<'de>(&'de str);

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let piece = take_piece(&mut self.0, |line| line.starts_with(ITEM));
        yaml_serde::Deserializer::from_str(piece).deserialize_seq(Only(seed)).map(Some)
    }
}

/// Reads the one value of a list or mapping. yaml_serde fails if there are more.
struct Only<S>(S);

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for Only<S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one value")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<S::Value, A::Error> {
        list.next_element_seed(self.0)?.ok_or_else(|| A::Error::custom("no item"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<S::Value, A::Error> {
        map.next_key::<IgnoredAny>()?.ok_or_else(|| A::Error::custom("no key"))?;
        map.next_value_seed(self.0)
    }
}
