//! Random enums with hostile names and text compile, pass the lints, and convert both ways.

use enumgen::Builder;
use enumgen::json::{Enum, Kind};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::support::{Scratch, THROUGH_SERDE};

const NAME_PARTS: &[&str] = &[
    "a", "A", "_", "1", "x_", "é", "-", "self", "Self", "gen", "type", "ALL", "Option", "Some",
    "None", "Ok", "Error", "core", "From", "Attr", "Enum", "serde", "S",
];

const TEXT_PARTS: &[&str] = &[
    "a",
    "word",
    "b_c",
    " ",
    "    ",
    "\n",
    "\n\n",
    "\n    ",
    "\t",
    "\"",
    "\\",
    "`",
    "``",
    "\n```\n",
    "~~~",
    "*/",
    "/*",
    "<b>",
    "<",
    "[x]",
    "[^1]",
    "(y)",
    ":",
    "!",
    "|",
    ",",
    "#",
    ">",
    "\n- ",
    "\n2. ",
    "*",
    "---",
    "===",
    "&lt;",
    "{}",
    "https://a.example",
    "\u{202e}",
    "\u{200b}",
    "\u{1b}",
    "\u{a0}",
    "é",
    "$name",
];

#[derive(Clone, Debug)]
struct RandomEnum {
    namespace: Vec<String>,
    name: String,
    doc: String,
    width: u32,
    is_open: bool,
    /// For a bit enum, the separator and whether groups are primary.
    bits: Option<(&'static str, bool)>,
    /// Symbol, string and value.
    cases: Vec<(String, String, u64)>,
}

fn joined(
    parts: &'static [&'static str],
    count: std::ops::Range<usize>,
) -> impl Strategy<Value = String> {
    vec(select(parts), count).prop_map(|parts| parts.concat())
}

fn random_enum() -> impl Strategy<Value = RandomEnum> {
    let name = || joined(NAME_PARTS, 1..3);
    let value = prop_oneof![0..8u64, (0..63).prop_map(|bit| 1u64 << bit), 0..1u64 << 63];
    let cases = vec((name(), joined(TEXT_PARTS, 0..3), value), 0..14);
    let bits = proptest::option::weighted(0.3, (select(&["|", ",", " | "][..]), any::<bool>()));
    (
        vec(name(), 0..3),
        name(),
        joined(TEXT_PARTS, 0..60),
        select(&[1, 8, 16, 32, 64][..]),
        bits,
        proptest::bool::weighted(0.3),
        cases,
    )
        .prop_map(|(namespace, name, doc, width, bits, is_open, mut cases)| {
            cases.sort();
            cases.dedup_by(|a, b| a.0 == b.0);
            cases.iter_mut().for_each(|case| case.2 &= u64::MAX >> (64 - width));
            RandomEnum { namespace, name, doc, width, is_open, bits, cases }
        })
}

