//! What people who tune kernels rely on, against ocloc, LLVM's binary tools and a real linker.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use zeinfo::Module;
use zeinfo::types::{ArgThreadSchedulingMode, HostAccess, Value};

use crate::conformance::Tally;
use crate::tools::{Tools, run};
use crate::zeinfo_peers::ocloc::{Compiled, compile, compile_with, validate};

/// A kernel spills if the compiler warns of it, and has as much cross-thread data as the driver says.
pub(super) fn figures(_: &Tools, tally: &mut Tally) -> Result<()> {
    for device in ["skl", "tgllp", "dg2", "pvc"] {
        for taps in [4, 96, 160] {
            let Compiled { file, log } = compile("blur.cl", device, &format!("-DTAPS={taps}"))?;
            let modules = zeinfo::read(&file)?;
            let spill = modules[0].kernel("blur").context("there is no kernel `blur`")?.spill();
            let agrees = (spill.bytes > 0) == log.contains("spilled");
            let result = agrees.then_some(()).with_context(|| format!("{spill:?}, but {log}"));
            tally.record(format!("{taps} taps on {device}"), result);
        }
    }
    for (source, device) in [("kernels.cl", "skl"), ("kernels.cl", "dg2"), ("features.cl", "dg2")] {
        let zebin = compile(source, device, "")?.file;
        let printed = accepted(&zebin)?;
        for kernel in zeinfo::read(&zebin)?[0].kernels() {
            let part =
                printed.split("Kernel #").find(|it| it.contains(&format!(" {}:", kernel.name())));
            let line = format!("Cross-thread data size {}:", kernel.cross_thread_data_size());
            let found = part.filter(|part| part.contains(&line)).map(drop);
            tally.record(
                kernel.name(),
                found.with_context(|| format!("{line} is not in {printed}")),
            );
        }
    }
    Ok(())
}

/// `zeinfo replace` writes what `ocloc validate` accepts, and leaves the other sections alone.
pub(super) fn replace(tools: &Tools, tally: &mut Tally) -> Result<()> {
    for devices in ["skl", "dg2", "skl,acm-g10"] {
        let binary = compile("kernels.cl", devices, "-cl-kernel-arg-info")?.file;
        let Module { device, mut info, .. } = zeinfo::read(&binary)?.remove(0);
        let shorter = zeinfo::to_string(&info)?.replace("      grf_count:       128\n", "");
        let env = &mut info.kernels[0].execution_env;
        env.slm_size = 4096;
        env.work_group_walk_order_dimensions = Some([1, 0, 0]);
        env.thread_scheduling_mode = Some(ArgThreadSchedulingMode::RoundRobin);
        env.unknown.insert("from_the_future", Value::Int(1));
        let (device_name, host_name) = ("a$b".to_owned(), "true".to_owned());
        info.global_host_access_table.push(HostAccess {
            device_name,
            host_name,
            ..Default::default()
        });
        for (layout, text) in [
            ("shorter", shorter),
            ("longer", zeinfo::to_string(&info)?),
            ("yaml_serde's", yaml_serde::to_string(&info)?),
            ("JSON", serde_json::to_string(&info)?),
        ] {
            let result = replace_once(tools, &binary, device.as_deref(), &text);
            tally.record(format!("{layout} text for {devices}"), result);
        }
    }
    Ok(())
}

fn replace_once(tools: &Tools, binary: &[u8], device: Option<&str>, text: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    fs::write(folder.join("old"), binary)?;
    fs::write(folder.join("new.yaml"), text)?;
    let mut zeinfo = tools.our_tool("zeinfo")?;
    zeinfo.args(["replace", "old", "new.yaml", "-o", "new"]).current_dir(folder);
    run(zeinfo.args(device.map(|device| format!("--device={device}"))))?;
    let stored = zeinfo::read(&fs::read(folder.join("new"))?)?.remove(0).info;
    ensure!(stored == zeinfo::from_str(text)?, "the new binary holds something else");
    let [old, new] = ["old", "new"].map(|file| zebins_by_llvm(tools, folder, file));
    let (old, new) = (old?, new?);
    ensure!(old[1..] == new[1..], "another device changed");
    ensure!(
        other_sections(tools, &old[0])? == other_sections(tools, &new[0])?,
        "a section changed"
    );
    new.iter().try_for_each(|zebin| accepted(zebin).map(drop))
}

