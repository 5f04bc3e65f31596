//! Generated text, and putting it on disk.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::{Error, Result};

/// The text that a generator made, and the files that it read to make it.
#[derive(Clone, Debug)]
#[must_use = "nothing is on disk until this is written"]
pub struct Generated {
    text: String,
    inputs: Vec<PathBuf>,
    warnings: Vec<String>,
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
        Self { text, inputs, warnings: Vec::new() }
    }

    /// Adds remarks for the user, which do not stop the output.
    pub fn with_warnings(mut self, warnings: impl IntoIterator<Item = String>) -> Self {
        self.warnings.extend(warnings.into_iter().map(|warning| crate::printable(&warning)));
        self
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

    /// For a build script: writes `$OUT_DIR/name`, and tells Cargo which files to watch.
    pub fn write_to_out_dir(&self, name: impl AsRef<Path>) -> Result<()> {
        let out_dir = env::var_os("OUT_DIR").ok_or_else(|| {
            Error::new("`OUT_DIR` is not set").help("outside a build script, call `write`")
        })?;
        let watched =
            self.inputs.iter().map(|input| one_line(input)).collect::<Result<Vec<_>>>()?;
        self.write(Path::new(&out_dir).join(name))?;
        for input in watched {
            println!("cargo::rerun-if-changed={input}");
        }
        for warning in &self.warnings {
            println!("cargo::warning={warning}");
        }
        Ok(())
    }

    /// Writes a rule to `depfile` that tells Make and Ninja what `target` depends on.
    pub fn write_depfile(
        &self,
        depfile: impl AsRef<Path>,
        target: impl AsRef<Path>,
    ) -> Result<Written> {
        let mut rule = make_word(target.as_ref())? + ":";
        for input in &self.inputs {
            rule += " \\\n  ";
            rule += &make_word(input)?;
        }
        self.put(depfile.as_ref(), &(rule + "\n"))
    }

    /// Fails if writing to `path` would destroy an input.
    pub(crate) fn protect_inputs(&self, path: &Path) -> Result<()> {
        let Ok(real) = path.canonicalize() else { return Ok(()) };
        // Resolving a path is slow, and only a file of the same size can be the same file.
        let size = |path: &Path| path.metadata().map(|metadata| metadata.len()).ok();
        let output_size = size(&real);
        let mut suspects = self.inputs.iter().filter(|input| size(input) == output_size);
        if suspects.any(|input| input.canonicalize().is_ok_and(|input| input == real)) {
            return Err(Error::new(format!(
                "refusing to overwrite the input `{}`",
                path.display()
            )));
        }
        Ok(())
    }

    fn put(&self, path: &Path, text: &str) -> Result<Written> {
        let unwritable = |cause| Error::io("write", path, &cause);
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            // A device such as /dev/null is written to, not read back or replaced.
            fs::write(path, text).map_err(unwritable)?;
            return Ok(Written::Changed);
        }
        self.protect_inputs(path)?;
        if read_existing(path)?.is_some_and(|old| old == text) {
            return Ok(Written::Unchanged);
        }
        replace(path, text).map_err(unwritable)?;
        Ok(Written::Changed)
    }
}

/// What `path` holds, with LF line ends so that a CRLF checkout is not a change.
pub(crate) fn read_existing(path: &Path) -> Result<Option<String>> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::io("read", path, &cause)),
    }
}

/// Writes beside `path`, then renames over it. Done by hand because `tempfile` and its
/// dependencies would add seconds to the first build of every build script.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Write through a symbolic link, not over it.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    let temporary = folder.join(format!(".{:016x}.tmp", RandomState::new().hash_one(&path)));
    let mut file = fs::File::create_new(&temporary)?;
    let written = file.write_all(text.as_bytes());
    drop(file);
    written
        .and_then(|()| match path.metadata() {
            Ok(old) => fs::set_permissions(&temporary, old.permissions()),
            Err(_) => Ok(()),
        })
        .and_then(|()| fs::rename(&temporary, &path))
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
