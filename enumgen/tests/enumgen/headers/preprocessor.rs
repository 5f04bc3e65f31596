//! Conditionals and macros, ours and the system's.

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
fn doubt_that_touches_no_value_is_no_error() {
    let export = "#if __GNUC__ >= 4 || __has_attribute(visibility)\n#define API __attribute__((used))\n\
                  #else\n#error old\n#endif\nAPI void f(); enum API E { A };";
    check(export, "E: u32 A=0");
    check(
        "#ifdef __x86_64__\nvoid f(long) {\n#else\nvoid f(int) {\n#endif\n}\nenum E { A };",
        "E: u32 A=0",
    );
    check("#include \"gone.h\"\n#ifndef GUARD\n#define GUARD\nenum E { A };\n#endif", "E: u32 A=0");
}

/// The system's preprocessor, played by a script so that no compiler is needed.
#[cfg(unix)]
mod system {
    use std::process::Output;

    use super::*;

    fn generate(header: &Header, script: &str) -> Output {
        header.0.file("cpp.sh", script);
        let mut command = header.0.command(env!("CARGO_BIN_EXE_enumgen"));
        command.args([
            "generate",
            "input.h",
            "--preprocess",
            "-Ideps",
            "-DX=2",
            "-o",
            "out.rs",
            "-d",
            "out.d",
        ]);
        command.env("CXX", "sh cpp.sh").output().unwrap()
    }

    #[test]
    fn keeps_what_the_input_declares_with_its_comments() {
        let input = "#include \"base.h\"\n/// Ours.\nenum Own {\n  A = BASE, // First.\n#include \"base.h\"\n};\n";
        let header = Header::new(input).beside("base.h", "");
        let script = r#"echo "$@" > arguments; cat <<END
# 1 "input.h"
# 1 "base.h" 1
enum Theirs { T = 4 };
# 2 "input.h" 2

enum Own {
  A = T + 1,
# 1 "base.h" 1
B,
# 6 "input.h" 2
};
END"#;
        assert!(generate(&header, script).status.success());
        let read = |name| std::fs::read_to_string(header.0.path(name)).unwrap();
        assert_eq!(read("arguments"), "-E -w -x c++ -I deps -DX=2 input.h\n");
        assert_contains(&read("out.d"), "base.h");
        let code = read("out.rs");
        for part in ["/// Ours.", "/// First.", "A = 5,", "B = 6,"] {
            assert_contains(&code, part);
        }
        assert!(!code.contains("Theirs"));
    }

    #[test]
    fn passes_on_a_failure() {
        let output = generate(&Header::new(""), "echo 'gone.h: No such file' >&2; exit 1");
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2));
        assert_contains(&message, "the preprocessor `sh cpp.sh` failed on `input.h`");
        assert_contains(&message, "gone.h: No such file");
    }
}
