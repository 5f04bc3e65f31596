//! `cargo xtask bench`: each suite times us and a peer in turn, and prints the ratios.

pub(crate) mod measure;

use anyhow::Result;

use crate::Options;
use crate::tools::Tools;

type Suite = fn(&Tools) -> Result<()>;

const SUITES: &[(&str, Suite)] = &[];

/// Runs the chosen suites.
pub(crate) fn run(tools: &Tools, options: &Options) -> Result<()> {
    for (name, suite) in SUITES.iter().filter(|(name, _)| options.selects(name)) {
        println!("\n## {name}\n");
        suite(tools)?;
    }
    Ok(())
}
