//! C and C++ headers against g++: it asserts each value that we give, and its debug information
//! lists the enumerators that we must not miss.

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use enumgen::json::Document;
use serde_json::Value;

use crate::conformance::Tally;
use crate::headers::{self, Header};
use crate::tools::{Tools, files, run, workspace};

pub(super) fn all(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let mut all = headers::relocation_tables(tools)?;
    for header in headers::installed(tools) {
        if header.options.is_empty() {
            all.push(Header { path: header.path.clone(), options: &["--preprocess"] });
        }
        all.push(header);
    }
    let ours = ["schemas", "enumgen/tests/enumgen/headers/fixtures"]
        .map(|folder| workspace().join(folder));
    for folder in ours.into_iter().chain(tools.corpus("headers")) {
        for path in files(&fs::canonicalize(folder)?, "h")? {
            all.push(Header { path: path.clone(), options: &["--preprocess"] });
            all.push(Header { path, options: &[] });
        }
    }
    let mut values = 0;
    for header in all {
        let subject = format!("{} {}", header.path.display(), header.options.join(" "));
        tally.record(subject, check(tools, &header).map(|count| values += count));
    }
    println!("headers: {values} values agree with g++");
    Ok(())
}

/// Returns how many values were compared.
fn check(tools: &Tools, header: &Header) -> Result<usize> {
    let json = run(header.generate(tools)?.args(["--format", "json"]))?;
    let document: Document = serde_json::from_str(&json)?;
    let folder = tempfile::tempdir()?;
    let (source, object) = (folder.path().join("check.cpp"), folder.path().join("check.o"));
    fs::write(&source, header.cpp() + &assertions(&document)?)?;
    let flags = ["-c", "-g", "-fno-eliminate-unused-debug-types", "-fno-access-control", "-o"];
    run(headers::compiler(tools).args(flags).arg(&object).arg(&source))?;

    let cases = document.enums.iter().flat_map(|item| &item.cases).map(|case| &*case.symbol);
    let ours: Vec<_> = cases.chain(document.constants.iter().map(|item| &*item.name)).collect();
    let known: HashSet<_> = ours.iter().collect();
    let dump = run(tools.llvm_tool("llvm-dwarfdump").arg("--debug-info").arg(&object))?;
    let theirs = enumerators(&dump, if header.is_table() { &source } else { &header.path });
    ensure!(!theirs.is_empty(), "g++ found no enumerators");
    let missed: Vec<_> = theirs.iter().filter(|name| !known.contains(name)).collect();
    ensure!(missed.is_empty(), "missed {missed:?}");
    Ok(ours.len())
}

/// C++ that compiles only if every value and type is right.
fn assertions(document: &Document) -> Result<String> {
    let mut cpp = String::from("#include <string_view>\n#include <type_traits>\n");
    let scope = |namespace: &str| {
        if namespace.is_empty() { String::new() } else { format!("{namespace}::") }
    };
    for item in &document.enums {
        let path = scope(&item.namespace) + &item.name;
        for case in &item.cases {
            let (symbol, value) = (&case.symbol, integer(case.value));
            writeln!(cpp, "static_assert(__int128({path}::{symbol}) == {value});")?;
        }
        if let Some(case) = item.cases.first() {
            let ty = format!("std::underlying_type_t<decltype({path}::{})>", case.symbol);
            let (bytes, signed) = (item.width.div_ceil(8), item.signed);
            writeln!(
                cpp,
                "static_assert(sizeof({ty}) == {bytes} && std::is_signed_v<{ty}> == {signed});"
            )?;
        }
    }
    for item in &document.constants {
        let path = scope(&item.namespace) + &item.name;
        match &item.value {
            Value::String(text) => {
                let bytes: String = text.bytes().map(|byte| format!("\\{byte:03o}")).collect();
                writeln!(cpp, "static_assert(std::string_view({path}) == \"{bytes}\");")?;
            }
            Value::Number(number) => {
                let (value, width) = (integer(number.to_string().parse()?), &item.rust_type[1..]);
                writeln!(
                    cpp,
                    "static_assert(__int128({path}) == {value} && sizeof({path}) * 8 == {width});"
                )?;
            }
            other => writeln!(cpp, "static_assert({path} == {other});")?,
        }
    }
    Ok(cpp)
}

fn integer(value: i128) -> String {
    format!("{}__int128({}ULL)", if value < 0 { "-" } else { "" }, value.unsigned_abs())
}

/// The enumerators of the enums that `dump` says are declared in `file`.
fn enumerators<'a>(dump: &'a str, file: &Path) -> Vec<&'a str> {
    let (mut names, mut is_own) = (Vec::new(), false);
    for entry in dump.split("\n\n") {
        let quoted = |key| entry.split_once(key)?.1.split('"').nth(1);
        if entry.contains("DW_TAG_enumeration_type") {
            is_own = quoted("DW_AT_decl_file").is_some_and(|declared| Path::new(declared) == file);
        } else if is_own && entry.contains("DW_TAG_enumerator") {
            names.extend(quoted("DW_AT_name"));
        }
    }
    names
}