fn zebins_by_llvm(tools: &Tools, folder: &Path, file: &str) -> Result<Vec<Vec<u8>>> {
    let bytes = fs::read(folder.join(file))?;
    if !bytes.starts_with(b"!<arch>") {
        return Ok(vec![bytes]);
    }
    let ar = |verb| run(tools.llvm_tool("llvm-ar").args([verb, file]).current_dir(folder));
    ar("x")?;
    let members = ar("t")?;
    members
        .lines()
        .filter(|name| name.starts_with("64."))
        .map(|name| Ok(fs::read(folder.join(name))?))
        .collect()
}

/// A dump of each section but `.ze_info`.
fn other_sections(tools: &Tools, zebin: &[u8]) -> Result<Vec<String>> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, zebin)?;
    let dump = run(tools
        .llvm_tool("llvm-readobj")
        .args(["--sections", "--section-data"])
        .arg(file.path()))?;
    let sections = dump.split("Section {").skip(1).filter(|part| !part.contains("Name: .ze_info"));
    Ok(sections.map(String::from).collect())
}

fn accepted(zebin: &[u8]) -> Result<String> {
    validate(zebin)?.map_err(|printed| anyhow!("ocloc rejects it: {printed}"))
}

/// Zebins are found in whatever the linker makes of them, and ocloc's default format is named.
pub(super) fn embedded(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let images =
        [compile("kernels.cl", "skl,acm-g10", "")?.file, compile("features.cl", "dg2", "")?.file];
    let mut source = "int main() {}\n".to_owned();
    let mut expected = Vec::new();
    for (index, (image, section)) in
        images.iter().zip([".rodata", "__CLANG_OFFLOAD_BUNDLE__sycl-spir64_gen"]).enumerate()
    {
        fs::write(folder.path().join(index.to_string()), image)?;
        source += &format!(
            "asm(R\"(.pushsection \"{section}\", \"a\"; .incbin \"{index}\"; .popsection)\");\n"
        );
        expected
            .extend(zeinfo::read(image)?.into_iter().map(|module| (module.device, module.info)));
    }
    fs::write(folder.path().join("host.cpp"), source)?;
    for (product, command) in [
        ("host.o", "g++ -fPIC -c host.cpp"),
        ("host32.o", "g++ -m32 -c host.cpp -o host32.o"),
        ("program", "g++ -s host.o -o program"),
        ("host.so", "g++ -shared host.o -o host.so"),
        ("host.a", "ar rcs host.a host.o"),
    ] {
        let words: Vec<_> = command.split(' ').collect();
        run(Command::new(words[0]).args(&words[1..]).current_dir(&folder))?;
        let check = || {
            let modules = zeinfo::read(&fs::read(folder.path().join(product))?)?.into_iter();
            let found: Vec<_> = modules.map(|module| (module.device, module.info)).collect();
            ensure!(found == expected, "we found {} zebins, or other ones", found.len());
            run(tools.our_tool("zeinfo")?.arg("check").arg(folder.path().join(product))).map(drop)
        };
        tally.record(product, check());
    }
    for devices in ["skl", "skl,acm-g10"] {
        let error = zeinfo::read(
            &compile_with(&["--format", "patchtokens"], "kernels.cl", devices, "")?.file,
        )
        .err();
        let hint = error.filter(|error| error.message().contains("`--format zebin`"));
        tally.record(format!("the old format for {devices}"), hint.map(drop).context("no hint"));
    }
    Ok(())
}
