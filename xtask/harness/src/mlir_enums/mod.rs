//! Generating and compiling both sides' code for MLIR's enums.

pub(crate) mod cpp;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use enumgen::Builder;

use crate::tools::{self, Tools, run};

/// The installed `.td` files in which `mlir-tblgen` finds an enum.
pub(crate) fn files(tools: &Tools) -> Result<Vec<PathBuf>> {
    let mut files = tools::files(&tools.include_dir.join("mlir"), "td")?;
    files.retain(|file| {
        cpp::tblgen(tools, file, "-gen-enum-decls").is_ok_and(|text| text.contains("enum class"))
    });
    Ok(files)
}

/// The folders in which both sides look for what `file` includes.
pub(crate) fn include_dirs<'a>(tools: &'a Tools, file: &'a Path) -> impl Iterator<Item = &'a Path> {
    [tools.include_dir.as_path()].into_iter().chain(file.parent())
}

/// Our generator, set to read `file`.
pub(crate) fn builder(tools: &Tools, file: &Path) -> Builder {
    include_dirs(tools, file).fold(Builder::new().input(file), Builder::include_dir)
}

/// Our generator, set to merge all of [`files`].
pub(crate) fn all_at_once(tools: &Tools) -> Result<Builder> {
    let files = files(tools)?;
    let folders: BTreeSet<_> = files.iter().flat_map(|file| include_dirs(tools, file)).collect();
    Ok(files
        .iter()
        .fold(folders.into_iter().fold(Builder::new(), Builder::include_dir), Builder::input))
}

/// Compiles `source` as a program in `folder`, with warnings denied, and returns its path.
pub(crate) fn compile_rust(
    folder: &Path,
    name: &str,
    source: &str,
    opt_level: u8,
) -> Result<PathBuf> {
    let (program, file) = (folder.join(name), folder.join(format!("{name}.rs")));
    fs::write(&file, source)?;
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-Dwarnings", &format!("-Copt-level={opt_level}")]);
    run(rustc.arg(file).arg("-o").arg(&program))?;
    Ok(program)
}

/// What `program` prints when it is given `input`.
pub(crate) fn run_on(program: &Path, input: &str) -> Result<String> {
    let file = program.with_extension("in");
    fs::write(&file, input)?;
    run(Command::new(program).stdin(fs::File::open(file)?))
}

/// The same numbers on every run.
pub(crate) fn random_numbers() -> impl FnMut() -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    let mut count = 0u64;
    move || {
        count += 1;
        BuildHasherDefault::<DefaultHasher>::new().hash_one(count)
    }
}
