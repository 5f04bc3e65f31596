use zeauto::{Format, Report};

use crate::{EVERY_TYPE, builder, generate, table, values};

fn report(old: &str, new: &str) -> Report {
    let [(old, _old_folder), (new, _new_folder)] = [old, new].map(builder);
    old.diff(&new).unwrap()
}

/// Checks the changes from `old` to `new` and back, each as `rule [Breaks]`, from specs and from
/// saved models.
#[track_caller]
fn check(old: &str, new: &str, forward: &[&str], backward: &[&str]) {
    for (old, new, expected) in [(old, new, forward), (new, old, backward)] {
        let from_specs = report(old, new);
        let changes = from_specs.changes().iter();
        let found: Vec<_> =
            changes.map(|change| format!("{} {:?}", change.rule, change.breaks)).collect();
        assert_eq!(found, expected);
        assert_eq!(report(&generate(old, Format::Json).unwrap(), new), from_specs);
    }
}

/// A struct that has `rows` after one key that stays.
fn keys(rows: &[&str]) -> String {
    table("S", &[&["stays | str | Required |"], rows].concat())
}

#[test]
fn keys_come_and_go() {
    let removed = ["key-removed [Source, Text]"];
    check(&keys(&[]), &keys(&["a | bool | Optional | false"]), &["key-added []"], &removed);
    check(&keys(&[]), &keys(&["a | bool | Required |"]), &["required-key-added [Text]"], &removed);
    let replaced = [removed[0], "key-added []"];
    check(
        &keys(&["a | bool | Optional |"]),
        &keys(&["b | str | Optional |"]),
        &replaced,
        &replaced,
    );
}

#[test]
fn keys_change() {
    let both = |change| (change, change);
    for (old, new, (forward, backward)) in [
        ("a | str | Required |", "b | str | Required |", both("key-renamed [Source, Text]")),
        ("a_b | str | Required |", "aB | str | Required |", both("key-renamed [Text]")),
        ("a | str | Required |", "a | bool | Required |", both("key-retyped [Source, Text]")),
        (
            "a | int32 | Required |",
            "a | int64 | Required |",
            ("key-retyped [Source]", "key-retyped [Source, Numbers]"),
        ),
        (
            "a | int32x3 | Required |",
            "a | int32xN | Required |",
            ("key-retyped [Source]", "key-retyped [Source, Text]"),
        ),
        (
            "a | int32 | Optional | 0",
            "a | int32 | Required |",
            ("key-now-required [Text]", "key-now-optional []"),
        ),
        (
            "a | int32 | Optional |",
            "a | int32 | Required |",
            ("key-now-required [Source, Text]", "key-now-optional [Source]"),
        ),
        ("a | int32 | Optional | 0", "a | int32 | Optional | -1", both("default-changed [Text]")),
        (
            "a | int32 | Optional | 0",
            "a | int32 | Optional |",
            both("default-changed [Source, Text]"),
        ),
    ] {
        check(&keys(&[old]), &keys(&[new]), &[forward], &[backward]);
    }
}

#[test]
fn a_field_changes_although_its_key_does_not() {
    let (lower, upper) = ("c | str | Optional |", "C | str | Optional |");
    let renamed = "field-renamed [Source]";
    check(
        &keys(&[lower]),
        &keys(&[upper, lower]),
        &[renamed, "key-added []"],
        &["key-removed [Source, Text]", renamed],
    );
    let holding = |row| keys(&["a | T | Optional |"]) + &table("T", &[row]);
    let retyped = "field-retyped [Source]";
    check(
        &holding(lower),
        &holding("c | str | Required |"),
        &[retyped, "key-now-required [Text]"],
        &[retyped, "key-now-optional []"],
    );
}

#[test]
fn values_change() {
    let of = |names| values("<e> E", names);
    check(&of(&["a"]), &of(&["a", "b"]), &["value-added []"], &["value-removed [Source, Text]"]);
    let renamed = ["value-renamed [Source, Text]"];
    check(&of(&["a", "b"]), &of(&["a", "c"]), &renamed, &renamed);
    let renamed = ["variant-renamed [Source]"];
    check(&of(&["a"]), &values("<e> E *x", &["a"]), &renamed, &renamed);
}

