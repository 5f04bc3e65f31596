//! Our Rust against `mlir-tblgen`'s C++: both are compiled, and asked the same questions.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use enumgen::json::{Enum, Kind};

use crate::conformance::Tally;
use crate::mlir_enums::cpp::{self, CppEnum};
use crate::mlir_enums::{self, builder, compile_rust, random_numbers, run_on};
use crate::tools::{Tools, run};

/// Every installed file that has enums.
pub(super) fn installed(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let survey = mlir_enums::survey(tools)?;
    survey.rejected.iter().for_each(|file| tally.peer_failed(file.display()));
    compare(tools, &survey.with_enums, tally)
}

/// All installed files merge into one, and upstream's prose draws no warning from rustdoc.
pub(super) fn merged(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let folder = tempfile::tempdir()?;
    mlir_enums::all_at_once(tools)?.generate()?.write(folder.path().join("all.rs"))?;
    let mut rustdoc = Command::new("rustdoc");
    rustdoc.args(["all.rs", "--edition=2024", "-Dwarnings"]).current_dir(folder.path());
    tally.record("rustdoc", run(&mut rustdoc).map(drop));
    Ok(())
}

/// Records a result for each of `files`.
pub(super) fn compare(tools: &Tools, files: &[PathBuf], tally: &mut Tally) -> Result<()> {
    let mut sides = Sides::default();
    let comparisons: Vec<_> = files.iter().map(|file| sides.add(tools, file)).collect();

    let folder = tempfile::tempdir()?;
    let ours = run_on(&sides.compile_rust(folder.path())?, &sides.questions_for_rust)?;
    let theirs = run_on(
        &cpp::compile(tools, folder.path(), &[&sides.cpp_source()], 0)?,
        &sides.questions_for_cpp,
    )?;
    let (ours, theirs): (Vec<_>, Vec<_>) = (ours.lines().collect(), theirs.lines().collect());
    ensure!(
        ours.len() == sides.subjects.len() && theirs.len() == ours.len(),
        "answers are missing"
    );

    for (file, questions) in files.iter().zip(comparisons) {
        let agree = |line: usize| {
            let (subject, ours, theirs) = (&sides.subjects[line], ours[line], theirs[line]);
            ensure!(ours == theirs, "{subject}: we give {ours}, and the C++ gives {theirs}");
            Ok(())
        };
        tally.record(file.display(), questions.and_then(|mut lines| lines.try_for_each(agree)));
    }
    Ok(())
}

/// The two programs and their input. Files share many enums, and each is compiled once.
#[derive(Default)]
struct Sides {
    rust_modules: Numbered<String>,
    rust_enums: Numbered<String>,
    cpp_enums: Numbered<CppEnum>,
    questions_for_rust: String,
    questions_for_cpp: String,
    /// What each line of both is about.
    subjects: Vec<String>,
}

impl Sides {
    /// Returns the lines of the questions about `file`.
    fn add(&mut self, tools: &Tools, file: &Path) -> Result<std::ops::Range<usize>> {
        let (builder, theirs) = (builder(tools, file), cpp::enums(tools, file)?);
        let ours = builder.document()?.enums;
        let our_names: BTreeSet<_> =
            ours.iter().map(|item| (&item.namespace, &item.name)).collect();
        let their_names: BTreeSet<_> =
            theirs.iter().map(|item| (&item.namespace, &item.name)).collect();
        let unmatched: Vec<_> = our_names.symmetric_difference(&their_names).collect();
        ensure!(unmatched.is_empty(), "only one side has {unmatched:?}");

        let generated = builder.generate()?;
        let (_header, code) = generated.text().split_once('\n').context("there is no header")?;
        let module = self.rust_modules.number(code.to_owned());
        let first = self.subjects.len();
        for cpp in theirs {
            let same = |item: &&Enum| (&item.namespace, &item.name) == (&cpp.namespace, &cpp.name);
            let item = ours.iter().find(same).context("both sides have it")?;
            let in_rust = self.rust_enums.number(rust_entry(module, item));
            let in_cpp = self.cpp_enums.number(cpp);
            for (question, meaning) in questions(item) {
                self.questions_for_rust += &format!("{in_rust} {question}\n");
                self.questions_for_cpp += &format!("{in_cpp} {question}\n");
                self.subjects.push(format!("{}, {meaning}", item.name));
            }
        }
        Ok(first..self.subjects.len())
    }

