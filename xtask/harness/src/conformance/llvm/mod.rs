//! LLVM's enums, against the back ends of `llvm-tblgen` and LLVM itself.

mod attributes;
mod classes;
mod intrinsics;
mod searchable;

use std::process::Command;

use anyhow::{Result, ensure};
use enumgen::Builder;

use super::Suite;
use super::tablegen::Input;
use crate::tools::run;

pub(super) const SUITES: &[Suite] = &[
    Suite::new("llvm-intrinsics", 20, intrinsics::enums),
    Suite::new("llvm-intrinsic-lookup", 1, intrinsics::lookup),
    Suite::new("llvm-attributes", 1, attributes::kinds),
    Suite::new("llvm-searchable", 8, searchable::targets),
    Suite::new("llvm-classes", 15, classes::targets),
];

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
