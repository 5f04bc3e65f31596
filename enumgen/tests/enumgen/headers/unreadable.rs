//! No value is guessed, and no enum goes missing.

use super::{Header, check, check_error, outline};
use crate::support::{assert_contains, error};

#[test]
fn an_enum_that_needs_more_is_an_error() {
    for (text, cause) in [
        ("enum E { A = BASE };", "`BASE` is not declared"),
        ("enum E { A = BIT(1) };", "`BIT` is a function, or a macro that is not defined"),
        ("enum E { CASES(X) };", "`CASES` is not understood here"),
        ("enum E { A OLD = 1 };", "`OLD` is not understood here"),
        ("enum PACKED E { A };", "`PACKED` is not understood here"),
        ("enum ALIGNED(1) E { A };", "`ALIGNED` is not understood here"),
        ("enum E SMALL { A };", "`SMALL` is not understood here"),
        ("enum class E SMALL { A };", "`SMALL` is not understood here"),
        ("typedef enum E { A } PACKED name;", "`PACKED` is not understood here"),
        ("enum E { A } __packed;", "`__packed` is not understood here"),
        ("enum E { A = nullptr };", "`nullptr` is a pointer"),
        ("enum E { A = (void *)0 };", "`void` is a type"),
        ("BEGIN enum E { A };", "`BEGIN` is not understood here"),
        ("enum __attribute__((mode(QI))) E { A };", "an attribute `mode` changes its size"),
        (
            "typedef int word __attribute__((mode(QI))); enum E : word { A };",
            "`word` is not a known integer type",
        ),
        (
            "enum F { X }; constexpr F operator|(F, F); enum E { A = X | X };",
            "this `|` may call an overload",
        ),
        ("enum E { A = sizeof(Widget) };", "the size of `Widget` is not known"),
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
    for part in ["input.h:2:14", "`--skip 'n::E'`", "also unreadable: `n::F`"] {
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
fn a_macro_that_nothing_defines_hides_no_enum() {
    for (text, message) in [
        (
            "DECLARE(E, A, B);",
            "`DECLARE` is not declared, and may be a macro that declares an enum",
        ),
        ("struct S { declare(E, A) };", "`declare` is not declared"),
        ("OPEN void f(); enum E { A }; CLOSE", "`CLOSE` is not declared"),
        (
            "class API Outer { enum E { A }; };",
            "cannot read enum `Outer::E`: `API` is not understood",
        ),
        (
            "class Outer FINAL { enum E { A }; };",
            "cannot read enum `Outer::E`: `FINAL` is not understood",
        ),
        (
            "namespace n HIDDEN { enum E { A }; }",
            "cannot read enum `n::E`: `HIDDEN` is not understood",
        ),
    ] {
        check_error(text, message);
    }
    let header = Header::new("TRAIT(int) enum E { A };");
    assert_eq!(outline(header.builder().skip("TRAIT")), "E: u32 A=0");
    check(
        "struct S { S(int); explicit(true) S(); }; void (*f)(); static_assert(1); enum E { A };",
        "E: u32 A=0",
    );
}

#[test]
fn an_enum_in_a_template_is_a_warning() {
    let header = Header::new("template <class T> struct Box { enum Kind { A }; }; enum E { B };");
    let generated = header.builder().generate().unwrap();
    assert_contains(
        &generated.warnings().concat(),
        "cannot read enum `Box::Kind`: it is in a template",
    );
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
fn an_auto_constant_that_may_be_an_integer_is_a_warning() {
    let header = Header::new(
        "enum E { A }; constexpr auto BIT = bit(3); constexpr auto HALF = 0.5; constexpr auto CALL = [] {};",
    );
    let generated = header.builder().generate().unwrap();
    let [warning] = generated.warnings() else { panic!("{:?}", generated.warnings()) };
    assert_contains(warning, "cannot read constant `BIT`: `bit` is a function");
}
