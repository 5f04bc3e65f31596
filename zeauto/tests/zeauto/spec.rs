use std::{fs, thread};

use serde_json::{Value, json};
use zeauto::Format;

use crate::{EVERY_TYPE, builder, generate, table, values};

fn json(spec: &str, format: Format) -> Value {
    serde_json::from_str(&generate(spec, format).unwrap()).unwrap()
}

#[test]
fn the_model_has_the_specs_names() {
    let model = json(EVERY_TYPE, Format::Json);
    assert_eq!((&model["format_version"], &model["version"]), (&json!(1), &json!("2.10")));
    let fields = &model["structs"][0]["fields"];
    let facts =
        |at: usize| ["key", "type", "required", "default"].map(|fact| fields[at][fact].clone());
    assert_eq!(json!(facts(0)), json!(["version", "str", true, null]));
    assert_eq!(json!(facts(8)), json!(["weights", "floatx2", false, [0.5, -1.0]]));
    assert_eq!(json!(facts(11)), json!(["cache_mode", "<cache_mode>", false, "2way"]));
    assert_eq!(model["enums"][0]["values"], json!(["direct", "2way"]));
    assert_eq!(model["structs"].as_array().unwrap().len(), 2);
}

#[test]
fn the_schema_describes_a_document() {
    let schema = json(EVERY_TYPE, Format::JsonSchema);
    assert_eq!(schema["allOf"], json!([{"$ref": "#/definitions/Root"}]));
    let root = &schema["definitions"]["Root"];
    assert_eq!(root["required"], json!(["version"]));
    assert_eq!(root["properties"]["corner"]["maxItems"], 3);
    assert_eq!(root["properties"]["version"]["pattern"], r"^2\.[0-9]+$");
    assert_eq!(schema["definitions"]["CacheMode"]["enum"], json!(["direct", "2way"]));
}

#[test]
fn editors_and_formatters_change_nothing() {
    let clean = EVERY_TYPE.replace("\r\n", "\n");
    let expected = generate(&clean, Format::Rust).unwrap();
    let each_line =
        |edit: fn(&str) -> String| clean.lines().map(|line| edit(line) + "\n").collect();
    for edited in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "  \n\n"),
        clean.replace(" --- ", ":-----:"),
        clean.replace("\n| ---", "\n| \\---"),
        clean.replace(" | ", "\t   |   "),
        clean.replace("<!---", "<!--").replace("--->", "-->"),
        clean.replace("<!--- Root", "\n<!-- prettier-ignore-end -->\n<!--- Root"),
        clean.replace("<!--- Root --->", "| <!--- Root ---> | | | | |"),
        clean.replace("|\n<!--- Root", "| <!--- Root"),
        clean.replace("| cache_mode | <cache_mode>", r"| cache\_mode | \<cache\_mode\>"),
        clean.replace("| cache_mode | <cache_mode>", "| `cache_mode` | &lt;cache_mode&gt;"),
        clean.replace("| [", r"| \[").replace("<br>", "<br />"),
        clean.replace("| Optional", "| **optional**").replace("| true", "| TRUE"),
        clean.replace("Optional | Description |", "Optional | Description | |"),
        clean.replace("Version 2.10", "**Version 2.10**").replace("~~~", "```"),
        each_line(|line| format!("  {line}")),
        each_line(|line| {
            line.strip_prefix("| ").filter(|rest| !rest.starts_with(' ')).unwrap_or(line).into()
        }),
    ] {
        assert_ne!(edited, clean);
        assert!(generate(&edited, Format::Rust).unwrap() == expected, "{edited}");
    }
}

#[test]
fn a_table_that_was_wrapped_as_a_paragraph_reads_the_same() {
    let lines = "| Key | Type | Required/Optional | Default | Description |\n| --- | --- |\n\
        | a | int32 | Required | | Some \\| words. |\n| b | bool | Optional |\n\
        | c | int32x2 | Optional | [1, 2] | |\n| d | str | Optional | | |";
    let spec = |table: &str| format!("# S\n\nAbout it.\n\n{table}\n<!--- S -->\n");
    let expected = generate(&spec(lines), Format::Rust).unwrap();
    for words_in_line in [3, 7, 12, 100] {
        let words: Vec<_> = lines.split_whitespace().collect();
        let wrapped: Vec<_> = words.chunks(words_in_line).map(|line| line.join(" ")).collect();
        let generated = generate(&spec(&wrapped.join("\n")), Format::Rust).unwrap();
        assert_eq!(generated, expected, "{wrapped:#?}");
    }
    for header in ["Value | Description", "Value | Description | Since"] {
        let ragged = format!("| {header} | | --- | | a | | b |\n<!--- <e> E -->");
        let error = generate(&ragged, Format::Rust).unwrap_err().to_string();
        assert!(error.contains("its rows cannot be told apart"), "{error}");
    }
}

