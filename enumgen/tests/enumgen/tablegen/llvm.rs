//! LLVM's intrinsics, attributes and searchable enums.

use super::{input, machine, outline, run, warnings};
use crate::support::{Scratch, assert_contains, error, fixture};

const INDEPENDENT: &str = "llvm::Intrinsic::IndependentIntrinsics: \
                           copy=1:llvm.copy copy_inline=2:llvm.copy.inline start=3:llvm.va_start";
const GPU: &str =
    "llvm::Intrinsic::GPUIntrinsics: gpu_lane_id=4:llvm.gpu.lane.id gpu_shuffle=5:llvm.gpu.shuffle";
const ATTRIBUTES: &str =
    "llvm::Attribute::AttrKind: Cold=1:cold NoReturn=2:noreturn ByValue=3:byval Align=4:align";
const SCOPES: &str = "Scopes: device=1:device Lane=-1:Lane";

#[test]
fn intrinsics_and_attributes_have_llvms_numbers() {
    assert_eq!(outline(fixture("Intrinsics.td")), [INDEPENDENT, GPU, ATTRIBUTES]);
    assert_eq!(outline(fixture("Intrinsics.td").only("*::GPUIntrinsics")), [GPU]);
}

#[test]
fn intrinsics_are_looked_up_without_their_types() {
    run(
        fixture("Intrinsics.td"),
        r#"use llvm::intrinsic::{GPUIntrinsics as Gpu, IndependentIntrinsics as Any};
           assert_eq!([Any::Copy.is_overloaded(), Any::Start.is_overloaded()], [true, false]);
           assert_eq!(Any::lookup("llvm.copy.p0.i64"), Some(Any::Copy));
           assert_eq!(Any::lookup("llvm.copy.inline.p0"), Some(Any::CopyInline));
           assert_eq!(Gpu::lookup("llvm.gpu.lane.id"), Some(Gpu::LaneId));
           assert_eq!(Gpu::lookup("llvm.gpu.lane.id.i32"), None);"#,
    );
}

#[test]
fn there_is_no_lookup_that_would_mistake_a_skipped_intrinsic() {
    let has_lookup = |skipped| {
        let builder = fixture("Intrinsics.td").only("*::IndependentIntrinsics").skip_case(skipped);
        builder.generate().unwrap().text().contains("pub fn lookup(")
    };
    assert_eq!(["copy_inline", "copy*", "start"].map(has_lookup), [false, true, true]);
}

#[test]
fn included_intrinsics_and_attributes_come_only_through_from() {
    assert_eq!(outline(machine()), [SCOPES]);
    assert_eq!(outline(machine().take_from("IntrinsicsGpu.td").own(true)), [SCOPES, GPU]);
    let all = machine().take_from("fixtures/Intrinsics.td");
    assert_eq!(outline(all.clone()), [SCOPES, INDEPENDENT, GPU, ATTRIBUTES]);
    assert_eq!(outline(all.own(true)), [SCOPES, INDEPENDENT, ATTRIBUTES]);
}

#[test]
fn an_empty_result_says_what_was_held_back() {
    let scratch = Scratch::new();
    let advice = warnings(input(&scratch, r#"include "Intrinsics.td""#));
    assert_contains(&advice, "LLVM's intrinsics are left out");
    assert_contains(&advice, "pass `--from Intrinsics.td`");
    assert_eq!(warnings(machine()), "");
    assert_contains(&error(machine().only("*::GPUIntrinsics")), "pass `--from Intrinsics.td`");
}

#[test]
fn a_bad_intrinsic_is_an_error() {
    let scratch = Scratch::new();
    for (text, message) in [
        ("def trap : Intrinsic<[]>;", "`trap` does not start with `int_`"),
        (r#"def int_a : Intrinsic<[], [], "a">;"#, "`a` does not start with `llvm.`"),
        (r#"let TargetPrefix = "gpu" in def int_gpus : Intrinsic<[]>;"#, "with `llvm.gpu.`"),
        (r#"def int_b : Intrinsic<[], [], "llvm.copy">;"#, "two intrinsics `llvm.copy`"),
    ] {
        let builder = input(&scratch, &format!("include \"Intrinsics.td\"\n{text}"));
        let error = error(builder.take_from("Intrinsics.td"));
        assert_contains(&error, message);
        assert_contains(&error, "Input.td:2:");
    }
}

#[test]
fn a_searchable_enum_without_values_is_sorted_and_has_records_made_in_passing() {
    let scratch = Scratch::new();
    let text = r#"include "Machine.td"
                  def Holder { Scope scope = Scope<"block", 7>; }
                  def Sorted : GenericEnum { let FilterClass = "Scope"; let NameField = "Name"; }"#;
    let found = outline(input(&scratch, text).own(true));
    assert_eq!(found, ["Sorted: Lane=0:Lane block=1:block device=2:device"]);
}

#[test]
fn a_searchable_table_has_an_enum_unless_it_unsets_the_name() {
    let scratch = Scratch::new();
    let text = r#"
        class SearchableTable {
          list<string> SearchableFields; string EnumNameField = "Name"; string EnumValueField;
        }
        class Port<string name, bits<4> id> : SearchableTable {
          let EnumValueField = "Id"; string Name = name; bits<4> Id = id;
        }
        class Pin : SearchableTable { let EnumNameField = ?; }
        def : Port<"serial", 3>;
        def : Pin;"#;
    assert_eq!(outline(input(&scratch, text)), ["PortValues: serial=3:serial"]);
}

#[test]
fn a_misspelt_filter_class_is_an_error() {
    let scratch = Scratch::new();
    let text = "include \"Machine.td\"\ndef E : GenericEnum { let FilterClass = \"Scop\"; }";
    let error = error(input(&scratch, text));
    assert_contains(&error, "Input.td:2:");
    assert_contains(&error, "did you mean `Scope`?");
}

#[test]
fn classes_that_only_share_a_name_are_not_mistaken() {
    let scratch = Scratch::new();
    let names =
        "EnumInfo EnumAttrInfo EnumAttr AttrDef Op Attr Intrinsic GenericEnum SearchableTable";
    let declare = |name| format!("class {name} {{ int n = 1; }} def My{name} : {name};\n");
    let builder = input(&scratch, &names.split(' ').map(declare).collect::<String>());
    assert_eq!(outline(builder.class("E=Intrinsic")), ["E: MyIntrinsic=0:MyIntrinsic"]);
}
