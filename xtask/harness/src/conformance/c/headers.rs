//! Constants, macros and tables, which debug information does not list: g++ asserts each value.

use std::fmt::Write;
use std::fs;

use anyhow::{Result, ensure};
use enumgen::json::Document;
use serde_json::Value;

use crate::conformance::Tally;
use crate::headers::{self, Header};
use crate::tools::{Tools, files, run, workspace};

const STANDARD_HEADERS: &str = "#include <climits>\n#include <cstdint>\n#include <limits>\n#include <string_view>\n#include <type_traits>\n";

pub(super) fn all(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let mut all = headers::relocation_tables(tools)?;
    all.extend(headers::drivers());
    all.push(Header { path: tools.include_dir.join("llvm/BinaryFormat/ELF.h"), options: &[] });
    all.push(Header { path: "/usr/include/CL/cl.h".into(), options: &["--macros", "CL_*"] });
    all.push(Header { path: "/usr/include/elf.h".into(), options: &["--macros", "*"] });
    let ours = ["schemas", "enumgen/tests/enumgen/headers/fixtures"]
        .map(|folder| workspace().join(folder));
    for folder in ours {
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
    let source = folder.path().join("check.cpp");
    fs::write(&source, [STANDARD_HEADERS, &header.cpp(), &assertions(&document)?].concat())?;
    run(headers::compiler(tools).args(["-fsyntax-only", "-fno-access-control"]).arg(&source))?;
    let count = document.enums.iter().map(|item| item.cases.len()).sum::<usize>()
        + document.constants.len();
    ensure!(count > 0, "we found nothing");
    Ok(count)
}

/// C++ that compiles only if every value and type is right.
fn assertions(document: &Document) -> Result<String> {
    let mut cpp = String::new();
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
