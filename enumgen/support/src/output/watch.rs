//! Having Cargo notice a new file. It cannot be told the path, since a missing file is always dirty.

use std::io;
use std::path::{Path, PathBuf};

/// Paths that Cargo sees change once one of the `absent` files exists.
///
/// That is a folder of links to them, beside `output`. Cargo follows the links in a folder that it
/// watches, and passes over those that lead nowhere.
#[cfg(unix)]
pub(super) fn lookouts(absent: &[&PathBuf], output: &Path) -> io::Result<Vec<PathBuf>> {
    use std::fs::{self, File};

    if absent.is_empty() {
        return Ok(Vec::new());
    }
    let mut folder = output.as_os_str().to_owned();
    folder.push(".absent");
    let folder = PathBuf::from(folder);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    for (number, path) in absent.iter().filter(|path| !path.exists()).enumerate() {
        std::os::unix::fs::symlink(std::path::absolute(path)?, folder.join(number.to_string()))?;
    }
    // Making the links is no change.
    File::open(&folder)?.set_modified(std::time::UNIX_EPOCH)?;
    Ok(vec![folder])
}

/// Where links need privileges: the nearest folder of each file, unless the build writes into it.
#[cfg(not(unix))]
pub(super) fn lookouts(absent: &[&PathBuf], output: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = std::collections::BTreeSet::new();
    for path in absent {
        let path = std::path::absolute(path)?;
        let nearest = path.ancestors().find(|folder| folder.is_dir());
        folders.extend(nearest.filter(|folder| !output.starts_with(folder)).map(Path::to_owned));
    }
    Ok(folders.into_iter().collect())
}
