//! Telling the user about items whose values could not be worked out.

use enumgen_support::Result;

use crate::model::Unreadable;
use crate::select::Selection;

/// How many items a list names before it only counts them.
const MOST_NAMED: usize = 10;

/// Adds the ways out to the error of `item`.
pub(super) fn advise(item: &mut Unreadable, is_preprocessed: bool) {
    let mut error = item.error.clone();
    if !is_preprocessed {
        error = error.help("`--preprocess` reads the included files, and `-D` defines a macro");
    }
    let path = &item.paths[0];
    item.error = error.help(format!("to go without it, use `--skip '{path}'` or `--only`"));
}

/// Fails if `selection` wants an enum among `items`, or asks for a constant by name.
///
/// Other constants stay in `items`, to be warned about: headers are full of ones such as
/// `sizeof(Widget)`, which are not what the user came for.
pub(crate) fn check(items: &mut Vec<Unreadable>, selection: &Selection) -> Result<()> {
    items.retain(|item| {
        item.paths.iter().any(|path| selection.keeps(path))
            && !item.paths.iter().any(|path| selection.skips(path))
    });
    let mut needed = items.iter().filter(|item| item.is_enum || selection.names(&item.paths[0]));
    let Some(first) = needed.next() else { return Ok(()) };
    let named = needed.by_ref().take(MOST_NAMED).map(|item| format!("`{}`", item.paths[0]));
    let mut others: Vec<_> = named.collect();
    others.dedup();
    others.extend(Some(needed.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    Err(match others[..] {
        [] => first.error.clone(),
        _ => first.error.clone().note(format!("also unreadable: {}", others.join(", "))),
    })
}

/// A line for each of `items`, that says why it is left out.
pub(crate) fn warnings(items: &[Unreadable]) -> impl Iterator<Item = String> {
    let named = items.iter().take(MOST_NAMED).map(|Unreadable { error, .. }| {
        let place = error.span().map(|span| format!("{span}: ")).unwrap_or_default();
        format!("{place}{}; it is left out", error.message())
    });
    let more = items.len().checked_sub(MOST_NAMED).filter(|&more| more > 0);
    named.chain(more.map(|more| format!("{more} more constants cannot be read, and are left out")))
}
