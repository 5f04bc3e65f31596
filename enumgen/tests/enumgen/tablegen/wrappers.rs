//! Attributes that wrap an enum, the integer twins of those enums, and operations that take them.

use enumgen::Builder;
use enumgen::model::Use;

use super::{run, warnings};
use crate::support::{Scratch, assert_contains, error};

const ENUMS: &str = r#"
def D : Dialect { let name = "d"; let cppNamespace = "::mlir::d"; }
let cppNamespace = "::mlir::d::inner" in {
  def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"On", 1, "on">]>;
  def Type : I32Enum<"Type", "", []>;
}
"#;

/// As much of MLIR's classes for operations as the reader looks at.
const OPS: &str = r#"
class Op<string name, dag args> { Dialect opDialect = D; string opName = name; dag arguments = args; }
class OpVariable<Attr attr> { Attr constraint = attr; }
class WithDefault<Attr attr, string value> : Attr { Attr baseAttr = attr; let defaultValue = value; }
class ArrayOf<Attr attr> : Attr { Attr elementAttr = attr; let storageType = "::mlir::ArrayAttr"; }
class Stored<string type> : Attr { let storageType = type; }
class Property<string type> { string storageType = type; }
"#;

fn wrapper(parameters: &str) -> String {
    format!(
        r#"def : AttrDef<D, "Wrap"> {{
             let mnemonic = "wrap"; let parameters = (ins {parameters}); let assemblyFormat = "`<` params `>`";
           }}"#
    )
}

fn dialect(scratch: &Scratch, name: &str, text: &str) -> Builder {
    Builder::new().input(scratch.schema(name, &format!("{ENUMS}{text}")))
}

fn attributes(builder: Builder) -> Vec<String> {
    let attributes = builder.model().unwrap().enums.into_iter().flat_map(|item| item.attributes);
    attributes.map(|attribute| attribute.path.name).collect()
}

