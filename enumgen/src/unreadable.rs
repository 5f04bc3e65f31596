//! Telling the user about items whose values could not be worked out.

use enumgen_support::Result;

use crate::model::{CppPath, Unreadable};

/// How many items a list names before it only counts them.
const MOST_NAMED: usize = 10;

/// Fails if there is an enum among `items`, or a constant that the user named.
///
/// Other constants, and the enums in templates, are only warned about: headers are full of ones such as
/// `sizeof(Widget)`, which are not what the user came for.
pub(crate) fn check(items: &[Unreadable], is_named: impl Fn(&CppPath) -> bool) -> Result<()> {
    let mut needed = items.iter().filter(|item| item.is_enum || is_named(&item.paths[0]));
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
    named.chain(more.map(|more| format!("{more} more items cannot be read, and are left out")))
}
