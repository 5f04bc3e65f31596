//! What is taken from a header, and with which values and comments.

use std::fs;

use super::{Header, check, fixture, outline};
use crate::support::{Scratch, tests_folder};

#[test]
fn takes_enums_and_constants_and_passes_over_the_rest() {
    let expected = r#"gl_result_t: i32 GL_RESULT_OK=0 GL_RESULT_LOST=-3 GL_RESULT_GONE=-2
Colour: u8 RED=1 CRIMSON=1
Tag: u32 TEAL=0
Forward: i16 Old=2 New=3
outer::inner::Operand: u32 First=0 Second=10
outer::Widget::State: u32 Idle=30 Busy=31
outer::Widget::Secret: i32 Key=62
outer::inner::BASE: i32 = 10
outer::inner::NEXT: i32 = 11
outer::BASE: u64 = 20
outer::LOOSE: u32 = 40
outer::Parent::BASE: i16 = 30
outer::JOINED: &str = "a\tbAé"
outer::RAW: &str = "enum \"Not\" { Here }; // )\" "
outer::VIEW: &str = "a\tbAé"
outer::ENABLED: bool = true
outer::DEDUCED: u64 = 1099511627776"#;
    assert_eq!(outline(fixture("declarations.h")), expected);
}

#[test]
fn computes_in_the_types_of_c() {
    let model = fixture("expressions.h").model().unwrap();
    let types: Vec<_> = model.enums.iter().map(|item| item.repr.rust_name()).collect();
    assert_eq!(types, ["u32", "u32", "i8", "u32", "i64", "u16", "u32"]);
    let checks = &model.enums[6].cases;
    let failed = checks.iter().filter(|case| case.value != 1).map(|case| &*case.symbol);
    assert_eq!((checks.len(), failed.collect()), (20, Vec::<&str>::new()));
}

#[test]
fn an_anonymous_enum_is_named_only_by_a_namespace_that_it_has_to_itself() {
    check("namespace Op { enum { A, B }; }", "Op: u32 A=0 B=1");
    check("namespace Op { enum { A }; void f(); }", "Op::A: u32 = 0");
    check(
        "namespace Op { enum { A }; } namespace Op { enum { B }; }",
        "Op::A: u32 = 0\nOp::B: u32 = 0",
    );
    check("struct Op { enum : char { A = -1 }; };", "Op::A: i8 = -1");
    check("enum { A };", "A: u32 = 0");
}

#[test]
fn macros_from_other_files_do_not_hide_declarations() {
    check("BEGIN_DECLS\ntypedef enum { A } e;\nEND_DECLS", "e: u32 A=0");
    check("PUSH(1) const int K = 1; POP()", "K: i32 = 1");
    check("class API(x) Outer : Base<A<1>> { enum API E { A }; };", "Outer::E: u32 A=0");
    check("class API Outer FINAL { enum E { A }; };", "Outer::E: u32 A=0");
    check("typedef enum { A } __packed e DEPRECATED(\"x\");", "e: u32 A=0");
    check("API struct s *f(void) { enum Local { L }; } enum E { A };", "E: u32 A=0");
}

#[test]
fn c_may_use_the_keywords_of_cpp() {
    check(
        "struct s { int class, namespace, template, new; }; enum e { public };",
        "e: u32 public=0",
    );
    check("typedef struct { enum Kind { A } kind; } Node;", "Node::Kind: u32 A=0");
    check(
        "enum same { same = 2 }; enum e { B = (enum same)same };",
        "same: u32 same=2\ne: u32 B=2",
    );
}

#[test]
fn comments_beside_an_item_are_its_docs() {
    let header = Header::new(
        "// Copyright someone\nenum First { F };

// Far away.

////////////////
/**
 * @brief What it is.
 *
 * More.
 */
typedef enum { // Opens.
  A,
  B, ///< Behind,
     ///< on two lines.
  // Above.
  C = 5 /* Inside. */,
  D, E, // Only the last.
} Second;",
    );
    let model = header.builder().model().unwrap();
    assert_eq!([&model.enums[0].doc, &model.enums[1].doc], ["", "What it is.\n\nMore."]);
    let docs: Vec<_> = model.enums[1].cases.iter().map(|case| &*case.doc).collect();
    assert_eq!(
        docs,
        ["Opens.", "Behind,\non two lines.", "Above.\n\nInside.", "", "Only the last."]
    );
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let text = fs::read_to_string(tests_folder().join("headers/fixtures/macros.h")).unwrap();
    let saved = format!("\u{feff}{}", text.replace('\n', " \t\r\n").trim_end());
    check(&saved, &outline(fixture("macros.h")));
    check(
        "#define\u{a0}N\u{a0}(2)\n\u{feff}typedef\u{a0}enum\u{a0}{\u{3000}A = N }\u{200b}e;",
        "e: u32 A=2",
    );
}

#[test]
fn hostile_text_stays_text_and_the_output_runs() {
    let header = Header::new(
        "// */ \" <b> [x] \\ \u{202e}\n// ```\n// panic!()\nenum Option { None, Some = -1, self, $a };\n\
         constexpr char TEXT[] = \"\\\"*/\\r\u{202e}\";\nenum class Empty : bool {};",
    );
    let scratch = Scratch::new();
    let all = fixture("declarations.h").input(header.0.path("input.h")).generate().unwrap();
    all.write(scratch.path("all.rs")).unwrap();
    scratch.file("lib.rs", "//! Docs.\n#![no_std]\n/// Docs.\npub mod all;");
    scratch.lint("2024");
    let program = r#"mod all; fn main() {
        print!("{} {:?} {}", all::outer::inner::Operand::Second as usize, all::TEXT, all::GlResult::Gone);
    }"#;
    scratch.file("main.rs", program);
    scratch.run("rustc", &["main.rs", "--edition=2021"]);
    assert_eq!(scratch.run(scratch.path("main"), &[]), r#"10 "\"*/\r\u{202e}" GL_RESULT_GONE"#);
}

#[test]
fn an_assertion_leaves_an_anonymous_enum_alone_in_its_namespace() {
    super::check("namespace Op { enum { A, B }; static_assert(B == 1); }", "Op: u32 A=0 B=1");
}
