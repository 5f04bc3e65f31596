//! The `enumgen` command on TableGen, against `mlir-tblgen` and `llvm-tblgen`, as whole processes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use enumgen_support::parallel;

use super::compile_time::large_schema;
use super::measure::{in_turn, peak_megabytes, print_row, quietly, ratio};
use crate::mlir_enums::{self, include_dirs};
use crate::tools::{self, Tools};

pub(super) const SUITES: &[(&str, super::Suite)] = &[
    ("generate-each", generate),
    ("generate-all", all_at_once),
    ("records", records),
    ("tablegen-scaling", scaling),
];

/// These are printed in full, with their memory. Of the rest, only the lowest ratios are.
const SHOWN: [&str; 4] = ["GPUOps.td", "NVVMOps.td", "SPIRVOps.td", "Intrinsics.td"];
const BACKENDS: [&str; 2] = ["-gen-enum-decls", "-gen-enum-defs"];

/// Makes a file at the given scale.
type Schema = fn(usize) -> String;

/// One file's times.
struct Timing {
    name: String,
    ours: Duration,
    peer: Duration,
}

/// Each file with enums, against both runs that the C++ needs and against the first alone.
fn generate(tools: &Tools) -> Result<()> {
    let (mut against_both, mut against_one) = (Vec::new(), Vec::new());
    for file in mlir_enums::files(tools)? {
        let mut ours = command(tools, tools.our_tool("enumgen")?, "generate", &file);
        let [mut decls, mut defs] = mlir_tblgen(tools, &file);
        let [our_time, first, second] = in_turn(
            15,
            [&mut || quietly(&mut ours), &mut || quietly(&mut decls), &mut || quietly(&mut defs)],
        )?;
        against_both.push(Timing::new(&file, our_time, first + second).show(&ours, &decls)?);
        against_one.push(Timing::new(&file, our_time, first));
    }
    summarize("against both runs", against_both);
    summarize("against -gen-enum-decls alone", against_one);
    Ok(())
}

/// Every file with enums in one call, against `mlir-tblgen` running on every core.
fn all_at_once(tools: &Tools) -> Result<()> {
    let files = mlir_enums::files(tools)?;
    let mut ours = tools.our_tool("enumgen")?;
    ours.arg("generate").args(&files).arg("-I").arg(&tools.include_dir);
    let both_runs = |file: &PathBuf| Ok(mlir_tblgen(tools, file).iter_mut().try_for_each(quietly));
    let mut peer = || parallel::map(&files, None, both_runs)?.into_iter().collect();
    let [our_time, peer_time] = in_turn(7, [&mut || quietly(&mut ours), &mut peer])?;
    print_row(
        &format!("{} files, {} at a time", files.len(), parallel::cores()),
        our_time,
        peer_time,
    );
    println!("peak memory: ours {:.1} MB", peak_megabytes(&ours)?);
    Ok(())
}

/// Each installed file that stands alone.
fn records(tools: &Tools) -> Result<()> {
    let mut timings = Vec::new();
    for file in tools::files(&tools.include_dir, "td")? {
        let mut ours = command(tools, tools.our_tool("enumgen")?, "records", &file);
        let mut peer = command(tools, tools.llvm_tool("llvm-tblgen"), "--dump-json", &file);
        if quietly(&mut peer).is_ok() {
            let [our_time, peer_time] =
                in_turn(7, [&mut || quietly(&mut ours), &mut || quietly(&mut peer)])?;
            timings.push(Timing::new(&file, our_time, peer_time).show(&ours, &peer)?);
        }
    }
    summarize("against --dump-json", timings);
    Ok(())
}

/// Inputs as large as MLIR's largest, and ten times that.
fn scaling(tools: &Tools) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("Large.td");
    let sizes: [(&str, &str, Schema); 4] = [
        ("260 cases", "generate", |scale| large_schema(1, 260 * scale)),
        ("230 enums", "generate", |scale| large_schema(230 * scale, 6)),
        ("1 MB of operations", "generate", operations),
        ("1 MB of operations", "records", operations),
    ];
    for (what, verb, schema) in sizes {
        let measure = |scale: usize| -> Result<(Duration, f64)> {
            fs::write(&file, schema(scale))?;
            let mut ours = command(tools, tools.our_tool("enumgen")?, verb, &file);
            Ok((in_turn(7, [&mut || quietly(&mut ours)])?[0], peak_megabytes(&ours)?))
        };
        let ((time, memory), (more_time, more_memory)) = (measure(1)?, measure(10)?);
        println!(
            "{verb:<8} {what:<19} {time:>8.2?} {memory:>5.1} MB   x10 {more_time:>8.2?} {more_memory:>6.1} MB   \
             per unit: time {:.2}x, memory {:.2}x",
            ratio(time, more_time) / 10.0,
            more_memory / memory / 10.0,
        );
    }
    Ok(())
}

impl Timing {
    fn new(file: &Path, ours: Duration, peer: Duration) -> Self {
        Self { name: file.file_name().unwrap_or_default().display().to_string(), ours, peer }
    }

    fn show(self, ours: &Command, peer: &Command) -> Result<Self> {
        if SHOWN.contains(&self.name.as_str()) {
            let memory =
                format!("{:.1} MB, peer {:.1} MB", peak_megabytes(ours)?, peak_megabytes(peer)?);
            print_row(&format!("{} ({memory})", self.name), self.ours, self.peer);
        }
        Ok(self)
    }

    fn ratio(&self) -> f64 {
        ratio(self.ours, self.peer)
    }
}

fn summarize(title: &str, mut timings: Vec<Timing>) {
    timings.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
    let mean = (timings.iter().map(|timing| timing.ratio().ln()).sum::<f64>()
        / timings.len() as f64)
        .exp();
    let behind = timings.partition_point(|timing| timing.ratio() < 2.0);
    println!("{} files {title}: geometric mean {mean:.2}x", timings.len());
    if let Some(longest) = timings[..behind].iter().map(|timing| timing.peer).max() {
        println!("{behind} are under 2x; the peer takes at most {longest:.2?} on those");
    }
    timings
        .iter()
        .take(5)
        .for_each(|timing| print_row(&format!("  {}", timing.name), timing.ours, timing.peer));
}

fn command(tools: &Tools, mut program: Command, verb: &str, file: &Path) -> Command {
    program.arg(verb).arg(file);
    for folder in include_dirs(tools, file) {
        program.arg("-I").arg(folder);
    }
    program
}

fn mlir_tblgen(tools: &Tools, file: &Path) -> [Command; 2] {
    BACKENDS.map(|backend| command(tools, tools.llvm_tool("mlir-tblgen"), backend, file))
}

/// A dialect of about `megabytes`, in which a few enums are lost among the operations.
fn operations(megabytes: usize) -> String {
    let mut text = large_schema(10, 6)
        + "include \"mlir/IR/OpBase.td\"\ndef Large : Dialect { let name = \"large\"; }\n";
    let prose = "    Adds two values, lane by lane, and gives the sum.\n".repeat(6);
    for number in 0..megabytes * 2000 {
        text += &format!(
            "def Add{number} : Op<Large, \"add{number}\"> {{\n  let description = [{{\n{prose}  }}];\n  \
             let arguments = (ins I32:$left, Optional<I<{number}>>:$right);\n  let results = (outs AnyType:$sum);\n}}\n"
        );
    }
    text
}
