//! What the tests share.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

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
        let output = self.command(&program).args(arguments).output();
        let output =
            output.unwrap_or_else(|cause| panic!("cannot run {:?}: {cause}", program.as_ref()));
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(output.status.success(), "{arguments:?} failed:\n{stdout}{stderr}");
        stdout.into_owned()
    }

    /// Generates the module `generated`, lints it, and runs the statements in `main` with it.
    #[track_caller]
    pub(crate) fn run_generated(&self, builder: &Builder, main: &str) {
        builder.generate().unwrap().write(self.path("generated.rs")).unwrap();
        self.file("lib.rs", "//! A test.\n#![no_std]\n/// A test.\npub mod generated;\n");
        self.lint("2024");
        self.file("main.rs", &format!("mod generated;\nfn main() {{\n{main}\n}}"));
        self.run(
            "rustc",
            &[&["main.rs", "--edition=2021", "-Dwarnings"], &serde_flags()[..]].concat(),
        );
        self.run(self.path("main"), &[]);
    }

    /// Holds `lib.rs` to rustc, clippy and rustdoc with warnings denied, and finds no doctest.
    #[track_caller]
    pub(crate) fn lint(&self, edition: &str) {
        let strict =
            ["lib.rs", "--edition", edition, "--crate-type=lib", "-Dwarnings", "-Dmissing_docs"];
        let strict = [&strict[..], &serde_flags()].concat();
        self.run("clippy-driver", &[&strict[..], &["--emit=metadata"]].concat());
        self.run("rustdoc", &strict);
        assert_contains(
            &self.run(
                "rustdoc",
                &[&["lib.rs", "--edition", edition, "--test"], &serde_flags()[..]].concat(),
            ),
            "running 0 tests",
        );
    }
}

/// The flags that give rustc a serde with no features, which is all that the manual asks for.
fn serde_flags() -> [&'static str; 2] {
    static FLAGS: LazyLock<[String; 2]> = LazyLock::new(|| {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("featureless-serde");
        let manifest = r#"
            package = { name = "featureless", edition = "2024" }
            lib.path = "lib.rs"
            dependencies.serde = { version = "1", default-features = false }
            [workspace]"#;
        for (name, text) in [("Cargo.toml", manifest), ("lib.rs", "")] {
            enumgen::Generated::new(text.to_owned(), Vec::new()).write(root.join(name)).unwrap();
        }
        // The workspace's lock file names a version that Cargo has already downloaded.
        if !root.join("Cargo.lock").exists() {
            fs::copy(tests_folder().join("../../../Cargo.lock"), root.join("Cargo.lock")).unwrap();
        }
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--offline", "--package=serde", "--target-dir=target"]);
        let output = cargo.current_dir(&root).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let built = root.join("target/debug").display().to_string();
        [format!("--extern=serde={built}/libserde.rlib"), format!("-Ldependency={built}/deps")]
    });
    FLAGS.each_ref().map(String::as_str)
}

/// Defines `through_serde`, which writes a value for people to read and reads it back.
pub(crate) const THROUGH_SERDE: &str = r#"
    fn through_serde<T: serde::Serialize + serde::de::DeserializeOwned>(value: T) -> T {
        use serde::de::value::{Error, StrDeserializer};
        struct Written<T>(T);
        impl<T: serde::Serialize> std::fmt::Display for Written<T> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.serialize(f)
            }
        }
        T::deserialize(StrDeserializer::<Error>::new(&Written(value).to_string())).unwrap()
    }
"#;
