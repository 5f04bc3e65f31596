//! How long rustc takes over generated code, and whether that grows in line with the code.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use enumgen::Builder;

use super::measure::{in_turn, quietly};
use crate::mlir_enums::builder;
use crate::tools::{Tools, workspace};

pub(super) fn run(tools: &Tools) -> Result<()> {
    let folder = tempfile::tempdir()?;
    gpu_defs(folder.path())?;
    let spirv = builder(tools, &tools.include_dir.join("mlir/Dialect/SPIRV/IR/SPIRVOps.td"));
    library(folder.path(), "SPIRVOps.td", &spirv)?;
    let dialects = tools.include_dir.join("mlir/Dialect");
    let others = ["Arith/IR/ArithOps.td", "LLVMIR/LLVMOps.td", "LLVMIR/NVVMOps.td"];
    let gpu = builder(tools, &dialects.join("GPU/IR/GPUOps.td"));
    let four = others.map(|file| dialects.join(file)).into_iter().fold(gpu, Builder::input);
    library(folder.path(), "Four dialects", &four)?;
    for (enums, cases) in [(1, 260), (1, 2600), (230, 6), (2300, 6)] {
        let schema = folder.path().join("Large.td");
        fs::write(&schema, large_schema(enums, cases))?;
        library(folder.path(), &format!("{enums} x {cases} cases"), &Builder::new().input(schema))?;
    }
    Ok(())
}

/// Times the crate alone, with its dependencies built.
fn gpu_defs(folder: &Path) -> Result<()> {
    let cargo = |verb: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([verb, "-p", "gpu-defs", "--target-dir"]).arg(folder.join("target"));
        quietly(cargo.env("CARGO_INCREMENTAL", "0").current_dir(workspace()))
    };
    cargo("build")?;
    let [_, time] = in_turn(3, [&mut || cargo("clean"), &mut || cargo("build")])?;
    println!("{:<20} debug build {time:>9.2?}", "gpu-defs");
    Ok(())
}

fn library(folder: &Path, title: &str, builder: &Builder) -> Result<()> {
    let generated = builder.generate()?;
    generated.write(folder.join("lib.rs"))?;
    let rustc = |flag: &str| {
        quietly(
            Command::new("rustc")
                .args(["lib.rs", "--edition=2024", "--crate-type=lib", flag])
                .current_dir(folder),
        )
    };
    let [debug, release] = in_turn(1, [&mut || rustc("-g"), &mut || rustc("-O")])?;
    let lines = generated.text().lines().count();
    println!(
        "{title:<20} debug build {debug:>9.2?}   release build {release:>9.2?}   {lines:>6} lines"
    );
    Ok(())
}

pub(super) fn large_schema(enums: usize, cases: usize) -> String {
    let case = |number| format!(r#"I32EnumCase<"Case{number}", {number}, "large_case_{number}">"#);
    let cases = (0..cases).map(case).collect::<Vec<_>>().join(",\n");
    let enums = (0..enums)
        .map(|number| format!("def E{number} : I32Enum<\"E{number}\", \"\", [{cases}]>;\n"));
    "include \"mlir/IR/EnumAttr.td\"\n".to_owned() + &enums.collect::<String>()
}
