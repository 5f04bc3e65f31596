//! Cargo must run a build script again when the output could change, and only then.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::conformance::Tally;
use crate::tools::{Tools, run, workspace};

const SCRIPT: &str = r##"
fn main() -> enumgen::Result<()> {
    let made = std::path::Path::new(&std::env::var("OUT_DIR").unwrap()).join("made.h");
    std::fs::write(&made, "enum Made { M };").unwrap();
    let builder = enumgen::Builder::new().input(made).input("own.h").input("system.h").input("top.td");
    let builder = builder.include_dir(".").include_dir("not/yet").include_dir("late");
    builder.generate()?.write_to_out_dir("enums.rs")?;
    let runs = std::fs::read_to_string("runs").unwrap();
    Ok(std::fs::write("runs", runs + "+").unwrap())
}
"##;

const FILES: [(&str, &str); 8] = [
    ("build.rs", SCRIPT),
    ("src/lib.rs", ""),
    ("runs", ""),
    ("own.h", "#include <a.h>\nenum Own { A };"),
    ("system.h", "#include <limits.h>\nenum System { B = PATH_MAX };"),
    ("top.td", "include \"b.td\"\n"),
    ("late/a.h", ""),
    ("late/b.td", ""),
];

pub(super) fn reruns(_: &Tools, tally: &mut Tally) -> Result<()> {
    // The package holds its own `target`, as most do, and keeps it between runs of this suite.
    let root = workspace().join("target/reruns");
    let write = |name: &str, text: &str| {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&root)).and_then(|()| fs::write(path, text))
    };
    let shadows = [
        ("not/yet/a.h", ""),
        ("a.h", ""),
        ("not/yet/b.td", ""),
        ("limits.h", "#define PATH_MAX 1"),
    ];
    shadows.iter().for_each(|(name, _)| drop(fs::remove_file(root.join(name))));
    let manifest = format!(
        "[package]\nname = \"reruns\"\nedition = \"2024\"\n[workspace]\n[build-dependencies]\n\
         enumgen = {{ path = {:?}, default-features = false }}\n",
        workspace().join("enumgen")
    );
    write("Cargo.toml", &manifest)?;
    fs::copy(workspace().join("Cargo.lock"), root.join("Cargo.lock"))?;
    FILES.iter().try_for_each(|(name, text)| write(name, text))?;

    let runs_once = |compiler: &str| -> Result<()> {
        write("runs", "")?;
        for _ in 0..2 {
            let mut cargo = Command::new(env!("CARGO"));
            run(cargo
                .current_dir(&root)
                .args(["check", "--target-dir", "target"])
                .env("CXX", compiler))?;
        }
        let runs = fs::read_to_string(root.join("runs"))?.len();
        ensure!(runs == 1, "the script ran {runs} times in two builds");
        Ok(())
    };
    tally.record("a first build", runs_once("c++"));
    tally.record("another compiler", runs_once("g++"));
    for (name, text) in shadows {
        write(name, text)?;
        tally.record(format!("a new {name}"), runs_once("g++"));
    }
    Ok(())
}
