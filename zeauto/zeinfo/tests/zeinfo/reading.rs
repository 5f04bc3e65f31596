use std::thread;

use zeinfo::types::{ArgAddrSpace, Container, Value};
use zeinfo::{ErrorKind, Limits};

use crate::SMALL;

fn read(text: &str) -> zeinfo::Result<Container> {
    zeinfo::from_str(text)
}

/// [`SMALL`] with its kernel many times over, which is read in pieces.
fn large() -> String {
    let kernel = &SMALL[SMALL.find("  - name").unwrap()..SMALL.find("...").unwrap()];
    SMALL.replace(kernel, &kernel.repeat(250))
}

#[test]
fn reads_every_spelling_that_the_driver_accepts() {
    for clean in [SMALL, &large()] {
        let expected = read(clean).unwrap();
        assert_eq!(expected.kernels[0].name, "on");
        for text in [
            format!("\u{feff}{}", clean.replace('\n', "\r\n")),
            format!("{clean}\0"),
            clean.replace('\n', " # it's [a *note\n# & another\n\n"),
            clean.replace("'1.20'", "1.20"),
            clean.replace("---\n", "").replace("...\n", ""),
            clean.replace(" [ 8, 4, 2 ]", "\n        - 8\n        - 4\n        - 2"),
            clean.replace(" [ 8, 4, 2 ]", " [0x8,\n        4, 2]"),
            clean.replace("true", "yes"),
            clean.replace("true", "ON"),
            clean.replace("\n  ", "\n"),
            serde_json::to_string_pretty(&expected).unwrap(),
        ] {
            assert_eq!(read(&text).unwrap(), expected, "{text}");
        }
    }
}

#[test]
fn unknown_names_are_kept_in_place_and_listed() {
    let text = SMALL
        .replace("global", "generic")
        .replace(
            "      grf_count",
            "      zebra:           1\n      apple:           'true'\n      grf_count",
        )
        .replace("      simd_size", "      shape:           [ 1, 0.5 ]\n      simd_size")
        .replace("...", "later:\n  - a:               0b1\n    b:               null\n...");
    let info = read(&text).unwrap();
    assert_eq!(zeinfo::to_string(&info).unwrap(), text);
    let kernel = &info.kernels[0];
    assert_eq!(kernel.execution_env.unknown.get("zebra"), Some(&Value::Int(1)));
    assert_eq!(
        kernel.payload_arguments[0].addrspace,
        Some(ArgAddrSpace::Unknown("generic".into()))
    );
    let names: Vec<_> = info.unknown_names().iter().map(ToString::to_string).collect();
    let expected = [
        "unknown key `later`",
        "kernels[0].execution_env: unknown key `zebra`",
        "kernels[0].execution_env: unknown key `apple`",
        "kernels[0].execution_env: unknown key `shape`",
        "kernels[0].payload_arguments[0].addrspace: unknown value `generic`",
    ];
    assert_eq!(names, expected);
}

#[test]
fn errors_have_a_path_and_a_line() {
    let env = |key| format!("kernels[0].execution_env.{key}");
    for (from, to, path, line, message) in [
        ("simd_size", "simd", env("simd_size"), 6, "this required key is missing"),
        ("has_dpas:        true", "grf_count: 1", env("grf_count"), 7, "this key appears twice"),
        ("has_dpas:        true", "x: 1\n      x: 2", env("x"), 6, "this key appears twice"),
        ("16", "wide", env("simd_size"), 9, "invalid type: string \"wide\", expected i32"),
        ("16", "4294967296", env("simd_size"), 9, "invalid value: integer `4294967296`"),
        ("true", "1", env("has_dpas"), 7, "expected a boolean"),
        (", 2 ]", "]", env("required_work_group_size"), 8, "expected a list of 3"),
        ("global", "~", "kernels[0].payload_arguments[0].addrspace".into(), 14, "expected a name"),
        ("'1.20'", "'2.0'", "version".into(), 2, "version 2.0 is not supported, only 1.x"),
        ("'1.20'", "new", "version".into(), 2, "expected a version such as `1.20`"),
        ("version", "edition", "version".into(), 2, "this required key is missing"),
    ] {
        for text in [SMALL, &large()] {
            let error = read(&text.replace(from, to)).unwrap_err();
            assert_eq!(
                (error.path(), error.position().unwrap().0),
                (Some(&*path), line),
                "{error}"
            );
            assert!(
                error.message().contains(message) && error.kind() == ErrorKind::Invalid,
                "{error}"
            );
        }
    }
}

#[test]
fn stray_characters_are_named() {
    for (to, message) in [
        ("\n\t", "YAML is indented with spaces, not tabs"),
        ("\n\x1b", "control characters are not allowed"),
    ] {
        let error = read(&SMALL.replace("\n  ", to)).unwrap_err();
        assert_eq!((error.message(), error.position()), (message, Some((4, 1))));
    }
}

#[test]
fn a_string_that_spans_what_looks_like_an_item_is_one_string() {
    let info = read(&large().replace("name:            on", "name: 'a\n  - b'")).unwrap();
    assert_eq!((info.kernels.len(), &*info.kernels[39].name), (250, "a - b"));
}

#[test]
fn text_may_hold_several_documents() {
    assert_eq!(zeinfo::read(large().repeat(2).as_bytes()).unwrap().len(), 2);
    assert_eq!(read(&SMALL.repeat(2)).unwrap_err().message(), "expected one document, and found 2");
}

#[test]
fn runaway_text_is_refused_on_a_small_stack() {
    let refuse_all = || {
        let nested = "this nests deeper than the limit of 32";
        for (extra, message) in [
            ("[".repeat(200_000), nested),
            ("[']', ".repeat(200_000), nested),
            (format!("\n{}", "- ".repeat(200_000)), nested),
            (format!("a\n  'b\ny: {}'", "{".repeat(200_000)), nested),
            (format!("[a\n  'b, {}'", "[".repeat(200_000)), nested),
            ("&a [1]\ny: [*a, *a]".into(), "zeInfo has no YAML anchors or aliases"),
            (
                "a\u{2028}y: &a 1".into(),
                "a Unicode line separator or byte-order mark must be escaped",
            ),
        ] {
            let error = read(&SMALL.replace("...", &format!("x: {extra}"))).unwrap_err();
            assert_eq!((error.kind(), error.message()), (ErrorKind::Refused, message));
        }
        let deepest = format!("x: {}{}", "{a: ".repeat(31), "}".repeat(31));
        let info = read(&SMALL.replace("...", &deepest)).unwrap();
        assert_eq!(read(&zeinfo::to_string(&info).unwrap()).unwrap(), info);
    };
    thread::Builder::new().stack_size(256 << 10).spawn(refuse_all).unwrap().join().unwrap();
}

#[test]
fn limits_cover_all_the_documents_in_a_file() {
    let mut limits = Limits::default();
    limits.tokens = 60;
    assert!(zeinfo::read_within::<Container>(SMALL.as_bytes(), limits).is_ok());
    let error = zeinfo::read_within::<Container>(SMALL.repeat(2).as_bytes(), limits).unwrap_err();
    assert!(error.message().contains("more keys and values than the limit"), "{error}");
}
