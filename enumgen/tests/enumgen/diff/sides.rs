//! What may be compared, and what the command says.

use enumgen::{Builder, Format};

use crate::support::{Scratch, assert_contains};

/// The exit status, and all that was printed.
fn diff(scratch: &Scratch, arguments: &[&str]) -> (i32, String) {
    let mut command = scratch.command(env!("CARGO_BIN_EXE_enumgen"));
    let output = command.arg("diff").args(arguments).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

/// A folder with `old.h`, its saved model `old.json`, and `new.h`.
fn versions() -> (Scratch, String) {
    let scratch = Scratch::new();
    let old = scratch.file("old.h", "enum E : unsigned long { A = ~0ul }; enum Gone { G };");
    scratch.file("new.h", "enum E : unsigned long { A = ~0ul, B = 1 };");
    let model = Builder::new().input(old).format(Format::Json).generate().unwrap();
    scratch.file("old.json", model.text());
    (scratch, model.text().to_owned())
}

#[test]
fn a_saved_model_stands_for_its_schema() {
    let (scratch, _) = versions();
    let report = "- `Gone`: enum-removed, breaks Rust source\n- `E`: case-added `B` (`1`)\n\n2 changes, 1 breaking.\n";
    assert_eq!(diff(&scratch, &["old.h", "new.h"]), (1, report.into()));
    assert_eq!(diff(&scratch, &["old.json", "new.h"]), (1, report.into()));
    assert_eq!(diff(&scratch, &["old.h", "old.json"]), (0, "No changes.\n".into()));
    let (_, json) = diff(&scratch, &["old.json", "new.h", "--format", "json"]);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["breaking"], true);
}

#[test]
fn a_pattern_selects_on_both_sides_and_must_match_on_one() {
    let (scratch, _) = versions();
    assert_eq!(diff(&scratch, &["old.json", "new.h", "--skip", "Gone"]).0, 0);
    assert_eq!(diff(&scratch, &["old.h", "new.h", "--only", "Gone"]).0, 1);
    let (status, message) = diff(&scratch, &["old.json", "new.h", "--only", "Gene"]);
    assert_eq!(status, 2);
    assert_contains(&message, "did you mean `Gone`?");
}

#[test]
fn a_constant_with_no_value_is_not_taken_for_removed_or_unchanged() {
    let scratch = Scratch::new();
    scratch.file("old.h", "namespace n { const int SIZE = 4; } enum E { A };");
    scratch.file("new.h", "namespace n { const int SIZE = sizeof(Widget); } enum E { A };");
    let (status, message) = diff(&scratch, &["old.h", "new.h"]);
    assert_eq!(status, 2);
    assert_contains(&message, "cannot read constant `n::SIZE`");
    let skipped = diff(&scratch, &["old.h", "new.h", "--skip", "n::SIZE"]);
    assert_eq!(skipped, (0, "No changes.\n".into()));
    let (status, report) = diff(&scratch, &["new.h", "new.h"]);
    assert_eq!(status, 0);
    assert_contains(&report, "constant-not-compared: the value of `n::SIZE` cannot be worked out");
}

#[test]
fn each_side_has_its_own_includes() {
    let scratch = Scratch::new();
    for (folder, value) in [("a", 0), ("b", 1)] {
        std::fs::create_dir(scratch.path(folder)).unwrap();
        let text = format!(r#"def E : I32EnumAttr<"E", "", [I32EnumAttrCase<"A", {value}>]>;"#);
        scratch.schema(&format!("{folder}/E.td"), &text);
    }
    scratch.file("top.td", "include \"E.td\"");
    let (status, report) = diff(&scratch, &["top.td", "top.td", "-Ib", "--old-include", "a"]);
    assert_eq!(status, 1);
    assert_contains(&report, "value-changed `A` (`0` -> `1`)");
}

#[test]
fn a_model_of_the_first_format_still_opens() {
    let scratch = Scratch::new();
    let model = r#"{"format_version": 1, "later": true,
        "enums": [{"namespace": "", "name": "T", "rust": "T", "kind": "int", "width": 32, "signed": false,
            "attributes": [], "cases": [{"symbol": "A", "rust": "A", "string": "A", "value": 0, "setting":
            {"kind": null, "type": "i32", "default": 3, "set": "TSet", "getter": "a", "setter": "set_a"}}]}],
        "constants": [{"namespace": "n", "name": "K", "rust": "n::K", "type": "bool", "value": true}]}"#;
    scratch.file("saved.json", model);
    scratch.file("t.def", "namespace n { const bool K = true; } ROW(A, 3)");
    let arguments = ["saved.json", "t.def", "--table", "T=ROW(symbol, default)"];
    assert_eq!(diff(&scratch, &arguments), (0, "No changes.\n".into()));
}

#[test]
fn a_damaged_model_is_an_error() {
    let (scratch, model) = versions();
    for (text, message) in [
        (String::new(), "this is not a saved model"),
        (model[..model.len() / 2].to_owned(), "this is not a saved model: EOF"),
        ("[".repeat(200_000), "this is not a saved model"),
        (model.replace("\"cases\"", "\"cakes\""), "missing field `cases`"),
        (model.replace("\"width\": 64", "\"width\": 0"), "`E` is 0 bits wide"),
        (model.replace("\"Gone\"", "\"E\""), "it has the enum `E` twice"),
        (model.replace("\"format_version\": 1", "\"format_version\": 99"), "has format version 99"),
    ] {
        scratch.file("bad.json", &text);
        let (status, printed) = diff(&scratch, &["bad.json", "new.h"]);
        assert_eq!(status, 2, "{printed}");
        assert_contains(&printed, "bad.json");
        assert_contains(&printed, message);
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_never_read_twice() {
    let (scratch, _) = versions();
    let piped = |script: &str| {
        let script = format!("{script} 2>&1; echo status $?");
        scratch.run("sh", &["-c", &script, env!("CARGO_BIN_EXE_enumgen")])
    };
    assert_eq!(piped(r#"cat old.json | "$0" diff /dev/stdin old.h"#), "No changes.\nstatus 0\n");
    assert_contains(
        &piped(r#"cat old.h | "$0" diff /dev/stdin old.h"#),
        "can only hold a saved model",
    );
    assert_contains(&piped(r#"cat old.h | "$0" generate /dev/stdin --preprocess"#), "needs a file");
}

#[test]
fn a_header_may_start_with_a_brace() {
    let scratch = Scratch::new();
    scratch.file("rows.inc", "{ ROW(A), ROW(B) }");
    let arguments = ["rows.inc", "rows.inc", "--table", "T=ROW(symbol)"];
    assert_eq!(diff(&scratch, &arguments), (0, "No changes.\n".into()));
}
