//! The text of one attribute: `NoBarrier`, `SimdSize=32` or `Target="3d"`.

use anyhow::{Context, Result, bail, ensure};
use gpu_defs::visa::VISATarget;
use gpu_defs::visa_attributes::{Attribute, AttributeError, AttributeType, AttributeValue};

const OLD_NAMES: [(&str, Attribute); 3] = [
    ("AsmName", Attribute::OutputAsmPath),
    ("perThreadInputSize", Attribute::PerThreadInputSize),
    ("crossThreadInputSize", Attribute::CrossThreadInputSize),
];

const TARGETS: [(&str, i64); 2] =
    [("cm", VISATarget::Cm as i64), ("3d", VISATarget::Visa3d as i64)];

/// Each byte that has an escape of its own, and the letter in it.
const ESCAPES: [(u8, u8); 11] = [
    (b'\\', b'\\'),
    (b'"', b'"'),
    (b'\'', b'\''),
    (b'?', b'?'),
    (7, b'a'),
    (8, b'b'),
    (b'\t', b't'),
    (b'\n', b'n'),
    (11, b'v'),
    (12, b'f'),
    (b'\r', b'r'),
];

pub(crate) struct Entry {
    pub(crate) attribute: Attribute,
    operand: Operand,
}

enum Operand {
    Absent,
    Int(i64),
    String(String),
}

impl Entry {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let (name, operand) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
        let name = name.trim();
        let old = OLD_NAMES.iter().find(|(old, _)| *old == name).map(|&(_, attribute)| attribute);
        let attribute = Attribute::symbolize(name).or(old);
        let attribute = attribute.ok_or_else(|| AttributeError::UnknownName(name.into()))?;
        let mut operand =
            operand.map_or(Ok(Operand::Absent), |text| Operand::parse(text.trim()))?;
        if let (Attribute::Target, Operand::String(name)) = (attribute, &operand) {
            let target = TARGETS.iter().find(|(known, _)| known == name);
            operand = Operand::Int(target.context("`Target` is \"cm\" or \"3d\"")?.1);
        }
        match (attribute, &operand) {
            (Attribute::Target, Operand::Int(..0 | 2..)) => bail!("`Target` is 0 or 1"),
            (Attribute::SimdSize, Operand::Int(size)) => {
                ensure!([0, 8, 16, 32].contains(size), "`SimdSize` is 0, 8, 16 or 32, not {size}");
            }
            _ => {}
        }
        Ok(Self { attribute, operand })
    }

    pub(crate) fn value(&self) -> AttributeValue<'_> {
        match (&self.operand, self.attribute.value_type()) {
            (Operand::Absent, _) | (Operand::Int(1), AttributeType::Bool) => true.into(),
            (Operand::Int(0), AttributeType::Bool) => false.into(),
            (Operand::Int(value), _) => (*value).into(),
            (Operand::String(text), _) => text.as_str().into(),
        }
    }
}

impl Operand {
    fn parse(text: &str) -> Result<Self> {
        if let Some(quoted) = text.strip_prefix('"') {
            return unescape(quoted).map(Self::String);
        }
        let number =
            text.strip_prefix("0x").map_or(text.parse(), |hex| i64::from_str_radix(hex, 16));
        number.map(Self::Int).ok().with_context(|| format!("{text:?} is no integer or string"))
    }
}

/// The text of each entry: first those in `order`, then any that were set since.
pub(crate) fn written<'a>(
    entries: impl Iterator<Item = (Attribute, AttributeValue<'a>)>,
    order: &[Attribute],
) -> Vec<String> {
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|(key, _)| order.iter().position(|seen| seen == key).unwrap_or(usize::MAX));
    let write = |(attribute, value)| match value {
        AttributeValue::Bool(true) => format!("{attribute}"),
        AttributeValue::Bool(false) => format!("{attribute}=0"),
        AttributeValue::String(text) => format!("{attribute}=\"{}\"", escape(text)),
        AttributeValue::Int(value) => match TARGETS.iter().find(|(_, target)| *target == value) {
            Some((name, _)) if attribute == Attribute::Target => format!("{attribute}=\"{name}\""),
            _ => format!("{attribute}={value}"),
        },
    };
    entries.into_iter().map(write).collect()
}

/// The offset of each `wanted` in `text` that is not inside quotes.
pub(crate) fn outside_strings(text: &str, wanted: &str) -> impl Iterator<Item = usize> {
    let (mut quoted, mut escaped) = (false, false);
    text.char_indices().filter_map(move |(offset, character)| {
        quoted ^= character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
        (!quoted && text[offset..].starts_with(wanted)).then_some(offset)
    })
}

fn escape(text: &str) -> String {
    let escape =
        |character: char| match ESCAPES.iter().find(|(byte, _)| char::from(*byte) == character) {
            Some(&(_, letter)) if !matches!(character, '\'' | '?') => {
                format!("\\{}", char::from(letter))
            }
            _ if character.is_ascii_control() => format!("\\{:03o}", u32::from(character)),
            _ => character.to_string(),
        };
    text.chars().map(escape).collect()
}

/// The string in `text`, which follows the opening quote.
fn unescape(text: &str) -> Result<String> {
    let (mut rest, mut bytes) = (text.as_bytes(), Vec::new());
    loop {
        let (byte, length) = match rest {
            [b'"'] => return Ok(String::from_utf8(bytes)?),
            [] | [b'"', ..] => bail!("expected one string in quotes"),
            [b'\\', b'x', digits @ ..] => {
                code(digits, 16, 2).map(|(byte, count)| (byte, count + 2))?
            }
            [b'\\', b'0'..=b'7', ..] => {
                code(&rest[1..], 8, 3).map(|(byte, count)| (byte, count + 1))?
            }
            [b'\\', letter, ..] => {
                let known = ESCAPES.iter().find(|(_, known)| known == letter);
                (known.context("invalid escape")?.0, 2)
            }
            [byte, ..] => (*byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

/// The byte that up to `most` digits give, and how many there are.
fn code(digits: &[u8], radix: u32, most: usize) -> Result<(u8, usize)> {
    let count =
        digits.iter().take(most).take_while(|&&byte| char::from(byte).is_digit(radix)).count();
    let byte = u8::from_str_radix(str::from_utf8(&digits[..count])?, radix);
    Ok((byte.ok().context("invalid escape")?, count))
}
