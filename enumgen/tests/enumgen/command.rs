//! `enumgen generate`: its flags, files and exit statuses.

use std::fs;

use crate::support::{Scratch, assert_contains};

const SCHEMA: &str = r#"
#ifdef WIDE
def Mode : I64Enum<"Mode", "", [I64EnumCase<"On", 1>]>;
#else
def Mode : I32Enum<"Mode", "", [I32EnumCase<"On", 1>]>;
#endif"#;

/// The exit status, and all that was printed.
fn enumgen(scratch: &Scratch, arguments: &str) -> (i32, String) {
    let output =
        scratch.command(env!("CARGO_BIN_EXE_enumgen")).args(arguments.split(' ')).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[track_caller]
fn check(scratch: &Scratch, arguments: &str, status: i32, part: &str) {
    let (actual, printed) = enumgen(scratch, arguments);
    assert_contains(&printed, part);
    assert_eq!(actual, status, "{printed}");
}

#[test]
fn takes_mlir_tblgens_flags() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("include")).unwrap();
    scratch.schema("include/Mode.td", SCHEMA);
    scratch.file("Top.td", "include \"Mode.td\"\n");
    let flags = "generate Top.td -Iinclude -DWIDE -o out.rs -d out.d --write-if-changed";
    assert_eq!(enumgen(&scratch, flags), (0, String::new()));
    assert_contains(&fs::read_to_string(scratch.path("out.rs")).unwrap(), "#[repr(u64)]");
    let depfile = fs::read_to_string(scratch.path("out.d")).unwrap();
    assert!(
        depfile.starts_with("out.rs: \\\n  Top.td \\\n  include")
            && depfile.ends_with("Mode.td:\n"),
        "{depfile}"
    );
}

#[test]
fn checks_without_writing_and_keeps_the_output_on_error() {
    let scratch = Scratch::new();
    scratch.schema("Mode.td", SCHEMA);
    check(&scratch, "generate Mode.td -o out.rs --check", 1, "missing: out.rs");
    check(&scratch, "generate Mode.td -o out.rs", 0, "");
    check(&scratch, "generate Mode.td -o out.rs --check -D WIDE", 1, "+#[repr(u64)]");
    check(&scratch, "generate Mode.td -o out.rs --only Nothing", 2, "matches no enum");
    check(&scratch, "generate Mode.td -o Mode.td", 2, "refusing to overwrite the input");
    assert_eq!(enumgen(&scratch, "generate Mode.td -o out.rs --check"), (0, String::new()));
}

#[test]
fn options_reach_the_output() {
    let scratch = Scratch::new();
    scratch.schema("Mode.td", SCHEMA);
    for (option, status, part) in [
        ("--serde", 0, "serde_traits!(Mode)"),
        ("--format json", 0, r#""rust": "Mode""#),
        ("--format markdown", 0, "## `Mode`"),
        ("--derive Mode=a::B", 0, "Hash, a::B)]"),
        ("--attribute *=#[doc(alias=\"m\")]", 0, "#[doc(alias = \"m\")]"),
        ("--derive Default", 2, "start with a pattern and `=`"),
        ("--help", 0, "Examples:"),
    ] {
        check(&scratch, &format!("generate Mode.td {option}"), status, part);
    }
    check(&scratch, "--version", 0, concat!("enumgen ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let scratch = Scratch::new();
    let input = |number: usize| {
        // Earlier inputs take longer, so that threads finish out of order.
        let cases: String = (number * 100..1200).map(|case| format!("C{case},")).collect();
        scratch.file(&format!("{number}.h"), &format!("enum class E{number} {{ {cases} }};"))
    };
    let inputs: Vec<_> = (0..12).map(input).collect();
    let [alone, together] = ["1", "7"].map(|jobs| {
        let mut command = scratch.command(env!("CARGO_BIN_EXE_enumgen"));
        let output = command.arg("generate").args(&inputs).env("NUM_JOBS", jobs).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    });
    assert_contains(&alone, "pub enum E11");
    assert!(alone == together);
}

#[test]
fn a_limit_can_be_changed() {
    let scratch = Scratch::new();
    scratch.file("e.h", "enum E { A, B, C };");
    let enumgen = env!("CARGO_BIN_EXE_enumgen");
    assert_contains(
        &scratch.run(enumgen, &["generate", "e.h", "--limit", "cases=1k"]),
        "pub enum E",
    );
    for (limit, message) in [
        ("cases=2", "more cases than the limit of 2"),
        ("speed=2", "the limits are input-bytes, nesting"),
        ("cases=many", "must be a whole number"),
    ] {
        let output = scratch.command(enumgen).args(["generate", "e.h", "--limit", limit]).output();
        assert_contains(&String::from_utf8(output.unwrap().stderr).unwrap(), message);
    }
}

#[test]
fn a_shell_can_complete_the_options() {
    let script = Scratch::new().run(env!("CARGO_BIN_EXE_enumgen"), &["completions", "bash"]);
    assert_contains(&script, "--skip-case");
}
