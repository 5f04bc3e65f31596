//! Models saved with `--format json`.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, Source};

/// `value` as indented JSON, with a final newline.
///
/// # Panics
///
/// If `value` is of a type that JSON cannot hold, such as a map whose keys are not strings.
pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("the type has a JSON form") + "\n"
}

/// Whether `source` is a saved model rather than a schema.
pub fn is_model(source: &Source) -> bool {
    source.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        || source.text().trim_start().starts_with('{')
}

/// Reads a saved model whose `format_version` is at most `newest`.
pub fn read_model<T: DeserializeOwned>(source: &Arc<Source>, newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    #[serde(expecting = "a model")]
    struct Versioned {
        format_version: u32,
    }
    let Versioned { format_version } = parse(source)?;
    if format_version > newest {
        let path = source.path().display();
        let message = format!(
            "`{path}` has format version {format_version}, and this release reads up to {newest}"
        );
        return Err(Error::new(message).help("use a newer release, or save the model again"));
    }
    parse(source)
}

fn parse<T: DeserializeOwned>(source: &Arc<Source>) -> Result<T> {
    serde_json::from_str(source.text()).map_err(|cause| {
        let lines_before = source.text().split_inclusive('\n').take(cause.line().saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + cause.column().saturating_sub(1);
        let cause = cause.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(message, _)| message);
        source.span(offset..offset + 1).error(format!("this is not a saved model: {cause}"))
    })
}
