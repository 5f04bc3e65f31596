use serde::Serialize;
use zeinfo::types::{Container, Value};

fn spelling(value: impl Serialize) -> String {
    let text = zeinfo::to_string(&[[Some(value), None]]).unwrap();
    text.lines().nth(1).unwrap().strip_prefix("- - ").unwrap().to_owned()
}

#[test]
fn strings_are_quoted_as_llvm_quotes_them() {
    for plain in ["y", "on", "No", "inf", "e5", "a b", "a,b", "a-b", "0x", "1e", ".", "0b1", "^"] {
        assert_eq!(spelling(plain), plain);
    }
    for text in [
        "", "1.20", "true", "Null", "~", "0x10", "0o7", "1e3", "1.", ".inf", "a$b", "-a", "a ",
        "a/b",
    ] {
        assert_eq!(spelling(text), format!("'{text}'"));
    }
    assert_eq!(spelling("it's"), "'it''s'");
    assert_eq!(
        spelling("é\"\\\n\x1b\x01\u{a0}\u{9b}\u{202e}\u{f0000}"),
        r#""é\"\\\n\e\x01\_\x9B\u202E\U000F0000""#
    );
}

#[test]
fn floats_are_as_in_c_unless_that_loses_digits() {
    let values =
        [1.0f32, 0.333333, 1.0 / 3.0, 100000.0, 1e6, 1234567.0, 0.0001, 1e-5, f32::NEG_INFINITY];
    let expected =
        ["1", "0.333333", "0.33333334", "100000", "1e+06", "1234567", "0.0001", "1e-05", "-inf"];
    assert_eq!(values.map(spelling), expected);
    assert_eq!([1.0f64, f64::INFINITY].map(spelling), ["1.0", ".inf"]);
}

#[test]
fn floats_stay_floats_in_json() {
    let json = zeinfo::to_json(&[1.0f32, -0.0, 0.5, 1e6, f32::INFINITY]).unwrap();
    assert_eq!(json.replace(['\n', ' '], ""), r#"[1.0,-0.0,0.5,1e+06,"inf"]"#);
}

#[test]
fn derived_types_get_the_same_layout() {
    #[derive(Serialize)]
    struct Own {
        absent: Option<u8>,
        pair: (u8, bool),
        rows: Vec<Vec<u8>>,
    }
    let own = [Own { absent: None, pair: (1, true), rows: vec![vec![2], vec![]] }];
    let expected = "---\n- pair:            [ 1, true ]\n  rows:\n    - [ 2 ]\n    - []\n...\n";
    assert_eq!(zeinfo::to_string(&own).unwrap(), expected);
}

#[test]
fn what_would_not_read_back_is_an_error() {
    let error = zeinfo::to_string(&Value::Verbatim("1\nkernels: 2".into())).unwrap_err();
    assert_eq!(error.message(), r#"zeInfo has no form for "1\nkernels: 2" without quotes"#);
    for (key, message) in
        [("kernels", "`kernels` is not an unknown key"), (&"k".repeat(1024), "over 1023 bytes")]
    {
        let mut info = Container::default();
        info.unknown.insert(key, Value::Null);
        let error = zeinfo::to_string(&info).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
}
