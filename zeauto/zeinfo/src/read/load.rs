//! Reading as the driver does, which passes over some faults without a word.

use super::mends::{Mends, untyped};
use super::tolerance::Tolerance;
use super::{Documents, Limits, Roots, documents, documents_with};
use crate::types::{Container, Value};
use crate::{Error, ErrorKind, Module, Result, Section, error};

/// The keys that the driver loads a module without reading.
const UNREAD: [&str; 2] = ["kernels_misc_info", "kernels_cost_info"];

/// A module as the driver sees it. See [`Section::load`].
#[derive(Clone, Debug)]
pub struct Loaded {
    /// What the driver reads.
    pub module: Module,
    /// The faults that it passes over. The module lacks what they point at.
    pub ignored: Vec<Error>,
    mends: Mends,
    /// The text of each of [`UNREAD`] that has a fault.
    unread: Vec<String>,
}

impl Loaded {
    /// The document as its text has it, if writing the module would add required keys to that,
    /// reshape `experimental_properties`, or lose what the driver leaves unread.
    pub fn as_written(&self) -> Result<Option<Value>> {
        if self.mends.is_empty() && self.unread.is_empty() {
            return Ok(None);
        }
        let mut document = self.mends.undone_in(&self.module.info)?;
        for text in &self.unread {
            let part = untyped(text).map_err(Error::without_position)?;
            if let (Value::Map(entries), Value::Map(more)) = (&mut document, part) {
                entries.extend(more);
            }
        }
        Ok(Some(document))
    }
}

impl Section<'_> {
    /// Like [`read`](Self::read), but passes over what the driver does: a line that is indented
    /// under a value, all but the last value of a key, and a faulty `kernels_misc_info`.
    pub fn load(&self, limits: &mut Limits) -> Result<Vec<Loaded>> {
        let mut spent = *limits;
        let loaded = match documents(self.text, Roots::Modules, &mut spent) {
            Ok(documents) => {
                *limits = spent;
                self.loaded(self.text, documents)
            }
            Err(error) if error.kind() != ErrorKind::Invalid => Err(error),
            Err(error) => self.load_faulty(error, limits).map(|loaded| vec![loaded]),
        };
        loaded.map_err(|error| error.on(&self.device))
    }

    fn loaded(&self, text: &str, documents: Documents<Container>) -> Result<Vec<Loaded>> {
        let mends = Mends::of(text, &documents.mended, documents.values.len())?;
        let pairs = self.modules(documents.values).into_iter().zip(mends);
        let new = |(module, mends)| Loaded { module, ignored: vec![], mends, unread: vec![] };
        Ok(pairs.map(new).collect())
    }

    /// If the driver fails too, `first` is the error, since the others may follow from it.
    fn load_faulty(&self, first: Error, limits: &mut Limits) -> Result<Loaded> {
        let (mut text, mut ignored) = without_stray_lines(self.text);
        let mut unread = Vec::new();
        for _ in 0..=UNREAD.len() {
            let mut spent = *limits;
            match documents_with(&text, Roots::Modules, &mut spent, Tolerance::of_driver()) {
                // The driver reads one document.
                Ok(mut documents) if documents.values.len() == 1 => {
                    *limits = spent;
                    ignored.append(&mut documents.overridden);
                    ignored.sort_by_key(Error::offset);
                    error::locate(&mut ignored, self.text);
                    let loaded = self.loaded(&text, documents)?.swap_remove(0);
                    return Ok(Loaded { ignored, unread, ..loaded });
                }
                Ok(_) => break,
                Err(error) => {
                    let Some((key, range)) = unread_block(&text, &error) else { break };
                    unread.push(self.text[range.clone()].to_owned());
                    text.replace_range(range.clone(), &blank(&text[range]));
                    ignored.push(error.and(format_args!(", so `{key}` is not used")));
                }
            }
        }
        Err(first)
    }
}

/// The lines of the one of [`UNREAD`] that `error` is in.
fn unread_block(text: &str, error: &Error) -> Option<(&'static str, std::ops::Range<usize>)> {
    let top = error.path()?.split(['.', '[']).next()?;
    let key = UNREAD.into_iter().find(|&key| key == top)?;
    let start = text.find(&format!("\n{key}:"))? + 1;
    let is_inside = |line: &&str| {
        line.starts_with([' ', '\t', '\r', '\n', '#', '-']) && !line.starts_with("---")
    };
    let mut lines = text[start..].split_inclusive('\n');
    let length = lines.next()?.len() + lines.take_while(is_inside).map(str::len).sum::<usize>();
    Some((key, start..start + length))
}

/// Blanks the keys and items that are indented under a key which has its value on its own line.
fn without_stray_lines(text: &str) -> (String, Vec<Error>) {
    let (mut kept, mut ignored) = (String::with_capacity(text.len()), Vec::new());
    // The indentation of the last line that was kept, if that has such a key.
    let mut holder = None;
    for line in text.split_inclusive('\n') {
        let content = line.trim_start_matches([' ', '\t']);
        let margin = &line[..line.len() - content.len()];
        let indent = margin.len() + margin.matches('\t').count() * (super::parser::TAB_WIDTH - 1);
        let is_name = |key: &str| key.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
        let value = content.split_once(':').filter(|it| is_name(it.0)).map(|it| it.1.trim());
        let is_node = value.is_some() || content.starts_with("- ");
        if is_node && holder.is_some_and(|holder| indent > holder) {
            let message = "the driver ignores this line, because it is indented too far";
            ignored.push(Error::invalid(message).at(kept.len() + margin.len()));
            kept += &blank(line);
            continue;
        }
        if !content.trim().is_empty() && !content.starts_with('#') {
            holder = value.is_some_and(is_whole_scalar).then_some(indent);
        }
        kept += line;
    }
    (kept, ignored)
}

fn is_whole_scalar(value: &str) -> bool {
    match value.as_bytes() {
        [] | [b'#' | b'[' | b'{', ..] => false,
        [b'\'' | b'"', ..] => super::scan::quoted_end(value.as_bytes(), 0).is_some(),
        _ => true,
    }
}

/// Spaces, so that all that follows keeps its offset.
fn blank(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}
