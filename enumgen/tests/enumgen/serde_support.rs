//! `--serde` uses MLIR's spelling, and loses nothing.

use std::collections::BTreeMap;

use serde_json::{from_str, json, to_string, to_value};
use serde_test::{Configure, Token, assert_tokens};

use crate::snapshots::shop::{Drink, Extras, Lid, Size};

#[test]
fn text_is_used_where_it_reads_back() {
    let values = (Size::Small, Extras::all(), Lid::FLAT, Lid::empty(), Drink::Tea, Drink::Chai);
    assert_eq!(to_value(values).unwrap(), json!(["small", "sweet, ice", "flat", 0, "tea", 7]));
    assert_eq!(from_str(&to_string(&values).unwrap()).ok(), Some(values));
}

#[test]
fn every_set_of_flags_survives_as_key_and_value() {
    let lids =
        (0..8).flat_map(|bits| [bits, bits | 1 << 63]).map(|bits| Lid::from_value(bits).unwrap());
    let map: BTreeMap<_, _> = lids.map(|lid| (lid, lid)).collect();
    assert_eq!(from_str(&to_string(&map).unwrap()).ok(), Some(map));
}

#[test]
fn a_compact_format_gets_the_integer() {
    assert_tokens(&Size::Large.compact(), &[Token::U32(2)]);
    assert_tokens(&Lid::SEALED.compact(), &[Token::U64(1 << 63)]);
}

#[test]
fn errors_say_what_is_valid() {
    for (text, message) in [
        (r#""huge""#, r#""huge": invalid Size, expected one of `small`,"#),
        (r#""1""#, r#""1": invalid Size"#),
        ("-1", "-1 is not a valid Size"),
        ("true", "expected a string or integer for Size"),
    ] {
        crate::support::assert_contains(&from_str::<Size>(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_table_with_strings_needs_no_feature_of_serde() {
    let scratch = crate::support::Scratch::new();
    let table = scratch.file("rows.def", r#"ROW(Path, "a.bin") ROW(Depth, 3)"#);
    scratch.run_generated(
        &enumgen::Builder::new().input(table).table("Knob=ROW(symbol, default)").serde(true),
        r#"
        use serde::de::{Deserialize, value};
        let map = value::MapDeserializer::<_, value::Error>::new([("Path", "b.bin")].into_iter());
        assert_eq!(generated::KnobSet::deserialize(map).unwrap().path(), "b.bin");
        "#,
    );
}
