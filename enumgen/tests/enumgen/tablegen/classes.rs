//! `--class` and `--field`.

use enumgen::Builder;

use super::{input, machine, outline, run, warnings};
use crate::support::{Scratch, assert_contains, error, tests_folder};

fn chips() -> Builder {
    machine().class("Chip=Chip(string=Name, value=Id)").class("isa::Feature=Feature")
}

#[test]
fn cases_come_in_llvms_order_or_from_fields() {
    assert_eq!(
        outline(chips().skip("Scopes").class("Flag = Feature( string = Name, )")),
        [
            "Chip: g9-generic=2304:g9-generic g12=3072:g12",
            "isa::Feature: Atomics=0:Atomics Wave32=1:Wave32 Wave128=2:Wave128",
            "Flag: Atomics=0:atomics Wave32=1:wave32 Wave128=2:wave128",
        ]
    );
    let model = machine().class("F=Feature(symbol=Name, doc=Summary)").only("F").model().unwrap();
    let case = &model.enums[0].cases[0];
    assert_eq!((&*case.symbol, &*case.doc), ("atomics", "Has atomics."));
}

#[test]
fn fields_are_const_methods() {
    run(
        chips().field("Chip=Features,IsOld,Offset").field("*=Best, Banks,Id,Implies,Name"),
        r#"use isa::Feature;
           const FEATURES: &[Feature] = Chip::G12.features();
           assert_eq!(FEATURES, [Feature::Wave128, Feature::Atomics]);
           assert!(Chip::G9Generic.features().is_empty());
           assert_eq!([Chip::G9Generic.is_old(), Chip::G12.is_old()], [true, false]);
           assert_eq!([Chip::G9Generic.offset(), Chip::G12.offset()], [Some(-4i64), None]);
           assert_eq!([Chip::G9Generic.best(), Chip::G12.best()], [None, Some(Feature::Wave128)]);
           assert_eq!(Chip::G12.banks(), [&[1, 2][..], &[]]);
           assert_eq!(Chip::G12.id(), 0xc00u16);
           assert_eq!(Feature::Wave128.implies(), [Feature::Wave32]);
           assert_eq!(Scopes::Lane.name(), "Lane");"#,
    );
}

#[test]
fn a_field_of_an_mlir_case_may_be_declared_by_some_cases_only() {
    let scratch = Scratch::new();
    let text = r#"def A : I32EnumCase<"A", 0> { bits<4> size = 9; string llvm = "Alpha"; }
                  def B : I32EnumCase<"B", 1> { int size = -1; }
                  def : I32Enum<"E", "", [A, B]>;"#;
    run(
        Builder::new().input(scratch.schema("E.td", text)).field("E=size,llvm"),
        r#"assert_eq!([E::A.size(), E::B.size()], [9, -1]);
           assert_eq!([E::A.llvm(), E::B.llvm()], [Some("Alpha"), None]);"#,
    );
}

#[test]
fn records_without_names_have_llvms_numbers_and_a_warning() {
    let scratch = Scratch::new();
    let text = "class A<int n>; class B; def X { A a = A<1>; } def : B;";
    let builder = input(&scratch, text).class("E=B");
    assert_eq!(outline(builder.clone()), ["E: anonymous_1=0:anonymous_1"]);
    assert_contains(&warnings(builder), "as in `--class 'E=B(string=Name)'`");
}

#[test]
fn a_request_needs_to_match_in_one_input_only() {
    let scratch = Scratch::new();
    let other = scratch.file("Other.td", "class Bank { int Size = 4; } def B0 : Bank;");
    let builder = machine().input(other).class("Bank=Bank").field("*=Size").own(true);
    assert_eq!(outline(builder.only("Bank")), ["Bank: B0=0:B0"]);
}

#[test]
fn mistakes_in_requests_are_explained() {
    for (builder, message, advice) in [
        (machine().class("Chip"), "invalid `--class Chip`", "for example"),
        (machine().class("C=Chip(string=Name"), "expected `Name=Class`", "for example"),
        (machine().class("C=Chip(strng=Name)"), "a case has no `strng`", "did you mean `string`?"),
        (machine().class("C=Chip(value=Id, value=Id)"), "it has `value` twice", ""),
        (machine().class("C=Chipp"), "cannot make the enum `C`", "did you mean `Chip`?"),
        (machine().class("C=Chip(string=Nme)"), "has no field `Nme`", "did you mean `Name`?"),
        (machine().class("C=Chip(value=Name)"), "expected an integer", "Machine.td:"),
        (machine().class("C=Chip(value=Offset)"), "`Offset`", "but it is unset"),
        (chips().field("Chip"), "invalid `--field Chip`", "for example"),
        (chips().field("Chipp=Id"), "matches no enum", "did you mean `Chip`?"),
        (chips().field("Chip=Id,Fetures"), "no case of `Chip`", "did you mean `Features`?"),
        (chips().field("Chip=Pattern"), "it holds a `dag`", "Machine.td:"),
        (machine().class("C=Chip").field("C=Best"), "no enum has them", "--class Feature=Feature"),
    ] {
        let error = error(builder);
        assert_contains(&error, message);
        assert_contains(&error, advice);
    }
}

