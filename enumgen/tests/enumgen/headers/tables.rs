//! X-macro tables. The sets are tested further in `examples/visaasm`.

use enumgen::Format;
use enumgen::model::ConstantValue;

use super::{Header, check_error, outline};
use crate::support::{Scratch, assert_contains, error};

const RELOCATIONS: &str = "\
#ifndef RELOC
#error \"RELOC must be defined\"
#endif
// RELOC(name, value)
#define OLD_RELOC(name, value) RELOC(name, value)
RELOC(R_NONE, 0) // Nothing.
RELOC(R_LOW,
      0x10)
#ifdef OTHER
OTHER(R_OTHER, 5)
#endif
OLD_RELOC(R_HIGH, R_LOW + 1)
#undef RELOC
";

#[test]
fn rows_are_the_calls_of_a_macro() {
    let header = Header::new(RELOCATIONS);
    let table = |pattern| outline(header.builder().table(pattern));
    assert_eq!(
        table("elf::Reloc=RELOC(symbol, value)"),
        "elf::Reloc: u32 R_NONE=0 R_LOW=16 R_HIGH=17"
    );
    assert_eq!(table(" Reloc = RELOC(symbol,_) "), "Reloc: u32 R_NONE=0 R_LOW=1 R_HIGH=2");
    let both = header.builder().table("A=RELOC(symbol, ...)").table("B=OTHER(symbol, value)");
    assert_eq!(both.model().unwrap().enums[0].cases[0].doc, "Nothing.");
    assert_contains(&outline(both), "\nB: u32 R_OTHER=5");
}

#[test]
fn a_table_stands_in_for_the_enum_that_its_rows_fill() {
    let header = Header::new("const int K = 4;\n#define X(a, b) a = b,\nenum Op { X(Add, K) };");
    assert_eq!(outline(header.builder().table("Op=X(symbol, value)")), "Op: u32 Add=4\nK: i32 = 4");
}

#[test]
fn a_null_string_is_empty_until_set() {
    let header = Header::new("R_CSTR(A, nullptr) R_CSTR(B, NULL) R_CSTR(C, 0)");
    let model = header.builder().table("T=R_*(symbol, default)").model().unwrap();
    let defaults: Vec<_> =
        model.enums[0].cases.iter().filter_map(|row| row.default_value()).collect();
    assert_eq!(defaults, [&ConstantValue::String(String::new()); 3]);
}

#[test]
fn rows_come_from_includes_and_their_macros() {
    let header = Header::new("#include \"rows.h\"\nROW(B) WIDE(C)")
        .beside("rows.h", "#define WIDE(x) ROW(x)\nROW(A)");
    assert_eq!(outline(header.builder().table("T=ROW(symbol)")), "T: u32 A=0 B=1 C=2");
}

#[test]
fn a_type_is_named_as_in_c_or_as_intel_does() {
    let header = Header::new(
        r#"R(A, ET_BOOL_TRUE, "", 0) R(B, ET_2xINT32, "", 0) R(C, DWORD, "", -1) R(D, debugString, "", 0)
        R(E, unsigned short, "", 1) R(F, const char *, "", "f") R(G, ET_INT32, "-g", UINT_MAX)"#,
    );
    let model = header.builder().table("T=R(symbol, type, string, default)").model().unwrap();
    let types: Vec<_> =
        model.enums[0].cases.iter().map(|row| row.default_value().unwrap().rust_type()).collect();
    assert_eq!(types, ["bool", "u64", "u32", "&str", "u16", "&str", "i32"]);
}

