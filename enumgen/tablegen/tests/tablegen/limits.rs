//! Runaway input ends in an error, even on a small stack and without optimisation.

use std::thread;

use enumgen_tablegen::{Demand, Limits, TableGen};

fn message(source: String, limits: Limits) -> String {
    let run = move || {
        TableGen::new().limits(limits).query_text(
            "test.td",
            &source,
            Demand::Everything,
            |records| records.to_json(),
        )
    };
    let error = thread::Builder::new()
        .stack_size(64 << 10)
        .spawn(run)
        .unwrap()
        .join()
        .unwrap()
        .unwrap_err();
    assert!(error.to_string().len() < 2000, "{error}");
    let is_fixed = error.message().starts_with("statements") || !error.message().contains("limit");
    assert_eq!(error.to_string().contains("help: `--limit "), !is_fixed, "{error}");
    error.message().to_owned()
}

#[test]
fn depth_is_refused_at_the_default_limits() {
    let recursion = "evaluation recurses deeper than the limit of 10000 levels";
    for (source, expected) in [
        (
            format!("defvar l = {};", "[".repeat(200_000)),
            "brackets nest deeper than the limit of 256",
        ),
        ("if 1 then ".repeat(5000) + "def a;", "statements nest deeper than the limit of 1000"),
        ("class F<int n> { int v = F<!add(n, 1)>.v; } def a : F<0>;".to_owned(), recursion),
        (
            "class F<int n> { int m = n; int v = F<!add(m, 1)>.v; } def a : F<0>;".to_owned(),
            recursion,
        ),
        (
            "class F<int n> { bit v = 1; assert F<!add(n, 1)>.v, \"\"; } def a : F<0>;".to_owned(),
            recursion,
        ),
        ("def o; defvar d = !foldl((o), !range(20000), d, n, (o d));".to_owned(), recursion),
    ] {
        assert_eq!(message(source, Limits::default()), expected);
    }
}

#[test]
fn the_deepest_brackets_that_are_allowed_evaluate() {
    let source = format!("def a {{ int v = {}0{}; }}", "!add(1, ".repeat(255), ")".repeat(255));
    crate::check(&source, "a.v = 255");
}

#[test]
fn growth_is_refused() {
    let mut limits = Limits::default();
    (limits.memory_bytes, limits.steps) = (4 << 20, 1_000_000);
    let memory = "evaluation needs more than the limit of 4194304 bytes";
    let steps = "evaluation takes more than the limit of 1000000 steps";
    let diamonds: String = (0..60)
        .map(|n| format!("class L{n} : D{n}; class R{n} : D{n}; class D{} : L{n}, R{n};", n + 1))
        .collect();
    for (source, expected) in [
        ("foreach n = 0...4000000000 in def a#n;", memory),
        ("foreach m = 0...9999 in foreach n = 0...9999 in def;", memory),
        ("def a { bits<4000000000> b; }", memory),
        ("defvar l = !listsplat(0, 4000000000);", memory),
        ("defvar s = !foldl(\"x\", !range(99), s, n, s # s);", memory),
        ("defvar l = !foldl([0], !range(99), l, n, l # l);", memory),
        ("def o; defvar d = !foldl((o), !range(99), d, n, (o d, d));", memory),
        (
            "defvar l = !range(999); defvar v = !foldl(0, l, a, m, !foldl(0, !if(m, l, l), b, n, !add(b, n)));",
            steps,
        ),
        (&format!("class D0; {diamonds} def a : D60;"), steps),
        (
            "def o; def a { dag d = !foldl((o), !range(14), d, n, (o d, d)); }",
            "cannot write the records as JSON: they are larger than the limit of 2097152 bytes",
        ),
    ] {
        assert_eq!(message(source.to_owned(), limits), expected, "{source}");
    }
}

#[test]
fn an_error_deep_in_brackets_is_found_in_one_pass() {
    for opening in ["(op [", "(op {", "(op a # ", "A<x = ", "!if(a: ", "[a...", "{a-"] {
        let source = format!("defvar v = {} ;", opening.repeat(100));
        let message = message(source, Limits::default());
        assert!(message.starts_with("expected "), "{opening}: {message}");
    }
}

#[test]
fn size_is_refused() {
    let mut limits = Limits::default();
    limits.input_bytes = 100;
    assert_eq!(
        message("def;".repeat(26), limits),
        "the input and its includes are larger than the limit of 100 bytes"
    );
}

#[test]
fn a_long_line_is_cut() {
    let source = format!("def a {{ string s = \"{}\" y; }}", "x".repeat(100_000));
    assert_eq!(message(source, Limits::default()), "expected `;`, found `y`");
}

#[test]
fn endless_growth_in_an_arm_that_is_not_taken_leaves_room_for_the_rest() {
    let mut limits = Limits::default();
    limits.memory_bytes = 32 << 20;
    let source = r#"class S<int n, string s> { string v = !cond(!le(n, 0): s, 1: S<!sub(n, 1), s # s>.v); }
                    def a { string short = S<2, "ab">.v; int long = !size(!range(600000)); }"#;
    let long = TableGen::new().limits(limits).query_text(
        "test.td",
        source,
        Demand::Everything,
        |records| {
            let a = records.def("a").unwrap();
            assert_eq!(a.get::<&str>("short")?, "abababab");
            a.get::<u32>("long")
        },
    );
    assert_eq!(long.unwrap(), 600_000);
}
