//! The types that a document of any spec may hold.

#![allow(dead_code)]

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::mapping;

/// A version of the format. Versions compare as numbers, so 1.9 is older than 1.10.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// Rises when old readers can no longer read a document.
    pub major: u32,
    /// Rises when keys or values are added.
    pub minor: u32,
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

impl std::str::FromStr for Version {
    type Err = ParseVersionError;

    fn from_str(text: &str) -> Result<Self, ParseVersionError> {
        let number = |digits: &str| digits.parse().map_err(|_| ParseVersionError);
        let (major, minor) = text.split_once('.').ok_or(ParseVersionError)?;
        Ok(Self { major: number(major)?, minor: number(minor)? })
    }
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The text is not a [`Version`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseVersionError;

impl fmt::Display for ParseVersionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a version such as `1.20`")
    }
}

impl std::error::Error for ParseVersionError {}

/// The keys of a mapping that the spec lacks, in order. Each is written back where it was read.
#[derive(Clone, Default)]
pub struct UnknownKeys {
    /// Each key and value, after the number of known keys that go before it.
    pub(super) entries: Vec<(usize, String, Value)>,
}

impl UnknownKeys {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The keys and their values.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.entries.iter().map(|(_, key, value)| (key.as_str(), value))
    }

    /// The value of `key`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// Sets `key` and returns its old value. A new key is written last.
    pub fn insert(&mut self, key: &str, value: Value) -> Option<Value> {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.1 == key) {
            return Some(std::mem::replace(&mut entry.2, value));
        }
        self.entries.push((usize::MAX, key.to_owned(), value));
        None
    }

    /// Removes `key` and returns its value.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let index = self.iter().position(|entry| entry.0 == key)?;
        Some(self.entries.remove(index).2)
    }
}

impl PartialEq for UnknownKeys {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for UnknownKeys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The value of a key that the spec lacks.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Nothing.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i128),
    /// Any other number.
    Float(f64),
    /// Text.
    Str(String),
    /// A number, boolean or null whose spelling the other variants would lose, such as `1.10`,
    /// `0x10` or `True`. `zeinfo` writes it back as it was, and other formats write a string.
    Verbatim(String),
    /// A list.
    List(Vec<Value>),
    /// Keys and their values, in order.
    Map(Vec<(String, Value)>),
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Int(value) => match i64::try_from(*value) {
                Ok(narrow) => serializer.serialize_i64(narrow),
                Err(_) => serializer.serialize_i128(*value),
            },
            Self::Float(value) => serializer.serialize_f64(*value),
            Self::Str(text) => serializer.serialize_str(text),
            Self::Verbatim(text) => serializer.serialize_newtype_struct("VerbatimScalar", text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Map(map) => serializer.collect_map(map.iter().map(|entry| (&entry.0, &entry.1))),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(mapping::ValueVisitor)
    }
}

/// A name in a document that the spec lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    /// Where it is, such as `kernels[3].execution_env`. Empty for a key of the document itself.
    pub path: String,
    /// What it names.
    pub kind: UnknownKind,
    /// The key or value.
    pub name: String,
}

/// What an [`UnknownName`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnknownKind {
    /// A key of a mapping.
    Key,
    /// A value of an enum.
    Value,
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        match self.kind {
            UnknownKind::Key => write!(f, "unknown key `{}`", self.name),
            UnknownKind::Value => write!(f, "unknown value `{}`", self.name),
        }
    }
}
