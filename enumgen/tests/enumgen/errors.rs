//! Enums that cannot be Rust are errors that point at the cause.

use enumgen::Builder;

use crate::support::{Scratch, assert_contains, error, fixture};

#[test]
fn impossible_enums() {
    let deep = format!(
        r#"def E : I32Enum<"E", "", []> {{ let cppNamespace = "{}"; }}"#,
        "::a".repeat(200_000)
    );
    let scratch = Scratch::new();
    for (schema, message) in [
        (
            r#"def E : I32Enum<"E", "", [I32EnumCase<"A", 0>, I32EnumCase<"A", 1>]>;"#,
            "`E` has two cases named `A`",
        ),
        (
            r#"def E : IntEnum<"E", "", [EnumCase<"A", 256, "a", 8>], 8>;"#,
            "the value 256 of `A` does not fit the 8 bits of `E`",
        ),
        (r#"def E : IntEnum<"E", "", [], 128>;"#, "`E` is 128 bits wide"),
        (&deep, "nest deeper than the limit of 256"),
    ] {
        let error = error(Builder::new().input(scratch.schema("Bad.td", schema)));
        assert_contains(&error, message);
        assert_contains(&error, "Bad.td:2:");
    }
}

#[test]
fn too_many_cases() {
    let scratch = Scratch::new();
    let mut limits = enumgen::Limits::default();
    limits.cases = 1024;
    let shared = r#"
        defvar cases = !foreach(i, !range(500), I32EnumCase<"C" # i, i>);
        foreach n = 1...100 in def E # n : I32Enum<"E" # n, "", cases>;"#;
    let long: String = (0..1025).map(|number| format!("C{number},")).collect();
    for input in [
        scratch.schema("Shared.td", shared),
        scratch.file("long.h", &format!("enum E {{ {long} }};")),
    ] {
        assert_contains(
            &error(Builder::new().input(input).limits(limits)),
            "the enums have more cases than the limit of 1024",
        );
    }
}

#[test]
fn missing_inputs() {
    assert_contains(&error(Builder::new()), "there is no input");
    // Inputs are read at once, but the error is always that of the first.
    assert_contains(
        &error(fixture("Shop.td").input("First.td").input("Second.td")),
        "cannot read `First.td`",
    );
}

#[test]
fn a_small_stack_is_enough() {
    let thread = std::thread::Builder::new().stack_size(64 << 10);
    let generated =
        thread.spawn(|| fixture("Shop.td").serde(true).generate()).unwrap().join().unwrap();
    assert_contains(generated.unwrap().text(), "pub enum Size");
}
