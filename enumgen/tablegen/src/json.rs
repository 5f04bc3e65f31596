//! Every record as JSON, in the format of `llvm-tblgen --dump-json`.

use std::collections::BTreeMap;
use std::io;

use enumgen_support::{Error, Result};
use serde::ser::{Error as _, Serialize, SerializeMap, Serializer};

use crate::eval::{Class, Def, Evaluator, Kind, Outcome};
use crate::lex::Place;
use crate::value::{Operator, Value};

/// About what a record of MLIR takes.
const BYTES_PER_RECORD: usize = 1024;

/// What `llvm-tblgen --dump-json` prints, from an `evaluator` that has evaluated everything.
pub(crate) fn print<'a>(evaluator: &'a Evaluator<'a>) -> Result<String> {
    let mut defs = evaluator.defs.borrow().clone();
    defs.sort_unstable_by_key(|def| def.name);
    let defs = defs
        .into_iter()
        .map(|def| Ok(JsonDef { evaluator, def, classes: evaluator.superclasses(def.classes)? }));
    let defs =
        defs.collect::<Outcome<Vec<_>>>().map_err(|fault| fault.into_error(evaluator.tokens))?;
    let mut output = Bounded {
        bytes: Vec::with_capacity(defs.len() * BYTES_PER_RECORD),
        limit: evaluator.limits.memory_bytes / 2,
    };
    serde_json::to_writer(&mut output, &Document { evaluator, defs }).map_err(|cause| {
        let error = Error::new(format!("cannot write the records as JSON: {cause}"));
        if cause.is_io() { error.help(crate::how_to_raise("memory-bytes")) } else { error }
    })?;
    output.bytes.push(b'\n');
    let json = String::from_utf8(output.bytes).map_err(|cause| Error::new(cause.to_string()))?;
    match evaluator.tokens.replaced_byte() {
        Some(error) if json.contains(char::REPLACEMENT_CHARACTER) => Err(error),
        _ => Ok(json),
    }
}

/// Values share their parts, so their JSON can be far larger than they are.
struct Bounded {
    bytes: Vec<u8>,
    limit: usize,
}

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.bytes.len() > self.limit {
            return Err(too_large(self.limit));
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cold]
fn too_large(limit: usize) -> io::Error {
    io::Error::other(format!("they are larger than the limit of {limit} bytes"))
}

struct Document<'a> {
    evaluator: &'a Evaluator<'a>,
    defs: Vec<JsonDef<'a>>,
}

struct JsonDef<'a> {
    evaluator: &'a Evaluator<'a>,
    def: &'a Def<'a>,
    classes: Vec<&'a Class<'a>>,
}

/// A JSON array of what an iterator gives.
struct Array<I>(I);

/// A JSON string of what a value prints.
struct Printed<T>(T);

impl Serialize for Document<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let classes = self.evaluator.classes.borrow();
        let mut members: rustc_hash::FxHashMap<&str, Vec<&str>> =
            classes.keys().map(|&name| (name, Vec::new())).collect();
        for each in &self.defs {
            each.classes
                .iter()
                .for_each(|class| members.entry(class.name).or_default().push(each.def.name));
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("!instanceof", &members.into_iter().collect::<BTreeMap<_, _>>())?;
        map.serialize_entry("!tablegen_json_version", &1)?;
        self.defs.iter().try_for_each(|each| map.serialize_entry(each.def.name, each))?;
        map.end()
    }
}

impl Serialize for JsonDef<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { evaluator, def, classes } = self;
        let mut fields = evaluator
            .fields(def)
            .map_err(|fault| S::Error::custom(fault.into_error(evaluator.tokens)))?;
        let location = |place: &Place| {
            let span = evaluator.tokens.span(place.first());
            format!(
                "{}:{}",
                span.source().path().file_name().unwrap_or_default().display(),
                span.line()
            )
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("!anonymous", &(def.kind != Kind::Named))?;
        let marked = fields.iter().filter(|(field, _)| field.may_stay_unresolved);
        map.serialize_entry("!fields", &Array(marked.map(|(field, _)| field.name)))?;
        map.serialize_entry("!locs", &Array([&def.at].into_iter().chain(def.defms).map(location)))?;
        map.serialize_entry("!name", def.name)?;
        map.serialize_entry("!superclasses", &Array(classes.iter().map(|class| class.name)))?;
        fields.sort_unstable_by_key(|(field, _)| field.name);
        fields.iter().try_for_each(|(field, value)| map.serialize_entry(field.name, value))?;
        map.end()
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = match *self {
            Self::Unset => return serializer.serialize_none(),
            Self::Bit(bit) => return serializer.serialize_u8(bit.into()),
            Self::Int(int) => return serializer.serialize_i64(int),
            Self::Text(text, _) => return serializer.serialize_str(text),
            Self::Bits(sequence) | Self::List(sequence) => {
                return serializer.collect_seq(sequence.items);
            }
            _ => serializer.serialize_map(None)?,
        };
        let mut variable = None;
        match (*self, self.as_pending()) {
            (Self::Record(def), _) => {
                map.serialize_entry("def", def.name)?;
                map.serialize_entry("kind", "def")?;
            }
            (Self::Dag(dag), _) => {
                map.serialize_entry("args", &Array(dag.values.iter().zip(dag.names).skip(1)))?;
                map.serialize_entry("kind", "dag")?;
                dag.names[0].map_or(Ok(()), |name| map.serialize_entry("name", name))?;
                map.serialize_entry("operator", &dag.values[0])?;
            }
            (_, Some((Operator::BitOf(index), &[whole]))) if whole.is_reference() => {
                map.serialize_entry("index", &index)?;
                map.serialize_entry("kind", "varbit")?;
                variable = Some(whole);
            }
            _ if self.is_reference() => {
                map.serialize_entry("kind", "var")?;
                variable = Some(*self);
            }
            _ => map.serialize_entry("kind", "complex")?,
        }
        map.serialize_entry("printable", &Printed(self))?;
        variable.map_or(Ok(()), |variable| map.serialize_entry("var", &Printed(variable)))?;
        map.end()
    }
}

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Array<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl<T: std::fmt::Display> Serialize for Printed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}