#[test]
fn a_bad_pattern_or_row_is_an_error() {
    for (pattern, text, message) in [
        ("ROW(symbol)", "", "expected `Name=MACRO(column, ...)`"),
        ("T=ROW(symbol, vaule)", "", "did you mean `value`?"),
        ("T=ROW(symbol, symbol)", "", "it has `symbol` twice"),
        ("T=ROW(value)", "", "it has no `symbol` column"),
        ("T=RWO(symbol)", "ROW(A)", "the table `T` has no rows: nothing calls `RWO`"),
        ("T=ROW(symbol)", "ROW(A, 1)", "this row has 2 columns, and the pattern has 1"),
        ("T=ROW(symbol)", "ROW(A) ROW(A)", "`A` has two rows"),
        ("T=ROW(symbol)", "ROW()", "this row's symbol is not one word"),
        ("T=ROW(symbol)", "ROW(A) WIDE(B) ROW(C)", "`WIDE` is not declared"),
        ("T=ROW(symbol)", "WIDE(A) ROW(B)", "`WIDE` is not declared"),
        (
            "T=ROW(symbol)",
            "int all[] = { ROW(A), MORE, ROW(C) };",
            "`MORE` is not defined, and may be a macro that gives rows",
        ),
        ("T=ROW(symbol)", "int all[] = { ROW(A), WIDE(B) };", "`WIDE` is not defined"),
        ("T=R_*(symbol, default)", "R_INT32(A, BASE)", "`BASE` is not declared"),
        ("T=R_*(symbol, default)", "R_FLOAT(A, 0)", "`FLOAT` is not a known type"),
        ("T=R_*(symbol, default)", "R_BOOL(A, 2)", "`bool` cannot hold 2"),
        ("T=R_*(symbol, default)", "R_CSTR(A, 1)", "expected a string, found `1`"),
        ("T=R(symbol, value, default)", "R(A, 1, 0) R(B, 1, 0)", "the value of another row"),
    ] {
        assert_contains(&error(Header::new(text).builder().table(pattern)), message);
    }
    check_error("ROW(A, 1)", "--table 'Name=ROW(symbol, value)'");
}

#[test]
fn sets_compile_whatever_their_names_and_types() {
    let header = Header::new(
        r#"
        O_BOOL(O_New, "New", K_A, 0, "One, " "two.")
        O_INT64(O_Type, "Type", K_B, -1, "")
        O_UINT64(O_Mask, "Mask", K_A, -1, "")
        O_UINT8(O_SetMask, "SetMask", K_A, LEVEL, "")
        O_CSTR(O_Next, "-next */", K_A, "a\"b", "```")
        KNOB(Len, ET_INT32, 3) KNOB(IntoBar, ET_BOOL, true)
        ONE(Only, "text")
        "#,
    );
    let builder = (header.builder().define("LEVEL=7"))
        .table("Option=O_*(symbol, string, kind, default, doc)")
        .table("knobs::Knob=KNOB(symbol, type, default)")
        .table("One=ONE(symbol, default)");
    let scratch = Scratch::new();
    builder.generate().unwrap().write(scratch.path("sets.rs")).unwrap();
    let library =
        "//! Docs.\n#![no_std]\n/// Docs.\npub mod sets;\nmod private { include!(\"sets.rs\"); }";
    scratch.file("lib.rs", library);
    scratch.lint("2021");
    let program = r#"mod sets; fn main() {
        let mut set = sets::AOptions::new();
        print!("{} {} {} {}|", set.new_(), set.mask(), set.set_mask_(), set.o_next());
        print!("{}|", set.set_by_name("SetMask", 256).unwrap_err());
        print!("{} {}|", sets::BOptions::new().r#type(), sets::Option::New.description());
        print!("{} {}", sets::knobs::KnobSet::new().set_len(4).len(), sets::OneSet::new().only());
    }"#;
    scratch.file("main.rs", program);
    scratch.run("rustc", &["main.rs", "--edition=2024"]);
    assert_eq!(
        scratch.run(scratch.path("main"), &[]),
        "false 18446744073709551615 7 a\"b|`SetMask` is of type u8, which cannot hold 256|-1 One, two.|4 text"
    );
}

#[test]
fn markdown_lists_kinds_types_and_defaults() {
    let header = Header::new("R_INT32(Size, Kernel, -1)");
    let builder = header.builder().table("T=R_*(symbol, kind, default)").format(Format::Markdown);
    assert_contains(builder.generate().unwrap().text(), "| `Size` | `Kernel` | `i32` | -1 |");
}

#[test]
fn a_macro_that_may_give_rows_spoils_the_table_however_it_is_selected() {
    for text in [
        "MORE(A) ROW(B)",
        "MORE ROW(B)",
        "MORE(ROW(A)) ROW(B)",
        "ROW(A) MORE",
        "int all[] = { MORE(A), ROW(B) };",
    ] {
        let message = error(Header::new(text).builder().table("T=ROW(symbol)").only("T"));
        assert_contains(&message, "`MORE` is not defined, and may be a macro that gives rows");
    }
    let header = Header::new("void f(int); ROW(A)");
    assert_eq!(outline(header.builder().table("T=ROW(symbol)")), "T: u32 A=0");
}