#[test]
fn the_version_may_be_in_a_file_beside_the_spec() {
    let (builder, folder) = builder(&values("<a> A", &["a"]));
    assert!(!builder.generate().unwrap().text().contains("pub const VERSION"));
    let beside = folder.path().join("version.md");
    fs::write(&beside, "- **Version 1.2**: old\n\nVersion 1.10\n====\n").unwrap();
    let generated = builder.generate().unwrap();
    assert!(generated.text().contains("Version { major: 1, minor: 10 }"));
    assert_eq!(generated.inputs()[1], beside);
}

#[test]
fn errors_point_at_the_cell() {
    let one = |row| table("S", &[row]);
    let lost = one("a | Inner | Required |")
        + &table("Inner", &["b | str | Required |"]).replace("<!--- Inner -->", "");
    for (spec, at, message) in [
        (one("a | int23 | Required |"), "3:7", "did you mean `int32`?"),
        (one("a | <tag> | Required |"), "3:7", "no table has the marker `<!--- <tag> Name -->`"),
        (lost, "3:7", "unknown type `Inner`"),
        (one("a | int32x0 | Required |"), "3:7", "an array has 1 to 32 elements"),
        (one("a | int32 | Optonal |"), "3:15", "did you mean `Optional`?"),
        (one("a | int32 | Optional | true"), "3:26", "the default `true` is not of type `int32`"),
        (one("a | int32 | Optional | 2147483648"), "3:26", "is not of type `int32`"),
        (one("a | int32x3 | Optional | [1, 2]"), "3:28", "is not of type `int32x3`"),
        (one("a | <e> | Optional | lineer") + &values("<e> E", &["linear"]), "3:24", "`linear`?"),
        (one("a | S | Optional |"), "3:7", "`S` would hold itself"),
        (one("a"), "3:4", "the type is missing"),
        (one("| str | Required |"), "3:3", "the key is missing"),
        (table("S", &["a | str | Required |"; 2]), "4:3", "the key `a` is defined twice"),
        (values("<e> E", &["a", "a"]), "4:3", "the value `a` is defined twice"),
        (
            values("<e> E", &["a"]) + &values("<f> E", &["a"]),
            "8:11",
            "the type `E` is defined twice",
        ),
        (table("S", &[]), "3:1", "has no rows"),
        (one("a | str | Required |").replace("<!", "prose\n<!"), "5:1", "does not follow a table"),
        (one("a | str | Required |").replace(" -->", ""), "4:1", "this comment is never closed"),
        ("text\n```\n".to_owned(), "2:1", "this code fence is never closed"),
    ] {
        let error = generate(&spec, Format::Rust).unwrap_err().to_string();
        assert!(error.contains(message) && error.contains(&format!("zeinfo.md:{at}\n")), "{error}");
    }
}

#[test]
fn runaway_specs_are_refused_on_a_small_stack() {
    let link = |index| table(&format!("S{index}"), &[&format!("a | S{} | Required |", index + 1)]);
    let chain =
        (0..1000).map(link).collect::<String>() + &table("S1000", &["a | str | Required |"]);
    let cases = [
        (chain, "structs nest deeper than the limit of 256"),
        ("a <br>".repeat(1 << 20), "more than the limit of 4194304 bytes"),
        ("|".repeat(200_000), "more than the limit of 65536 lines and cells"),
        ("[<`".repeat(20_000), "has no table with a marker"),
        (values("<e> E", &[&"a".repeat(5000)]), "this value is longer than 200 bytes"),
    ];
    let refuse_all = move || {
        for (spec, message) in cases {
            let error = generate(&spec, Format::Rust).unwrap_err().to_string();
            assert!(error.contains(message) && error.len() < 1000, "{error}");
        }
    };
    thread::Builder::new().stack_size(128 << 10).spawn(refuse_all).unwrap().join().unwrap();
}

#[test]
fn hostile_text_is_escaped() {
    let rust = generate(include_str!("../fixtures/hostile.md"), Format::Rust).unwrap();
    assert!(!rust.contains(['\u{202e}', '\x1b']));
    assert!(rust.contains(r"\<img src=x>") && rust.contains(r"\<!--- Decoy --> and more"));
    assert!(
        rust.lines().filter(|line| line.contains("injected")).all(|line| line.contains("/// "))
    );
}
