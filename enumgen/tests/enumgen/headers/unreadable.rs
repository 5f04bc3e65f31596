//! No value is guessed, and no enum goes missing.

use super::{Header, check, check_error, outline};
use crate::support::{assert_contains, error};

#[test]
fn an_enum_that_needs_more_is_an_error() {
    for (text, cause) in [
        ("enum E { A,\n#include \"cases.def\"\n};", "it has an `#include` inside"),
        ("enum E { A = BASE };", "`BASE` is not defined earlier in this file"),
        ("enum E { A = BIT(1) };", "`BIT` is a function, or a macro or type from another file"),
        ("enum E { CASES(X) };", "`CASES` is a macro from another file"),
        ("enum E { A OLD = 1 };", "`OLD` is a macro from another file, or a comma is missing"),
        ("enum E : word { A };", "`word` is not an integer type that this file defines"),
        ("enum E { A = sizeof(Widget) };", "the size of `Widget` is not known"),
        ("WRAP(enum E { A });", "it is inside a macro from another file"),
        ("enum E { A,\n#ifdef __linux__\nB\n#endif\n};", "it depends on the macro `__linux__`"),
        (
            "#if __STDC_VERSION__ > 1\nenum E { A };\n#endif",
            "it depends on the macro `__STDC_VERSION__`",
        ),
        (
            "#if HAS(x)\n#define N 1\n#else\n#define N 2\n#endif\nenum E { A = N };",
            "it depends on the macro `HAS`",
        ),
        (
            "#include \"gone.h\"\nenum E {\n#if X\nA\n#endif\n};",
            "it depends on the macro `X`, which `gone.h` may define",
        ),
        ("const int K = f();\nenum E { A = K };", "the value of `K` is not known"),
        ("enum E { A = 2147483647 + 1 };", "this overflows a signed integer"),
        ("enum E { A = 1 << 32 };", "the shift count is out of range"),
        ("enum E { A = 1 / 0 };", "this divides by zero"),
        ("enum E { A = 1.5 };", "`1.5` is not an integer"),
        ("enum E : unsigned char { A = 255, B };", "`B` is 256, which `uint8_t` cannot hold"),
        ("enum E { A = -1, B = ~0ull };", "no 64-bit type holds all its values"),
        ("enum E { A, A };", "`A` is declared twice"),
    ] {
        check_error(text, &format!("cannot read enum `E`: {cause}"));
    }
}

#[test]
fn the_error_has_the_place_the_ways_out_and_the_other_enums() {
    let header = Header::new("namespace n {\nenum E { A = X };\nenum F { B = A };\n}");
    let message = error(header.builder());
    for part in
        ["input.h:2:14", "`--preprocess`", "`-D`", "`--skip 'n::E'`", "also unreadable: `n::F`"]
    {
        assert_contains(&message, part);
    }
}

#[test]
fn an_unknown_value_still_hides_an_outer_one() {
    let text = "const int K = 1; namespace n { const int K = f(); enum E { A = K }; }";
    check_error(text, "the value of `K` is not known");
}

#[test]
fn what_is_left_out_need_not_be_readable() {
    let header = Header::new("enum Good { G }; enum Bad { B = X }; enum { P = X, Q };");
    assert_eq!(outline(header.builder().skip("Bad").skip("P")), "Good: u32 G=0");
    assert_eq!(outline(header.builder().only("Good")), "Good: u32 G=0");
    assert_contains(&error(header.builder().only("Q")), "cannot read the enum of `P`");
}

#[test]
fn an_included_file_is_only_skimmed_for_the_macros_that_it_defines() {
    let text = "#include \"config.h\"\nenum E {\n#ifdef WIDE\nA,\n#endif\n#ifdef OTHER\nB,\n#endif\nMORE };";
    let header = Header::new(text)
        .beside("config.h", "#include \"input.h\"\n#include \"deep.h\"\n#define MORE C, D")
        .beside("deep.h", "#include \"config.h\"\n # define WIDE");
    assert_contains(&error(header.builder()), "it depends on the macro `WIDE`, which `");
    assert_contains(&error(header.builder().define("WIDE")), "it depends on the macro `MORE`");
    let settled = header.builder().undefine("WIDE").define("MORE=C");
    assert_eq!(settled.generate().unwrap().inputs().len(), 3);
    assert_eq!(outline(settled), "E: u32 C=0");
}

#[test]
fn a_list_from_a_missing_file_is_not_an_enumerator() {
    for text in [
        "enum E { A, ROWS };\n#undef ROWS",
        "#define ROW(name) name,\nenum E { ROWS };\n#undef ROW",
        "enum E {\n#define ROW(name) name,\nROWS\n#undef ROW\n};",
    ] {
        let message = "cannot read enum `E`: it depends on the macro `ROWS`, which `gone.h` may";
        check_error(&format!("#include \"gone.h\"\n{text}"), message);
    }
    for text in [
        "#define ROW(name) name,\nvoid f();\nenum E { A, B };\n#undef ROW",
        "#undef A\nenum E { A, B };",
        "#define ROW(name) name,\nenum E { ROW(A) B };\n#undef ROW",
        "#define ROW(name) name,\n#undef ROW\nenum E { A, B };",
    ] {
        check(&format!("#include \"gone.h\"\n{text}"), "E: u32 A=0 B=1");
    }
}

#[test]
fn an_enum_behind_an_included_macro_is_not_lost() {
    let macros = "#define WHOLE(name, ...) \\\r\n  enum name { __VA_ARGS__ };\n\
        #define HEAD(name) enum class name\n\
        #define OUTER(name) WHOLE(name, A)\n\
        #define TRAIT(name) template <> struct Is<name> { enum { value = 1 }; };\n\
        #define FIELD(name) enum Good name;\n\
        #define API /* for an enum */\n";
    let header = |line: &str| {
        Header::new(&format!("#include \"macros.h\"\n{line}\nenum Good {{ G }};"))
            .beside("macros.h", macros)
    };
    for (name, rest) in [("WHOLE", "(E, A, B)"), ("HEAD", "(E) { A };"), ("OUTER", "(E)")] {
        let header = header(&format!("{name}{rest}"));
        let message = error(header.builder());
        for part in ["macros.h` defines to declare an enum", "input.h:2:1", "`--preprocess`"] {
            assert_contains(&message, part);
        }
        assert_eq!(outline(header.builder().skip(name)), "Good: u32 G=0");
    }
    assert_eq!(outline(header("TRAIT(int) FIELD(f) API void f();").builder()), "Good: u32 G=0");
}

#[test]
fn an_unreadable_constant_is_a_warning_unless_it_is_asked_for() {
    let header = Header::new("const int GOOD = 1;\nconst int SIZE = sizeof(Widget);");
    let generated = header.builder().generate().unwrap();
    let [warning] = generated.warnings() else { panic!("{:?}", generated.warnings()) };
    assert_contains(warning, "input.h:2:25: cannot read constant `SIZE`");
    assert!(header.builder().skip("SIZE").generate().unwrap().warnings().is_empty());
    assert_contains(&error(header.builder().only("SIZE")), "cannot read constant `SIZE`");
}

#[test]
fn a_header_that_gives_nothing_is_a_warning() {
    let generated = Header::new("void f();").builder().generate().unwrap();
    assert_eq!(generated.warnings(), ["there is no enum or constant to generate"]);
}
