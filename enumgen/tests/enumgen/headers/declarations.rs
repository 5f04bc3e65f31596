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
fn attributes_count_where_a_compiler_counts_them() {
    for (text, ty) in [
        ("enum PACKED E { A };", "u8"),
        ("enum E { A } PACKED;", "u8"),
        ("enum [[gnu::packed]] E { A };", "u8"),
        ("enum E { A } __attribute__((unused, __packed__)) variable;", "u8"),
        ("typedef enum { A } PACKED E;", "u8"),
        ("typedef enum { A } E PACKED;", "u32"),
        ("typedef PACKED enum { A } E;", "u32"),
        ("enum E { A } variable PACKED;", "u32"),
        ("enum [[packed]] E { A };", "u32"),
        ("enum __attribute__((deprecated(\"packed\"), aligned(packed))) E { A };", "u32"),
        ("enum class PACKED E { A };", "i32"),
    ] {
        check(&format!("#define PACKED __attribute__((packed))\n{text}"), &format!("E: {ty} A=0"));
    }
}

#[test]
fn an_enum_goes_by_the_name_that_is_given_to_the_type_itself() {
    for text in [
        "typedef enum tag { A } const E;",
        "typedef const enum tag { A } volatile E;",
        "enum tag { A } typedef E;",
        "typedef enum tag { A } *pointer, array[2], (*function)(int), E, other;",
        "typedef enum E { A } *pointer;",
        "using E = enum { A };",
        "extern \"C\" typedef enum { A } E;",
        "static const enum E { A } first = A, second{A};",
        "struct s *f(void) { enum Local { L }; } enum E { A }; enum E e{}; enum E g() { return A; }",
        "enum E { A }; auto f() -> enum E { return A; }",
        "template <int N, bool = N < 3> void f() {} enum E { A };",
    ] {
        check(text, "E: u32 A=0");
    }
}

#[test]
fn a_typedef_in_c_that_reuses_a_tag_gives_the_size() {
    check("#include <stdint.h>\nenum E { A }; typedef uint8_t E;", "E: u8 A=0");
    check(
        "typedef short E; enum E { A }; enum F { B = sizeof(E), C = sizeof(enum E) };",
        "E: i16 A=0\nF: u32 B=2 C=4",
    );
    check("enum E { A }; typedef enum E E;", "E: u32 A=0");
    super::check_error(
        "enum E { A = 256 }; typedef unsigned char E;",
        "cannot hold all its values",
    );
}

#[test]
fn a_constexpr_object_that_is_made_from_a_literal_is_a_string() {
    let class = "struct Text { constexpr Text(const char *) {} }; template <class> struct Box {};";
    for declaration in [
        r#"inline constexpr Text s = "ab";"#,
        r#"inline constexpr Text s("a" "b");"#,
        r#"inline constexpr Text s{"ab"};"#,
        r#"constexpr Text s = {"ab"};"#,
        r#"constexpr Text s = Text("ab");"#,
        r#"constexpr auto s = Text{"ab"};"#,
        r#"constexpr Box<char> s("ab");"#,
        r#"constexpr auto s = Box<char>("ab");"#,
        r#"constexpr std::string_view s = "ab\0cd";"#,
        r#"const char *const s = "ab\0cd";"#,
    ] {
        check(&format!("{class} {declaration}"), r#"s: &str = "ab""#);
    }
    check(r#"constexpr std::string_view s = "a\0b"sv;"#, r#"s: &str = "a\0b""#);
    let generated = Header::new(&format!(r#"{class} const Text s("ab");"#)).builder().generate();
    crate::support::assert_contains(
        &generated.unwrap().warnings()[0],
        "`s`: it is not `constexpr`",
    );
    check(r#"const char s[] = "a\0b";"#, r#"s: &str = "a\0b""#);
}

#[test]
fn a_mark_makes_a_bit_enum() {
    let header = Header::new(
        "enum __attribute__((flag_enum)) A { A1 = 1 }; enum class [[clang::flag_enum]] B { B1 = 1 };
        #define LLVM_MARK_AS_BITMASK_ENUM(last) LLVM_BITMASK_LARGEST_ENUMERATOR = last
        enum class C { C1 = 1, LLVM_MARK_AS_BITMASK_ENUM(C1) }; enum D { D1 };",
    );
    assert_eq!(outline(header.builder()), "A: u32 A1=1\nB: i32 B1=1\nC: i32 C1=1\nD: u32 D1=0");
    let enums = header.builder().model().unwrap().enums;
    let are_bits: Vec<_> =
        enums.iter().map(|item| item.kind != enumgen::model::EnumKind::Int).collect();
    assert_eq!(are_bits, [true, true, true, false]);
}

#[test]
fn a_bad_byte_matters_only_in_what_is_emitted() {
    let header = Header::new("");
    let read = |bytes: &[u8]| {
        fs::write(header.0.path("input.h"), bytes).map(|()| header.builder()).unwrap()
    };
    assert_eq!(outline(read(b"/* \xa9 */\n\nvoid caf\xe9(); enum E { A };")), "E: u32 A=0");
    for bytes in
        [&b"enum E { caf\xe9 };"[..], b"const char s[] = \"\xe9\";", b"enum E { A = '\xe9' };"]
    {
        crate::support::assert_contains(&crate::support::error(read(bytes)), "UTF-8");
    }
}

#[test]
fn a_trailing_comment_loses_a_leftover_arrow() {
    let header = Header::new(
        "enum E {\nA, //< One.\nB, /// < Two.\nC, /*< Three. */\nD, // < 4\nF, // <five>\n};",
    );
    let cases = header.builder().model().unwrap().enums.remove(0).cases;
    let docs: Vec<_> = cases.iter().map(|case| &*case.doc).collect();
    assert_eq!(docs, ["One.", "Two.", "Three.", "< 4", "<five>"]);
}

#[test]
fn c_may_use_the_keywords_of_cpp() {
    check(
        "struct s { int class, namespace, template, new; }; enum e { public };",
        "e: u32 public=0",
    );
    check("struct s { enum e { A } class; };", "s::e: u32 A=0");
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

#[test]
fn auto_keeps_the_type_of_an_enum_until_an_operator_promotes_it() {
    check(
        "enum __attribute__((packed)) E { A, B }; constexpr auto CAST = E(1); constexpr auto EITHER = 1 ? (A) : B;
        constexpr auto MIXED = 1 ? 2 : B; constexpr auto SUM = A + B;",
        "E: u8 A=0 B=1\nCAST: u8 = 1\nEITHER: u8 = 0\nMIXED: i32 = 2\nSUM: i32 = 1",
    );
}

#[test]
fn a_constant_pointer_and_nested_braces_give_strings() {
    check(
        "static char *const P = \"p\"; struct T {}; constexpr T Q{{\"q\"}};",
        "P: &str = \"p\"\nQ: &str = \"q\"",
    );
}
