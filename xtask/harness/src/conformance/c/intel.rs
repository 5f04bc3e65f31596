//! Intel's two tables of options, against what g++ makes of their rows.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use enumgen::Builder;
use enumgen::model::ConstantValue;

use crate::conformance::Tally;
use crate::tools::{Tools, run, upstream};

/// Prints a row's symbol, type and default, with the C++ types that Intel's names stand for.
const PRINTER: &str = r#"
#include <climits>
#include <cstdint>
#include <iostream>
#include <type_traits>
using DWORD = uint32_t; using debugString = const char *; using ET_CSTR = const char *;
using ET_BOOL = bool; using ET_BOOL_TRUE = bool;
using ET_INT32 = int32_t; using ET_INT64 = int64_t; using ET_2xINT32 = uint64_t;
void row(const char *name, const char *text) { std::cout << name << " &str " << (text ? text : "") << "\n"; }
void row(const char *name, bool value) { std::cout << name << " bool " << value << "\n"; }
template <class T> void row(const char *name, T value) {
  std::cout << name << (std::is_signed_v<T> ? " i" : " u") << sizeof(T) * 8 << " " << value << "\n";
}
#define DEF_VISA_OPTION(name, type, flag, doc, value) row(#name, (type)(value));
#define DECLARE_IGC_REGKEY(type, name, value, ...) row(#name, (type)(value));
"#;

/// Each file, with the options that the manual gives for it.
const TABLES: [(&str, &str, &[&str]); 2] = [
    (
        "igc/visa/include/VISAOptionsDefs.h",
        "VisaOption=DEF_VISA_OPTION(symbol, type, string, doc, default)",
        &["FFID_INVALID=0xff"],
    ),
    (
        "igc/IGC/common/igc_flags.h",
        "Flag=DECLARE_IGC_REGKEY(type, symbol, default, doc, _)",
        &[
            "LLVM_VERSION_MAJOR=16",
            "DECLARE_IGC_GROUP(name)=",
            "DECLARE_IGC_REGKEY_ENUM(n,v,d,e,r)=DECLARE_IGC_REGKEY(DWORD,n,v,d,r)",
            "DECLARE_IGC_REGKEY_BITMASK=DECLARE_IGC_REGKEY_ENUM",
        ],
    ),
];

pub(super) fn tables(_: &Tools, tally: &mut Tally) -> Result<()> {
    for (file, table, defines) in TABLES {
        tally.record(file, check(&upstream(file)?, table, defines));
    }
    Ok(())
}

fn check(file: &Path, table: &str, defines: &[&str]) -> Result<()> {
    let (folder, includes) = (tempfile::tempdir()?, upstream("igc/IGC")?);
    let builder = Builder::new().input(file).include_dir(&includes).table(table);
    let builder = defines.iter().fold(builder, Builder::define);
    let mut ours = String::new();
    for row in builder.model()?.enums.iter().flat_map(|item| &item.cases) {
        let default = row.default_value().context("a row has no default")?;
        let value = match default {
            ConstantValue::Int(value, _) => value.to_string(),
            ConstantValue::Bool(value) => u8::from(*value).to_string(),
            ConstantValue::String(text) => text.clone(),
            other => format!("{other:?}"),
        };
        writeln!(ours, "{} {} {value}", row.symbol, default.rust_type())?;
    }
    builder.generate()?.write(folder.path().join("table.rs"))?;
    run(Command::new("rustc").current_dir(&folder).args([
        "table.rs",
        "--edition=2024",
        "--crate-type=lib",
        "--emit=metadata",
        "-Dwarnings",
    ]))?;

    fs::write(
        folder.path().join("rows.cpp"),
        format!("{PRINTER}int main() {{\n#include {file:?}\n}}\n"),
    )?;
    let flags = defines.iter().map(|define| format!("-D{define}"));
    run(Command::new("g++")
        .current_dir(&folder)
        .args(flags)
        .arg("-I")
        .arg(includes)
        .args(["rows.cpp", "-o", "rows"]))?;
    let theirs = run(&mut Command::new(folder.path().join("rows")))?;
    let difference = ours.lines().zip(theirs.lines()).find(|(ours, theirs)| ours != theirs);
    ensure!(ours == theirs && ours.lines().count() > 200, "the rows differ: {difference:?}");
    Ok(())
}
