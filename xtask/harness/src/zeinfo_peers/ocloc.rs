//! Intel's offline compiler, which also holds the driver's decoder.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools::{self, run, workspace};

pub(crate) struct Compiled {
    /// A zebin for one device, and an archive for several.
    pub(crate) file: Vec<u8>,
    pub(crate) log: String,
}

/// Compiles one of `zeinfo`'s fixtures to zebins.
pub(crate) fn compile(fixture: &str, devices: &str, options: &str) -> Result<Compiled> {
    compile_with(&["--format", "zebin"], fixture, devices, options)
}

pub(crate) fn compile_with(
    flags: &[&str],
    fixture: &str,
    devices: &str,
    options: &str,
) -> Result<Compiled> {
    let folder = tempfile::tempdir()?;
    let mut ocloc = Command::new("ocloc");
    ocloc.args(["compile", "-device", devices]).args(flags).arg("-file");
    ocloc.arg(workspace().join("zeauto/zeinfo/tests/fixtures").join(fixture));
    let log =
        run(ocloc.arg("-options").arg(format!("-cl-std=CL2.0 {options}")).current_dir(&folder))?;
    let files = tools::files(folder.path(), if devices.contains(',') { "ar" } else { "bin" })?;
    Ok(Compiled { file: fs::read(files.first().context("ocloc wrote nothing")?)?, log })
}

/// What `ocloc validate` prints if it takes `zebin`, or else if it does not. To abort is to reject.
pub(crate) fn validate(zebin: &[u8]) -> Result<Result<String, String>> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, zebin)?;
    let output = Command::new("ocloc").args(["validate", "-file"]).arg(file.path()).output()?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(output.status.code().is_none() || printed.contains("Validating"), "{output:?}");
    Ok(if output.status.success() { Ok(printed) } else { Err(printed) })
}
