//! Generated text, and putting it on disk.

mod watch;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use crate::{Error, Result};

/// How many symbolic links may lead to one another, as on Linux.
const MOST_LINKS: usize = 40;

/// The text that a generator made, and the files that it read to make it.
#[derive(Clone, Debug)]
#[must_use = "nothing is on disk until this is written"]
pub struct Generated {
    text: String,
    inputs: Vec<PathBuf>,
    warnings: Vec<String>,
    /// Files that would have been read if they existed.
    absent: Vec<PathBuf>,
    variables: Vec<String>,
}

/// What a write did to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    /// It already held the text, and keeps its modification time.
    Unchanged,
    /// It was created or replaced.
    Changed,
    /// It was deleted, because nothing generates it any more.
    Removed,
}

impl Generated {
    /// Pairs `text` with the files that it depends on.
    pub fn new(text: String, inputs: Vec<PathBuf>) -> Self {
        Self { text, inputs, warnings: Vec::new(), absent: Vec::new(), variables: Vec::new() }
    }

    /// Adds remarks for the user, which do not stop the output.
    pub fn with_warnings(mut self, warnings: impl IntoIterator<Item = String>) -> Self {
        self.warnings.extend(warnings.into_iter().map(|warning| crate::printable(&warning)));
        self
    }

    /// Adds what else could change the text: the `absent` files, which would have been read if
    /// they existed, and environment `variables`.
    pub fn watching(self, absent: Vec<PathBuf>, variables: Vec<String>) -> Self {
        Self { absent, variables, ..self }
    }

    /// What the user should know about the output, a line each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The generated text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Every file that was read, includes too.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// Writes the text to `path`, unless the file already holds it.
    ///
    /// Whatever happens, the file holds the old text or the new, never part of one. An input is
    /// never overwritten.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<Written> {
        self.put(path.as_ref(), &self.text)
    }

    /// For a build script: writes `$OUT_DIR/name`, and tells Cargo what to watch.
    pub fn write_to_out_dir(&self, name: impl AsRef<Path>) -> Result<()> {
        let out_dir = env::var_os("OUT_DIR").ok_or_else(|| {
            Error::new("`OUT_DIR` is not set").help("outside a build script, call `write`")
        })?;
        let out_dir = Path::new(&out_dir);
        let real_out_dir = out_dir.canonicalize().unwrap_or_else(|_| out_dir.to_owned());
        // What the script itself writes is newer than its start, which Cargo takes for a change.
        let is_outside = |path: &&PathBuf| {
            !resolve(path, MOST_LINKS).is_ok_and(|path| path.starts_with(&real_out_dir))
        };
        let output = out_dir.join(name);
        let absent: Vec<_> = self.absent.iter().filter(is_outside).collect();
        let lookouts = watch::lookouts(&absent, &output)
            .map_err(|cause| Error::io("write beside", &output, &cause))?;
        let watched = self.inputs.iter().filter(is_outside).chain(&lookouts);
        let watched = watched.map(|path| one_line(path)).collect::<Result<Vec<_>>>()?;
        self.write(&output)?;
        for path in watched {
            println!("cargo::rerun-if-changed={path}");
        }
        for variable in &self.variables {
            println!("cargo::rerun-if-env-changed={}", crate::printable(variable));
        }
        for warning in &self.warnings {
            println!("cargo::warning={warning}");
        }
        Ok(())
    }

    /// Writes the text to `path`, and to `depfile` a rule that tells Make and Ninja what it depends on.
    pub fn write_with_depfile(
        &self,
        path: impl AsRef<Path>,
        depfile: impl AsRef<Path>,
    ) -> Result<Written> {
        let (path, depfile) = (path.as_ref(), depfile.as_ref());
        let mut rule = make_word(path)?.replace('%', r"\%") + ":";
        let inputs =
            self.inputs.iter().map(|input| make_word(input)).collect::<Result<Vec<_>>>()?;
        for input in &inputs {
            rule += &format!(" \\\n  {input}");
        }
        // With a rule of its own, an include that is deleted does not stop Make. A `%` makes a
        // pattern, which counts only with a recipe; Ninja would not read it escaped.
        for include in inputs.iter().skip(1) {
            rule += &format!("\n{include}:{}", if include.contains('%') { " ;" } else { "" });
        }
        // Nothing is written unless both may be.
        if self.destination(path)? == self.destination(depfile)? {
            return Err(Error::new("the output and the depfile are the same file"));
        }
        let written = self.write(path)?;
        self.put(depfile, &(rule + "\n")).map(|_| written)
    }

    /// The file that writing to `path` would replace, unless that is an input.
    fn destination(&self, path: &Path) -> Result<PathBuf> {
        let real = resolve(path, MOST_LINKS).map_err(|cause| Error::io("write", path, &cause))?;
        // Resolving a path is slow, and only a file of the same size can be the same file.
        let size = |path: &Path| path.metadata().map(|metadata| metadata.len()).ok();
        let output_size = size(&real);
        let mut suspects =
            self.inputs.iter().filter(|input| output_size.is_some() && size(input) == output_size);
        if suspects.any(|input| input.canonicalize().is_ok_and(|input| input == real)) {
            return Err(Error::new(format!(
                "refusing to overwrite the input `{}`",
                path.display()
            )));
        }
        Ok(real)
    }

    fn put(&self, path: &Path, text: &str) -> Result<Written> {
        let unwritable = |cause| Error::io("write", path, &cause);
        if is_special(path) {
            // A device such as /dev/null is written to, not read back or replaced.
            fs::write(path, text).map_err(unwritable)?;
            return Ok(Written::Changed);
        }
        let destination = self.destination(path)?;
        if read_existing(&destination)?.is_some_and(|old| old == text) {
            return Ok(Written::Unchanged);
        }
        replace(&destination, text.as_bytes()).map_err(unwritable)?;
        Ok(Written::Changed)
    }
}

