//! What the tests share.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use enumgen::Builder;
use tempfile::TempDir;

pub(crate) fn tests_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/enumgen")
}

pub(crate) fn fixture(name: &str) -> Builder {
    Builder::new().input(tests_folder().join("fixtures").join(name))
}

/// The whole diagnostic with which `builder` fails.
#[track_caller]
pub(crate) fn error(builder: Builder) -> String {
    builder.generate().expect_err("it should fail").to_string()
}

#[track_caller]
pub(crate) fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

/// A temporary folder.
pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn file(&self, name: &str, text: &str) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// A TableGen file whose first line includes the enum classes.
    pub(crate) fn schema(&self, name: &str, text: &str) -> PathBuf {
        self.file(name, &format!("include \"mlir/IR/EnumAttr.td\"\n{text}\n"))
    }

    /// A command that runs in this folder.
    pub(crate) fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.0);
        command
    }

    /// Runs `program`, which must succeed, and returns what it printed.
    #[track_caller]
    pub(crate) fn run(&self, program: impl AsRef<Path>, arguments: &[&str]) -> String {
        let output = self.command(program).args(arguments).output().unwrap();
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(output.status.success(), "{arguments:?} failed:\n{stdout}{stderr}");
        stdout.into_owned()
    }

    /// Holds `lib.rs` to rustc, clippy and rustdoc with warnings denied, and finds no doctest.
    #[track_caller]
    pub(crate) fn lint(&self, edition: &str) {
        let has_clippy = self
            .command("clippy-driver")
            .arg("-V")
            .output()
            .is_ok_and(|output| output.status.success());
        if !has_clippy {
            // Unlike `eprintln!`, this is shown when the test passes.
            let notice = b"clippy is not installed, so only rustc and rustdoc check the code\n";
            std::io::Write::write_all(&mut std::io::stderr(), notice).unwrap();
        }
        let strict =
            ["lib.rs", "--edition", edition, "--crate-type=lib", "-Dwarnings", "-Dmissing_docs"];
        self.run(
            if has_clippy { "clippy-driver" } else { "rustc" },
            &[&strict[..], &["--emit=metadata"]].concat(),
        );
        self.run("rustdoc", &strict);
        assert_contains(
            &self.run("rustdoc", &["lib.rs", "--edition", edition, "--test"]),
            "running 0 tests",
        );
    }
}
