//! Make and Ninja must rebuild when an included file changes, and only then.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::conformance::Tally;
use crate::tools::{Tools, run};

const FOLDERS: &[&str] = &["plain", "two words", "größe", "a#b", "a$b", "a:b", "a (b)", "50%"];

/// Each tool, its file, and rules that log every run of `COMMAND`.
const BUILDS: &[(&str, &str, &str)] = &[
    ("make", "Makefile", "out.rs:\n\tCOMMAND\n\ttouch $@\n-include out.d\n"),
    (
        "ninja",
        "build.ninja",
        "rule enums\n  command = COMMAND\n  depfile = out.d\n  restat = 1\nbuild out.rs: enums\n",
    ),
];

pub(super) fn rebuilds(tools: &Tools, tally: &mut Tally) -> Result<()> {
    for build in BUILDS {
        for folder in FOLDERS {
            tally.record(format!("{} with `{folder}`", build.0), check(tools, build, folder));
        }
    }
    Ok(())
}

fn check(tools: &Tools, &(tool, file, rules): &(&str, &str, &str), folder: &str) -> Result<()> {
    let root = tempfile::tempdir()?;
    let root = root.path();
    let included = root.join(folder).join("Included.td");
    fs::create_dir(root.join(folder))?;
    fs::write(&included, "def Included;\n")?;
    fs::write(root.join("Top.td"), "include \"Included.td\"\n")?;
    let command = r#""$$ENUMGEN" generate Top.td -I "$$FOLDER" -o out.rs -d out.d && echo >> runs"#;
    fs::write(root.join(file), rules.replace("COMMAND", command))?;

    let enumgen = tools.our_tool("enumgen")?;
    let runs_so_far = || -> Result<u64> {
        run(Command::new(tool)
            .current_dir(root)
            .env("ENUMGEN", enumgen.get_program())
            .env("FOLDER", folder))?;
        Ok(root.join("runs").metadata()?.len())
    };
    ensure!((runs_so_far()?, runs_so_far()?) == (1, 1), "it ran again with nothing changed");
    let edit = |path: &Path, text| {
        // The clock that stamps files may tick only every few milliseconds.
        thread::sleep(Duration::from_millis(20));
        fs::write(path, text)
    };
    edit(&included, "def Changed;\n")?;
    ensure!(
        (runs_so_far()?, runs_so_far()?) == (2, 2),
        "it did not run once after an include changed"
    );
    edit(&root.join("Top.td"), "")?;
    fs::remove_file(&included)?;
    ensure!(
        (runs_so_far()?, runs_so_far()?) == (3, 3),
        "it did not run once after an include went"
    );
    Ok(())
}
