//! Finding and running the programs on both sides of a comparison.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::Options;

/// Where the inputs and programs are.
pub(crate) struct Tools {
    /// The major version of LLVM.
    pub(crate) llvm: u32,
    /// The folder that holds `mlir/` and `llvm/`.
    pub(crate) include_dir: PathBuf,
    bin_dir: PathBuf,
    corpus: Option<PathBuf>,
}

impl Tools {
    pub(crate) fn new(options: &Options) -> Result<Self> {
        let config = |flag: &str| -> Result<PathBuf> {
            let folder = run(Command::new(format!("llvm-config-{}", options.llvm)).arg(flag));
            Ok(folder.context("`.ci/install` installs the reference tools")?.trim().into())
        };
        Ok(Self {
            llvm: options.llvm,
            include_dir: config("--includedir")?,
            bin_dir: config("--bindir")?,
            corpus: options
                .corpus
                .as_deref()
                .map(fs::canonicalize)
                .transpose()
                .context("--corpus")?,
        })
    }

    /// One of LLVM's programs, such as `mlir-tblgen`.
    pub(crate) fn llvm_tool(&self, name: &str) -> Command {
        Command::new(self.bin_dir.join(name))
    }

    /// One of our commands. `cargo xtask` builds them beside this program.
    pub(crate) fn our_tool(&self, name: &str) -> Result<Command> {
        Ok(Command::new(env::current_exe()?.with_file_name(name)))
    }

    /// A folder of the outside corpus, if one was given and has it.
    pub(crate) fn corpus(&self, folder: &str) -> Option<PathBuf> {
        Some(self.corpus.as_ref()?.join(folder)).filter(|path| path.is_dir())
    }
}

/// The root of the workspace.
pub(crate) fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A path among the source files that `.ci/install` unpacks, such as `llvm/lib/Target`.
pub(crate) fn upstream(path: &str) -> Result<PathBuf> {
    fs::canonicalize(workspace().join("upstream").join(path))
        .with_context(|| format!("cannot find upstream/{path}, which `.ci/install` unpacks"))
}

/// Runs `command` and returns what it printed. Failure is an error that quotes it.
pub(crate) fn run(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// The files under `folder` that have `extension`, sorted, following links.
pub(crate) fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?
    {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(files(&path, extension)?);
        } else if path.extension().is_some_and(|actual| actual == extension) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}
