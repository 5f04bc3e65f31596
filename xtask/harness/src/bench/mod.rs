//! `cargo xtask bench`: each suite times us and a peer in turn, and prints the ratios.

mod build_script;
mod commands;
mod compile_time;
mod generated_enums;
mod headers;
mod llvm_enums;
pub(crate) mod measure;
mod zeinfo_speed;

use anyhow::Result;

use crate::Options;
use crate::tools::Tools;

type Suite = fn(&Tools) -> Result<()>;

const GENERATED_CODE: &[(&str, Suite)] = &[
    ("build-script", build_script::clean_build),
    ("generated-enums", generated_enums::run),
    ("compile-time", compile_time::run),
];

const AREAS: [&[(&str, Suite)]; 5] =
    [commands::SUITES, llvm_enums::SUITES, GENERATED_CODE, headers::SUITES, zeinfo_speed::SUITES];

/// Runs the chosen suites.
pub(crate) fn run(tools: &Tools, options: &Options) -> Result<()> {
    for (name, suite) in AREAS.into_iter().flatten().filter(|(name, _)| options.selects(name)) {
        println!("\n## {name}\n");
        suite(tools)?;
    }
    Ok(())
}
