//! From text to types, with yaml_serde.

mod pieces;
mod screen;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, ErrorKind, Result};

/// How much YAML one file may hold. The defaults keep memory under 2 GiB.
///
/// ```
/// let mut limits = zeinfo::Limits::default();
/// limits.tokens *= 4;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The length of the text, in bytes.
    pub text_bytes: usize,
    /// How many keys, values and punctuation marks it has. The compiler writes one in nine bytes.
    pub tokens: usize,
    /// How deep lists and mappings nest. yaml_serde itself stops at 128.
    pub nesting: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { text_bytes: 128 << 20, tokens: 7_000_000, nesting: 32 }
    }
}

/// Reads one document of YAML text.
///
/// ```
/// use zeinfo::types::Container;
///
/// let text = "version: 1.20\nkernels:\n  - name: add\n    execution_env: {grf_count: 128}\n";
/// let error = zeinfo::from_str::<Container>(text).unwrap_err();
/// assert_eq!(error.path(), Some("kernels[0].execution_env.simd_size"));
/// assert_eq!(error.position(), Some((4, 20)));
/// ```
pub fn from_str<T: DeserializeOwned>(text: &str) -> Result<T> {
    let documents = documents(text, &mut Limits::default())?;
    let count = documents.len();
    let [document] = documents.try_into().map_err(|_| {
        Error::new(ErrorKind::Invalid, format!("expected one document, and found {count}"))
    })?;
    Ok(document)
}

/// Reads every document in `text`, and takes what it used out of `limits`.
pub(crate) fn documents<T: DeserializeOwned>(text: &str, limits: &mut Limits) -> Result<Vec<T>> {
    let text = screen::screen(text.trim_start_matches('\u{feff}').trim_end_matches('\0'), limits)?;
    if let Some(document) = pieces::read(&text) {
        return Ok(vec![document]);
    }
    // Only a reading of the whole knows the path and line of an error.
    yaml_serde::Deserializer::from_str(&text)
        .map(|document| {
            Deserialize::deserialize(document).map_err(|cause| Error::from_yaml(&cause, &text))
        })
        .collect()
}
