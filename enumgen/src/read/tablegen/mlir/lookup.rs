//! Finding what a C++ type name in a record refers to.

use std::collections::HashMap;

use enumgen_support::Result;
use enumgen_tablegen::Record;

use crate::model::CppPath;

/// Types of MLIR's own, which every dialect sees without a `using` declaration.
const CORE_TYPES: [&str; 3] = ["Attribute", "Location", "Type"];

/// Things that have C++ paths, by the last part of those.
pub(super) struct Declared<T>(HashMap<String, Vec<(Vec<String>, T)>>);

impl<T: Copy> Declared<T> {
    pub(super) fn new<'p>(items: impl IntoIterator<Item = (&'p CppPath, T)>) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for (path, item) in items {
            by_name.entry(path.name.clone()).or_default().push((path.namespace.clone(), item));
        }
        Self(by_name)
    }

    /// What C++ finds for `written` in the namespace `scope`, looking outwards from there.
    pub(super) fn find(&self, written: &str, scope: &[String]) -> Option<T> {
        let scope = if is_absolute(written) { &[] } else { scope };
        let written = CppPath::parse(written);
        let visible = self.0.get(&written.name)?.iter().filter(|(namespace, _)| {
            namespace
                .strip_suffix(&*written.namespace)
                .is_some_and(|outer| scope.starts_with(outer))
        });
        visible.max_by_key(|(namespace, _)| namespace.len()).map(|&(_, item)| item)
    }

    /// Like [`find`](Self::find), but sees through templates such as `std::optional<...>`.
    pub(super) fn find_innermost(&self, written: &str, scope: &[String]) -> Option<T> {
        self.find(written.rsplit('<').next()?.split(['>', ',']).next()?, scope)
    }

    /// Like [`find`](Self::find), but a name may also be that of the one thing in a namespace within
    /// `scope`. A dialect's header brings such a name in with `using`, as for LLVM's `cconv::CConv`.
    pub(super) fn find_or_nested(&self, written: &str, scope: &[String]) -> Option<T> {
        self.find(written, scope).or_else(|| {
            let path = CppPath::parse(written);
            let is_in_scope = match is_absolute(written) {
                true => scope == path.namespace,
                false => scope.ends_with(&path.namespace) && !CORE_TYPES.contains(&&*path.name),
            };
            let mut nested = (self.0.get(&path.name).filter(|_| is_in_scope)?.iter())
                .filter(|(namespace, _)| namespace.starts_with(scope));
            let (first, item) = nested.next()?;
            nested.all(|(other, _)| other == first).then_some(*item)
        })
    }
}

fn is_absolute(written: &str) -> bool {
    written.trim_start().starts_with("::")
}

/// The parts of the `cppNamespace` of `record`.
pub(super) fn namespace(record: Record<'_>) -> Result<Vec<String>> {
    let namespace = record.get::<Option<&str>>("cppNamespace")?.unwrap_or("");
    Ok(CppPath::parts(namespace))
}

/// The C++ name in `field` of `record`, in the `cppNamespace` of `scope`.
pub(super) fn cpp_path(scope: Record<'_>, record: Record<'_>, field: &str) -> Result<CppPath> {
    Ok(CppPath { namespace: namespace(scope)?, name: record.get::<&str>(field)?.trim().to_owned() })
}