/// Writes `bytes` to `path`. Whatever happens, a file holds its old bytes or the new.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match is_special(path) {
        true => fs::write(path, bytes),
        false => resolve(path, MOST_LINKS).and_then(|real| replace(&real, bytes)),
    };
    written.map_err(|cause| Error::io("write", path, &cause))
}

/// What `path` holds, with LF line ends so that a CRLF checkout is not a change.
pub(crate) fn read_existing(path: &Path) -> Result<Option<String>> {
    if is_special(path) {
        return Err(Error::new(format!(
            "cannot compare with `{}`: it is not a file",
            path.display()
        )));
    }
    match fs::read(path) {
        Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::io("read", path, &cause)),
    }
}

fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// `path` with no links or `..`, even where its folders, or what a link names, do not exist yet.
fn resolve(path: &Path, links_left: usize) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for component in std::path::absolute(path)?.components() {
        if component == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(component);
        if let Ok(target) = real.read_link() {
            let links_left =
                links_left.checked_sub(1).ok_or_else(|| io::Error::other("too many links"))?;
            real = resolve(&real.with_file_name("").join(target), links_left)?;
        }
    }
    Ok(real.canonicalize().unwrap_or(real))
}

/// Writes beside `path`, then renames over it. Done by hand because `tempfile` and its
/// dependencies would add seconds to the first build of every build script.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let temporary = folder.join(format!(".{:016x}.tmp", RandomState::new().hash_one(path)));
    let mut file = fs::File::create_new(&temporary)?;
    let written = file.write_all(bytes);
    drop(file);
    written
        .and_then(|()| match path.metadata() {
            Ok(old) => fs::set_permissions(&temporary, old.permissions()),
            Err(_) => Ok(()),
        })
        .and_then(|()| fs::rename(&temporary, path))
        .inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// `path` as text that cannot start another directive or rule.
fn one_line(path: &Path) -> Result<&str> {
    path.to_str().filter(|text| !text.contains(char::is_control)).ok_or_else(|| {
        Error::new(format!("cannot name `{}` to the build system", path.display()))
            .note("the path is not UTF-8, or holds a control character")
    })
}

fn make_word(path: &Path) -> Result<String> {
    let text = one_line(path)?;
    let mut word = String::new();
    for (offset, character) in text.char_indices() {
        match character {
            ' ' | '#' | ':' => {
                // Backslashes are literal, except right before an escape.
                let backslashes = text[..offset].bytes().rev().take_while(|&byte| byte == b'\\');
                word += &"\\".repeat(backslashes.count() + 1);
            }
            '$' => word.push('$'),
            // Make would start a recipe or an assignment, and shares no escape with Ninja.
            ';' | '=' | '|' => {
                return Err(Error::new(format!(
                    "a depfile cannot hold the `{character}` in `{text}`"
                )));
            }
            _ => {}
        }
        word.push(character);
    }
    Ok(word)
}
