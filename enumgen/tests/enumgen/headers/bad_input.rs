//! Damaged and runaway input gets an error, even on a small stack.

use std::{fs, thread};

use enumgen::Limits;

use super::{Header, check_error};
use crate::support::{assert_contains, error, tests_folder};

#[test]
fn damage_is_named() {
    for (text, message) in [
        ("enum E { A }; /* and", "this comment is never closed"),
        ("const char *s = R\"x(and", "this string is never closed"),
        ("const char *s = \"and;\n", "this quote is never closed"),
        ("#ifdef A\nenum E { A };", "this conditional has no `#endif`"),
        ("#endif", "this `#endif` has no `#if`"),
        ("#if 1\n#else\n#else\n#endif", "this `#else` follows `#else`"),
        ("#if 1 +\n#endif", "expected a value"),
        ("#ifdef\n#endif", "expected a macro's name"),
        ("#define F(a, a) a", "this macro's parameters are malformed"),
        ("#define F(a) a\nF(1, 2)", "`F` takes 1 arguments, and is given 2"),
        ("#define F(a) a\nF(1", "this call of `F` is never closed"),
        ("#error not today", "#error not today"),
        ("#defin A", "unknown directive `#defin`"),
        ("enum E { A, B", "this `{` is never closed"),
        ("enum E { A = (1 };", "this `}` does not match `(`"),
        ("\u{1b}[1menum E { A };", "the character \"\\u{1b}\" has no meaning in C"),
        ("}", "this `}` closes nothing"),
        ("typedef enum { A } na", "expected `;` after it"),
        ("const int K = 12", "this declaration has no end"),
        ("\u{7f}ELF\u{2}\u{1}\0\0", "this file is binary, not text"),
    ] {
        check_error(text, message);
    }
}

#[test]
fn nesting_is_limited() {
    let many = |text: &str| text.repeat(200_000);
    let cases = [
        (format!("enum E {{ A = {} }};", many("(")), "brackets nest deeper than the limit of 256"),
        (format!("enum E {{ A = {}1 }};", many("~")), "operators nest deeper"),
        (format!("enum E {{ A = {}1 }};", "1?1:".repeat(999)), "operators nest deeper"),
        ("#include \"input.h\"".to_owned(), "includes nest deeper"),
        ("enum e ".repeat(999), "declarations nest deeper"),
        ("#if 1\n".repeat(999), "conditionals nest deeper"),
        (format!("namespace {}a {{}}", "a::".repeat(999)), "scopes nest deeper"),
        (
            format!("#define F(x) x\n{}{}", "F(".repeat(300), ")".repeat(300)),
            "macro calls nest deeper",
        ),
    ];
    let check_all = move || cases.iter().for_each(|(text, message)| check_error(text, message));
    thread::Builder::new().stack_size(256 << 10).spawn(check_all).unwrap().join().unwrap();
}

#[test]
fn doubling_is_limited() {
    let mut limits = Limits::default();
    limits.memory_bytes = 4 << 20;
    let chain = |first: &str| {
        let defines = (0..64).map(|n| format!("#define M{} M{n} M{n}\n", n + 1));
        format!("#define M0 {first}\n{}M64", defines.collect::<String>())
    };
    let nested = |body: &str| {
        format!("#define G(x) {body}\n#define F(x) G(x)\n{}a{}", "F(".repeat(64), ")".repeat(64))
    };
    for text in [chain("x"), chain(""), nested("x x"), nested("x##x"), nested("#x #x")] {
        let message = error(Header::new(&text).builder().limits(limits));
        assert_contains(&message, "this expands past the limit of 4194304 bytes");
    }
}

#[test]
fn a_file_cut_anywhere_gives_no_other_values() {
    let text = fs::read_to_string(tests_folder().join("headers/fixtures/declarations.h")).unwrap();
    let header = Header::new(&text);
    let whole = header.builder().document().unwrap();
    let mut accepted = 0;
    for (cut, _) in text.char_indices() {
        header.0.file("input.h", &text[..cut]);
        match header.builder().document() {
            Ok(part) => {
                assert!(whole.enums.starts_with(&part.enums), "cut at {cut}");
                assert!(whole.constants.starts_with(&part.constants), "cut at {cut}");
                accepted += usize::from(!part.enums.is_empty());
            }
            Err(error) => assert_contains(&error.to_string(), "input.h:"),
        }
    }
    assert!(accepted >= 8, "{accepted}");
}
