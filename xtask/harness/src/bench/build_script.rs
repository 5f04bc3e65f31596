//! A crate whose build script reads `GPUOps.td`, on `enumgen` and on the `tblgen` crate.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::measure::{in_turn, print_row, quietly};
use crate::tools::{Tools, run, workspace};

const OURS: &str = r#"fn main() -> enumgen::Result<()> {
    enumgen::Builder::new().input(FILE).include_dir(INCLUDE).generate()?.write_to_out_dir("enums.rs")
}"#;

/// The least that a build script can do: it writes each enum's name, and no code.
const PEER: &str = r#"fn main() {
    let records = tblgen::TableGenParser::new().add_source_file(FILE).add_include_directory(INCLUDE).parse().unwrap();
    let enums = records.all_derived_definitions("EnumInfo");
    let names: String = enums.map(|record| format!("// {}\n", record.string_value("className").unwrap())).collect();
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/enums.rs", names).unwrap();
}"#;

pub(super) fn clean_build(tools: &Tools) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let enumgen = format!(
        "enumgen = {{ path = {:?}, default-features = false }}",
        workspace().join("enumgen")
    );
    let tblgen = format!(
        "tblgen = {{ version = \"0.10\", default-features = false, features = [\"llvm{}-0\"] }}",
        tools.llvm
    );
    let ours = Consumer::create(tools, folder.path().join("ours"), &enumgen, OURS)?;
    let peer = Consumer::create(tools, folder.path().join("peer"), &tblgen, PEER)?;
    let [our_time, peer_time] =
        in_turn(3, [&mut || ours.build_afresh(), &mut || peer.build_afresh()])?;
    print_row("clean debug build", our_time, peer_time);

    let [mut our_script, mut peer_script] = [ours.script()?, peer.script()?];
    let [our_time, peer_time] =
        in_turn(15, [&mut || quietly(&mut our_script), &mut || quietly(&mut peer_script)])?;
    print_row("the build script's run, unoptimised", our_time, peer_time);

    let report = String::from_utf8(ours.cargo("build").output()?.stderr)?;
    ensure!(!report.contains("Compiling"), "a second build did something:\n{report}");
    println!("a second build does nothing");
    Ok(())
}

struct Consumer<'t> {
    tools: &'t Tools,
    root: PathBuf,
}

impl<'t> Consumer<'t> {
    fn create(tools: &'t Tools, root: PathBuf, dependency: &str, script: &str) -> Result<Self> {
        let (include, file) =
            (&tools.include_dir, tools.include_dir.join("mlir/Dialect/GPU/IR/GPUOps.td"));
        fs::create_dir_all(root.join("src"))?;
        let manifest = format!(
            "[package]\nname = \"consumer\"\nedition = \"2024\"\n[build-dependencies]\n{dependency}\n"
        );
        fs::write(root.join("Cargo.toml"), manifest)?;
        fs::write(
            root.join("build.rs"),
            format!("const FILE: &str = {file:?};\nconst INCLUDE: &str = {include:?};\n{script}"),
        )?;
        fs::write(root.join("src/lib.rs"), r#"include!(concat!(env!("OUT_DIR"), "/enums.rs"));"#)?;
        let consumer = Self { tools, root };
        run(&mut consumer.cargo("fetch"))?;
        Ok(consumer)
    }

    fn cargo(&self, verb: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        let prefix = self.tools.include_dir.parent().unwrap_or(Path::new("/"));
        cargo.arg(verb).current_dir(&self.root).env_remove("CARGO_TARGET_DIR");
        // Cargo builds a dependency from git or a registry this way, and only a local path otherwise.
        cargo.env("CARGO_INCREMENTAL", "0");
        cargo
            .env(format!("TABLEGEN_{}0_PREFIX", self.tools.llvm), prefix)
            .env("LIBCLANG_PATH", prefix.join("lib"));
        cargo
    }

    fn build_afresh(&self) -> Result<()> {
        run(&mut self.cargo("clean"))?;
        run(&mut self.cargo("build")).map(drop)
    }

    /// The build script that Cargo built.
    fn script(&self) -> Result<Command> {
        let builds = fs::read_dir(self.root.join("target/debug/build"))?.flatten();
        let ours =
            builds.filter(|build| build.file_name().to_string_lossy().starts_with("consumer-"));
        let program = ours
            .map(|build| build.path().join("build-script-build"))
            .find(|program| program.exists());
        let mut script = Command::new(program.context("no build script")?);
        script.env("OUT_DIR", &self.root);
        Ok(script)
    }
}
