//! The compiler's preprocessor, played by a script so that no compiler is needed.

use std::fs;

use super::Header;
use crate::support::{assert_contains, tests_folder};

/// What a compiler for a 32-bit target says of itself.
const PREDEFINED: &str = r#"cat <<END
# 0 "<built-in>"
#define __i386__ 1
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 4
#define __SIZEOF_POINTER__ 4
#define __SIZEOF_WCHAR_T__ 4
# 1 "input.h"
END
"#;

fn generate(header: &Header, script: &str, flags: &str) -> (i32, String) {
    header.0.file("compiler.sh", script);
    header.command(tests_folder().join("headers/fixtures/compiler.sh"), flags)
}

#[test]
fn keeps_what_the_input_declares_with_its_comments_and_the_compilers_sizes() {
    let input = "#include <base.h>\n/// Ours.\nenum Own {\n  A = BASE, // First.\n#include <row.h>\n};\n#define OURS 3\n";
    let header =
        Header::new(input).beside("system/base.h", "").beside("system/row.h", "B, // Second.");
    let script = r#"cat <<END
# 1 "system/base.h" 1
enum Theirs { T = sizeof(long) };
# 2 "input.h" 2

enum Own {
  A = T + 1,
# 1 "system/row.h" 1
B,
# 6 "input.h" 2
};
#define OURS 3
END"#;
    let flags = "-Ideps -DX=2 -UY --macros * -o out.rs -d out.d";
    assert_eq!(generate(&header, &format!("{PREDEFINED}{script}"), flags), (0, String::new()));
    let read = |name| fs::read_to_string(header.0.path(name)).unwrap();
    assert_contains(&read("arguments"), "-E -w -dD -dI -x c++ -I deps -UY -DX=2 input.h\n");
    assert_contains(&read("out.d"), "system/base.h");
    let code = read("out.rs");
    for part in ["/// Ours.", "/// First.", "/// Second.", "A = 5,", "B = 6,", "OURS: i32 = 3"] {
        assert_contains(&code, part);
    }
    assert!(!code.contains("Theirs") && !code.contains("SIZEOF"));
}

#[test]
fn a_macro_that_a_pragma_restores_is_not_guessed() {
    let header = Header::new("#define M 2\n#pragma pop_macro(\"M\")");
    let (_, printed) = generate(&header, &format!("{PREDEFINED}echo '#define M 2'"), "--macros M");
    assert_contains(&printed, "input.h:2:9: cannot read constant `M`");
}

#[test]
fn a_compiler_for_another_target_is_refused() {
    let (status, message) =
        generate(&Header::new(""), PREDEFINED, "--preprocess --target aarch64-unknown-linux-gnu");
    assert_eq!(status, 2);
    assert_contains(&message, "does not compile for the target `aarch64-unknown-linux-gnu`");
}

#[test]
fn a_missing_include_is_named_unless_it_is_ignored() {
    let header = Header::new("\n#include <gone.h>");
    for report in ["gone.h: No such file or directory", "'gone.h' file not found"] {
        let script = format!(
            "for last; do :; done\ntest -f \"$last/gone.h\" || {{ echo \"input.h:2:10: fatal error: {report}\" >&2; exit 1; }}\n{PREDEFINED}"
        );
        let (status, message) = generate(&header, &script, "");
        assert_eq!(status, 2);
        for part in
            ["cannot find the include `gone.h`", "input.h:2:1", "`--ignore-include 'gone.h'`"]
        {
            assert_contains(&message, part);
        }
        assert_eq!(generate(&header, &script, "--ignore-include gone.*").0, 0);
    }
}

#[test]
fn a_compiler_that_fails_or_runs_away_is_an_error() {
    for (script, flags, message) in [
        ("echo 'no licence' >&2; exit 1", "", "no licence"),
        ("true", "", "does not say how wide its types are"),
        ("yes", "--limit input-bytes=1K", "expands past the limit of 1024 bytes"),
        ("sleep 600", "--limit compiler-seconds=1", "more than the limit of 1 seconds"),
    ] {
        let (status, printed) =
            generate(&Header::new(""), script, &format!("--preprocess {flags}"));
        assert_eq!(status, 2);
        assert_contains(&printed, message);
    }
}

#[test]
fn what_the_compiler_may_find_or_obey_is_left_to_it() {
    let script = format!("{PREDEFINED}echo 'enum Theirs {{ A }};'");
    for text in [
        "#include <sys/socket.h>",
        "#define UINT8_MAX 5\n#include <stdint.h>",
        "#undef INT8_MAX\n#include <stdint.h>",
        "#define JOIN(a, b) a##b\n#define NAME(b) JOIN(A, b)\nenum E { NAME(__LINE__) };",
        "#include <stdint.h>\n#define Q(a) #a\n#define TEXT(a) Q(a)\nconst char S[] = TEXT(INT8_MAX);",
        "#pragma GCC error \"no\"",
        "#pragma GCC optimize(\"short-enums\")",
        "#ifndef _STDC_PREDEF_H\n#endif",
    ] {
        let (_, printed) = generate(&Header::new(text), &script, "--ignore-include *");
        assert_contains(&printed, "enum Theirs");
    }
    let script = format!("{PREDEFINED}echo '#pragma GCC optimize(\"short-enums\")'");
    let (_, printed) = generate(&Header::new(""), &script, "--preprocess");
    assert_contains(&printed, "this pragma changes the size of enums");
}
