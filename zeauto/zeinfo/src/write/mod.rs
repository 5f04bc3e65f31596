//! A serde `Serializer` for the layout of LLVM's YAML writer, the one that Intel's driver reads.

mod collection;
mod json;
mod scalar;

use serde::ser::{Error as _, Impossible};
use serde::{Serialize, Serializer};

use self::collection::{List, Map};
pub use self::json::to_json;
pub(crate) use self::scalar::untyped_float;
use crate::read::{Meaning, Scalar};
use crate::{Error, Result};

/// The newtype in which a generated `Value` wraps a spelling.
const VERBATIM: &str = "VerbatimScalar";

/// Writes `value` as one document, byte for byte as Intel's compiler would.
///
/// ```
/// use zeinfo::types::{Container, Kernel};
///
/// let mut kernel = Kernel { name: "null".into(), ..Kernel::default() };
/// kernel.execution_env.simd_size = 16;
/// let text = zeinfo::to_string(&Container { kernels: vec![kernel], ..Container::default() })?;
/// assert!(text.contains("kernels:\n  - name:            'null'\n    execution_env:\n"));
/// # Ok::<(), zeinfo::Error>(())
/// ```
pub fn to_string<T: Serialize + ?Sized>(value: &T) -> Result<String> {
    document(value, false)
}

fn document<T: Serialize + ?Sized>(value: &T, marks_floats: bool) -> Result<String> {
    let mut out = String::with_capacity(4096);
    out.push_str("---\n");
    value.serialize(Node { out: &mut out, indent: 0, padding: 0, marks_floats })?;
    out.push_str("\n...\n");
    Ok(out)
}

/// The place for one value.
struct Node<'a> {
    out: &'a mut String,
    /// The column of the value's own keys or dashes.
    indent: usize,
    /// The spaces before a value on the line of its key. None at the start or after a dash, where
    /// a list or mapping also starts on the same line.
    padding: usize,
    /// Whether a whole float is `1.0`, as readers of JSON expect, and not the compiler's `1`.
    marks_floats: bool,
}

/// What a value turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wrote {
    /// A number or a boolean. A list of these goes on one line.
    Number,
    Text,
    /// `None`. The driver has no null, so a mapping leaves the key out.
    Absent,
    Collection,
}

impl Node<'_> {
    #[inline]
    fn word(self, word: &str, wrote: Wrote) -> Result<Wrote> {
        spaces(self.out, self.padding);
        self.out.push_str(word);
        Ok(wrote)
    }
}

#[inline]
fn spaces(out: &mut String, count: usize) {
    const RUN: &str = "                ";
    // A copy of fixed length, cut afterwards, is much quicker than one of the exact length.
    let end = out.len() + count;
    while out.len() < end {
        out.push_str(RUN);
    }
    out.truncate(end);
}

fn unsupported<T>(what: &str) -> Result<T> {
    Err(Error::custom(format!("zeInfo has no form for {what}")))
}

macro_rules! integers {
    ($($method:ident: $integer:ty),*) => {$(
        #[inline]
        fn $method(self, value: $integer) -> Result<Wrote> {
            self.word(itoa::Buffer::new().format(value), Wrote::Number)
        }
    )*};
}

impl<'a> Serializer for Node<'a> {
    type Ok = Wrote;
    type Error = Error;
    type SerializeSeq = List<'a>;
    type SerializeTuple = List<'a>;
    type SerializeTupleStruct = List<'a>;
    type SerializeTupleVariant = Impossible<Wrote, Error>;
    type SerializeMap = Map<'a>;
    type SerializeStruct = Map<'a>;
    type SerializeStructVariant = Impossible<Wrote, Error>;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    integers!(serialize_i128: i128, serialize_u128: u128);

    #[inline]
    fn serialize_bool(self, value: bool) -> Result<Wrote> {
        self.word(if value { "true" } else { "false" }, Wrote::Number)
    }

    fn serialize_f32(self, value: f32) -> Result<Wrote> {
        let mut word = scalar::float(value.into(), |read| read as f32 == value);
        if self.marks_floats && value.is_finite() && !word.contains(['.', 'e']) {
            word += ".0";
        }
        self.word(&word, Wrote::Number)
    }

    fn serialize_f64(self, value: f64) -> Result<Wrote> {
        self.word(&untyped_float(value), Wrote::Number)
    }

    fn serialize_char(self, value: char) -> Result<Wrote> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Result<Wrote> {
        spaces(self.out, self.padding);
        scalar::string(self.out, text, self.indent == 0);
        Ok(Wrote::Text)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Wrote> {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result<Wrote> {
        self.word("null", Wrote::Absent)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Wrote> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<Wrote> {
        self.word("null", Wrote::Text)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Wrote> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<Wrote> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &str,
        value: &T,
    ) -> Result<Wrote> {
        if name != VERBATIM {
            return value.serialize(self);
        }
        let mut quoted = String::new();
        value.serialize(Node { out: &mut quoted, indent: 0, padding: 0, marks_floats: false })?;
        let spelling = quoted.trim_matches('\'');
        match Scalar::plain(spelling, 0).meaning() {
            Meaning::Null if !spelling.is_empty() => self.word(spelling, Wrote::Text),
            Meaning::Null | Meaning::Text => unsupported(&format!("{quoted} without quotes")),
            _ => self.word(spelling, Wrote::Number),
        }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        _: &str,
        _: &T,
    ) -> Result<Wrote> {
        unsupported("an enum variant with fields")
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        _: &str,
        _: usize,
    ) -> Result<Self::SerializeTupleVariant> {
        unsupported("an enum variant with fields")
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        _: &str,
        _: usize,
    ) -> Result<Self::SerializeStructVariant> {
        unsupported("an enum variant with fields")
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<List<'a>> {
        Ok(List::new(self))
    }

    fn serialize_tuple(self, _: usize) -> Result<List<'a>> {
        Ok(List::new(self))
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<List<'a>> {
        Ok(List::new(self))
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Map<'a>> {
        Ok(Map::new(self))
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Map<'a>> {
        Ok(Map::new(self))
    }
}
