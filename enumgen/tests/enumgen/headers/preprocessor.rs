//! Our own preprocessor, and what it leaves to the compiler.

use super::{Header, check, fixture, outline};
use crate::support::{assert_contains, error};

#[test]
fn expands_the_macros_that_the_file_defines() {
    let expected = r#"Shape: u32 ShapePoint=0 ShapeLine=1 ShapeCount=2
Values: u32 SELF=7 AFTER_SELF=8 FLAGS=17 PACKED=65539 LEVEL_2=15 COUNTED=12 OPTIONAL=6 TEXTUAL=7 CHOSEN=2 LAST=3
QUOTED: &str = "a + \"b\\n\"""#;
    assert_eq!(outline(fixture("macros.h")), expected);
}

#[test]
fn takes_macros_from_the_options() {
    assert_contains(&outline(fixture("macros.h").define("LEVEL=1")), "LEVEL_1=15");
    assert_contains(&outline(fixture("macros.h").define("EXTRA")), "CHOSEN=3");
    let header = Header::new("enum E { A OLD = BIT(3) };");
    assert_eq!(outline(header.builder().define("OLD=").define("BIT(n)=(1 << n)")), "E: u32 A=8");
    assert_contains(&error(header.builder().define("1=2")), "invalid `-D 1=2`");
}

#[test]
fn a_macro_does_not_expand_within_itself() {
    check(
        "#define A B\n#define B A\n#define f(x) x\nenum E { A, B, f, G = f(f)};",
        "E: u32 A=0 B=1 f=2 G=2",
    );
}

#[test]
fn the_last_flag_for_a_macro_counts() {
    let header = Header::new("enum E { A,\n#if X\nWithX\n#endif\n};");
    for (flags, has_x) in
        [("-UX -DX", true), ("-DX -UX", false), ("-DX=0 -U X -DX=2", true), ("-DX -DX=0", false)]
    {
        let (status, code) = header.command("absent-compiler", flags);
        assert_eq!((status, code.contains("WithX")), (0, has_x), "{flags}");
    }
}

#[test]
fn includes_are_read_and_give_no_items() {
    let header = Header::new(
        "#define N 1\n#include \"lib/lib.h\"\n#define NAME <lib/lib.h>\n#include NAME
        #ifndef LEVEL\n#define LEVEL 1\n#endif
        OPEN DECLARE(Colour, Red, Green); enum Op { OPS, Last = N + LEVEL + Theirs,\n#include \"rows.def\"\n}; CLOSE",
    )
    .beside("lib/lib.h", "#pragma once\n#include \"more.h\"\n#include \"more.h\"\n#undef N\n#define N 7\n#define LEVEL 30")
    .beside(
        "lib/more.h",
        "#ifndef _MORE_H_\n#define _MORE_H_\nenum Base { Theirs = 100 };\n#define OPS Add, Sub
        #define OPEN namespace lib { inline namespace v1 {\n#define CLOSE } }
        #define DECLARE(name, ...) enum name { __VA_ARGS__ }\n#endif",
    )
    .beside("rows.def", "Row // From a file.");
    let builder = header.builder().include_dir(header.0.path(""));
    let own = "lib::Colour: u32 Red=0 Green=1\nlib::Op: u32 Add=0 Sub=1 Last=137 Row=138";
    assert_eq!(outline(builder.clone()), own);
    assert_eq!(builder.model().unwrap().enums[1].cases[3].doc, "From a file.");
    assert_eq!(builder.generate().unwrap().inputs().len(), 4);
    assert_eq!(
        outline(builder.clone().take_from("*/more.h").own(true)),
        format!("Base: u32 Theirs=100\n{own}")
    );
    assert_contains(
        &error(builder.take_from("mroe.h")),
        "`--from 'mroe.h'` matches no file that was read",
    );
}

#[test]
fn an_ignored_include_is_empty() {
    let header = Header::new("#include \"vendor/a.h\"\n#include <vendor/b.h>\nenum E { A };");
    assert_eq!(outline(header.builder().ignore_include("vendor/*")), "E: u32 A=0");
    let header = Header::new("#include <limits.h>");
    assert_contains(
        &header.command("absent-compiler", "--ignore-include *").1,
        "needs a C++ compiler",
    );
    assert_eq!(header.command("absent-compiler", "--ignore-include limits.h").0, 0);
}

#[test]
fn what_only_a_compiler_can_settle_needs_one() {
    for (line, why) in [
        ("#include <limits.h>", "`limits.h` is in no folder"),
        ("#include \"gone.h\"", "`gone.h` is in no folder"),
        ("#ifdef _LP64\n#endif", "may define `_LP64`"),
        ("#if defined(linux)\n#endif", "may define `linux`"),
        ("#if __cplusplus > 201703L\n#endif", "may define `__cplusplus`"),
        ("#if __has_include(<x>)\n#endif", "may define `__has_include`"),
        ("#ifndef _LP64\n#define _LP64\n#endif", "may define `_LP64`"),
        ("#if SIZE_MAX > 65535\n#endif", "may define `SIZE_MAX`"),
        ("enum E { A = __SIZEOF_LONG__ };", "may define `__SIZEOF_LONG__`"),
        ("enum E : int_fast16_t { A };", "may define `int_fast16_t`"),
        ("#pragma push_macro(\"A\")", "saves or restores a macro"),
        ("enum E { A\\\nB };", "has a backslash in it"),
    ] {
        let (status, message) =
            Header::new(&format!("#include <stdint.h>\n{line}")).command("absent-compiler", "");
        assert_eq!(status, 2, "{line}");
        for part in
            ["this line needs a C++ compiler", why, "input.h:2:", "cannot run `absent-compiler`"]
        {
            assert_contains(&message, part);
        }
    }
}

#[test]
fn what_the_user_has_settled_needs_no_compiler() {
    let header = Header::new(
        "#ifdef __cplusplus\n#if defined _WIN32 || __GNUC__ > 3 || OURS\nenum E { A };\n#endif\n#endif",
    );
    assert_eq!(
        header.command("absent-compiler", "-U_WIN32 -D__GNUC__=4 -o out.rs"),
        (0, String::new())
    );
}

#[test]
fn an_input_that_gives_nothing_says_what_to_pass() {
    let header = Header::new("#include \"colors.h\"\n#define API_LEVEL 3")
        .beside("colors.h", "enum Color { Red };");
    let warnings = header.builder().generate().unwrap().warnings().join("\n");
    for part in
        ["input.h` declares no enum or constant", "`--from 'colors.h'`", "`--macros 'API_*'`"]
    {
        assert_contains(&warnings, part);
    }
}
