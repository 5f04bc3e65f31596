//! The files that every generated file has a copy of, in the setting that they have there.

#![allow(unreachable_pub)]

mod document;
mod mapping;

use self::document::*;

const MAJOR: Option<u32> = Some(1);

#[test]
fn versions_compare_as_numbers() {
    assert!("1.9".parse::<Version>().unwrap() < "1.10".parse().unwrap());
    let error = "1".parse::<Version>().unwrap_err();
    assert_eq!(error.to_string(), "expected a version such as `1.20`");
}

#[test]
fn an_unknown_key_is_replaced_in_place() {
    let mut keys = UnknownKeys::default();
    keys.insert("a", Value::Null);
    keys.insert("b", Value::Null);
    assert_eq!(keys.insert("a", Value::Bool(true)), Some(Value::Null));
    assert_eq!(format!("{keys:?}"), r#"{"a": Bool(true), "b": Null}"#);
}
