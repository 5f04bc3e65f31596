//! Generating and compiling both sides' code for MLIR's enums.

pub(crate) mod cpp;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::Result;
use enumgen::Builder;

use crate::tools::{self, Tools, run};

/// The installed `.td` files, by what `mlir-tblgen` makes of them.
#[derive(Default)]
pub(crate) struct Survey {
    pub(crate) with_enums: Vec<PathBuf>,
    /// Most of these are meant to be included after some other file.
    pub(crate) rejected: Vec<PathBuf>,
}

/// Runs `mlir-tblgen` on every installed file, the first time that it is called.
pub(crate) fn survey(tools: &Tools) -> Result<&'static Survey> {
    static SURVEY: OnceLock<Survey> = OnceLock::new();
    let files = tools::files(&tools.include_dir.join("mlir"), "td")?;
    Ok(SURVEY.get_or_init(|| {
        let mut survey = Survey::default();
        for file in files {
            match cpp::tblgen(tools, &file, "-gen-enum-decls") {
                Ok(text) if text.contains("enum class") => survey.with_enums.push(file),
                Ok(_) => {}
                Err(_) => survey.rejected.push(file),
            }
        }
        survey
    }))
}

/// The installed `.td` files in which `mlir-tblgen` finds an enum.
pub(crate) fn files(tools: &Tools) -> Result<Vec<PathBuf>> {
    Ok(survey(tools)?.with_enums.clone())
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
