//! Strings and floats, spelt as LLVM's YAML writer spells them.

use std::fmt::Write;

use unicode_general_category::{GeneralCategory, get_general_category};

const SINGLE: u8 = 1;
const DOUBLE: u8 = 2;

/// The quotes that each byte calls for, wherever it stands.
const QUOTES: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = match byte as u8 {
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => 0,
            b'_' | b'-' | b'^' | b'.' | b',' | b' ' | b'\t' => 0,
            b'!'..=b'~' => SINGLE,
            _ => DOUBLE,
        };
        byte += 1;
    }
    table
};

/// Appends `text`, in quotes if it needs them.
#[inline]
pub(super) fn string(out: &mut String, text: &str, starts_line: bool) {
    let quotes = text.bytes().fold(0, |quotes, byte| quotes | QUOTES[usize::from(byte)]);
    if quotes & DOUBLE != 0 {
        double_quoted(out, text);
    } else if quotes == SINGLE || is_misleading(text) || (starts_line && text.starts_with("...")) {
        single_quoted(out, text);
    } else {
        out.push_str(text);
    }
}

fn single_quoted(out: &mut String, text: &str) {
    out.push('\'');
    for part in text.split_inclusive('\'') {
        out.push_str(part);
        if part.ends_with('\'') {
            out.push('\'');
        }
    }
    out.push('\'');
}

/// Whether `text`, though each of its bytes is harmless, would read as something else.
#[inline]
fn is_misleading(text: &str) -> bool {
    match text.as_bytes() {
        [] | [b' ' | b'\t' | b'-' | b',', ..] | [.., b' ' | b'\t'] => true,
        [b'0', b'x', digits @ ..] => !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit),
        [b'0', b'o', digits @ ..] => {
            !digits.is_empty() && digits.iter().all(|digit| matches!(digit, b'0'..=b'7'))
        }
        b".inf" | b".Inf" | b".INF" | b".nan" | b".NaN" | b".NAN" => true,
        [b'0'..=b'9' | b'.', ..] => text.parse::<f64>().is_ok(),
        b"null" | b"Null" | b"NULL" | b"true" | b"True" | b"TRUE" => true,
        b"false" | b"False" | b"FALSE" => true,
        _ => false,
    }
}

fn double_quoted(out: &mut String, text: &str) {
    out.push('"');
    for character in text.chars() {
        let code = u32::from(character);
        // Writing to a string cannot fail.
        let _ = match character {
            '"' | '\\' => write!(out, "\\{character}"),
            '\0' => out.write_str(r"\0"),
            '\x07'..='\r' => write!(out, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
            '\x1b' => out.write_str(r"\e"),
            '\u{85}' => out.write_str(r"\N"),
            '\u{a0}' => out.write_str(r"\_"),
            '\u{2028}' => out.write_str(r"\L"),
            '\u{2029}' => out.write_str(r"\P"),
            _ if is_printable(character) => out.write_char(character),
            '\0'..='\u{ff}' => write!(out, "\\x{code:02X}"),
            '\u{100}'..='\u{ffff}' => write!(out, "\\u{code:04X}"),
            _ => write!(out, "\\U{code:08X}"),
        };
    }
    out.push('"');
}

pub(super) fn is_printable(character: char) -> bool {
    use GeneralCategory::{Control, Format, PrivateUse, Unassigned};
    match character {
        // LLVM counts DEL and the soft hyphen.
        ' '..='\x7f' | '\u{ad}' => true,
        // New in Unicode 15.1, which LLVM 22 follows. The table is that of 15.0.
        '\u{2ffc}'..='\u{2fff}' | '\u{31ef}' | '\u{2ebf0}'..='\u{2ee5d}' => true,
        _ => !matches!(get_general_category(character), Control | Format | PrivateUse | Unassigned),
    }
}

/// The spec has no 64-bit float, so this is the value of an unknown key. Its spelling alone must say
/// that it is a float.
pub(crate) fn untyped_float(value: f64) -> String {
    match float(value, |read| read == value) {
        _ if value.is_nan() => ".nan".to_owned(),
        text if value.is_infinite() => text.replace("inf", ".inf"),
        text if !text.contains(['.', 'e']) => text + ".0",
        text => text,
    }
}

/// `value` as C's `%g` prints it, with more than six digits only where `is_same` needs them.
pub(super) fn float(value: f64, is_same: impl Fn(f64) -> bool) -> String {
    if !value.is_finite() {
        let sign = if value.is_sign_negative() { "-" } else { "" };
        return format!("{sign}{}", if value.is_nan() { "nan" } else { "inf" });
    }
    let scientific = |digits: usize| format!("{value:.*e}", digits - 1);
    let digits =
        (6..17).find(|&digits| scientific(digits).parse().is_ok_and(&is_same)).unwrap_or(17);
    let scientific = scientific(digits);
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let exponent: i32 = exponent.parse().unwrap_or(0);
    if (-4..digits as i32).contains(&exponent) {
        let decimals = (digits as i32 - 1 - exponent) as usize;
        return without_trailing_zeros(&format!("{value:.decimals$}")).to_owned();
    }
    format!("{}e{exponent:+03}", without_trailing_zeros(mantissa))
}

fn without_trailing_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}