    /// Also holds the generated code to clippy.
    fn compile_rust(&self, folder: &Path) -> Result<PathBuf> {
        let mut modules = String::new();
        for (number, code) in self.rust_modules.items.iter().enumerate() {
            fs::write(folder.join(format!("m{number}.rs")), code)?;
            modules += &format!("/// Generated.\npub mod m{number};\n");
        }
        fs::write(folder.join("lib.rs"), format!("//! Generated.\n#![no_std]\n{modules}"))?;
        let mut clippy = Command::new("clippy-driver");
        clippy.args(["lib.rs", "--edition=2021", "--crate-type=lib", "--emit=metadata"]);
        run(clippy.args(["-Dwarnings", "-Dmissing_docs"]).current_dir(folder))?;

        let (driver, entries) =
            (include_str!("drivers/enums.rs"), self.rust_enums.items.join(",\n"));
        compile_rust(
            folder,
            "rust",
            &format!("{modules}{driver}fn main() {{ serve(&[{entries}]) }}"),
            0,
        )
    }

    fn cpp_source(&self) -> String {
        let enums = self.cpp_enums.items.iter().enumerate();
        let entries: String = enums.clone().map(|(number, item)| cpp_entry(number, item)).collect();
        let table: String = enums.map(|(number, _)| format!("e{number}::ask, ")).collect();
        let driver = include_str!("drivers/enums.cpp");
        format!(
            "{driver}{entries}std::string (*const enums[])(char, const std::string &) = {{{table}}};"
        )
    }
}

fn rust_entry(module: usize, item: &Enum) -> String {
    let path = format!("m{module}::{}", item.rust);
    let cases: Vec<_> = item.cases.iter().map(|case| case.rust.as_str()).collect();
    let (max, complement) = match item.kind {
        Kind::Int => (format!("{path}::MAX_VALUE.into()"), "|case| case"),
        Kind::Bits => ("0".to_owned(), "|flags| !flags"),
    };
    format!("answer!({path}, [{}], {max}, {complement})", cases.join(" "))
}

fn cpp_entry(number: usize, item: &CppEnum) -> String {
    let CppEnum { name, declarations, definitions, stringify, symbolize, .. } = item;
    let cases: String = item.symbols.iter().map(|symbol| format!("{name}::{symbol}, ")).collect();
    let from_value = match &item.from_value {
        Some(function) => format!("return {function}(value);"),
        None => "for (auto found : cases) if (uint64_t(found) == value) return found; return {};"
            .to_owned(),
    };
    let max = match &item.max_value {
        Some(function) => format!("{function}()"),
        None if item.is_bits => "0".to_owned(),
        None => "uint64_t(*std::max_element(cases.begin(), cases.end()))".to_owned(),
    };
    let complement = if item.is_bits { "~" } else { "" };
    format!(
        "namespace e{number} {{\n{declarations}\n{definitions}
        std::string ask(char kind, const std::string &argument) {{
          std::vector<{name}> cases = {{{cases}}};
          return answer(kind, argument, cases, {max},
            []({name} value) {{ return {stringify}(value); }},
            [](llvm::StringRef text) {{ return {symbolize}(text); }},
            [&](uint64_t value) -> std::optional<{name}> {{ {from_value} }},
            []({name} value) {{ return {complement}value; }});
        }}}}\n"
    )
}

/// Each question in the drivers' form, and in words.
fn questions(item: &Enum) -> Vec<(String, String)> {
    let (mut random, widest) = (random_numbers(), u64::MAX >> (64 - item.width));
    let mut values = BTreeSet::from([0, widest]);
    let mut texts = BTreeSet::from(["", " ", "|", ",", "no such case"].map(str::to_owned));
    for case in &item.cases {
        let (value, text) = (case.value as u64, &case.string);
        values.extend([value, value.wrapping_add(1) & widest, value.wrapping_sub(1) & widest]);
        texts.extend([
            text.clone(),
            case.symbol.clone(),
            text.to_uppercase(),
            format!(" {text}"),
            format!("{text}x"),
        ]);
    }
    if let Some(separator) = item.separator.as_ref().filter(|_| !item.cases.is_empty()) {
        let all = item.cases.iter().fold(0, |all, case| all | case.value as u64);
        values.extend((0..item.width).map(|bit| 1 << bit).chain([all]));
        values.extend((0..64).map(|_| random() & all));
        for _ in 0..16 {
            let [a, b] = [(); 2].map(|()| &item.cases[random() as usize % item.cases.len()].string);
            let joints = [separator, "|", ",", " | ", "\t,\x0b", "||", " "];
            texts.extend(joints.map(|joint| format!("{a}{joint}{b}")));
            texts.extend([
                format!("{a}{separator}"),
                format!("\n{a}{separator}{b}{separator}{a}\r"),
            ]);
        }
    }
    let hex = |text: &str| text.bytes().map(|byte| format!("{byte:02x}")).collect::<String>();
    let values = values.iter().map(|value| (format!("v{value}"), format!("the value {value}")));
    let texts = texts.iter().map(|text| (format!("s{}", hex(text)), format!("the text {text:?}")));
    [("c".to_owned(), "the cases".to_owned())].into_iter().chain(values).chain(texts).collect()
}

/// Distinct items, numbered in the order in which they were first seen.
struct Numbered<T> {
    items: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
