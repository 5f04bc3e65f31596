//! `zeauto generate`, and reading and writing `.ze_info` against LLVM's YAML I/O.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use zeinfo::types::{Container, Kernel, KernelMiscInfo};

use super::measure::{in_turn, peak_megabytes, print_row, quietly};
use crate::tools::{self, Tools, workspace};
use crate::zeinfo_peers::{compile_llvm_peer, intel_file, revisions, schema};

pub(super) const SUITES: &[(&str, super::Suite)] = &[("zeauto", generate), ("zeinfo", text)];

/// The whole command. Intel's tool is no longer public, so there is no peer.
fn generate(tools: &Tools) -> Result<()> {
    let newest =
        revisions(tools)?.pop().map(|revision| ("Intel's newest spec", revision.join("zeinfo.md")));
    let specs = [("schemas/zeinfo.md", schema()), ("IGC's spec", intel_file("spec/zeinfo.md")?)];
    for (what, spec) in specs.into_iter().chain(newest) {
        let mut command = tools.our_tool("zeauto")?;
        command.arg("generate").arg(spec);
        let [time] = in_turn(51, [&mut || quietly(&mut command)])?;
        println!("{what:<52} ours {time:>9.2?}   {:.1} MB", peak_megabytes(&command)?);
    }
    Ok(())
}

/// In memory on both sides, from text to typed structs and back.
fn text(tools: &Tools) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let peer = compile_llvm_peer(tools, folder.path())?;
    let fixture = workspace().join("zeauto/zeinfo/tests/fixtures/kernels.ar");
    let ours = zeinfo::read(&fs::read(fixture)?)?.remove(0).info;
    let mut documents: Vec<_> =
        [1, 3, 3_000, 30_000].map(|count| with_kernels(&ours, count)).into();
    let outside =
        tools.corpus("zebins").map(|corpus| tools::files(&corpus, "zebin")).transpose()?;
    let outside =
        outside.into_iter().flatten().filter_map(|file| zeinfo::read(&fs::read(file).ok()?).ok());
    documents
        .extend(outside.flatten().map(|module| module.info).max_by_key(|info| info.kernels.len()));
    documents.iter().try_for_each(|info| compare(tools, &peer, info))
}

fn compare(tools: &Tools, peer: &Path, info: &Container) -> Result<()> {
    let text = zeinfo::to_string(info)?;
    let file = peer.with_extension("yaml");
    fs::write(&file, &text)?;
    let peer = |mode: &str| {
        let mut command = Command::new(peer);
        command.arg(mode).arg(&file);
        command
    };
    ensure!(tools::run(&mut peer("rewrite"))? == text, "the peer writes other text");

    // The peer times itself, to leave out its start, so `in_turn` does not serve.
    let times = (5_000_000 / text.len()).max(1) as u32;
    let mut rounds = Vec::new();
    for _ in 0..7 {
        let theirs = tools::run(peer("time").arg(times.to_string()))?;
        let theirs = theirs.lines().map(str::parse).collect::<Result<Vec<u64>, _>>()?;
        rounds.push([
            each(times, || zeinfo::from_str::<Container>(&text)),
            Duration::from_nanos(theirs[0]) / times,
            each(times, || zeinfo::to_string(info)),
            Duration::from_nanos(theirs[1]) / times,
            each(times, || zeinfo::check(text.as_bytes())),
        ]);
    }
    let [read, peer_read, write, peer_write, check] = std::array::from_fn(|job| {
        rounds.sort_by_key(|round| round[job]);
        rounds[rounds.len() / 2][job]
    });
    let rate = |time: Duration| format!("{:.0} MB/s", text.len() as f64 / 1e6 / time.as_secs_f64());
    println!("{} kernels, {} KB", info.kernels.len(), text.len() / 1000);
    print_row(&format!("  write, {}", rate(write)), write, peer_write);
    print_row(&format!("  read, {}", rate(read)), read, peer_read);
    print_row(&format!("  read and check, {}", rate(check)), check, peer_read);
    let ours = peak_megabytes(tools.our_tool("zeinfo")?.arg("check").arg(&file))?;
    let theirs = peak_megabytes(&peer("read"))?;
    println!(
        "{:<52} ours {ours:>6.1} MB   peer {theirs:>6.1} MB",
        "  peak memory of a process that reads it"
    );
    Ok(())
}

/// The mean time of `job`.
fn each<T>(times: u32, job: impl Fn() -> T) -> Duration {
    let start = Instant::now();
    (0..times).for_each(|_| drop(black_box(job())));
    start.elapsed() / times
}

/// A module of `count` kernels, which are those of `seed` over and over.
fn with_kernels(seed: &Container, count: usize) -> Container {
    let pairs = seed.kernels.iter().zip(&seed.kernels_misc_info).cycle().zip(0..count);
    let (kernels, kernels_misc_info) = pairs
        .map(|((kernel, misc), number)| {
            let name = format!("kernel_{number}");
            (
                Kernel { name: name.clone(), ..kernel.clone() },
                KernelMiscInfo { name, ..misc.clone() },
            )
        })
        .unzip();
    Container { kernels, kernels_misc_info, ..seed.clone() }
}
