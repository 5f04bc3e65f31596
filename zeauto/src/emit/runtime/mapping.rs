//! Reading and writing that keeps what the spec lacks.

// Not every spec needs all of it.
#![allow(dead_code, unused_imports, unused_macros)]

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::ser::{self, SerializeMap};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{MAJOR, UnknownKeys, UnknownKind, UnknownName, Value, Version};

/// Implements serde's traits for a [`Mapping`].
macro_rules! struct_traits {
    ($name:ident) => {
        mapping::serde_traits!($name, mapping::serialize);
    };
}

/// Implements the traits of an enum that has `as_str`, `From<&str>` and a variant `Unknown`.
macro_rules! enum_traits {
    ($name:ident) => {
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl mapping::Field for $name {
            fn parse<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
                mapping::name(value)
            }

            fn list_unknown(&self, listing: &mut mapping::Listing) {
                if let Self::Unknown(name) = self {
                    listing.add(UnknownKind::Value, name);
                }
            }
        }

        mapping::serde_traits!($name, |name: &Self, to: S| to.serialize_str(name.as_str()));
    };
}

macro_rules! serde_traits {
    ($name:ident, $serialize:expr) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $serialize(self, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
                mapping::Field::parse(value)
            }
        }
    };
}

pub(super) use {enum_traits, serde_traits, struct_traits};

/// A struct of the spec.
pub(super) trait Mapping: Default + Serialize {
    const KEYS: &[Key];

    /// Reads the value of one of [`Self::KEYS`].
    fn read<'de, D: Deserializer<'de>>(&mut self, key: &str, value: D) -> Result<(), D::Error>;

    /// Shows `entries` each of [`Self::KEYS`], in order.
    fn visit<E: Entries>(&self, entries: &mut E) -> Result<(), E::Error>;

    fn unknown(&self) -> &UnknownKeys;

    fn unknown_mut(&mut self) -> &mut UnknownKeys;
}

pub(super) enum Key {
    Required(&'static str),
    Optional(&'static str),
}

impl Key {
    fn name(&self) -> &'static str {
        let (Self::Required(name) | Self::Optional(name)) = self;
        name
    }
}

/// Whatever a key can hold.
pub(super) trait Field: Serialize + Sized {
    fn parse<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error>;

    /// Adds the next item of `list` to `items`, and says whether there was one.
    fn push<'de, A: SeqAccess<'de>>(list: &mut A, items: &mut Vec<Self>) -> Result<bool, A::Error> {
        Ok(list.next_element()?.map(|Item(item)| items.push(item)).is_some())
    }

    fn list_unknown(&self, _listing: &mut Listing) {}
}

/// Takes the entries of a [`Mapping`].
pub(super) trait Entries {
    type Error;

    fn optional<T: Field>(&mut self, key: &str, value: Option<&T>) -> Result<(), Self::Error>;

    fn required<T: Field>(&mut self, key: &str, value: &T) -> Result<(), Self::Error> {
        self.optional(key, Some(value))
    }

    fn unless<T, U>(&mut self, key: &str, value: &T, default: U) -> Result<(), Self::Error>
    where
        T: Field + PartialEq<U>,
    {
        self.optional(key, (*value != default).then_some(value))
    }
}

pub(super) fn set<'de, T: Field, D: Deserializer<'de>>(
    field: &mut T,
    value: D,
) -> Result<(), D::Error> {
    T::parse(value).map(|value| *field = value)
}

pub(super) fn set_some<'de, T: Field, D: Deserializer<'de>>(
    field: &mut Option<T>,
    value: D,
) -> Result<(), D::Error> {
    T::parse(value).map(|value| *field = Some(value))
}

pub(super) fn serialize<T: Mapping, S: Serializer>(
    mapping: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let unknown = &mapping.unknown().entries;
    for (_, name, _) in unknown {
        if T::KEYS.iter().any(|key| key.name() == name) {
            return Err(ser::Error::custom(format_args!("`{name}` is not an unknown key")));
        }
    }
    let mut writer = Writer { map: serializer.serialize_map(None)?, unknown, known: 0 };
    mapping.visit(&mut writer)?;
    writer.catch_up(usize::MAX)?;
    writer.map.end()
}

struct Writer<'a, M> {
    map: M,
    unknown: &'a [(usize, String, Value)],
    known: usize,
}

impl<M: SerializeMap> Writer<'_, M> {
    /// Writes the unknown keys that go before the known key at `place`.
    #[cold]
    fn catch_up(&mut self, place: usize) -> Result<(), M::Error> {
        let (due, later) =
            self.unknown.split_at(self.unknown.partition_point(|entry| entry.0 <= place));
        self.unknown = later;
        due.iter().try_for_each(|(_, key, value)| self.map.serialize_entry(key, value))
    }
}

