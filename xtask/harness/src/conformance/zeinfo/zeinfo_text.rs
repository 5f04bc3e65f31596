//! The text that `zeinfo` writes, against Intel's compiler and LLVM's writer.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zeinfo::{ErrorKind, Severity};

use crate::conformance::Tally;
use crate::mlir_enums::{random_numbers, run_on};
use crate::tools::{self, Tools, run};
use crate::zeinfo_peers::compile_llvm_peer;
use crate::zeinfo_peers::ocloc::compile;

/// Every section, read into the typed structs and written again, is the compiler's text, and
/// `check` finds no fault with it.
pub(super) fn binaries(tools: &Tools, tally: &mut Tally) -> Result<()> {
    for devices in ["skl", "tgllp", "dg2", "pvc", "skl,tgllp,acm-g10"] {
        for (source, options) in [
            ("kernels.cl", ""),
            ("kernels.cl", "-cl-kernel-arg-info -cl-intel-greater-than-4GB-buffer-required"),
            ("features.cl", "-cl-kernel-arg-info"),
        ] {
            let result = compile(source, devices, options).and_then(|it| rewrite(tools, &it.file));
            tally.record(format!("{source} {devices} {options}"), result);
        }
    }
    Ok(())
}

/// The same for the binaries of other compilers.
pub(super) fn corpus_binaries(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let corpus = tools.corpus("zebins").context("the corpus has no `zebins`")?;
    for file in [tools::files(&corpus, "zebin")?, tools::files(&corpus, "fat")?].concat() {
        tally.record(file.display(), rewrite(tools, &fs::read(&file)?));
    }
    Ok(())
}

fn rewrite(tools: &Tools, file: &[u8]) -> Result<()> {
    let modules = match zeinfo::read(file) {
        Err(error) if error.kind() == ErrorKind::NoSection => Vec::new(),
        modules => modules?,
    };
    let written = modules.iter().map(|module| zeinfo::to_string(&module.info));
    let written = written.collect::<Result<Vec<_>, _>>()?;
    ensure!(written == sections_by_llvm(tools, file)?, "we wrote\n{}", written.concat());
    if !modules.is_empty() {
        let findings = zeinfo::check(file)?;
        ensure!(
            findings.iter().all(|it| it.severity == Severity::Warning),
            "we found {findings:?}"
        );
    }
    Ok(())
}

/// The sections as LLVM's tools find them.
fn sections_by_llvm(tools: &Tools, file: &[u8]) -> Result<Vec<String>> {
    let folder = tempfile::tempdir()?;
    let tool =
        |name, arguments: &[&str]| run(tools.llvm_tool(name).args(arguments).current_dir(&folder));
    fs::write(folder.path().join("file"), file)?;
    let mut members = "file".to_owned();
    if file.starts_with(b"!<arch>") {
        tool("llvm-ar", &["x", "file"])?;
        members = tool("llvm-ar", &["t", "file"])?;
    }
    let dump =
        |member| tool("llvm-objcopy", &["--dump-section", ".ze_info=-", member, "copy"]).ok();
    Ok(members.lines().filter_map(dump).collect())
}

/// Strings and floats are spelt as `llvm::yaml::Output` spells them.
pub(super) fn spelling(tools: &Tools, tally: &mut Tally) -> Result<()> {
    // Older releases quote line breaks otherwise, and know an older Unicode.
    ensure!(tools.llvm >= 22, "this suite needs LLVM 22");
    let folder = tempfile::tempdir()?;
    let peer = compile_llvm_peer(tools, folder.path())?;
    let mut random = random_numbers();
    let mut compare = |what: &str, cases: Vec<(String, zeinfo::Result<String>)>| {
        let check = || {
            let theirs = spelt_by(&peer, cases.iter().map(|case| &*case.0))?;
            ensure!(theirs.len() == cases.len(), "LLVM wrote {} documents", theirs.len());
            for ((_, ours), theirs) in cases.iter().zip(theirs) {
                ensure!(
                    ours.as_ref().is_ok_and(|ours| *ours == theirs),
                    "{ours:?} is not {theirs:?}"
                );
            }
            Ok(())
        };
        tally.record(what, check());
    };
    let string = |text: String| {
        let hex: String = text.bytes().map(|byte| format!("{byte:02x}")).collect();
        (format!("s {hex}"), zeinfo::to_string(&BTreeMap::from([("value", text)])))
    };
    compare("every character", ('\0'..=char::MAX).map(|only| string(only.into())).collect());
    let ascii = || '\0'..='\x7f';
    let pairs = ascii().flat_map(|first| ascii().map(move |second| format!("{first}{second}")));
    compare("every ASCII pair", pairs.map(string).collect());
    let parts = [
        "0", "1", "8", "x", "o", "b", "e", "E", "F", ".", "-", "+", "_", ",", " ", "\t", "'", "~",
        "é", "inf", "Inf", "INF", "nan", "NaN", "NAN", "null", "Null", "NULL", "true", "True",
        "FALSE",
    ];
    let mut word = |_| (0..random() % 6).map(|_| parts[random() as usize % parts.len()]).collect();
    compare("words like numbers", (0..200_000).map(&mut word).map(string).collect());
    // LLVM always stops at six digits. We go on where it would lose some.
    let mut short =
        |_| format!("{}e{}", (random() % 1_999_999) as i64 - 999_999, (random() % 60) as i64 - 30);
    let floats = (0..50_000).map(&mut short).chain(["-0", "inf", "-inf", "nan"].map(String::from));
    let float = |value: f32| {
        (format!("f {}", value.to_bits()), zeinfo::to_string(&BTreeMap::from([("value", value)])))
    };
    compare("floats", floats.filter_map(|text| text.parse().ok()).map(float).collect());
    Ok(())
}

/// The document that the peer writes for each request.
fn spelt_by<'a>(peer: &Path, requests: impl Iterator<Item = &'a str>) -> Result<Vec<String>> {
    let printed = run_on(peer, &requests.flat_map(|request| [request, "\n"]).collect::<String>())?;
    Ok(printed.split_inclusive("\n...\n").map(String::from).collect())
}
