//! Reading headers, against bindgen making only their enums.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::measure::{in_turn, peak_megabytes, print_row, quietly};
use crate::headers::{self, Header};
use crate::tools::{Tools, run, workspace};

pub(super) const SUITES: &[(&str, super::Suite)] =
    &[("headers", against_bindgen), ("headers-scaling", scaling)];

/// These hold bindgen to the work that we do.
const BINDGEN_FLAGS: [&str; 4] = [
    "--generate=types",
    "--default-enum-style=rust",
    "--formatter=prettyplease",
    "--no-layout-tests",
];

/// Writes a header of the given number of units.
type Shape = fn(usize) -> String;

/// Each shape, the size of the largest such header known, and its options.
const SHAPES: [(&str, Shape, usize, &[&str]); 4] = [
    ("enums", enums, 230, &[]),
    ("enumerators in one enum", enumerators, 2_600, &[]),
    ("constants", constants, 2_800, &[]),
    ("rows", rows, 2_600, &["--table", headers::RELOCATIONS]),
];

fn against_bindgen(tools: &Tools) -> Result<()> {
    let bindgen = bindgen()?;
    for header in headers::drivers() {
        let (mut ours, mut peer) = (header.generate(tools)?, Command::new(&bindgen));
        let names = enumgen::Builder::new().input(&header.path).model()?.enums;
        let names: Vec<_> = names.into_iter().map(|item| item.path.name).collect();
        peer.arg(&header.path).args(BINDGEN_FLAGS).arg("--allowlist-type").arg(names.join("|"));
        let enums = run(&mut peer)?.matches("pub enum ").count();
        ensure!(enums == names.len(), "bindgen made {enums} enums, and we made {}", names.len());
        let (our_memory, peer_memory) = (peak_megabytes(&ours)?, peak_megabytes(&peer)?);
        let [ours, peer] = in_turn(9, [&mut || quietly(&mut ours), &mut || quietly(&mut peer)])?;
        let name = header.path.file_name().unwrap_or_default().display();
        print_row(&format!("{name} ({our_memory:.0} MB against {peer_memory:.0} MB)"), ours, peer);
    }
    Ok(())
}

/// The `bindgen` command, which is installed under `target` the first time.
fn bindgen() -> Result<PathBuf> {
    let root = workspace().join("target/bindgen");
    let program = root.join("bin/bindgen");
    if !program.exists() {
        run(Command::new(env!("CARGO"))
            .args(["install", "bindgen-cli@^0.73", "--root"])
            .arg(&root))?;
    }
    Ok(program)
}

fn scaling(tools: &Tools) -> Result<()> {
    let folder = tempfile::tempdir()?;
    for (unit, shape, count, options) in SHAPES {
        let generate = |path: &Path, count| {
            fs::write(path, shape(count))?;
            Header { path: path.into(), options }.generate(tools)
        };
        let mut small = generate(&folder.path().join("small.h"), count)?;
        let mut large = generate(&folder.path().join("large.h"), count * 10)?;
        let memory = peak_megabytes(&large)? / peak_megabytes(&small)? / 10.0;
        let [small, large] =
            in_turn(5, [&mut || quietly(&mut small), &mut || quietly(&mut large)])?;
        let time = large.div_duration_f64(small) / 10.0;
        let verdict = if time.max(memory) <= 1.5 { "linear" } else { "NOT LINEAR" };
        println!(
            "{count} {unit} {small:.2?}, ten times as many {large:.2?}: \
             {time:.2}x the time and {memory:.2}x the memory for each, {verdict}"
        );
    }
    Ok(())
}

fn enums(count: usize) -> String {
    let cases =
        |n| (0..8).map(|bit| format!("E{n}_{bit} = BIT({bit}), ///< A bit.\n")).collect::<String>();
    let enums = (0..count).map(|n| {
        format!("/// An enum.\ntypedef enum {{\n{}}} e{n}_t;\nvoid f{n}(e{n}_t);\n", cases(n))
    });
    enums.fold("#define BIT(n) (1 << (n))\n".into(), |all, next| all + &next)
}

fn enumerators(count: usize) -> String {
    let cases: String =
        (1..count).map(|n| format!("C{n} = C{} + 2, // A case.\n", n - 1)).collect();
    format!("enum Big {{ C0,\n{cases}}};\n")
}

fn constants(count: usize) -> String {
    (0..count)
        .map(|n| format!("namespace n{} {{ constexpr int K{n} = {n} * 3; }}\n", n / 50))
        .collect()
}

fn rows(count: usize) -> String {
    (0..count).map(|n| format!("ELF_RELOC(R_{n}, {n})\n")).collect()
}