impl<M: SerializeMap> Entries for Writer<'_, M> {
    type Error = M::Error;

    #[inline]
    fn optional<T: Field>(&mut self, key: &str, value: Option<&T>) -> Result<(), M::Error> {
        if !self.unknown.is_empty() {
            self.catch_up(self.known)?;
        }
        self.known += 1;
        value.map_or(Ok(()), |value| self.map.serialize_entry(key, value))
    }
}

/// Collects the names that the spec lacks.
#[derive(Default)]
pub(super) struct Listing {
    path: String,
    found: Vec<UnknownName>,
}

impl Listing {
    pub(super) fn of(document: &impl Field) -> Vec<UnknownName> {
        let mut listing = Self::default();
        document.list_unknown(&mut listing);
        listing.found
    }

    pub(super) fn add(&mut self, kind: UnknownKind, name: &str) {
        let path = self.path.trim_start_matches('.').to_owned();
        self.found.push(UnknownName { path, kind, name: name.to_owned() });
    }

    fn enter(&mut self, step: fmt::Arguments<'_>, value: &impl Field) {
        let length = self.path.len();
        let _ = self.path.write_fmt(step);
        value.list_unknown(self);
        self.path.truncate(length);
    }
}

impl Entries for Listing {
    type Error = Infallible;

    fn optional<T: Field>(&mut self, key: &str, value: Option<&T>) -> Result<(), Infallible> {
        if let Some(value) = value {
            self.enter(format_args!(".{key}"), value);
        }
        Ok(())
    }
}

impl<T: Mapping> Field for T {
    fn parse<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        let mut mapping = Self::default();
        value.deserialize_map(MappingVisitor(&mut mapping)).map(|()| mapping)
    }

    /// A struct is large, so it is read where it will stay.
    fn push<'de, A: SeqAccess<'de>>(list: &mut A, items: &mut Vec<Self>) -> Result<bool, A::Error> {
        Ok(list.next_element_seed(NewItem(items))?.is_some())
    }

    fn list_unknown(&self, listing: &mut Listing) {
        for (key, _) in self.unknown().iter() {
            listing.add(UnknownKind::Key, key);
        }
        let _ = self.visit(listing);
    }
}

struct NewItem<'a, T>(&'a mut Vec<T>);

impl<'de, T: Mapping> DeserializeSeed<'de> for NewItem<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        let index = self.0.len();
        self.0.resize_with(index + 1, T::default);
        value.deserialize_map(MappingVisitor(&mut self.0[index]))
    }
}

struct MappingVisitor<'a, T>(&'a mut T);

impl<'de, T: Mapping> Visitor<'de> for MappingVisitor<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mapping = self.0;
        // Allocating for each mapping would take longer than reading a short one.
        let (mut few, mut many) = ([false; 64], Vec::new());
        let seen = few.get_mut(..T::KEYS.len()).unwrap_or_else(|| {
            many.resize(T::KEYS.len(), false);
            &mut many
        });
        let mut place = 0;
        while let Some(key) = map.next_key_seed(KeySeed { keys: T::KEYS, seen, place })? {
            match key {
                Ok(index) => {
                    place = place.max(index + 1);
                    map.next_value_seed(EntrySeed(mapping, T::KEYS[index].name()))?;
                }
                Err(name) => mapping.unknown_mut().entries.push((place, name, map.next_value()?)),
            }
        }
        for (key, seen) in T::KEYS.iter().zip(seen) {
            if let (Key::Required(name), false) = (key, seen) {
                return Err(de::Error::missing_field(name));
            }
        }
        if !mapping.unknown().is_empty() {
            distinct(mapping.unknown().iter().map(|entry| entry.0))?;
        }
        Ok(())
    }
}

fn distinct<'a, E: de::Error>(keys: impl Iterator<Item = &'a str>) -> Result<(), E> {
    let mut keys: Vec<_> = keys.collect();
    keys.sort_unstable();
    let twice = keys.windows(2).find(|pair| pair[0] == pair[1]);
    twice.map_or(Ok(()), |pair| Err(E::custom(format_args!("the key `{}` appears twice", pair[0]))))
}

/// Reads a key as its place among `keys`, or else as its text.
struct KeySeed<'a> {
    keys: &'static [Key],
    seen: &'a mut [bool],
    /// Where to look first, since keys mostly come in order.
    place: usize,
}

impl<'de> DeserializeSeed<'de> for KeySeed<'_> {
    type Value = Result<usize, String>;

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<Self::Value, D::Error> {
        key.deserialize_str(self)
    }
}

impl Visitor<'_> for KeySeed<'_> {
    type Value = Result<usize, String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    #[inline(always)]
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        let find = |keys: &[Key]| keys.iter().position(|key| key.name() == name);
        let onward = find(&self.keys[self.place..]).map(|index| self.place + index);
        let Some(index) = onward.or_else(|| find(self.keys)) else {
            return Ok(Err(name.to_owned()));
        };
        if std::mem::replace(&mut self.seen[index], true) {
            return Err(E::duplicate_field(self.keys[index].name()));
        }
        Ok(Ok(index))
    }
}

struct EntrySeed<'a, T>(&'a mut T, &'static str);

