//! Reads enums, constants and X-macro tables from C and C++.
//!
//! Each layer uses only those before it: `tokens`, `expressions`, `preprocess` (for `#if` has
//! expressions), `declarations` and `tables`. A value is never guessed: an item that cannot be
//! worked out becomes [`Unreadable`].
//!
//! [`Unreadable`]: crate::model::Unreadable

mod declarations;
mod expressions;
mod preprocess;
mod tables;
mod tokens;

use std::path::Path;

use enumgen_support::{Error, Result};

use self::declarations::Collector;
use self::preprocess::{Preprocessed, RowMacros};
use self::tables::Pattern;
use self::tokens::{Context, Cursor, Place};
use crate::model::Model;
use crate::read::options::{ReadOptions, Trail};

/// What the header at `path` declares. Called on a deep stack.
pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<(Model, Trail)> {
    let (cx, tables, mut trail) =
        (Context::new(options.limits), patterns(options)?, Trail::default());
    let named: Vec<_> =
        tables.iter().filter(|table| !table.is_glob()).map(|table| &*table.row_macro).collect();
    let is_row = |name: &str| tables.iter().any(|table| table.matches(name).is_some());
    let rows = RowMacros { named: &named, matches: &is_row };
    let Preprocessed { mut tokens, macros, target } =
        preprocess::run(&cx, path, rows, options, &mut trail)?;
    tokens::match_brackets(&cx, &mut tokens)?;

    let mut collector = Collector::new(&cx, target, &is_row);
    collector.file(Cursor::new(
        &cx,
        &tokens,
        tokens.last().map_or(Place::default(), |last| last.place),
    ))?;
    tables.iter().for_each(|table| collector.table(table, &tokens));
    trail.matched_macros = collector.defines(&options.headers.macros, &macros)?;
    let passed_over = collector.passed_over.map(|file| cx.source(file));
    let model = collector.finish()?;
    trail.files = cx.paths();
    if model.paths().next().is_none() {
        let mut why = format!("`{}` declares no enum or constant", path.display());
        if let Some(name) = macros
            .in_taken_files()
            .iter()
            .rfind(|name| macros.expand(&[**name]).is_ok_and(|value| !value.is_empty()))
        {
            let start = name.text.split_inclusive('_').next().unwrap_or("");
            why += &format!("; `--macros '{start}*'` takes its `#define`s");
        }
        if let Some(name) = passed_over.as_ref().and_then(|source| source.path().file_name()) {
            why +=
                &format!("; `--from '{}'` takes those of a file that it includes", name.display());
        }
        trail.warnings.push(why);
    }
    Ok((model, trail))
}

/// Fails if a table or a pattern of macros matches nothing in any input.
pub(super) fn require_matches(model: &Model, trail: &Trail, options: &ReadOptions) -> Result<()> {
    for Pattern { path, row_macro, .. } in patterns(options)? {
        if !model.paths().any(|known| *known == path) {
            return Err(Error::new(format!(
                "the table `{path}` has no rows: nothing calls `{row_macro}`"
            )));
        }
    }
    match options
        .headers
        .macros
        .iter()
        .enumerate()
        .find(|(index, _)| !trail.matched_macros.contains(index))
    {
        Some((_, pattern)) => Err(Error::new(format!(
            "the pattern `{}` matches no macro that has a value",
            pattern.glob.as_str()
        ))
        .help("`--from` also takes the macros of included files")),
        None => Ok(()),
    }
}

fn patterns(options: &ReadOptions) -> Result<Vec<Pattern>> {
    options.headers.tables.iter().map(|table| Pattern::parse(table)).collect()
}
