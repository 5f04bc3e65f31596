use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{EVERY_TYPE, builder};

/// The exit status, and all that was printed.
fn zeauto(folder: &Path, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zeauto"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn generates_checks_and_leaves_output_alone_on_error() {
    let (builder, folder) = builder(EVERY_TYPE);
    let folder = folder.path();
    let output = || fs::read_to_string(folder.join("out.rs")).unwrap();
    let expected = builder.generate().unwrap();
    assert_eq!(zeauto(folder, "generate zeinfo.md -o out.rs -d out.d"), (0, String::new()));
    assert_eq!(output(), expected.text());
    assert_eq!(fs::read_to_string(folder.join("out.d")).unwrap(), "out.rs: \\\n  zeinfo.md\n");
    assert_eq!(zeauto(folder, "generate zeinfo.md -o out.rs --check").0, 0);

    fs::write(folder.join("zeinfo.md"), EVERY_TYPE.replace("| wide", "| broad")).unwrap();
    let (status, printed) = zeauto(folder, "generate zeinfo.md -o out.rs --check");
    assert!(status == 1 && printed.contains("+    pub broad: i64,"), "{printed}");

    fs::write(folder.join("zeinfo.md"), b"\xff\xfe").unwrap();
    let (status, printed) = zeauto(folder, "generate zeinfo.md -o out.rs");
    assert!(status == 2 && printed.contains("not UTF-8"), "{printed}");
    assert_eq!(output(), expected.text());
}

#[test]
fn diff_exits_1_only_if_something_breaks() {
    let (_, folder) = builder(EVERY_TYPE);
    let folder = folder.path();
    fs::write(folder.join("less.md"), EVERY_TYPE.replace("| direct | int32 | |", "")).unwrap();
    assert_eq!(zeauto(folder, "generate less.md --format json -o less.json").0, 0);
    let (status, printed) = zeauto(folder, "diff zeinfo.md less.json");
    assert!(
        status == 1 && printed.starts_with("- `CacheMode`: value-removed `direct`"),
        "{printed}"
    );
    let (status, printed) = zeauto(folder, "diff less.json zeinfo.md --format json");
    assert!(status == 0 && printed.contains(r#""rule": "minor-version-not-raised""#), "{printed}");
}

#[test]
fn a_latin_1_byte_is_an_error_only_where_documents_must_match_it() {
    let (_, folder) = builder("");
    let run = |row: &str| {
        let spec = crate::table("S", &[row]);
        let bytes: Vec<_> = spec.chars().map(|character| character as u8).collect();
        fs::write(folder.path().join("zeinfo.md"), bytes).unwrap();
        zeauto(folder.path(), "generate zeinfo.md -o out.rs")
    };
    assert_eq!(run("a | str | Optional | x | café"), (0, String::new()));
    for (row, place) in [("café | str | Optional | x", "3:6"), ("a | str | Optional | é", "3:24")]
    {
        let (status, printed) = run(row);
        assert!(
            status == 2 && printed.contains("not UTF-8") && printed.contains(place),
            "{printed}"
        );
    }
}
