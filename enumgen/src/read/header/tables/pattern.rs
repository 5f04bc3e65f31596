//! The description of an X-macro table that `--table` gives.

use enumgen_support::{Error, Result};
use pest::Parser;

use self::grammar::{Grammar, Rule};
use crate::model::CppPath;

#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, clippy::all, reason = "pest writes it")]
#[path = "pattern.pest.rs"]
mod grammar;

/// What an argument of a row means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Symbol,
    String,
    Value,
    Doc,
    Kind,
    Type,
    Default,
    Skipped,
}

const COLUMNS: [(&str, Column); 8] = [
    ("symbol", Column::Symbol),
    ("string", Column::String),
    ("value", Column::Value),
    ("doc", Column::Doc),
    ("kind", Column::Kind),
    ("type", Column::Type),
    ("default", Column::Default),
    ("_", Column::Skipped),
];

/// A table such as `Reloc=ELF_RELOC(symbol, value)`.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub(crate) path: CppPath,
    /// The name of the rows' macro, which may hold one `*`.
    pub(crate) row_macro: String,
    pub(super) columns: Vec<Column>,
    /// It ends in `...`, so rows may have more columns.
    pub(super) is_open: bool,
}

impl Pattern {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let invalid = |why: &str| Error::new(format!("invalid table `{text}`: {why}"));
        let malformed = || {
            invalid("expected `Name=MACRO(column, ...)`")
                .help("for example, `--table 'Reloc=ELF_RELOC(symbol, value)'`")
        };
        let table = Grammar::parse(Rule::table, text).ok().and_then(|mut pairs| pairs.next());
        let parts: Vec<_> = table.ok_or_else(malformed)?.into_inner().collect();
        let [path, row_macro, names @ .., _end] = &parts[..] else { return Err(malformed()) };
        let mut namespace: Vec<String> =
            path.clone().into_inner().map(|word| word.as_str().into()).collect();
        let path = CppPath { name: namespace.pop().ok_or_else(malformed)?, namespace };

        let is_open = names.last().is_some_and(|last| last.as_str() == "...");
        let mut columns = Vec::new();
        for name in names[..names.len() - usize::from(is_open)].iter().map(|name| name.as_str()) {
            let known = COLUMNS.map(|(known, _)| known);
            let (_, column) =
                COLUMNS.into_iter().find(|(known, _)| *known == name).ok_or_else(|| {
                    invalid(&format!("there is no column `{name}`"))
                        .note(format!("the columns are {}, and `...` at the end", known.join(", ")))
                        .suggest(name, known)
                })?;
            if column != Column::Skipped && columns.contains(&column) {
                return Err(invalid(&format!("it has `{name}` twice")));
            }
            columns.push(column);
        }
        if !columns.contains(&Column::Symbol) {
            return Err(invalid("it has no `symbol` column"));
        }
        Ok(Self { path, row_macro: row_macro.as_str().into(), columns, is_open })
    }

    pub(crate) fn is_glob(&self) -> bool {
        self.row_macro.contains('*')
    }

    /// What the `*` stands for, if `name` is the macro of a row.
    pub(crate) fn matches<'n>(&self, name: &'n str) -> Option<&'n str> {
        match self.row_macro.split_once('*') {
            Some((prefix, suffix)) => name.strip_prefix(prefix)?.strip_suffix(suffix),
            None => (name == self.row_macro).then_some(""),
        }
    }
}