#[test]
fn a_field_that_has_no_one_meaning_is_an_error() {
    let scratch = Scratch::new();
    for (records, message) in [
        (
            r#"def A : C { int f = 1; } def B : C { string f = ""; }"#,
            "`string` here, and `int` in `A`",
        ),
        ("def A : C { bits<2> f = {1, ?}; }", "a part of it is unset here"),
        ("def A : C { list<int> f = [1, ?]; }", "a part of it is unset here"),
        ("def A : C { bits<65> f = 0; }", "it holds a `bits<65>`"),
    ] {
        let builder = input(&scratch, &format!("class C; {records}")).class("E=C").field("E=f");
        assert_contains(&error(builder), message);
    }
}

#[test]
fn bits_that_only_name_an_unset_field_are_unset() {
    let scratch = Scratch::new();
    let builder = input(&scratch, "class C { bits<2> a; bits<2> f = a; } def A : C;").class("E=C");
    run(builder.field("E=f"), "assert_eq!(E::A.f(), None::<u8>);");
}

#[test]
fn a_class_without_records_still_has_its_fields() {
    let scratch = Scratch::new();
    let builder = input(&scratch, "class C { list<C> Next = []; }").class("E=C").field("E=Next");
    run(builder, "let _: fn(E) -> &'static [E] = E::next; assert!(E::ALL.is_empty());");
}

#[test]
fn a_header_has_no_classes() {
    let scratch = Scratch::new();
    let header = Builder::new().input(scratch.file("e.h", "enum E { A };"));
    for builder in [header.clone().class("C=Chip"), header.field("E=Name")] {
        assert_contains(&error(builder), "matches nothing in a TableGen input");
    }
}

#[test]
fn the_command_takes_both() {
    let file = tests_folder().join("fixtures/Machine.td");
    let options = ["--class", "F=Feature", "--field", "F=Name,Implies"];
    let arguments = [&["generate", file.to_str().unwrap()][..], &options].concat();
    let rust = Scratch::new().run(env!("CARGO_BIN_EXE_enumgen"), &arguments);
    assert_contains(&rust, "pub const fn implies(self)");
}

#[test]
fn a_field_of_any_name_and_depth_passes_clippy() {
    let scratch = Scratch::new();
    let text = "class C { int New = 1; int Len = 2; int IsEmpty = 3; int Type = 4; int Value = 5;
                          list<list<list<list<list<string>>>>> Deep; }
                def A : C;";
    run(
        input(&scratch, text).class("E=C").field("E=New,Len,IsEmpty,Type,Value,Deep"),
        "assert_eq!([E::A.new(), E::A.len(), E::A.r#type(), E::A.value_()], [1, 2, 4, 5]);",
    );
}

#[test]
fn an_enum_that_is_left_out_has_no_say_in_a_field() {
    let scratch = Scratch::new();
    let text = "class C { int f = 1; } def A : C; class D { dag f; int g = 2; } def : D;";
    let builder = input(&scratch, text).class("E=C").class("F=D").only("E");
    assert_eq!(warnings(builder.clone().field("*=f").field("F=f")), "");
    assert_contains(&error(builder.field("*=g")), "leaves out do not count");
}

#[test]
fn a_field_that_was_asked_for_needs_its_cases() {
    let builder = chips().field("Chip=Features").skip_case("Atomics");
    assert_contains(&error(builder), "needs `isa::Feature::Atomics`, which is left out");
}

#[test]
fn an_input_may_have_the_class_and_none_of_its_records() {
    let scratch = Scratch::new();
    let common = scratch.file("Common.td", "class C { int f = 1; }");
    let builder = input(&scratch, r#"include "Common.td" def A : C;"#).input(common);
    assert_eq!(outline(builder.class("E=C").field("E=f")), ["E: A=0:A"]);
}
