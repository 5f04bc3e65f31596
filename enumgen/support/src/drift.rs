//! Holding checked-in output against what would be generated now.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, fs};

use similar::TextDiff;

use crate::output::read_existing;
use crate::{Error, GENERATED_MARK, Generated, Result, Written, printable};

/// A folder of generated files: all that a `regen` task needs.
///
/// ```no_run
/// # use enumgen_support::{Directory, Generated};
/// # let (enums, check) = (Generated::new(String::new(), Vec::new()), true);
/// let directory = Directory::new("src/generated").file("enums.rs", enums);
/// if check {
///     for drift in directory.check()? {
///         eprint!("{drift}");
///     }
/// } else {
///     directory.write()?;
/// }
/// # Ok::<(), enumgen_support::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing happens until this is written or checked"]
pub struct Directory {
    root: PathBuf,
    files: BTreeMap<PathBuf, Generated>,
}

/// A file that is changed, missing or stray. `Display` prints a unified diff.
#[derive(Clone, Debug)]
pub struct Drift {
    path: PathBuf,
    on_disk: Option<String>,
    wanted: Option<String>,
}

impl Generated {
    /// Compares the text with the file at `path`, and writes nothing. Line ends do not count.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<Option<Drift>> {
        let path = path.as_ref();
        let on_disk = read_existing(path)?;
        Ok((on_disk.as_deref() != Some(self.text())).then(|| Drift {
            path: path.to_owned(),
            on_disk,
            wanted: Some(self.text().to_owned()),
        }))
    }
}

impl Directory {
    /// The folder at `root`, which need not exist yet.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), files: BTreeMap::new() }
    }

    /// Adds a file, by its path within the folder.
    pub fn file(mut self, name: impl AsRef<Path>, generated: Generated) -> Self {
        self.files.insert(self.root.join(name), generated);
        self
    }

    /// Writes every file, then removes generated files that nothing produces any more.
    pub fn write(&self) -> Result<Vec<(PathBuf, Written)>> {
        let mut log = Vec::new();
        for (path, generated) in &self.files {
            log.push((path.clone(), generated.write(path)?));
        }
        for Drift { path, .. } in self.strays(&self.root)? {
            match fs::remove_file(&path) {
                // Another run may have been quicker.
                Err(cause) if path.exists() => return Err(Error::io("remove", &path, &cause)),
                _ => log.push((path, Written::Removed)),
            }
        }
        Ok(log)
    }

    /// Everything that [`write`](Self::write) would change. Writes nothing.
    pub fn check(&self) -> Result<Vec<Drift>> {
        let mut drifts = Vec::new();
        for (path, generated) in &self.files {
            drifts.extend(generated.check(path)?);
        }
        drifts.extend(self.strays(&self.root)?);
        Ok(drifts)
    }

    fn strays(&self, folder: &Path) -> Result<Vec<Drift>> {
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let mut paths: Vec<PathBuf> = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(|cause| Error::io("list", folder, &cause))?;
        paths.retain(|path| !path.is_symlink() && !self.files.contains_key(path));
        paths.sort();
        let mut strays = Vec::new();
        for path in paths {
            if path.is_dir() {
                // Cargo tags its target folder, where build scripts leave generated files.
                if !path.join("CACHEDIR.TAG").exists() {
                    strays.extend(self.strays(&path)?);
                }
            } else if path.is_file() {
                let on_disk = read_existing(&path)?.filter(|text| is_ours(text));
                strays.extend(on_disk.is_some().then_some(Drift { path, on_disk, wanted: None }));
            }
        }
        Ok(strays)
    }
}

/// Whether `text` is the output of one of our generators, and not of another tool or a person.
fn is_ours(text: &str) -> bool {
    let first_line = text.lines().next().unwrap_or("");
    let comment = first_line.strip_prefix("// ").or_else(|| first_line.strip_prefix("<!-- "));
    comment
        .and_then(|comment| comment.strip_prefix(GENERATED_MARK))
        .is_some_and(|tool| tool.starts_with("enumgen") || tool.starts_with("zeauto"))
}

impl Drift {
    /// The file that is out of date.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = printable(&self.path.to_string_lossy());
        let state = match (&self.on_disk, &self.wanted) {
            (None, _) => "missing",
            (_, None) => "stray",
            _ => "changed",
        };
        let [old, new] = [&self.on_disk, &self.wanted].map(|text| text.as_deref().unwrap_or(""));
        // Past the timeout the diff is still right, only longer.
        let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(old, new);
        writeln!(f, "{state}: {path}\n--- {path} (on disk)\n+++ {path} (generated)")?;
        diff.unified_diff()
            .to_string()
            .lines()
            .try_for_each(|line| writeln!(f, "{}", printable(line)))
    }
}
