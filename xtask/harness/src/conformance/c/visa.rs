//! The `visaasm` example, and so the attribute sets, against the assembly that Intel's compiler dumps.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use visaasm::Listing;

use crate::conformance::Tally;
use crate::tools::{Tools, files, run};

const KERNELS: &str = "\
__attribute__((noinline)) int depth(int n) { return n < 2 ? n : depth(n - 1) + depth(n - 2); }
kernel void calls(global int *out) { out[get_global_id(0)] = depth(out[0]); }
kernel void shares(global int *out) {
    local int tile[64];
    tile[get_local_id(0)] = out[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[63 - get_local_id(0)];
}
";

/// Our own kernels, compiled here.
pub(super) fn compiled(_: &Tools, tally: &mut Tally) -> Result<()> {
    for device in ["skl", "dg2"] {
        let folder = tempfile::tempdir()?;
        let folder = folder.path();
        fs::write(folder.join("kernels.cl"), KERNELS)?;
        run(Command::new("ocloc")
            .args(["compile", "-file", "kernels.cl", "-device", device])
            .env("IGC_ShaderDumpEnable", "1")
            .env("IGC_DumpToCustomDir", folder)
            .current_dir(folder))?;
        check_all(folder, tally)?;
    }
    Ok(())
}

pub(super) fn corpus(tools: &Tools, tally: &mut Tally) -> Result<()> {
    check_all(&tools.corpus("visaasm").context("the corpus has no `visaasm`")?, tally)
}

fn check_all(folder: &Path, tally: &mut Tally) -> Result<()> {
    let paths = files(folder, "visaasm")?;
    ensure!(!paths.is_empty(), "no assembly in {}", folder.display());
    paths.iter().for_each(|path| tally.record(path.display(), check(path)));
    Ok(())
}

fn check(path: &Path) -> Result<()> {
    let text = fs::read_to_string(path)?;
    let holds = |line: &&str| line.starts_with(".kernel_attr") || line.contains("attrs={");
    let expected: String =
        text.lines().filter(holds).flat_map(|line| [line.trim_end(), "\n"]).collect();
    let printed = text.parse::<Listing>()?.to_string();
    ensure!(!printed.is_empty() && printed == expected, "printed\n{printed}for\n{expected}");
    Ok(())
}
