//! What `--class` and `--field` ask for.

use enumgen_support::{Error, Result};

use super::Options;
use super::cases::Columns;
use crate::glob::Glob;
use crate::model::CppPath;

/// Every `--class` and `--field`.
pub(super) struct Requests<'o> {
    pub(super) classes: Vec<ClassRequest<'o>>,
    pub(super) fields: Vec<FieldRequest<'o>>,
}

/// `Name=Class(string=Field, value=Field)`
pub(super) struct ClassRequest<'o> {
    pub(super) path: CppPath,
    pub(super) class: &'o str,
    pub(super) columns: Columns<'o>,
}

/// One of the fields in `GLOB=Field,...`.
pub(super) struct FieldRequest<'o> {
    pub(super) enums: Glob,
    pub(super) field: &'o str,
}

impl<'o> Requests<'o> {
    pub(super) fn parse(options: &'o Options) -> Result<Self> {
        let classes = options.classes.iter().map(|text| class(text)).collect::<Result<_>>()?;
        let fields = options.fields.iter().map(|text| fields(text)).collect::<Result<Vec<_>>>()?;
        Ok(Self { classes, fields: fields.into_iter().flatten().collect() })
    }
}

impl ClassRequest<'_> {
    /// What tells this from the other requests.
    pub(super) fn key(&self) -> String {
        format!("--class {}={}", self.path, self.class)
    }
}

impl FieldRequest<'_> {
    /// What tells this from the other requests.
    pub(super) fn key(&self) -> String {
        format!("--field {}={}", self.enums.as_str(), self.field)
    }
}

fn class(text: &str) -> Result<ClassRequest<'_>> {
    let invalid = |why: &str| Error::new(format!("invalid `--class {text}`: {why}"));
    let malformed = || {
        invalid("expected `Name=Class` or `Name=Class(string=Field, value=Field)`")
            .help("for example, `--class 'Processor=ProcessorModel(string=Name)'`")
    };
    let (head, list) = match text.split_once('(') {
        Some((head, list)) => (head, list.trim_end().strip_suffix(')').ok_or_else(malformed)?),
        None => (text, ""),
    };
    let (name, class) = assignment(head).ok_or_else(malformed)?;
    if !name.trim_start_matches("::").split("::").all(is_name) {
        return Err(malformed());
    }
    let mut columns = Columns::default();
    for entry in list.split(',').filter(|entry| !entry.trim().is_empty()) {
        let (key, field) = assignment(entry).ok_or_else(malformed)?;
        let column = match key {
            "symbol" => &mut columns.symbol,
            "string" => &mut columns.string,
            "value" => &mut columns.value,
            "doc" => &mut columns.doc,
            _ => {
                return Err(invalid(&format!("a case has no `{key}`"))
                    .note("fields can give its `symbol`, `string`, `value` and `doc`")
                    .suggest(key, ["symbol", "string", "value", "doc"]));
            }
        };
        if column.replace(field).is_some() {
            return Err(invalid(&format!("it has `{key}` twice")));
        }
    }
    Ok(ClassRequest { path: CppPath::parse(name), class, columns })
}

fn fields(text: &str) -> Result<Vec<FieldRequest<'_>>> {
    let is_valid = |(enums, list): &(&str, &str)| {
        !enums.trim().is_empty() && list.split(',').map(str::trim).all(is_name)
    };
    let (enums, list) = text.split_once('=').filter(is_valid).ok_or_else(|| {
        Error::new(format!("invalid `--field {text}`: expected `GLOB=Field,...`"))
            .help("for example, `--field Processor=Features`")
    })?;
    let request = |field| FieldRequest { enums: Glob::new(enums), field };
    Ok(list.split(',').map(str::trim).map(request).collect())
}

/// The two sides of `key=Name`.
fn assignment(text: &str) -> Option<(&str, &str)> {
    let (key, name) = text.split_once('=')?;
    is_name(name.trim()).then(|| (key.trim(), name.trim()))
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