#[test]
fn an_attribute_whose_one_parameter_is_an_enum_replaces_the_twin() {
    let scratch = Scratch::new();
    for (parameters, expected) in [
        ("EnumParameter<Mode>:$mode", "WrapAttr"),
        (r#""inner::Mode":$mode"#, "WrapAttr"),
        (r#""d::inner::Mode":$mode"#, "WrapAttr"),
        (r#"" ::mlir::d::inner::Mode ":$mode"#, "WrapAttr"),
        (r#"AttrParameter<"inner::Mode", "">:$mode"#, "WrapAttr"),
        (r#""Mode":$mode"#, "WrapAttr"),
        (r#""::Mode":$mode"#, "ModeAttr"),
        (r#""other::Mode":$mode"#, "ModeAttr"),
        (r#""Type":$type"#, "ModeAttr"),
        (r#""ArrayRef<Mode>":$modes"#, "ModeAttr"),
        (r#""Mode":$mode, "int":$count"#, "ModeAttr"),
    ] {
        let found = attributes(dialect(&scratch, "D.td", &wrapper(parameters)));
        assert_eq!(found, [expected], "{parameters}");
    }
}

#[test]
fn the_twin_stays_if_an_operation_of_any_input_takes_it() {
    let scratch = Scratch::new();
    let wrapper = wrapper(r#""inner::Mode":$mode"#);
    for (constraint, expected) in [
        ("Mode", &["ModeAttr", "WrapAttr"][..]),
        (r#"OpVariable<WithDefault<Mode, "On">>"#, &["ModeAttr", "WrapAttr"]),
        ("ArrayOf<Mode>", &["ModeAttr", "WrapAttr"]),
        (r#"Stored<"::mlir::d::inner::ModeAttr">"#, &["ModeAttr", "WrapAttr"]),
        (r#"Stored<"::mlir::d::WrapAttr">"#, &["WrapAttr"]),
    ] {
        let op = format!(r#"{OPS} def : Op<"run", (ins {constraint}:$mode)>;"#);
        assert_eq!(attributes(dialect(&scratch, "D.td", &format!("{wrapper}{op}"))), expected);
        let apart = dialect(&scratch, "Ops.td", &op);
        let apart = apart.input(scratch.schema("Attrs.td", &format!("{ENUMS}{wrapper}")));
        assert_eq!(attributes(apart), expected, "{constraint}");
    }
}

#[test]
fn operations_are_evaluated_only_for_a_question_about_them() {
    let scratch = Scratch::new();
    let text = format!(r#"{OPS} def : Op<"bad", (ins !div(1, 0):$n)>;"#);
    assert_eq!(attributes(dialect(&scratch, "D.td", &text)), ["ModeAttr"]);
    assert_contains(&error(dialect(&scratch, "D.td", &text).uses(true)), "division by zero");
}

#[test]
fn uses_say_where_an_enum_goes() {
    let scratch = Scratch::new();
    let op = r#"def : Op<"run", (ins WithDefault<Stored<"::mlir::d::WrapAttr">, "Mode::On">:$a,
                                     ArrayOf<Mode>:$b, Stored<"::mlir::UnitAttr">:$c,
                                     Property<"std::optional<::mlir::d::inner::Mode>">:$d)>;"#;
    let builder = dialect(&scratch, "D.td", &format!("{OPS}{op}{}", wrapper(r#""Mode":$mode"#)));
    assert_eq!(builder.model().unwrap().enums[0].uses, []);
    let line = |Use { op, argument, attribute, default, is_property, .. }: &Use| {
        let attribute = attribute.as_ref().map(ToString::to_string);
        format!("{op} {argument} {attribute:?} {default:?} {is_property}")
    };
    assert_eq!(
        builder.uses(true).model().unwrap().enums[0].uses.iter().map(line).collect::<Vec<_>>(),
        [
            r#"d.run a Some("mlir::d::WrapAttr") Some("Mode::On") false"#,
            r#"d.run b Some("mlir::ArrayAttr") None false"#,
            "d.run d None None true",
        ]
    );
}

#[test]
fn wrappers_print_as_mlir_does() {
    let scratch = Scratch::new();
    let text = r#"
        defvar cases = [I32BitEnumAttrCaseBit<"a", 0>, I32BitEnumAttrCaseBit<"b", 1>];
        let printBitEnumQuoted = 1 in def New : I32BitEnum<"New", "", cases>;
        def Old : I32BitEnumAttr<"Old", "", cases>;
        let assemblyFormat = "`<` $value `>`" in {
          def : EnumAttr<D, New, "new">;
          def : EnumAttr<D, Old, "old">;
        }
        def : AttrDef<D, "Named"> {
          let mnemonic = "named";
          let parameters = (ins "::Old":$flags);
          let assemblyFormat = "`<` struct(params) `>`";
        }"#;
    run(
        dialect(&scratch, "D.td", text),
        r##"use mlir::d::{NamedAttr, NewAttr, OldAttr};
            assert_eq!(NewAttr(New::A).to_string(), "#d.new<a>");
            assert_eq!(NewAttr(New::all()).to_string(), r#"#d.new<"a|b">"#);
            assert_eq!(OldAttr(Old::all()).to_string(), "#d.old<a|b>");
            assert_eq!(NamedAttr(Old::all()).to_string(), r#"#d.named<flags = "a|b">"#);"##,
    );
}

#[test]
fn the_built_in_file_does_not_guess_a_format() {
    let scratch = Scratch::new();
    let builder = dialect(&scratch, "D.td", r#"def : EnumAttr<D, Mode, "mode">;"#);
    assert_eq!(attributes(builder.clone()), [""; 0]);
    let warning = warnings(builder);
    for part in ["`mlir::d::ModeAttr` gets no type", "pass `-I`", "let assemblyFormat ="] {
        assert_contains(&warning, part);
    }
}

#[test]
fn the_built_in_file_does_not_stand_in_for_a_misspelt_folder() {
    let scratch = Scratch::new();
    let builder = dialect(&scratch, "D.td", "").include_dir(scratch.path("inclde"));
    assert_contains(&error(builder), "inclde` does not exist");
    let alone = Builder::new().input(scratch.file("A.td", "class C; def A : C;")).class("E=C");
    assert_eq!(alone.include_dir(scratch.path("inclde")).model().unwrap().enums.len(), 1);
}

#[test]
fn the_built_in_file_accepts_and_rejects_what_mlir_does() {
    let scratch = Scratch::new();
    let text = r#"def : I32BitEnum<"E", "", []> { let separator = "+"; }"#;
    assert_contains(&error(dialect(&scratch, "D.td", text)), "must contain '|' or ','");
    let text =
        r#"def N : Dialect { let name = "n"; let useStrictPropertiesInAssemblyFormat = 1; }"#;
    assert_eq!(attributes(dialect(&scratch, "D.td", text).evaluate_everything(true)), ["ModeAttr"]);
}
