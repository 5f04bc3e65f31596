//! What the cases of SPIR-V's enums need and imply.

use enumgen::{Builder, Format};

use super::run;
use crate::support::{Scratch, assert_contains, error};

const SPIRV: &str = r#"
class Availability<string query, string type, string one = "", string many = ""> {
  string queryFnName = query;
  string instanceType = type;
  string instance = one;
  string instancePreparation = "static const T all[] = {" # many # "}; use(all, size(all));";
}
class MinVersion<string symbol> : Availability<"getMinVersion", "::Version", "::Version::" # symbol>;
class Needs<string names> : Availability<"getCapabilities", "ArrayRef<::Capability>", "", names>;

def : I32Enum<"Version", "", [I32EnumCase<"V1", 0>, I32EnumCase<"V2", 1>]>;
def Matrix : I32EnumCase<"Matrix", 0>;
def Shader : I32EnumCase<"Shader", 1> { list<I32EnumCase> implies = [Matrix]; }
def : I32Enum<"Capability", "", [Matrix, Shader]>;
def Local : I32EnumCase<"Local", 0> { list<Availability> availability = [MinVersion<"V1">]; }
def : I32Enum<"Storage", "", [Local]>;
"#;

fn with_need(scratch: &Scratch, need: &str) -> Builder {
    let text = format!(
        r#"{SPIRV} def Flat : I32EnumCase<"Flat", 1> {{ list<Availability> availability = [{need}]; }}
           def : I32Enum<"Mode", "", [Local, Flat]>;"#
    );
    Builder::new().input(scratch.schema("Spirv.td", &text))
}

#[test]
fn lists_are_slices_and_versions_are_options() {
    let scratch = Scratch::new();
    run(
        with_need(&scratch, r#"Needs<"::Capability::Shader, ::Capability::Matrix">"#),
        "assert_eq!(Capability::Shader.implies(), [Capability::Matrix]);
         assert!(Capability::Matrix.implies().is_empty());
         assert_eq!(Mode::Flat.capabilities(), [Capability::Shader, Capability::Matrix]);
         assert!(Mode::Local.capabilities().is_empty());
         assert_eq!([Mode::Local.min_version(), Mode::Flat.min_version()], [Some(Version::V1), None]);
         assert_eq!(Storage::Local.min_version(), Some(Version::V1));",
    );
}

#[test]
fn a_need_that_is_no_case_is_an_error() {
    let scratch = Scratch::new();
    let builder = with_need(&scratch, r#"MinVersion<"V9">"#);
    assert_contains(&error(builder), "`V9` is not a case of `Version`");
}

#[test]
fn a_method_goes_with_what_it_returns_in_a_saved_model_too() {
    let scratch = Scratch::new();
    let schema = with_need(&scratch, r#"Needs<"::Capability::Shader, ::Capability::Matrix">"#);
    let json = schema.clone().format(Format::Json).generate().unwrap();
    json.write(scratch.path("saved.json")).unwrap();
    let saved = Builder::new().input(scratch.path("saved.json"));
    let check = |narrow: fn(Builder) -> Builder, expected: &[&str]| {
        let mode = narrow(schema.clone()).model().unwrap().enums.pop().unwrap();
        assert_eq!(mode.fields.iter().map(|field| &field.name).collect::<Vec<_>>(), expected);
        let report = narrow(saved.clone()).diff(&narrow(schema.clone())).unwrap();
        assert!(report.changes().is_empty(), "{report}");
    };
    check(|all| all.skip_case("V2"), &["capabilities", "min_version"]);
    check(|all| all.skip_case("Matrix"), &["min_version"]);
    check(|all| all.skip("Version"), &["capabilities"]);
    check(|all| all.only("Mode"), &[]);
}
