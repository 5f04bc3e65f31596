//! JSON in which a number keeps its spelling, which no serde format can offer.

use std::fmt::Write;

use serde::Serialize;

use super::scalar::is_printable;
use super::spaces;
use crate::read::{Collection, Meaning, Node, Parser, Scalar};
use crate::{Limits, Result};

/// Writes `value` as indented JSON, which [`from_str`](crate::from_str) reads back.
///
/// ```
/// let info: zeinfo::types::Container = zeinfo::from_str("version: 1.99\nratio: 1.10")?;
/// assert!(zeinfo::to_json(&info)?.contains(r#""ratio": 1.10"#));
/// # Ok::<(), zeinfo::Error>(())
/// ```
pub fn to_json<T: Serialize + ?Sized>(value: &T) -> Result<String> {
    let yaml = super::document(value, true)?;
    let mut out = String::with_capacity(yaml.len());
    Parser::new(&yaml, &Limits::NONE).each_document(|parser| node(parser, 0, &mut out))?;
    Ok(out + "\n")
}

fn node(parser: &mut Parser<'_>, indent: usize, out: &mut String) -> Result<()> {
    match parser.node()? {
        Node::Scalar(value) => scalar(value, out)?,
        Node::List(mut list) => {
            out.push('[');
            while parser.next_item(&mut list)? {
                next_member(&list, indent, out);
                node(parser, indent + 2, out)?;
            }
            close(&list, ']', indent, out);
        }
        Node::Map(mut map) => {
            out.push('{');
            while let Some(key) = parser.next_key(&mut map)? {
                next_member(&map, indent, out);
                string(&key.text()?, out);
                out.push_str(": ");
                node(parser, indent + 2, out)?;
            }
            close(&map, '}', indent, out);
        }
    }
    Ok(())
}

fn next_member(collection: &Collection, indent: usize, out: &mut String) {
    out.push_str(if collection.count == 1 { "\n" } else { ",\n" });
    spaces(out, indent + 2);
}

fn close(collection: &Collection, bracket: char, indent: usize, out: &mut String) {
    if collection.count > 0 {
        out.push('\n');
        spaces(out, indent);
    }
    out.push(bracket);
}

fn scalar(scalar: Scalar<'_>, out: &mut String) -> Result<()> {
    // Writing to a string cannot fail.
    let _ = match scalar.meaning() {
        Meaning::Null => out.write_str("null"),
        Meaning::Bool(value) => write!(out, "{value}"),
        meaning if meaning != Meaning::Text && suits_json(scalar.raw) => out.write_str(scalar.raw),
        Meaning::Unsigned(value) => write!(out, "{value}"),
        Meaning::Negative(value) => write!(out, "{value}"),
        Meaning::Float(value) if value.is_finite() => write!(out, "{value:?}"),
        Meaning::Float(_) | Meaning::Text => return scalar.text().map(|text| string(&text, out)),
    };
    Ok(())
}

/// Whether one of YAML's numbers is also one of JSON's.
fn suits_json(number: &str) -> bool {
    let starts_with_digit = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    let unsigned = number.strip_prefix('-').unwrap_or(number);
    starts_with_digit(unsigned)
        && !matches!(unsigned.as_bytes(), [b'0', b'0'..=b'9' | b'x' | b'o', ..])
        && unsigned.split_once('.').is_none_or(|(_, fraction)| starts_with_digit(fraction))
}

/// Also escapes whatever a terminal would act on.
fn string(text: &str, out: &mut String) {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\x7f' => out.push_str(r"\u007f"),
            _ if is_printable(character) => out.push(character),
            _ => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    let _ = write!(out, "\\u{unit:04x}");
                }
            }
        }
    }
    out.push('"');
}
