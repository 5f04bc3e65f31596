//! A TableGen file as both sides of a comparison read it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use enumgen::Builder;

use crate::tools::{Tools, files, run, upstream};

/// A file, and where to look for what it includes.
pub(crate) struct Input {
    pub(crate) file: PathBuf,
    pub(crate) include_dirs: Vec<PathBuf>,
}

impl Input {
    /// One of the installed files, such as `llvm/IR/Intrinsics.td`.
    pub(crate) fn installed(tools: &Tools, name: impl AsRef<Path>) -> Self {
        Self::new(tools.include_dir.join(name), tools.include_dir.clone())
    }

    /// Every installed file under `folder`.
    pub(crate) fn all_installed(tools: &Tools, folder: &str) -> Result<Vec<Self>> {
        let files = files(&tools.include_dir.join(folder), "td")?;
        Ok(files.into_iter().map(|file| Self::installed(tools, file)).collect())
    }

    /// A file of LLVM's source.
    pub(crate) fn in_source(file: PathBuf) -> Result<Self> {
        Ok(Self::new(file, upstream("llvm/include")?))
    }

    /// The main file of one of LLVM's back ends, such as `AMDGPU`.
    pub(crate) fn target(name: &str) -> Result<Self> {
        Self::in_source(upstream(&format!("llvm/lib/Target/{name}/{name}.td"))?)
    }

    pub(crate) fn ours(&self) -> Builder {
        self.include_dirs.iter().fold(Builder::new().input(&self.file), Builder::include_dir)
    }

    /// What `llvm-tblgen` prints with these `arguments`.
    pub(crate) fn theirs(&self, tools: &Tools, arguments: &[&str]) -> Result<String> {
        run(self.peer(tools).args(arguments))
    }

    /// `llvm-tblgen` on this file.
    pub(crate) fn peer(&self, tools: &Tools) -> Command {
        let mut command = tools.llvm_tool("llvm-tblgen");
        self.add_to(&mut command);
        command
    }

    /// Gives `command` the file and the `-I` folders.
    pub(crate) fn add_to<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        let command = command.arg(&self.file);
        self.include_dirs.iter().fold(command, |command, folder| command.arg("-I").arg(folder))
    }

    fn new(file: PathBuf, include_dir: PathBuf) -> Self {
        let beside = file.parent().map(Path::to_owned);
        Self { include_dirs: [include_dir].into_iter().chain(beside).collect(), file }
    }
}
