//! The names that the user chooses.

use enumgen_support::names::Name;
use enumgen_support::{Error, Result};

use crate::model::{CppPath, Enum};

/// The path of a type, constant or case, and its name in Rust. The last for a path counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Renames(pub(crate) Vec<(CppPath, String)>);

/// How a kind of item is named.
pub(super) type Style = fn(&str) -> Name;

impl Renames {
    pub(super) fn of_item(&self, path: &CppPath, style: Style) -> Result<Option<Name>> {
        self.find(|renamed| renamed == path, style)
    }

    pub(super) fn of_case(&self, item: &Enum, symbol: &str, style: Style) -> Result<Option<Name>> {
        self.find(|path| path.name == symbol && *path == item.path.member(symbol), style)
    }

    fn find(&self, is_meant: impl Fn(&CppPath) -> bool, style: Style) -> Result<Option<Name>> {
        let Some((path, text)) = self.0.iter().rfind(|(path, _)| is_meant(path)) else {
            return Ok(None);
        };
        let name = style(text);
        if name.unraw() != text {
            let message =
                format!("cannot rename `{path}` to `{text}`, which is not in Rust's style");
            return Err(Error::new(message).help(format!("use `{}`", name.unraw())));
        }
        Ok(Some(name))
    }
}

/// Fails unless the item at `path` was given the name that the user `chose`.
pub(super) fn require_granted(path: &CppPath, chose: &Name, given: &Name) -> Result<()> {
    if chose == given {
        return Ok(());
    }
    Err(Error::new(format!("cannot rename `{path}` to `{chose}`: that name is taken")))
}
