//! What the text of a cell means.

use enumgen_support::{Result, Span};

use crate::model::{LONGEST_NAME, Literal, Scalar};

/// The text of `cell` without the escapes, code marks and emphasis that formatters add.
pub(super) fn plain(cell: &Span) -> String {
    let mut text = cell.text();
    for mark in ["**", "*", "`"] {
        text = enclosed(text, mark, mark).unwrap_or(text);
    }
    unescaped(text.trim())
}

/// Like [`plain`], for text that documents must match. Only prose can do without a byte.
pub(super) fn exact(cell: &Span) -> Result<String> {
    let Some(offset) = cell.text().find(char::REPLACEMENT_CHARACTER) else {
        return Ok(plain(cell));
    };
    let start = cell.range().start + offset;
    Err(cell.source().span(start..start + 1).error("this is not UTF-8 text"))
}

/// Markdown as prose: escapes are undone, and `<br>` starts a paragraph.
pub(super) fn prose(markdown: &str) -> String {
    let breaks = ["<br>", "<br/>", "<br />", "<BR>"];
    let text = breaks.iter().fold(unescaped(markdown), |text, tag| text.replace(tag, "\n\n"));
    text.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

/// The key, value or type name in `cell`.
pub(super) fn name(cell: &Span, what: &str) -> Result<String> {
    match exact(cell)? {
        name if name.is_empty() => Err(cell.error(format!("the {what} is missing"))),
        name if name.len() > LONGEST_NAME => {
            Err(cell.error(format!("this {what} is longer than {LONGEST_NAME} bytes")))
        }
        name => Ok(name),
    }
}

/// `text` as a value of type `scalar`.
pub(super) fn literal(text: &str, scalar: Scalar) -> Option<Literal> {
    match scalar {
        Scalar::Int32 => {
            integer(text).filter(|&value| i32::try_from(value).is_ok()).map(Literal::Int)
        }
        Scalar::Int64 => integer(text).map(Literal::Int),
        Scalar::Bool => text.to_ascii_lowercase().parse().ok().map(Literal::Bool),
        Scalar::Float => {
            text.parse().ok().filter(|value: &f32| value.is_finite()).map(Literal::Float)
        }
        Scalar::Str => {
            let quoted = enclosed(text, "\"", "\"").or_else(|| enclosed(text, "'", "'"));
            Some(Literal::Str(quoted.unwrap_or(text).to_owned()))
        }
    }
}

/// `text`, such as `[0, 1, 2]`, as a list of `scalar`.
pub(super) fn literals(text: &str, scalar: Scalar) -> Option<Vec<Literal>> {
    match enclosed(text, "[", "]")?.trim() {
        "" => Some(Vec::new()),
        items => items.split(',').map(|item| literal(item.trim(), scalar)).collect(),
    }
}

/// What lies between `open` and `close`, if `text` starts and ends with them.
pub(super) fn enclosed<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

fn integer(text: &str) -> Option<i64> {
    match text.split_once(['x', 'X']) {
        Some(("0", digits)) => i64::from_str_radix(digits, 16).ok(),
        _ => text.parse().ok(),
    }
}

fn unescaped(markdown: &str) -> String {
    let mut text = String::with_capacity(markdown.len());
    let mut characters = markdown.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && next.is_ascii_punctuation());
        text.push(escaped.unwrap_or(character));
    }
    if !text.contains('&') {
        return text;
    }
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    entities.iter().fold(text, |text, (entity, meaning)| text.replace(entity, meaning))
}
