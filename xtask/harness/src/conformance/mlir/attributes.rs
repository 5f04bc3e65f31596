//! Our attributes against C++ that is linked to MLIR. It must take our text for an attribute of the
//! class that we name and print it as we do, and we must read what it prints.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use enumgen::Builder;
use enumgen::json::{Attribute, Enum, Kind};
use enumgen::model::AttributeSyntax;

use super::{awkward_dialect, gpu_schema};
use crate::conformance::Tally;
use crate::mlir_enums::{self, builder, compile_rust, cpp, run_on};
use crate::tools::Tools;

/// Where MLIR 22 disagrees with itself: a class, how our text starts, and the driver's verdict.
const FAULTS_OF_MLIR: [(&str, &str, &str); 2] = [
    // Its header declares this class, and its library does not define it.
    ("mlir::complex::ComplexRangeFlagsAttr", "", "no-such-class"),
    // `Invalid` is written as -1. `get` stores the enum's 8, and `classof` looks for -1.
    ("mlir::LLVM::RoundingModeAttr", "8 :", "another-class"),
];

/// Every attribute of the installed dialects, of the awkward one, and of `schemas/gpu.td`.
pub(super) fn all(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let builders = [
        mlir_enums::all_at_once(tools)?,
        builder(tools, &awkward_dialect()),
        Builder::new().input(gpu_schema()),
    ];
    let mlir = compile_cpp(tools, folder.path(), &builders)?;
    builders.iter().try_for_each(|builder| compare(builder, &mlir, folder.path(), tally))
}

fn compare(builder: &Builder, mlir: &Path, folder: &Path, tally: &mut Tally) -> Result<()> {
    builder.generate()?.write(folder.join("generated.rs"))?;
    let enums = builder.document()?.enums;
    let calls = enums
        .iter()
        .flat_map(|item| item.attributes.iter().map(move |attribute| call(item, attribute)));
    let (driver, calls) = (include_str!("drivers/attributes.rs"), calls.collect::<String>());
    let rust = compile_rust(folder, "attributes", &format!("{driver}fn main() {{\n{calls}}}"), 0)?;

    let ours = run_on(&rust, "")?;
    let theirs = run_on(mlir, &ours)?;
    let (ours, theirs) = (pairs(&ours)?, pairs(&theirs)?);
    let printed: String = theirs.iter().map(|(_, text)| format!("{text}\n")).collect();
    let read_back = run_on(&rust, &printed)?;
    let read_back = pairs(&read_back)?;
    ensure!(ours.len() == theirs.len() && ours.len() == read_back.len(), "answers are missing");

    let (mut results, mut faults) = (BTreeMap::new(), BTreeSet::new());
    for (((class, ours), (verdict, theirs)), (_, read)) in
        ours.into_iter().zip(theirs).zip(read_back)
    {
        let is_it = |fault: &(&str, &str, &str)| {
            (fault.0, fault.2) == (class, verdict) && ours.starts_with(fault.1)
        };
        if FAULTS_OF_MLIR.iter().any(is_it) {
            faults.insert(class);
            continue;
        }
        let so_far = results.remove(class).unwrap_or(Ok(()));
        results.insert(class, so_far.and_then(|()| judge(ours, verdict, theirs, read)));
    }
    faults.into_iter().for_each(|class| tally.peer_failed(class));
    results.into_iter().for_each(|(class, result)| tally.record(class, result));
    Ok(())
}

fn judge(ours: &str, verdict: &str, theirs: &str, read_back: &str) -> Result<()> {
    ensure!(verdict != "rejected", "MLIR rejects {ours}");
    ensure!(verdict != "no-such-class", "MLIR has no such class");
    ensure!(verdict != "another-class", "MLIR finds {ours} to be of another class");
    // For some enums MLIR drops the quotes from `"8k"`, and then cannot read what it printed.
    let is_mlirs_fault = verdict == "misprinted" && ours.replace('"', "") == theirs;
    ensure!(ours == theirs || is_mlirs_fault, "we print {ours}, and MLIR prints {theirs}");
    ensure!(ours == read_back, "MLIR prints {theirs}, which we read as: {read_back}");
    Ok(())
}

/// The first word and the rest of each line.
fn pairs(lines: &str) -> Result<Vec<(&str, &str)>> {
    lines.lines().map(|line| line.split_once(' ').context("an answer has one word")).collect()
}

/// Every case, and for a bit enum every pair and all at once, as far as those have any text.
fn call(item: &Enum, attribute: &Attribute) -> String {
    let path = format!("generated::{}", item.rust);
    let values = match item.kind {
        Kind::Int => format!("{path}::ALL.iter().copied()"),
        Kind::Bits => {
            let cases: String =
                item.cases.iter().map(|case| format!("{path}::{}, ", case.rust)).collect();
            format!(
                "[{cases}{path}::all()].into_iter().flat_map(|a| [{cases}].map(|b| a | b))
                    .filter(|flags| !flags.to_string().is_empty())"
            )
        }
    };
    let Attribute { namespace, name, rust, .. } = attribute;
    format!("show(\"{namespace}::{name}\", {values}.map(generated::{rust}));\n")
}

/// The program that knows MLIR's dialects, the awkward one, and each class that `builders` name.
fn compile_cpp(tools: &Tools, folder: &Path, builders: &[Builder]) -> Result<PathBuf> {
    let mut classes = BTreeSet::new();
    for builder in builders {
        for attribute in builder.model()?.enums.into_iter().flat_map(|item| item.attributes) {
            let is_integer = matches!(attribute.syntax, AttributeSyntax::Integer { .. });
            let kind = if is_integer { "INTEGER" } else { "DIALECT" };
            let (namespace, name) = (attribute.path.namespace.join("::"), attribute.path.name);
            classes.insert(format!("{kind}_ATTRIBUTE({namespace}, {name})\n"));
        }
    }
    for part in ["dialect", "enum", "attrdef"] {
        for half in ["decls", "defs"] {
            let text = cpp::tblgen(tools, &awkward_dialect(), &format!("-gen-{part}-{half}"))?;
            fs::write(folder.join(format!("{part}-{half}.inc")), text)?;
        }
    }
    let driver = include_str!("drivers/attributes.cpp").to_owned() + &String::from_iter(classes);
    cpp::compile_with(tools, folder, &[&driver, include_str!("drivers/awkward.cpp")], &["-lMLIR"])
}
