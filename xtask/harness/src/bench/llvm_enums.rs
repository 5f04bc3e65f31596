//! LLVM's searchable enums and intrinsics, against `llvm-tblgen`, as whole processes.

use std::process::Command;

use anyhow::Result;

use super::measure::{in_turn, peak_megabytes, print_row, quietly};
use crate::conformance::tablegen::Input;
use crate::tools::Tools;

pub(super) const SUITES: &[(&str, super::Suite)] =
    &[("llvm-targets", targets), ("llvm-intrinsics", intrinsics)];

fn targets(tools: &Tools) -> Result<()> {
    println!(
        "The peer, `-gen-searchable-tables`, also prints the tables; we print the enums alone."
    );
    for (target, rounds) in [("AMDGPU", 3), ("SPIRV", 7), ("AArch64", 7), ("RISCV", 5)] {
        let input = Input::target(target)?;
        let mut peer = input.peer(tools);
        peer.arg("-gen-searchable-tables");
        compare(&format!("{target}.td"), rounds, &mut generate(tools, &input)?, &mut peer)?;
    }
    Ok(())
}

/// One target's intrinsics, and how long rustc then takes over them.
fn intrinsics(tools: &Tools) -> Result<()> {
    let input = Input::installed(tools, "llvm/IR/Intrinsics.td");
    let folder = tempfile::tempdir()?;
    for prefix in ["amdgcn", "nvvm"] {
        let name = format!("{}Intrinsics", prefix.to_ascii_uppercase());
        let (mut ours, mut peer) = (generate(tools, &input)?, input.peer(tools));
        ours.arg("--only").arg(format!("llvm::Intrinsic::{name}"));
        peer.args(["-gen-intrinsic-enums", "-intrinsic-prefix", prefix]);
        compare(&name, 11, &mut ours, &mut peer)?;

        quietly(ours.arg("-o").arg(folder.path().join("lib.rs")))?;
        let mut rustc = Command::new("rustc");
        rustc.args(["lib.rs", "--edition=2024", "--crate-type=lib", "-g"]).current_dir(&folder);
        let [time] = in_turn(3, [&mut || quietly(&mut rustc)])?;
        println!("  a debug build of its Rust takes {time:.2?}");
    }
    Ok(())
}

fn generate(tools: &Tools, input: &Input) -> Result<Command> {
    let mut command = tools.our_tool("enumgen")?;
    input.add_to(command.arg("generate"));
    Ok(command)
}

fn compare(name: &str, rounds: usize, ours: &mut Command, peer: &mut Command) -> Result<()> {
    let [our_time, peer_time] = in_turn(rounds, [&mut || quietly(ours), &mut || quietly(peer)])?;
    let memory = format!("{:.0} MB, peer {:.0} MB", peak_megabytes(ours)?, peak_megabytes(peer)?);
    print_row(&format!("{name} ({memory})"), our_time, peer_time);
    Ok(())
}