impl<'de, T: Mapping> DeserializeSeed<'de> for EntrySeed<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.0.read(self.1, value)
    }
}

impl<T: Field> Field for Vec<T> {
    fn parse<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        value.deserialize_seq(ListVisitor(None, PhantomData))
    }

    fn list_unknown(&self, listing: &mut Listing) {
        for (index, item) in self.iter().enumerate() {
            listing.enter(format_args!("[{index}]"), item);
        }
    }
}

impl<T: Field, const N: usize> Field for [T; N]
where
    Self: Serialize,
{
    fn parse<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        let items = value.deserialize_seq(ListVisitor(Some(N), PhantomData))?;
        items.try_into().map_err(|_| de::Error::custom("the list has the wrong length"))
    }
}

/// Reads a list, of the given length if there is one.
struct ListVisitor<T>(Option<usize>, PhantomData<T>);

impl<'de, T: Field> Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")?;
        self.0.map_or(Ok(()), |length| write!(f, " of {length}"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while T::push(&mut list, &mut items)? {}
        if self.0.is_some_and(|length| length != items.len()) {
            return Err(de::Error::invalid_length(items.len(), &self));
        }
        Ok(items)
    }
}

struct Item<T>(T);

impl<'de, T: Field> Deserialize<'de> for Item<T> {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        T::parse(value).map(Self)
    }
}

impl Field for i32 {
    fn parse<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        Self::deserialize(value)
    }
}

impl Field for i64 {
    fn parse<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        Self::deserialize(value)
    }
}

impl Field for String {
    fn parse<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        Self::deserialize(value)
    }
}

impl Field for bool {
    fn parse<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        value.deserialize_any(BoolVisitor)
    }
}

struct BoolVisitor;

impl Visitor<'_> for BoolVisitor {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a boolean")
    }

    fn visit_bool<E>(self, value: bool) -> Result<bool, E> {
        Ok(value)
    }

    /// Takes the driver's other spellings.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<bool, E> {
        match text.to_ascii_lowercase().as_str() {
            "y" | "yes" | "on" => Ok(true),
            "n" | "no" | "off" => Ok(false),
            _ => Err(E::invalid_type(Unexpected::Str(text), &self)),
        }
    }
}

impl Field for f32 {
    fn parse<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        value.deserialize_any(FloatVisitor)
    }
}

struct FloatVisitor;

impl Visitor<'_> for FloatVisitor {
    type Value = f32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a 32-bit float")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<f32, E> {
        if value.is_finite() && (value as f32).is_infinite() {
            return Err(E::invalid_value(Unexpected::Float(value), &self));
        }
        Ok(value as f32)
    }

    fn visit_u64<E>(self, value: u64) -> Result<f32, E> {
        Ok(value as f32)
    }

    /// YAML gives a signed zero only for `-0`.
    fn visit_i64<E>(self, value: i64) -> Result<f32, E> {
        Ok(if value == 0 { -0.0 } else { value as f32 })
    }

    /// Takes C's spellings, which the compiler writes.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<f32, E> {
        match text {
            "inf" => Ok(f32::INFINITY),
            "-inf" => Ok(f32::NEG_INFINITY),
            "nan" => Ok(f32::NAN),
            "-nan" => Ok(-f32::NAN),
            _ => Err(E::invalid_type(Unexpected::Str(text), &self)),
        }
    }
}

impl Field for Version {
    fn parse<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        value.deserialize_str(TextVisitor("a version", |text: &str| {
            let version = text.parse::<Self>().map_err(|error| error.to_string())?;
            match MAJOR.filter(|&major| major != version.major) {
                Some(major) => Err(format!("version {version} is not supported, only {major}.x")),
                None => Ok(version),
            }
        }))
    }
}

/// Reads the value of an enum.
pub(super) fn name<'de, T, D>(value: D) -> Result<T, D::Error>
where
    T: for<'a> From<&'a str>,
    D: Deserializer<'de>,
{
    value.deserialize_any(TextVisitor("a name", |text: &str| Ok(T::from(text))))
}

struct TextVisitor<F>(&'static str, F);

impl<T, F: Fn(&str) -> Result<T, String>> Visitor<'_> for TextVisitor<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.1(text).map_err(E::custom)
    }
}

pub(super) struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // By these words, `zeinfo`'s reader knows to hand over a spelling as a newtype.
        f.write_str("any value, as it is spelt")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, spelling: D) -> Result<Value, D::Error> {
        String::deserialize(spelling).map(Value::Verbatim)
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Int(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Int(value.into()))
    }

    fn visit_i128<E>(self, value: i128) -> Result<Value, E> {
        Ok(Value::Int(value))
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Value, E> {
        value.try_into().map(Value::Int).map_err(E::custom)
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Float(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Str(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        let entries: Vec<(String, Value)> = entries.collect::<Result<_, _>>()?;
        distinct(entries.iter().map(|entry| entry.0.as_str()))?;
        Ok(Value::Map(entries))
    }
}
