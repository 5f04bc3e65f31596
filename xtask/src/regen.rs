//! What `generated/src` holds, and keeping it so.

use std::path::Path;

use enumgen_support::cli::{self, Outcome};
use enumgen_support::{Directory, Result, Written};

/// Rewrites whatever is out of date.
pub(crate) fn write(workspace: &Path) -> Result<Outcome> {
    for (path, written) in gpu_defs(workspace)?.write()? {
        let verb = match written {
            Written::Unchanged => "unchanged",
            Written::Changed => "wrote",
            Written::Removed => "removed",
        };
        cli::print(&format!(
            "{verb:>9} {}\n",
            path.strip_prefix(workspace).unwrap_or(&path).display()
        ))?;
    }
    Ok(Outcome::Success)
}

/// Shows whatever is out of date.
pub(crate) fn check(workspace: &Path) -> Result<Outcome> {
    cli::report_drift(&gpu_defs(workspace)?.check()?, "cargo xtask regen")
}

fn gpu_defs(workspace: &Path) -> Result<Directory> {
    Ok(Directory::new(workspace.join("generated")))
}
