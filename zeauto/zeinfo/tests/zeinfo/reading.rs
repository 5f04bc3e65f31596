use std::thread;

use zeinfo::types::{ArgAddrSpace, Container, Value};
use zeinfo::{ErrorKind, Limits};

use crate::{SMALL, with};

fn read(text: &str) -> zeinfo::Result<Container> {
    zeinfo::from_str(text)
}

/// [`SMALL`] with its kernel many times over.
fn large() -> String {
    let kernel = &SMALL[SMALL.find("  - name").unwrap()..SMALL.find("...").unwrap()];
    SMALL.replace(kernel, &kernel.repeat(50))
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
            clean.replace("    ", "\t").replace("\n\t\t", "\n\t\t\t"),
            clean.replace("simd_size:       ", "simd_size:").replace("name:            ", "name:"),
            clean.replace("size:            8", "size : 008"),
            clean.replace("- name", "-\n    name"),
            serde_json::to_string(&expected).unwrap(),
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
        (
            "has_dpas:        true",
            "x: 1\n      x: 2",
            "kernels[0].execution_env".into(),
            6,
            "the key `x` appears twice",
        ),
        (
            "    payload",
            "    name: on\n    payload",
            "kernels[0].name".into(),
            10,
            "this key appears twice",
        ),
        (
            "      simd",
            "       simd",
            "kernels[0].execution_env".into(),
            9,
            "expected this to line up",
        ),
        (
            "simd_size:",
            "simd_size",
            "kernels[0].execution_env".into(),
            9,
            "expected a key and a colon",
        ),
        (" on", " \"o\\qn\"", "kernels[0].name".into(), 4, "this is not a valid escape"),
        (", 2 ]", ", 2", env("required_work_group_size"), 9, "expected `,` or `]`"),
        ("16", "wide", env("simd_size"), 9, "invalid type: string \"wide\", expected i32"),
        ("16", "4294967296", env("simd_size"), 9, "invalid value: integer `4294967296`"),
        (
            "      simd",
            "\t\tsimd",
            "kernels[0].execution_env".into(),
            9,
            "a tab in the indentation",
        ),
        ("true", "1", env("has_dpas"), 7, "expected a boolean"),
        (", 2 ]", "]", env("required_work_group_size"), 8, "expected a list of 3"),
        ("global", "~", "kernels[0].payload_arguments[0].addrspace".into(), 16, "expected a name"),
        ("'1.20'", "'2.0'", "version".into(), 2, "version 2.0 is not supported, only 1.x"),
        ("'1.20'", "new", "version".into(), 2, "expected a version such as `1.20`"),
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
fn text_that_is_no_document_says_so() {
    for (text, message) in [
        ("# nothing\n", "the text is empty"),
        ("colour: red\n", "kernels: this required key is missing at line 1 column 1"),
        ("version: 1.2\n\x1b", "control characters are not allowed at line 2 column 1"),
        ("version: '1.2", "version: this quote is never closed at line 1 column 10"),
        ("{\"version\": \"1.2\"", "the document ends before `,` or `}` at line 1 column 18"),
    ] {
        assert_eq!(read(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn what_the_driver_does_without_gets_the_drivers_value() {
    let without = |line: &str| read(&large().replace(line, "")).unwrap();
    assert_eq!(without("version:         '1.20'").version.to_string(), "1.73");
    assert_eq!(without("grf_count:       128").kernels[49].execution_env.grf_count, -1);
    assert_eq!(without("offset:          0").kernels[49].payload_arguments[0].offset, -1);
    assert_eq!(read("version: 1.20").unwrap().kernels, []);
    let repeated = SMALL.replace("has_dpas:        true", "has_dpas: true\n      grf_count: 128");
    assert_eq!(read(&repeated).unwrap(), read(SMALL).unwrap());
    for empty in ["[]", "null"] {
        let text = with(&format!("    user_attributes: {empty}\n    inline_samplers: {empty}"));
        assert_eq!(read(&text).unwrap(), read(SMALL).unwrap());
    }
    let error = read(&with("    user_attributes: [1]")).unwrap_err();
    assert_eq!(error.message(), "invalid type: sequence, expected a mapping");
    assert_eq!(read(&with("    debug_env:\n    inline_samplers:")).unwrap(), read(SMALL).unwrap());
}

#[test]
fn experimental_properties_may_be_a_list() {
    let items = "      - has_non_kernel_arg_load: 1\n        has_non_kernel_arg_store: 0";
    let [list, mapping] = [items, &items.replace('-', " ")]
        .map(|keys| read(&with(&format!("    experimental_properties:\n{keys}"))).unwrap());
    assert_eq!(list.kernels[0].experimental_properties.has_non_kernel_arg_load, 1);
    assert_eq!(list, mapping);
}

#[test]
fn unknown_values_keep_their_spelling() {
    let huge = "9".repeat(50);
    for (spelling, in_json) in [
        ("1.10", "1.10"),
        ("12345e7", "12345e7"),
        ("-0", "-0"),
        (&huge, &huge),
        ("0x10", "16"),
        ("007", "7"),
        ("+.5", "0.5"),
        ("True", "true"),
        ("~", "null"),
    ] {
        let text = SMALL.replace("...", &format!("ratio:           {spelling}\n..."));
        let info = read(&text).unwrap();
        assert_eq!(info.unknown.get("ratio"), Some(&Value::Verbatim(spelling.into())));
        assert_eq!(zeinfo::to_string(&info).unwrap(), text);
        assert!(zeinfo::to_json(&info).unwrap().ends_with(&format!("\"ratio\": {in_json}\n}}\n")));
        assert_eq!(serde_json::to_value(&info).unwrap()["ratio"], spelling);
    }
    assert_eq!(zeinfo::from_str::<serde_json::Value>("a: 1.10").unwrap()["a"], 1.1);
}

#[test]
fn a_float_that_json_could_not_hold_reads_as_nan() {
    // As version 0.1.0 saved `inf`.
    let text = r#"{"factor": null, "argsym_index": 0, "C": 0.0}"#;
    assert!(zeinfo::from_str::<zeinfo::types::KCMLoopCountExp>(text).unwrap().factor.is_nan());
    let error =
        zeinfo::from_str::<zeinfo::types::KCMLoopCountExp>(&text.replace("null", "")).unwrap_err();
    assert_eq!(error.message(), "invalid type: unit value, expected a 32-bit float");
}

#[test]
fn derived_types_can_borrow() {
    #[derive(serde::Deserialize, Debug, PartialEq)]
    enum Mode {
        Fast,
    }
    #[derive(serde::Deserialize, Debug, PartialEq)]
    struct Own<'a> {
        name: &'a str,
        face: String,
        pair: (u8, bool),
        mode: Option<Mode>,
        none: Option<f32>,
    }
    let text = "name: 'add'\nskipped: {a: [1]}\nface: \"\\ud83d\\ude00\"\npair: [0X1f, yes]\nmode: Fast\nnone: ~";
    let own = Own {
        name: "add",
        face: "😀".into(),
        pair: (31, true),
        mode: Some(Mode::Fast),
        none: None,
    };
    assert_eq!(zeinfo::from_str::<Own>(text).unwrap(), own);
    let error = zeinfo::from_str::<Own>(&text.replace("yes", "yes, 3")).unwrap_err();
    assert_eq!(error.to_string(), "pair: expected a list of 2 at line 4 column 7");
}

#[test]
fn a_string_that_spans_what_looks_like_an_item_is_one_string() {
    let info = read(&large().replace("name:            on", "name: 'a\n  - b'")).unwrap();
    assert_eq!((info.kernels.len(), &*info.kernels[39].name), (50, "a - b"));
}

#[test]
fn text_may_hold_several_documents() {
    assert_eq!(zeinfo::read(large().repeat(2).as_bytes()).unwrap().len(), 2);
    // As version 0.1.0 saved an archive.
    let saved = serde_json::to_string_pretty(&[read(SMALL).unwrap(), read(&large()).unwrap()]);
    let modules = zeinfo::read(saved.unwrap().as_bytes()).unwrap();
    assert_eq!(Vec::from_iter(modules.iter().map(|it| it.info.kernels.len())), [1, 50]);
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
            (format!("a\n  'b\ny: {}'", "{a: ".repeat(200_000)), nested),
            (format!("[a\n  'b, {}'", "[".repeat(200_000)), nested),
            ("&a [1]\ny: [*a, *a]".into(), "zeInfo has no YAML anchors or aliases"),
            (
                "|
  a"
                .into(),
                "zeInfo has no YAML block scalars",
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
    limits.tokens = 70;
    assert!(zeinfo::read_within::<Container>(SMALL.as_bytes(), limits).is_ok());
    let error = zeinfo::read_within::<Container>(SMALL.repeat(2).as_bytes(), limits).unwrap_err();
    assert!(error.message().contains("more keys and values than the limit"), "{error}");
}
