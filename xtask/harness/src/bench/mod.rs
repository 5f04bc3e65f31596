//! `cargo xtask bench`: each suite times us and a peer in turn, and prints the ratios.

mod build_script;
mod commands;
mod compile_time;
mod generated_enums;
mod headers;
pub(crate) mod measure;
mod zeinfo_speed;

use anyhow::Result;

use crate::Options;
use crate::tools::Tools;

type Suite = fn(&Tools) -> Result<()>;

const SUITES: &[(&str, Suite)] = &[
    ("generate-each", commands::generate),
    ("generate-all", commands::all_at_once),
    ("records", commands::records),
    ("tablegen-scaling", commands::scaling),
    ("build-script", build_script::clean_build),
    ("generated-enums", generated_enums::run),
    ("compile-time", compile_time::run),
    ("headers", headers::against_compiler),
    ("headers-scaling", headers::scaling),
    ("zeauto", zeinfo_speed::generate),
    ("zeinfo", zeinfo_speed::text),
];

/// Runs the chosen suites.
pub(crate) fn run(tools: &Tools, options: &Options) -> Result<()> {
    for (name, suite) in SUITES.iter().filter(|(name, _)| options.selects(name)) {
        println!("\n## {name}\n");
        suite(tools)?;
    }
    Ok(())
}
