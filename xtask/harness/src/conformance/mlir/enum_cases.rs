//! The corpus of awkward enums. `mlir-tblgen` is the oracle, except for the files listed here.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::enums;
use crate::conformance::Tally;
use crate::mlir_enums::{builder, compile_rust};
use crate::tools::{Tools, files, run};

#[derive(Clone, Copy)]
enum Expected {
    /// An error that holds this text.
    Error(&'static str),
    /// Rust of which these expressions are true.
    Facts(&'static [&'static str]),
}

use Expected::{Error, Facts};

const WITHOUT_ORACLE: &[(&str, Expected)] = &[
    (
        "bit-63",
        Facts(&[
            "Lanes::MID.value() == 1 << 40",
            r#"Lanes::symbolize("last") == Lanes::from_value(1 << 63)"#,
            r#"Lanes::LAST.to_string() == "last""#,
            "Lanes::from_value(2).is_none()",
        ]),
    ),
    ("cond-not-lazy", Facts(&["Pick::Fallback.value() == 9"])),
    ("docs-not-doctests", Facts(&["Brew::ALL == [Brew::Drip]"])),
    ("duplicate-symbol", Error("`Low`")),
    (
        "duplicate-value",
        Facts(&[
            r#"Hue::symbolize("gray") == Some(Hue::Grey)"#,
            r#"Hue::symbolize("grey") == Hue::from_value(1)"#,
            r#"Hue::Gray.stringify() == "grey""#,
        ]),
    ),
    ("endif-at-eof", Facts(&["Kept::Yes.value() == 1"])),
    ("let-append", Facts(&["Grow::ALL == [Grow::Seed, Grow::Tree]"])),
    ("let-unknown-field", Error(":8:7")),
    (
        "quotes-in-text",
        Facts(&[
            r#"Mark::symbolize("5\"") == Some(Mark::Inch)"#,
            r#"Mark::Inch.to_string() == "5\"""#,
            r#"Mark::Brace.to_string() == "{}""#,
        ]),
    ),
    (
        "unquoted-bit-enum-odd-string",
        Facts(&[
            r#"Opt::symbolize("dry-run") == Opt::from_value(1)"#,
            r#"Opt::DRY_RUN.to_string() == "dry-run""#,
        ]),
    ),
    ("value-too-wide", Error("`Spills`")),
];

pub(super) fn corpus(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let folder = tools.corpus("enum-cases").context("the corpus has no `enum-cases`")?;
    let mut with_oracle = Vec::new();
    for file in files(&folder, "td")? {
        match WITHOUT_ORACLE.iter().find(|(name, _)| file.file_stem() == Some(name.as_ref())) {
            Some(&(name, expected)) => tally.record(name, check(tools, &file, expected)),
            None => with_oracle.push(file),
        }
    }
    enums::compare(tools, &with_oracle, tally)
}

fn check(tools: &Tools, file: &Path, expected: Expected) -> Result<()> {
    let generated = builder(tools, file).generate();
    match expected {
        Error(text) => {
            let error = generated.err().context("there is no error")?.to_string();
            ensure!(error.contains(text), "the error lacks {text}: {error}");
        }
        Facts(facts) => {
            let assertions: String =
                facts.iter().map(|fact| format!("assert!({fact});\n")).collect();
            let source = format!("{}fn main() {{\n{assertions}}}", generated?.text());
            let folder = tempfile::tempdir()?;
            run(&mut Command::new(compile_rust(folder.path(), "facts", &source, 0)?))?;
        }
    }
    Ok(())
}
