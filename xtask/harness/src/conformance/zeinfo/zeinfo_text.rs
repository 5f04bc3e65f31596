//! The text that `zeinfo` writes, against Intel's compiler, Intel's driver and LLVM's writer.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use zeinfo::ErrorKind;
use zeinfo::types::{ArgThreadSchedulingMode, Container, HostAccess, Value};

use crate::conformance::Tally;
use crate::mlir_enums::{random_numbers, run_on};
use crate::tools::{self, Tools, run};
use crate::zeinfo_peers::{compile_kernels, compile_llvm_peer};

/// Every section, read into the typed structs and written again, is the compiler's text.
pub(super) fn binaries(tools: &Tools, tally: &mut Tally) -> Result<()> {
    for devices in ["skl", "tgllp", "dg2", "pvc", "skl,tgllp,acm-g10"] {
        for options in ["", "-cl-kernel-arg-info -cl-intel-greater-than-4GB-buffer-required"] {
            let result = compile_kernels(devices, options).and_then(|file| rewrite(tools, &file));
            tally.record(format!("{devices} {options}"), result);
        }
    }
    let Some(corpus) = tools.corpus("zebins") else { return Ok(()) };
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
    let unknown: Vec<_> = modules.iter().flat_map(|module| module.info.unknown_names()).collect();
    let is_newer = modules.iter().any(|module| module.info.version > zeinfo::types::VERSION);
    ensure!(unknown.is_empty() || is_newer, "our spec lacks {unknown:?}");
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

/// A document that was changed in Rust and put back with `ocloc asm` passes `ocloc validate`.
pub(super) fn driver(_: &Tools, tally: &mut Tally) -> Result<()> {
    for device in ["skl", "dg2"] {
        let folder = tempfile::tempdir()?;
        let zebin = compile_kernels(device, "-cl-kernel-arg-info")?;
        let mut info: Container = zeinfo::read(&zebin)?.remove(0).info;
        fs::write(folder.path().join("old.bin"), zebin)?;
        fs::create_dir(folder.path().join("dump"))?;
        ocloc(folder.path(), "disasm -file old.bin -dump dump")?;

        let env = &mut info.kernels[0].execution_env;
        env.slm_size = 4096;
        env.work_group_walk_order_dimensions = Some([1, 0, 0]);
        env.thread_scheduling_mode = Some(ArgThreadSchedulingMode::RoundRobin);
        env.unknown.insert("from_the_future", Value::Int(1));
        info.kernels[1].debug_env.sip_surface_bti = 0;
        let (device_name, host_name) = ("a$b".to_owned(), "true".to_owned());
        info.global_host_access_table.push(HostAccess {
            device_name,
            host_name,
            ..Default::default()
        });
        let accepted = reassemble(folder.path(), &zeinfo::to_string(&info)?).and_then(|zebin| {
            ensure!(zeinfo::read(&zebin)?[0].info == info, "the new binary holds something else");
            Ok(())
        });
        tally.record(device, accepted);
        // Otherwise passing would prove nothing.
        let refused = reassemble(folder.path(), &yaml_serde::to_string(&info)?).err();
        tally.record(device, refused.map(drop).context("the driver took yaml_serde's layout"));
    }
    Ok(())
}

fn reassemble(folder: &Path, text: &str) -> Result<Vec<u8>> {
    fs::write(folder.join("dump/.ze_info"), text)?;
    ocloc(folder, "asm -dump dump/ -file new.bin")?;
    ocloc(folder, "validate -file dump/new.bin")?;
    Ok(fs::read(folder.join("dump/new.bin"))?)
}

fn ocloc(folder: &Path, arguments: &str) -> Result<String> {
    run(Command::new("ocloc").args(arguments.split(' ')).current_dir(folder))
}

/// Strings and floats are spelt as `llvm::yaml::Output` spells them.
pub(super) fn spelling(tools: &Tools, tally: &mut Tally) -> Result<()> {
    // Older releases quote line breaks otherwise, and know an older Unicode.
    if tools.llvm < 22 {
        println!("zeinfo-spelling needs LLVM 22");
        return Ok(());
    }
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
