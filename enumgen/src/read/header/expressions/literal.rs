//! The values of numbers, characters and strings.

use super::integer::{self, INT, Int, PROMOTED, fits};
use super::target::Target;
use crate::model::IntType;

/// What is wrong with a literal.
type Fault = &'static str;

/// An integer literal, with the first type that C allows and that holds it.
pub(super) fn number(text: &str, narrowest: u32, target: &Target) -> Result<Int, Fault> {
    const NOT_INTEGER: Fault = "is not an integer";
    let text = text.replace('\'', "").to_ascii_lowercase();
    let digits = text.trim_end_matches(['u', 'l', 'z']);
    let (is_unsigned, width) = match &text[digits.len()..] {
        "" => (false, 32),
        "u" => (true, 32),
        "l" => (false, target.long),
        "ul" | "lu" => (true, target.long),
        "ll" => (false, 64),
        "ull" | "llu" => (true, 64),
        "z" => (false, target.pointer),
        "uz" | "zu" => (true, target.pointer),
        _ => return Err(NOT_INTEGER),
    };
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x', ..] => (16, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        [b'0', ..] => (8, digits),
        _ => (10, digits),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(NOT_INTEGER);
    }
    let value = u64::from_str_radix(digits, radix).map_err(|_| "does not fit in 64 bits")?.into();
    let narrowest = narrowest.max(width);
    let mut allowed = PROMOTED.into_iter().filter(|ty| {
        ty.width >= narrowest && if ty.signed { !is_unsigned } else { is_unsigned || radix != 10 }
    });
    let ty = allowed.find(|&ty| fits(value, ty)).unwrap_or(integer::unsigned(64));
    Ok(Int { value, ty })
}

/// A character literal. Several characters pack into an `int`, as in every compiler.
pub(super) fn character(text: &str, narrowest: u32, target: &Target) -> Result<Int, Fault> {
    const UNREADABLE: Fault = "is not one character";
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err("has a byte that is not UTF-8");
    }
    let (encoding, quoted) = text.split_once('\'').ok_or(UNREADABLE)?;
    let units = unescape(&quoted[..quoted.len() - 1])?;
    // In `#if`, a character of an unsigned type is as wide as any other number, and still unsigned.
    let cast = |code, ty: IntType| Int {
        ty: if narrowest == 64 { IntType { width: 64, ..ty } } else { ty },
        ..Int::cast(code, ty)
    };
    let ty = match encoding {
        "" | "u8" => {
            let bytes = bytes(&units)?;
            let packed = bytes.iter().take(4).fold(0, |all, &byte| all << 8 | i128::from(byte));
            return match bytes.len() {
                1 => Ok(cast(packed, target.char)),
                2..=4 => Ok(Int::cast(packed, INT)),
                _ => Err(UNREADABLE),
            };
        }
        "u" => integer::unsigned(16),
        "U" => integer::unsigned(32),
        _ => target.wchar,
    };
    match units[..] {
        [Unit::Character(character)] => Ok(cast(u32::from(character).into(), ty)),
        [Unit::Code(code)] => Ok(cast(code.into(), ty)),
        _ => Err(UNREADABLE),
    }
}

/// The bytes of a narrow string literal.
pub(crate) fn string(text: &str) -> Result<Vec<u8>, Fault> {
    const WIDE: Fault = "is a wide string";
    let (prefix, quoted) = text.split_once('"').ok_or(WIDE)?;
    let inside = &quoted[..quoted.len() - 1];
    match prefix {
        "" | "u8" => bytes(&unescape(inside)?),
        "R" | "u8R" => {
            let fence = inside.find('(').unwrap_or(0) + 1;
            Ok(inside[fence..inside.len() - fence].into())
        }
        _ => Err(WIDE),
    }
}

#[derive(Clone, Copy)]
enum Unit {
    Character(char),
    /// An octal or hexadecimal escape.
    Code(u32),
}

const BAD_ESCAPE: Fault = "has an invalid escape";

fn bytes(units: &[Unit]) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::with_capacity(units.len());
    for unit in units {
        match *unit {
            Unit::Character(character) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            Unit::Code(code) => bytes.push(code.try_into().map_err(|_| BAD_ESCAPE)?),
        }
    }
    Ok(bytes)
}

fn unescape(mut rest: &str) -> Result<Vec<Unit>, Fault> {
    let mut units = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.chars().map(Unit::Character));
        if let Some(next_line) = escape.trim_start_matches([' ', '\t']).strip_prefix('\n') {
            rest = next_line;
            continue;
        }
        let letter = escape.chars().next().ok_or(BAD_ESCAPE)?;
        rest = &escape[letter.len_utf8()..];
        units.push(match letter {
            '0'..='7' => {
                rest = escape;
                Unit::Code(digits(&mut rest, 8, 3)?)
            }
            'x' => Unit::Code(digits(&mut rest, 16, usize::MAX)?),
            'u' | 'U' => {
                let code = digits(&mut rest, 16, if letter == 'u' { 4 } else { 8 })?;
                Unit::Character(char::from_u32(code).ok_or(BAD_ESCAPE)?)
            }
            'a' => Unit::Code(7),
            'b' => Unit::Code(8),
            't' => Unit::Code(9),
            'n' => Unit::Code(10),
            'v' => Unit::Code(11),
            'f' => Unit::Code(12),
            'r' => Unit::Code(13),
            'e' | 'E' => Unit::Code(27),
            'N' | 'o' => return Err(BAD_ESCAPE),
            other => Unit::Character(other),
        });
    }
    units.extend(rest.chars().map(Unit::Character));
    Ok(units)
}

/// Takes up to `most` digits off the front of `text`.
fn digits(text: &mut &str, radix: u32, most: usize) -> Result<u32, Fault> {
    let count = text.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
    let (digits, rest) = text.split_at(count);
    *text = rest;
    u32::from_str_radix(digits, radix).map_err(|_| BAD_ESCAPE)
}
