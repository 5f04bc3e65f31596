//! Operators on strings. Positions count bytes.

use std::collections::hash_map::Entry;

use regex_lite::RegexBuilder;

use super::Folded;
use crate::eval::{Evaluator, Outcome};
use crate::value::{Bang, Style, Type, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn fold_string(&self, bang: Bang, operands: &[Value<'a>]) -> Folded<'a> {
        use Value::{List, Record, Text};
        Ok(match (bang, operands) {
            (Bang::ToLower, [Text(text, _)]) => Some(self.text(&text.to_ascii_lowercase())?),
            (Bang::ToUpper, [Text(text, _)]) => Some(self.text(&text.to_ascii_uppercase())?),
            (Bang::Match, [Text(text, _), Text(pattern, _)]) => {
                Some(Value::Bit(self.matches(text, pattern)?))
            }
            (Bang::Interleave, [List(list), Text(separator, _)]) => {
                let piece = |item: &Value<'a>| match list.element {
                    Type::String => item.as_str().map(|_| *item),
                    _ => item.as_int().map(|int| self.decimal(int)),
                };
                let pieces: Option<Vec<Value<'a>>> = list.items.iter().map(piece).collect();
                pieces.map(|pieces| self.concatenate(&pieces, separator)).transpose()?
            }
            (Bang::Subst, [Text(target, _), Text(replacement, _), Text(text, _)]) => {
                self.spend(text.len() / 16)?;
                if target.is_empty() {
                    return Err(self.illegal("`!subst` cannot replace the empty string"));
                }
                let pieces = text.split(*target).flat_map(|piece| [**replacement, piece]).skip(1);
                Some(self.string(if text.contains(*target) { self.joined(pieces)? } else { text }))
            }
            (Bang::Subst, &[target @ Record(_), replacement @ Record(_), value @ Record(_)]) => {
                Some(if value == target { replacement } else { value })
            }
            // LLVM takes three bare variables for their names, and does not wait for their values.
            (Bang::Subst, &[target, replacement, value])
                if operands.iter().all(|operand| operand.is_reference()) =>
            {
                Some(if value == target { replacement } else { value })
            }
            (Bang::Substr, &[Text(text, style), start, length]) => {
                let (Some(start), Some(length)) = (start.as_int(), length.as_int()) else {
                    return Ok(None);
                };
                let start = self.position(bang, text, start)?;
                let length = usize::try_from(length)
                    .map_err(|_| self.illegal("`!substr` has a negative length"))?;
                let part = text.get(start..text.len().min(start.saturating_add(length)));
                let part =
                    part.ok_or_else(|| self.illegal("`!substr` would cut a character in two"))?;
                Some(Text(self.alloc(part), style))
            }
            (Bang::Find, &[Text(text, _), Text(target, _), start]) => {
                let Some(start) = start.as_int() else { return Ok(None) };
                self.spend(text.len() / 16)?;
                let mut start = self.position(bang, text, start)?;
                while !text.is_char_boundary(start) {
                    start += 1;
                }
                Some(Value::Int(
                    text[start..].find(*target).map_or(-1, |found| (start + found) as i64),
                ))
            }
            _ => None,
        })
    }

    /// Joins known strings.
    pub(super) fn concatenate(&self, pieces: &[Value<'a>], separator: &str) -> Outcome<Value<'a>> {
        let is_code = pieces.iter().any(|piece| matches!(piece, Value::Text(_, Style::Code)));
        let texts = pieces.iter().filter_map(|piece| piece.as_str());
        let text = match separator {
            "" => self.joined(texts)?,
            _ => self.joined(texts.flat_map(|text| [separator, text]).skip(1))?,
        };
        Ok(Value::Text(self.alloc(text), if is_code { Style::Code } else { Style::Quoted }))
    }

    pub(super) fn decimal(&self, int: i64) -> Value<'a> {
        self.string(bumpalo::format!(in self.arena, "{}", int).into_bump_str())
    }

    /// Whether the regular expression `pattern` matches anywhere in `text`.
    pub(super) fn matches(&self, text: &str, pattern: &'a str) -> Outcome<bool> {
        self.spend((text.len() + 1).saturating_mul(pattern.len()) / 4)?;
        Ok(match self.patterns.borrow_mut().entry(pattern) {
            Entry::Occupied(known) => known.get().is_match(text),
            Entry::Vacant(new) => {
                self.spend(10_000)?;
                let regex = RegexBuilder::new(pattern)
                    .dot_matches_new_line(true)
                    .size_limit(1 << 16)
                    .build();
                let invalid = |cause| {
                    self.illegal(format!("`{pattern}` is not a regular expression: {cause}"))
                };
                new.insert(regex.map_err(invalid)?).is_match(text)
            }
        })
    }

    fn position(&self, bang: Bang, text: &str, start: i64) -> Outcome<usize> {
        usize::try_from(start).ok().filter(|&start| start <= text.len()).ok_or_else(|| {
            self.illegal(format!(
                "`{}` starts at {start}, outside a string of {} bytes",
                bang.name(),
                text.len()
            ))
        })
    }
}
