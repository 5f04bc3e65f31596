//! What SPIR-V's cases need and imply, against the back ends of `mlir-tblgen` that give that.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use enumgen::model::FieldValue;

use crate::conformance::Tally;
use crate::conformance::llvm::same;
use crate::mlir_enums::{builder, cpp};
use crate::tools::Tools;

/// Each function of the C++, and our field for it.
const FUNCTIONS: [(&str, &str); 5] = [
    ("getExtensions(", "extensions"),
    ("getCapabilities(", "capabilities"),
    ("getMinVersion(", "min_version"),
    ("getMaxVersion(", "max_version"),
    ("getDirectImpliedCapabilities(", "implies"),
];

/// For each enum and field, the cases that have a value, with the symbols in it.
type Answers = BTreeMap<String, Vec<(String, Vec<String>)>>;

pub(super) fn availability(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let file = tools.include_dir.join("mlir/Dialect/SPIRV/IR/SPIRVBase.td");
    let text = cpp::tblgen(tools, &file, "-gen-spirv-enum-avail-defs")?
        + &cpp::tblgen(tools, &file, "-gen-spirv-capability-implication")?;
    let theirs = answers(&text);

    let mut ours = Answers::new();
    for item in builder(tools, &file).model()?.enums {
        for field in &item.fields {
            let cases = item.cases.iter().filter_map(|case| {
                let symbols = symbols(case.values.get(&field.name)?);
                (!symbols.is_empty()).then(|| (case.symbol.clone(), symbols))
            });
            ours.insert(format!("{}::{}", item.path.name, field.name), cases.collect());
        }
    }
    for key in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
        let [ours, theirs] =
            [&ours, &theirs].map(|side| side.get(key).cloned().unwrap_or_default());
        tally.record(key, same(&ours, &theirs));
    }
    Ok(())
}

fn symbols(value: &FieldValue) -> Vec<String> {
    match value {
        FieldValue::List(items) => items.iter().flat_map(symbols).collect(),
        FieldValue::Case(symbol) => vec![symbol.clone()],
        other => vec![format!("{other:?}")],
    }
}

/// Each function has a line for each case, in which all but the first `Enum::Case` are the answer.
fn answers(text: &str) -> Answers {
    let (mut answers, mut field) = (Answers::new(), "");
    for line in text.lines() {
        if let Some((_, name)) = FUNCTIONS.iter().find(|(function, _)| line.contains(function)) {
            field = name;
        }
        let Some((case, body)) =
            line.strip_prefix("  case ").and_then(|rest| rest.split_once(": {"))
        else {
            continue;
        };
        let Some((item, case)) = case.trim_start_matches("spirv::").split_once("::") else {
            continue;
        };
        let words = body.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
        let symbol =
            |word: &str| Some(word.split_once("spirv::")?.1.split_once("::")?.1.to_owned());
        let cases = answers.entry(format!("{item}::{field}")).or_default();
        cases.push((case.to_owned(), words.filter_map(symbol).collect()));
    }
    answers
}
