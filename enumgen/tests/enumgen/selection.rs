//! Choosing, merging and naming what is generated.

use enumgen::Builder;

use crate::support::{Scratch, assert_contains, error, fixture};

/// The Rust path of each enum, followed by those of its attributes.
fn paths(builder: Builder) -> Vec<String> {
    let enums = builder.document().unwrap().enums.into_iter();
    enums
        .flat_map(|item| {
            [item.rust]
                .into_iter()
                .chain(item.attributes.into_iter().map(|attribute| attribute.rust))
        })
        .collect()
}

fn enum_def(record: &str, name: &str, value: u32) -> String {
    format!(r#"def {record} : I32Enum<"{name}", "", [I32EnumCase<"A", {value}>]>;"#)
}

#[test]
fn only_and_skip() {
    let shop = || fixture("Shop.td").strip_namespace("::demo");
    assert_eq!(
        paths(shop().only("::demo::shop::L?d").only("*Drink")),
        ["shop::Drink", "shop::DrinkAttr", "shop::Lid"]
    );
    assert_eq!(paths(shop().skip("*::shop::*i??*").skip("*Attr")), ["shop::Extras", "shop::Lid"]);
}

#[test]
fn the_longest_stripped_namespace_wins() {
    let builder =
        fixture("Shop.td").only("*Size").strip_namespace("demo").strip_namespace("demo::shop");
    assert_eq!(paths(builder), ["Size", "SizeAttr", "till::OrderAttr"]);
}

#[test]
fn a_pattern_that_matches_nothing_is_an_error() {
    let shop = || fixture("Shop.td");
    for (builder, message, help) in [
        (
            shop().only("demo::shop::Sise"),
            "matches no enum or constant",
            "did you mean `demo::shop::Size`?",
        ),
        (
            shop().only("demo::chop::*"),
            "`demo::chop::*` matches no",
            "did you mean `demo::shop::*`?",
        ),
        (
            shop().skip("Lid"),
            "`Lid` matches no definition",
            "the whole path, such as `demo::shop::Lid`",
        ),
        (shop().derive("Lid", "Foo"), "`Lid` matches no enum", "the whole path"),
        (
            shop().strip_namespace("dema"),
            "cannot strip the namespace `dema`",
            "did you mean `demo`?",
        ),
    ] {
        let error = error(builder);
        assert_contains(&error, message);
        assert_contains(&error, help);
    }
}

#[test]
fn shared_enums_come_once_with_every_attribute() {
    let scratch = Scratch::new();
    scratch.schema("Base.td", &enum_def("Base", "Base", 0));
    let first = scratch
        .file("First.td", &format!("include \"Base.td\"\n{}", enum_def("First", "First", 0)));
    let wrapper = r#"include "Base.td" def D : Dialect { let name = "d"; }
           let assemblyFormat = "$value" in def : EnumAttr<D, Base, "base">;"#;
    let both = Builder::new()
        .include_dir(scratch.path(""))
        .input(first)
        .input(scratch.file("Second.td", wrapper));

    assert_eq!(paths(both.clone()), ["Base", "d::BaseAttr", "First"]);
    let generated = both.generate().unwrap();
    let read = generated.inputs().iter().map(|path| path.file_name().unwrap());
    assert_eq!(Vec::from_iter(read), ["First.td", "Base.td", "Second.td"]);
    assert_eq!(paths(both.clone().own(true)), ["First"]);
    let with_base = both.clone().input(scratch.path("Base.td")).own(true);
    assert_eq!(paths(with_base), ["Base", "d::BaseAttr", "First"]);
    assert_contains(&error(both.own(true).only("Base")), "which `--own` leaves out");
}

#[test]
fn conflicting_enums_are_an_error_until_skipped() {
    let scratch = Scratch::new();
    let old = scratch.schema("Old.td", &(enum_def("E", "Mode", 0) + &enum_def("F", "Other", 0)));
    let both = Builder::new().input(old).input(scratch.schema("New.td", &enum_def("E", "Mode", 1)));
    let error = error(both.clone());
    for part in
        ["`Mode` has two definitions, which differ at the case `A`", "New.td:2:", "Old.td:2:"]
    {
        assert_contains(&error, part);
    }
    assert_eq!(paths(both.skip("Mode")), ["Other"]);
}

#[test]
fn awkward_names() {
    let enums = fixture("Names.td").document().unwrap().enums;
    let names = |name: &str| {
        let item = enums.iter().find(|item| item.name == name).unwrap();
        item.cases.iter().fold(item.rust.clone(), |names, case| names + " " + &case.rust)
    };
    assert_eq!(
        names("Words"),
        "core::r#async::Words Self_ Crate Gen Unnamed All ALL_ _8k Max Max_"
    );
    assert_eq!(names("Self"), "serde::serde::enum_support_::u32::self_::Self_ U00e9");
    assert_eq!(names("ParseEnumError"), "ParseEnumError_ XYZ");
    assert_eq!(names("Some"), "Some ALL NAME NAMES");
}

#[test]
fn a_new_case_in_a_header_renames_no_other() {
    let scratch = Scratch::new();
    for more in ["", ", GL_TIMEOUT", ", OTHER"] {
        let header =
            format!("typedef enum {{ GL_STATUS_ERROR_A, GL_STATUS_ERROR_B {more} }} gl_status_t;");
        let item =
            Builder::new().input(scratch.file("gl.h", &header)).document().unwrap().enums.remove(0);
        assert_eq!(
            [&item.rust, &item.cases[0].rust, &item.cases[1].rust],
            ["GlStatus", "ErrorA", "ErrorB"]
        );
    }
}

#[test]
fn extra_derives_and_attributes_go_on_the_enums_that_match() {
    let builder = fixture("Shop.td")
        .derive("*", "Debug, Hash")
        .derive("*Size", "a::A, B")
        .attribute("*Size", "#[non_exhaustive]");
    let generated = builder.generate().unwrap();
    let text = generated.text().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_contains(&text, "Ord, Hash, a::A, B)] #[repr(u32)] #[non_exhaustive] pub enum Size");
    assert_contains(&text, "Ord, Hash)] #[repr(transparent)] pub struct Lid");
    assert_contains(&error(fixture("Shop.td").derive("*", "a b")), "cannot derive `a b`");
    assert_contains(
        &error(fixture("Shop.td").attribute("*", "inline")),
        "`inline` is not an attribute",
    );
}
