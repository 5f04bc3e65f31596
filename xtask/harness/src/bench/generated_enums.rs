//! How fast the generated enums run, against `mlir-tblgen`'s C++ at `-O2`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use enumgen::json::{Enum, Kind};

use super::measure::print_row;
use crate::mlir_enums::cpp::{self, CppEnum};
use crate::mlir_enums::{builder, compile_rust, random_numbers, run_on};
use crate::tools::Tools;

/// Enough that the processor cannot learn their order.
const CALLS: usize = 100_000;

const SUBJECTS: &[(&str, &str)] = &[
    ("GPU/IR/GPUOps.td", "Dimension"),
    ("GPU/IR/GPUOps.td", "ShuffleMode"),
    ("GPU/IR/GPUOps.td", "Processor"),
    ("GPU/IR/GPUOps.td", "AllReduceOperation"),
    ("SPIRV/IR/SPIRVBase.td", "Capability"),
    ("Arith/IR/ArithBase.td", "FastMathFlags"),
    ("SPIRV/IR/SPIRVBase.td", "MemoryAccess"),
];

/// One comparison: the arguments of both drivers' timing function, and their input.
#[derive(Clone)]
struct Row {
    title: String,
    rust: String,
    cpp: String,
    input: String,
}

pub(super) fn run(tools: &Tools) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (mut rows, mut modules, mut declarations, mut definitions) =
        (Vec::new(), String::new(), String::new(), String::new());
    for (number, (file, name)) in SUBJECTS.iter().enumerate() {
        let file = tools.include_dir.join("mlir/Dialect").join(file);
        let builder = builder(tools, &file).only(format!("*::{name}"));
        builder.generate()?.write(folder.path().join(format!("m{number}.rs")))?;
        modules += &format!("mod m{number};\n");
        let theirs = cpp::enums(tools, &file)?.into_iter().find(|item| item.name == *name);
        let theirs = theirs.with_context(|| format!("mlir-tblgen finds no {name}"))?;
        declarations += &theirs.declarations;
        definitions += &theirs.definitions;
        rows.extend(rows_for(&format!("m{number}"), &builder.document()?.enums[0], &theirs));
    }

    let numbered = || rows.iter().enumerate();
    let arms: String = numbered()
        .map(|(number, row)| format!("\"{number}\" => time_calls({}),\n", row.rust))
        .collect();
    let main = format!(
        "fn main() {{ let mut buffer = String::new(); let mut row = String::new();
        std::io::stdin().read_line(&mut row).unwrap(); match row.trim() {{ {arms} _ => unreachable!() }} }}"
    );
    let source =
        ["use std::fmt::Write;\n", &modules, include_str!("drivers/calls.rs"), &main].concat();
    let ours = compile_rust(folder.path(), "rust", &source, 3)?;

    let arms: String = numbered()
        .map(|(number, row)| format!("if (row == \"{number}\") timeCalls({});\n", row.cpp))
        .collect();
    let main = format!("int main() {{ std::string row; std::getline(std::cin, row); {arms} }}");
    let sources = [
        [&declarations, include_str!("drivers/calls.cpp"), &main].concat(),
        declarations.clone() + &definitions,
    ];
    let theirs = cpp::compile(tools, folder.path(), &sources.each_ref().map(String::as_str), 2)?;

    println!("Each time is for 1000 calls.");
    for (number, row) in numbered() {
        let input = format!("{number}\n{}", row.input);
        let mut best = [Duration::MAX; 2];
        for _ in 0..3 {
            let ((our_time, our_sum), (their_time, their_sum)) =
                (time(&ours, &input)?, time(&theirs, &input)?);
            ensure!(our_sum == their_sum, "{}: the results differ", row.title);
            best = [best[0].min(our_time), best[1].min(their_time)];
        }
        print_row(&row.title, best[0], best[1]);
    }
    Ok(())
}

/// The time for 1000 calls, and a sum of the results.
fn time(program: &Path, input: &str) -> Result<(Duration, u64)> {
    let report = run_on(program, input)?;
    let (nanoseconds, sum) = report.split_once(' ').context("the driver printed no time")?;
    Ok((Duration::from_nanos(nanoseconds.parse()?) / (CALLS / 1000) as u32, sum.parse()?))
}

fn rows_for(module: &str, item: &Enum, theirs: &CppEnum) -> Vec<Row> {
    let (CppEnum { name, stringify, symbolize, .. }, path) =
        (theirs, format!("{module}::{}", item.rust));
    let mut random = random_numbers();
    // From one to three flags are set, as in real programs.
    let mut choices = Vec::new();
    for _ in 0..CALLS {
        let count = if item.kind == Kind::Bits { 1 + random() % 3 } else { 1 };
        let cases = (0..count).map(|_| &item.cases[random() as usize % item.cases.len()]);
        choices.push((cases.collect::<Vec<_>>(), random()));
    }

    let text = |(cases, chance): &(Vec<&enumgen::json::Case>, u64)| {
        let strings: Vec<_> = cases.iter().map(|case| case.string.as_str()).collect();
        let mut text = strings.join(item.separator.as_deref().unwrap_or(""));
        // A quarter are misses, wrong only in the last letter.
        if chance % 4 == 0 {
            text.pop();
            text.push('#');
        }
        text + "\n"
    };
    let mut rows = vec![Row {
        title: format!("symbolize, {name} ({} cases)", item.cases.len()),
        rust: format!("|text| text, |text| {path}::symbolize(text).map_or(0, |found| u64::from(found.value()) + 1)"),
        cpp: format!(
            "[](std::string text) {{ return text; }},
            [](const std::string &text) {{ auto found = {symbolize}(llvm::StringRef(text)); return found ? uint64_t(*found) + 1 : 0; }}"
        ),
        input: choices.iter().map(text).collect(),
    }];

    if item.kind == Kind::Int {
        let arms =
            item.cases.iter().map(|case| format!("{:?} => {} + 1,", case.string, case.value));
        let arms: String = arms.collect();
        rows.push(Row {
            title: "  a plain `match` in its place".to_owned(),
            rust: format!("|text| text, |text| match text.as_str() {{ {arms} _ => 0 }}"),
            ..rows[0].clone()
        });
    } else {
        let values =
            choices.iter().map(|(cases, _)| cases.iter().fold(0, |all, case| all | case.value));
        let input: String = values.map(|value| format!("{value}\n")).collect();
        let ways = [
            ("stringify", "std::hint::black_box(&*flags.stringify()).len() as u64"),
            ("to_string", "std::hint::black_box(flags.to_string()).len() as u64"),
            (
                "write! to a buffer",
                r#"{ buffer.clear(); write!(buffer, "{flags}").unwrap(); buffer.len() as u64 }"#,
            ),
        ];
        rows.extend(ways.map(|(way, length)| Row {
            title: format!("{way}, {name}"),
            rust: format!(
                "|text| {path}::from_value(text.parse().unwrap()).unwrap(), |flags| {length}"
            ),
            cpp: format!(
                "[](std::string text) {{ return {name}(std::stoull(text)); }},
                []({name} flags) {{ return {stringify}(flags).size(); }}"
            ),
            input: input.clone(),
        }));
    }
    rows
}
