//! Intrinsics against `-gen-intrinsic-enums`, and their `lookup` against LLVM's own.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::{Input, same};
use crate::conformance::Tally;
use crate::mlir_enums::{compile_rust, cpp, run_on};
use crate::tools::Tools;

const FILE: &str = "llvm/IR/Intrinsics.td";

pub(super) fn enums(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let input = Input::installed(tools, FILE);
    let mut ours = BTreeMap::new();
    for item in input.ours().model()?.enums {
        let cases = item.cases.into_iter().map(|case| (case.symbol, case.value, case.string));
        ours.insert(item.path.to_string(), cases.collect::<Vec<_>>());
    }
    let ask = |target: &str| {
        input.theirs(tools, &["-gen-intrinsic-enums", &format!("-intrinsic-prefix={target}")])
    };
    // The back end lists its targets only in this error.
    let refusal = ask("none").err().context("there is a target `none`")?.to_string();
    let (_, targets) = refusal.split_once("Known targets are: ").context("no list of targets")?;
    for target in [""].into_iter().chain(targets.trim().split(", ")) {
        let text = ask(target)?;
        let name = text.lines().find_map(|line| line.strip_prefix("enum ")?.split(' ').next());
        let path = format!("llvm::Intrinsic::{}", name.unwrap_or("IndependentIntrinsics"));
        let result = same(&ours.remove(&path).unwrap_or_default(), &cases(&text)?);
        tally.record(path, result);
    }
    tally.record("no other enums", same(&ours.into_keys().collect::<Vec<_>>(), &[]));
    Ok(())
}

/// From lines such as `bpf_load_byte = 9,  // llvm.bpf.load.byte (file:line)`.
fn cases(text: &str) -> Result<Vec<(String, i128, String)>> {
    let mut cases: Vec<(String, i128, String)> = Vec::new();
    for (code, name) in text.lines().filter_map(|line| line.split_once("// llvm.")) {
        let code = code.trim().trim_end_matches(',');
        let (symbol, value) = match code.split_once(" = ") {
            Some((symbol, value)) => (symbol, value.parse()?),
            None => (code, cases.last().context("the first case has no value")?.1 + 1),
        };
        let name = name.split(' ').next().unwrap_or(name);
        cases.push((symbol.to_owned(), value, format!("llvm.{name}")));
    }
    Ok(cases)
}

/// Both sides are compiled, and asked about every name and about names that are nearly it.
pub(super) fn lookup(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let (builder, folder) = (Input::installed(tools, FILE).ours(), tempfile::tempdir()?);
    builder.generate()?.write(folder.path().join("generated.rs"))?;
    let enums = builder.document()?.enums;
    let mut questions = String::from("llvm.\nllvm.memcpy.p0.p0.i64\n");
    for name in enums.iter().flat_map(|item| &item.cases).map(|case| &case.string) {
        let stem = name.rsplit_once('.').map_or(&**name, |(stem, _)| stem);
        questions += &format!("{name}\n{name}.i32\n{name}.p0.v4f32\n{name}.\n{name}x\n{stem}.i8\n");
    }

    let paths: Vec<_> = enums.iter().map(|item| format!("generated::{}", item.rust)).collect();
    let driver = include_str!("drivers/lookup.rs");
    let source = format!("{driver}fn main() {{ serve!({}) }}", paths.join(", "));
    let ours = run_on(&compile_rust(folder.path(), "rust", &source, 0)?, &questions)?;
    let llvm = cpp::compile(tools, folder.path(), &[include_str!("drivers/lookup.cpp")], 0)?;
    let theirs = run_on(&llvm, &questions)?;
    let [ours, theirs] = [&ours, &theirs].map(|answers| answers.lines().collect::<Vec<_>>());
    tally.record("lookup", same(&ours, &theirs));
    Ok(())
}