impl RandomEnum {
    fn tablegen(&self, number: usize) -> String {
        let Self { name, width, .. } = self;
        let quoted = |text: &str| {
            format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
        };
        let case =
            |(symbol, string, value): &(String, String, u64)| match (self.bits, quoted(string)) {
                (None, string) => format!(r#"EnumCase<"{symbol}", {value}, {string}, {width}>"#),
                (_, string) if value.is_power_of_two() => {
                    format!(r#"BitEnumCaseBit<"{symbol}", {}, {string}, {width}>"#, value.ilog2())
                }
                (_, string) => {
                    format!(r#"BitEnumCaseBase<"{symbol}", {value}, {string}, {width}>"#)
                }
            };
        let cases = self.cases.iter().map(case).collect::<Vec<_>>().join(", ");
        let (class, fields) = match self.bits {
            None => ("IntEnum", String::new()),
            Some((separator, primary)) => (
                "BitEnum",
                format!(
                    r#"let separator = "{separator}"; let printBitEnumPrimaryGroups = {primary};"#
                ),
            ),
        };
        let (doc, namespace) = (quoted(&self.doc), self.namespace.join("::"));
        format!(
            r#"def E{number} : {class}<"{name}", {doc}, [{cases}], {width}> {{ let cppNamespace = "{namespace}"; {fields} }}
            let assemblyFormat = "$value" in def : EnumAttr<Random, E{number}, "e">;
            "#
        )
    }

    /// How MLIR prints `value` of a bit enum that has no groups.
    fn printed(&self, value: u64) -> String {
        let (separator, primary) = self.bits.unwrap();
        let is_printed = |bits: u64| match value {
            0 => bits == 0,
            _ => bits != 0 && bits & value == bits && (bits.is_power_of_two() || !primary),
        };
        let strings =
            self.cases.iter().filter(|case| is_printed(case.2)).map(|case| case.1.as_str());
        strings.take(if value == 0 { 1 } else { usize::MAX }).collect::<Vec<_>>().join(separator)
    }

    /// Statements that check the generated type against this, taking only names from `named`.
    fn assertions(&self, named: &Enum) -> String {
        let (path, attribute) = (
            format!("generated::{}", named.closed.as_ref().unwrap_or(&named.rust)),
            format!("generated::{}", named.attributes[0].rust),
        );
        let mut code = String::new();
        for ((_, string, value), case) in self.cases.iter().zip(&named.cases) {
            if self.is_open {
                let (open, name) = (format!("generated::{}", named.rust), &case.rust);
                code += &format!("assert!({open}::{name}.known() == Some({path}::{name}));\n");
                code += &format!("assert!(through_serde({open}(!{value})).value() == !{value});\n");
            }
            let case = format!("{path}::{}", case.rust);
            code += &format!("assert!(through_serde({case}) == {case});\n");
            code += &format!(
                "assert!({case}.value() == {value} && {path}::from_value({value}) == Some({case}));\n"
            );
            let same_string = |other: &&(String, String, u64)| {
                other.1 == *string && (self.bits.is_none() || other.2 != 0)
            };
            let first_with_string = self.cases.iter().find(same_string).map(|case| case.2);
            let first_with_value = &self.cases.iter().find(|case| case.2 == *value).unwrap().1;
            let is_one_piece = !string.contains(['|', ',']) && string.trim_ascii() == string;
            let is_zero = self.cases.iter().any(|case| case.2 == 0 && case.1 == *string);
            if named.kind == Kind::Int || is_one_piece && !is_zero {
                code += &format!(
                    "assert!({path}::symbolize({string:?}).map({path}::value) == {first_with_string:?});\n"
                );
            }
            if named.kind == Kind::Int {
                code += &format!("assert!({case}.to_string() == {first_with_value:?});\n");
                code += &format!(
                    "assert!({attribute}({case}).to_string().parse() == Ok({attribute}({path}::symbolize({first_with_value:?}).unwrap())));\n"
                );
            } else {
                code += &format!(
                    "assert!((!{case}).iter().collect::<{path}>() | {case} == {path}::all());\n"
                );
                code += &format!("assert!({case}.to_string() == {:?});\n", self.printed(*value));
            }
        }
        code
    }
}

#[test]
fn random_enums_compile_and_round_trip() {
    // One case holds many enums, since compiling is slow. Shrinking drops those that pass.
    let enums = vec(proptest::option::weighted(0.95, random_enum()), 40);
    let config =
        Config { cases: 1, max_shrink_iters: 120, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let result = runner.run(&enums, |enums| {
        check(enums.into_iter().flatten().collect());
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_zero_case_may_fill_the_whole_buffer_for_the_text() {
    check(vec![RandomEnum {
        namespace: Vec::new(),
        name: "OnlyZero".to_owned(),
        doc: String::new(),
        width: 8,
        is_open: false,
        bits: Some(("|", false)),
        cases: vec![("zero".to_owned(), "nothing at all!".to_owned(), 0)],
    }]);
}

fn check(mut enums: Vec<RandomEnum>) {
    enums.sort_by_key(|item| (item.namespace.clone(), item.name.clone()));
    enums.dedup_by(|a, b| (&a.namespace, &a.name) == (&b.namespace, &b.name));

    let scratch = Scratch::new();
    let schema: String =
        enums.iter().enumerate().map(|(number, item)| item.tablegen(number)).collect();
    let schema = scratch.schema(
        "Random.td",
        &format!("def Random : Dialect {{ let name = \"random\"; }}\n{schema}"),
    );
    let open = enums.iter().filter(|item| item.is_open);
    let open = open
        .map(|item| [&item.namespace[..], std::slice::from_ref(&item.name)].concat().join("::"));
    let builder = open.fold(Builder::new().input(schema).serde(true), Builder::open);

    let named = builder.document().unwrap().enums;
    let assertions = enums.iter().map(|item| {
        let path = (item.namespace.join("::"), &item.name);
        item.assertions(
            named.iter().find(|named| (named.namespace.clone(), &named.name) == path).unwrap(),
        )
    });
    let assertions: String = assertions.collect();
    scratch.run_generated(&builder, &format!("#[allow(dead_code)] {THROUGH_SERDE}{assertions}"));
}
