//! From TableGen records to the model, with the built-in `EnumAttr.td`.

use enumgen::Builder;
use enumgen::model::{AttributeSyntax, Enum};

use crate::support::{Scratch, assert_contains, error};

fn enums(text: &str) -> Vec<Enum> {
    Builder::new().input(Scratch::new().schema("Enums.td", text)).model().unwrap().enums
}

#[test]
fn a_negative_value_counts_on_except_in_a_bit_enum() {
    let found = enums(
        r#"def A : I32Enum<"A", "", [I32EnumCase<"First", -1>, I32EnumCase<"Nine", 9>, I32EnumCase<"Ten", -7>]>;
           def B : I64BitEnum<"B", "", [I64BitEnumCaseBit<"Top", 63>]>;"#,
    );
    let values: Vec<i128> =
        found.iter().flat_map(|item| &item.cases).map(|case| case.value).collect();
    assert_eq!(values, [0, 9, 10, 1 << 63]);
}

#[test]
fn the_underlying_type_gives_the_width() {
    let found = enums(
        r#"def A : I16Enum<"A", "", []>; def B : I32Enum<"B", "", []> { let underlyingType = "::std::int8_t"; }"#,
    );
    assert_eq!(
        [found[0].repr, found[1].repr].map(|repr| (repr.width, repr.signed)),
        [(16, false), (8, true)]
    );
}

#[test]
fn an_integer_attribute_keeps_its_width_when_the_enum_has_another() {
    let found = enums(r#"def A : I32EnumAttr<"A", "", []> { let underlyingType = "uint8_t"; }"#);
    assert_eq!(found[0].repr.width, 8);
    assert_eq!(found[0].attributes[0].syntax, AttributeSyntax::Integer { width: 32 });
}

#[test]
fn an_enum_inside_an_argument_is_found_with_its_attribute() {
    let found = enums(
        r#"def D : Dialect { let name = "d"; let cppNamespace = "::outer::d"; }
           class Choice<string name> : EnumAttr<D, I32Enum<name, "", [I32EnumCase<"On", 1>]>, !tolower(name)>;
           let assemblyFormat = "$value" in def : Choice<"Mode">;"#,
    );
    assert_eq!(found[0].path.to_string(), "Mode");
    assert_eq!(found[0].attributes[0].path.to_string(), "outer::d::ModeAttr");
}

#[test]
fn an_attribute_that_takes_cpp_to_print_gets_no_type() {
    for (in_enum, in_attribute, count) in [
        ("", "", 1),
        ("", "let hasCustomAssemblyFormat = 1;", 0),
        ("", "let assemblyFormat = ?;", 0),
        ("", r#"let assemblyFormat = "custom<Mode>($value)";"#, 0),
        ("", r#"let parameters = (ins "int":$value);"#, 0),
        (
            "",
            r#"let parameters = (ins EnumParameter<E>:$v); let assemblyFormat = "`<` $v `>`";"#,
            1,
        ),
        ("", "let mnemonic = ?;", 0),
        (r#"let parameterPrinter = "print($_self)";"#, "", 0),
    ] {
        let found = enums(&format!(
            r#"def D : Dialect {{ let name = "d"; }}
               def E : I32EnumAttr<"E", "", []> {{ let genSpecializedAttr = 0; {in_enum} }}
               let assemblyFormat = "$value" in def : EnumAttr<D, E, "e"> {{ {in_attribute} }}"#
        ));
        assert_eq!(found[0].attributes.len(), count, "{in_enum}{in_attribute}");
    }
}

#[test]
fn an_error_that_comes_of_the_built_in_file_says_so() {
    let scratch = Scratch::new();
    for text in ["def Add : Op<?, \"add\">;", "include \"mlir/Interfaces/SideEffectInterfaces.td\""]
    {
        assert_contains(
            &error(Builder::new().input(scratch.schema("Ops.td", text))),
            "a built-in `mlir/IR/EnumAttr.td` was used",
        );
    }
    let syntax_error = error(Builder::new().input(scratch.schema("Ops.td", "def def")));
    assert!(!syntax_error.contains("built-in"), "{syntax_error}");
}

#[test]
fn a_mistake_in_an_enum_is_never_a_missing_enum() {
    let scratch = Scratch::new();
    for (text, part) in [
        (r#"def E : I32Enun<"E", "", []>;"#, "did you mean `I32Enum`?"),
        (
            r#"def E : I8BitEnum<"E", "", [I8BitEnumCaseBit<"Far", 8>]>;"#,
            "there is no bit 8 in an enum of 8 bits",
        ),
        (
            r#"def E : I32Enum<"E", "", []> { let underlyingType = "float"; }"#,
            "`underlyingType` is `float`",
        ),
    ] {
        let error = error(Builder::new().input(scratch.schema("Bad.td", text)));
        assert_contains(&error, part);
        assert_contains(&error, "Bad.td:2:");
    }
}

#[test]
fn only_full_evaluation_reports_what_no_enum_needs() {
    let scratch = Scratch::new();
    let builder = Builder::new().input(
        scratch.schema("Ops.td", r#"def E : I32Enum<"E", "", []>; def a { int n = !div(1, 0); }"#),
    );
    assert_eq!(builder.model().unwrap().enums.len(), 1);
    assert_contains(&error(builder.evaluate_everything(true)), "division by zero");
}

#[test]
fn the_records_command_prints_json_and_notes() {
    let scratch = Scratch::new();
    scratch.file("R.td", "#ifdef WIDE\ndef r { int n = 64; }\ndump \"wide\";\n#endif\n");
    let output = scratch
        .command(env!("CARGO_BIN_EXE_enumgen"))
        .args(["records", "R.td", "-DWIDE"])
        .output()
        .unwrap();
    assert_contains(
        &String::from_utf8(output.stdout).unwrap(),
        r#""!name":"r","!superclasses":[],"n":64}"#,
    );
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "R.td:3:6: note: wide\n");
}

#[test]
fn records_of_the_built_in_file_come_with_a_warning() {
    let scratch = Scratch::new();
    let records = Builder::new().input(scratch.schema("R.td", "")).records().unwrap();
    assert_contains(&records.json.warnings().concat(), "a built-in `EnumAttr.td` stood in");
}

#[test]
fn tablegen_under_another_name_is_not_an_empty_header() {
    let scratch = Scratch::new();
    let input = scratch.schema("Enums.td.in", r#"def E : I32Enum<"E", "", []>;"#);
    assert_contains(&error(Builder::new().input(input)), "a TableGen file's name ends in `.td`");
}

#[test]
fn what_rust_has_no_use_for_is_accepted() {
    let found = enums(
        r#"class Case<string name> : I32EnumCase<name, 0> { list<string> description = []; }
           def E : I32Enum<"E", "", [Case<"A">]> { let underlyingType = "unsigned char"; }
           def : EnumProp<E>;"#,
    );
    assert_eq!((found[0].repr.width, &*found[0].cases[0].doc), (8, ""));
}
