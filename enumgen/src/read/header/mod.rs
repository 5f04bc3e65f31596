//! Reads enums, constants and X-macro tables from C and C++.
//!
//! Text becomes tokens (`lexer`), and macros are expanded (`preprocess`). Then `declarations` walks
//! the result, and hands what it finds to `enums` and `constants`; `table` picks out rows. A value
//! that the file alone does not settle is never guessed: its item becomes [`Unreadable`].
//!
//! [`Unreadable`]: crate::model::Unreadable

mod collector;
mod comments;
mod constants;
mod context;
mod cursor;
mod declarations;
mod enums;
mod expression;
mod integer;
mod lexer;
mod literal;
mod pattern;
mod preprocess;
mod scopes;
mod standard;
mod table;
mod types;

use std::path::{Path, PathBuf};

use bumpalo::Bump;
use enumgen_support::{Error, Result, Source};

use self::collector::Collector;
use self::comments::Comments;
use self::context::{Context, Place};
use self::cursor::Cursor;
use self::lexer::Lexed;
use self::pattern::Pattern;
use self::preprocess::{Preprocessed, system};
use crate::model::Model;
use crate::read::ReadOptions;

/// What the header at `path` declares, and every file that had a part in that.
///
/// Called on a deep stack.
pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<(Model, Vec<PathBuf>)> {
    let tables = patterns(options)?;
    let cx = Context::new(Source::read(path, &options.limits)?, options.limits);
    let arena = Bump::new();
    let Lexed { tokens: written, comments } = lexer::lex(&cx, cx.source.text(), None)?;
    let comments = Comments::new(cx.source.text(), comments);
    let row_macros = table::row_macros(&tables, &written);
    let collect = |preprocessed| collect(&cx, preprocessed, &comments, &tables);
    let by_ourselves = preprocess::run(&cx, &arena, &written, &row_macros, options);
    // A compiler would work for minutes at macros that double, so it is not given those.
    let (mut model, mut files) = if options.preprocess && !cx.is_exhausted() {
        let output = system::output(&cx, &row_macros, options)?;
        let from = |text: &str| collect(system::trace(&cx, arena.alloc_str(text), &written)?);
        // The standard headers are read only if something is missing without them.
        match from(&system::without_standard_headers(&output)) {
            Ok((model, files)) if model.unreadable.is_empty() => (model, files),
            _ => from(&output)?,
        }
    } else {
        collect(by_ourselves?)?
    };
    model.unreadable.iter_mut().for_each(|item| advise(item, options.preprocess));
    files.insert(0, path.to_owned());
    Ok((model, files))
}

fn collect(
    cx: &Context,
    Preprocessed { mut tokens, files }: Preprocessed,
    comments: &Comments,
    tables: &[Pattern],
) -> Result<(Model, Vec<PathBuf>)> {
    cursor::match_brackets(cx, &mut tokens)?;
    let (mut collector, end) = (Collector::new(cx, comments), cx.source.text().len());
    collector.file(Cursor::new(cx, &tokens, Place::new(end, end)))?;
    tables.iter().for_each(|table| collector.table(table, &tokens));
    let model = collector.finish()?;
    if tables.is_empty() && model.paths().next().is_none() {
        table::refuse_undescribed(cx, &tokens)?;
    }
    Ok((model, files))
}

/// Fails if no input, all of which are in `model`, has rows for one of the tables.
pub(crate) fn require_tables(model: &Model, options: &ReadOptions) -> Result<()> {
    let tables = patterns(options)?;
    match tables.iter().find(|table| !model.paths().any(|path| *path == table.path)) {
        Some(Pattern { path, row_macro, .. }) => {
            Err(Error::new(format!("the table `{path}` has no rows: nothing calls `{row_macro}`")))
        }
        None => Ok(()),
    }
}

fn patterns(options: &ReadOptions) -> Result<Vec<Pattern>> {
    options.tables.iter().map(|table| Pattern::parse(table)).collect()
}

/// Adds the ways out to the error of `item`.
fn advise(item: &mut crate::model::Unreadable, is_preprocessed: bool) {
    let mut error = item.error.clone();
    if !is_preprocessed {
        error = error.help("`--preprocess` reads the included files, and `-D` defines a macro");
    }
    let path = &item.paths[0];
    item.error = error.help(format!("to go without it, use `--skip '{path}'` or `--only`"));
}
