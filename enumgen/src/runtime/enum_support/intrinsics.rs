//! Finding an LLVM intrinsic by the name of a function.

use super::Enum;

/// The intrinsic that `name` is, or is an overload of. The cases of `T` are sorted by their strings.
///
/// As in LLVM, the candidate is the first intrinsic that starts with most of the name's parts.
pub(crate) fn lookup_intrinsic<T: Enum>(name: &str, is_overloaded: fn(T) -> bool) -> Option<T> {
    let ends = name.match_indices('.').map(|(dot, _)| dot).chain([name.len()]);
    let first_that_starts_so = |end| {
        let start = &name[..end];
        let row = T::CASES.get(T::CASES.partition_point(|row| row.0 < start));
        row.filter(|row| row.0.starts_with(start))
    };
    let &(string, case) = ends.map_while(first_that_starts_so).last()?;
    let types = name.strip_prefix(string)?;
    (types.is_empty() || (types.starts_with('.') && is_overloaded(case))).then_some(case)
}
