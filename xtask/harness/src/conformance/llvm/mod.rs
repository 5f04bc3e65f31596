//! LLVM's enums, against the back ends of `llvm-tblgen` and LLVM itself.

mod attributes;
mod classes;
mod intrinsics;
mod searchable;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use enumgen::Builder;

use super::Suite;
use crate::tools::{Tools, run, upstream};

pub(super) const SUITES: &[Suite] = &[
    Suite::new("llvm-intrinsics", 20, intrinsics::enums),
    Suite::new("llvm-intrinsic-lookup", 1, intrinsics::lookup),
    Suite::new("llvm-attributes", 1, attributes::kinds),
    Suite::new("llvm-searchable", 8, searchable::targets),
    Suite::new("llvm-classes", 15, classes::targets),
];

/// A file, and where both sides look for what it includes.
struct Input {
    file: PathBuf,
    include_dirs: Vec<PathBuf>,
}

impl Input {
    /// One of the installed files, such as `llvm/IR/Intrinsics.td`.
    fn installed(tools: &Tools, name: &str) -> Self {
        Self { file: tools.include_dir.join(name), include_dirs: vec![tools.include_dir.clone()] }
    }

    /// A file of LLVM's source.
    fn in_source(file: PathBuf) -> Result<Self> {
        let beside = file.parent().map(Path::to_owned);
        Ok(Self {
            include_dirs: beside.into_iter().chain([upstream("llvm/include")?]).collect(),
            file,
        })
    }

    fn ours(&self) -> Builder {
        self.include_dirs.iter().fold(Builder::new().input(&self.file), Builder::include_dir)
    }

    fn theirs(&self, tools: &Tools, arguments: &[&str]) -> Result<String> {
        let mut command = tools.llvm_tool("llvm-tblgen");
        for folder in &self.include_dirs {
            command.arg("-I").arg(folder);
        }
        run(command.arg(&self.file).args(arguments))
    }
}

/// Holds what `builder` generates to clippy.
fn lint(builder: &Builder) -> Result<()> {
    let folder = tempfile::tempdir()?;
    builder.generate()?.write(folder.path().join("lib.rs"))?;
    let mut clippy = Command::new("clippy-driver");
    clippy.args(["lib.rs", "--edition=2024", "--crate-type=lib", "--emit=metadata", "-Dwarnings"]);
    run(clippy.current_dir(folder.path())).map(drop)
}

/// Fails at the first place where the two sides differ.
pub(super) fn same<T: PartialEq + std::fmt::Debug>(ours: &[T], theirs: &[T]) -> Result<()> {
    let shared = ours.iter().zip(theirs).take_while(|(ours, theirs)| ours == theirs).count();
    let (ours, theirs) = (ours.get(shared), theirs.get(shared));
    ensure!(ours == theirs, "we have {ours:?} where the peer has {theirs:?}");
    Ok(())
}