#[test]
fn types_come_go_and_are_renamed() {
    let inner = |marker| table(marker, &["x | str | Required |"]);
    check(
        &keys(&[]),
        &(keys(&[]) + &inner("T")),
        &["struct-added []"],
        &["struct-removed [Source]"],
    );
    let with_enum = keys(&[]) + &values("<e> E", &["a"]);
    check(&keys(&[]), &with_enum, &["enum-added []"], &["enum-removed [Source]"]);
    let renamed = ["struct-renamed [Source]"];
    check(&inner("T"), &inner("U"), &renamed, &renamed);
    // Known by the key that holds it, although its values differ.
    check(
        &(keys(&["a | <e> | Required |"]) + &values("<e> Old", &["a"])),
        &(keys(&["a | <f> | Required |"]) + &values("<f> New", &["a", "b"])),
        &["enum-renamed [Source]", "value-added []"],
        &["enum-renamed [Source]", "value-removed [Source, Text]"],
    );
}

#[test]
fn order_and_docs_are_not_changes() {
    check(&values("<e> E", &["a", "b"]), &values("<e> E", &["b", "a"]), &[], &[]);
    let (a, b) = ("a | str | Required |", "b | bool | Required |");
    check(&keys(&[a, b]), &keys(&[b, a]), &[], &[]);
    check(EVERY_TYPE, &EVERY_TYPE.replace("More than", "Over"), &[], &[]);
}

#[test]
fn the_version_must_move_with_the_changes() {
    let spec = |(version, names): (&str, &[&str])| {
        format!("Version {version}\n{}", values("<e> E", names))
    };
    let (one, two): (&[&str], &[&str]) = (&["a"], &["a", "b"]);
    for (old, new, expected) in [
        (("1.9", one), ("1.10", two), None),
        (("1.9", two), ("2.0", one), None),
        (("1.9", one), ("1.9", two), Some("minor-version-not-raised")),
        (("1.9", two), ("1.10", one), Some("major-version-not-raised")),
        (("1.10", one), ("1.9", one), Some("version-lowered")),
    ] {
        assert_eq!(report(&spec(old), &spec(new)).notes().first().map(|note| note.rule), expected);
    }
    let changed = ["major-version-changed [Text]"];
    check(&spec(("1.0", one)), &spec(("2.0", one)), &changed, &changed);
}

#[test]
fn a_model_of_format_version_1_opens() {
    let saved = r#"{"format_version": 1, "version": null,
        "structs": [{"name": "S", "rust": "S", "fields": [{"key": "stays", "type": "str",
            "required": true, "default": null, "rust": "stays", "rust_option": false,
            "shape": {"kind": "literal", "of": "str"}}]}],
        "enums": [{"name": "M", "rust": "M", "values": ["a"], "variants": ["A"]}]}"#;
    assert_eq!(report(saved, &(keys(&[]) + &values("<m> M", &["a"]))), Report::default());
    for (model, message) in [
        (r#"{"format_version": 2}"#, "has format version 2, and this release reads up to 1"),
        (r#"{"format_version": 1}"#, "this is not a saved model: missing field `structs`"),
    ] {
        let (model, _folder) = builder(model);
        let error = model.diff(&model).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
}

/// `zeauto generate every_type.md --format json` of version 0.1.0 wrote the file.
#[test]
fn a_model_that_the_first_release_saved_still_opens() {
    let saved = include_str!("../fixtures/every_type-0.1.0.json");
    assert_eq!(report(saved, crate::EVERY_TYPE), Report::default());
    let fewer = report(saved, &crate::EVERY_TYPE.replace("| direct | int32 | |", ""));
    assert_eq!(Vec::from_iter(fewer.changes().iter().map(|change| change.rule)), ["value-removed"]);
}
