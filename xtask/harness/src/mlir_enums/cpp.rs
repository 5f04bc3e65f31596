//! `mlir-tblgen`'s C++, cut into enums that compile side by side without MLIR's headers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::include_dirs;
use crate::tools::{Tools, run};

const HEADERS: &str = "\
#include <optional>
#include <string>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
";

/// One enum and its conversions, as `mlir-tblgen` wrote them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct CppEnum {
    pub(crate) namespace: String,
    pub(crate) name: String,
    pub(crate) symbols: Vec<String>,
    /// The type and the functions' declarations.
    pub(crate) declarations: String,
    pub(crate) definitions: String,
    pub(crate) stringify: String,
    pub(crate) symbolize: String,
    /// There is none if a case has an implicit value.
    pub(crate) from_value: Option<String>,
    pub(crate) max_value: Option<String>,
    pub(crate) is_bits: bool,
}

pub(crate) fn tblgen(tools: &Tools, file: &Path, action: &str) -> Result<String> {
    let mut command = tools.llvm_tool("mlir-tblgen");
    command.arg(file).arg(action);
    run(include_dirs(tools, file)
        .fold(&mut command, |command, folder| command.arg("-I").arg(folder)))
}

/// Every enum that `mlir-tblgen` finds in `file`.
pub(crate) fn enums(tools: &Tools, file: &Path) -> Result<Vec<CppEnum>> {
    let (decls, defs) =
        (tblgen(tools, file, "-gen-enum-decls")?, tblgen(tools, file, "-gen-enum-defs")?);
    let is_function = |line: &str| {
        ["::std::optional<", "::llvm::StringRef ", "std::string "]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let functions = blocks(&defs, is_function, |line| line == "}");
    let declared = blocks(
        &decls,
        |line| line.starts_with("enum class "),
        |line| line.contains(" stringifyEnum("),
    );
    let parse = |(namespace, lines): (String, Vec<&str>)| {
        let name = lines[0].split_whitespace().nth(2)?;
        let function = |ending: &str| {
            let line = lines.iter().find(|line| line.ends_with(ending))?;
            Some(line.split('(').next()?.rsplit(' ').next()?.to_owned())
        };
        let is_own = |(home, function): &&(String, Vec<&str>)| {
            *home == namespace
                && [format!("<{name}> "), format!("({name} ")]
                    .iter()
                    .any(|mark| function[0].contains(mark))
        };
        let mut own: Vec<_> =
            functions.iter().filter(is_own).map(|(_, lines)| lines.join("\n") + "\n").collect();
        own.sort();
        own.dedup();
        let enumerators = lines[1..].iter().take_while(|line| **line != "};");
        Some(CppEnum {
            symbols: enumerators
                .filter_map(|line| line.trim().split([' ', ',']).next())
                .map(str::to_owned)
                .collect(),
            declarations: lines[..lines.len() - 1].join("\n"),
            definitions: own.concat(),
            stringify: function(&format!("({name});"))?,
            symbolize: function("(::llvm::StringRef);")?,
            from_value: function("_t);"),
            max_value: function("() {"),
            is_bits: lines.iter().any(|line| line.contains("operator~")),
            name: name.to_owned(),
            namespace,
        })
    };
    declared
        .into_iter()
        .map(parse)
        .collect::<Option<_>>()
        .context("mlir-tblgen's output has an unknown form")
}

/// Each run of lines from one that `starts` to one that `ends`, with its namespace.
fn blocks(
    text: &str,
    starts: impl Fn(&str) -> bool,
    ends: impl Fn(&str) -> bool,
) -> Vec<(String, Vec<&str>)> {
    let (mut found, mut namespaces, mut lines) = (Vec::new(), Vec::new(), text.lines());
    let mut previous = "";
    while let Some(line) = lines.next() {
        // The namespace around `DenseMapInfo` closes without a comment.
        let closes = line.trim().starts_with("} // namespace") || (previous, line) == ("};", "}");
        previous = line;
        if let Some(name) = line.trim().strip_prefix("namespace ") {
            namespaces.push(name.trim_matches([' ', '{', ':']));
        } else if closes {
            namespaces.pop();
        } else if starts(line) {
            let mut block = vec![line];
            while block.last().is_some_and(|last| !ends(last)) {
                let Some(next) = lines.next() else { break };
                block.push(next);
            }
            found.push((namespaces.join("::"), block));
        }
    }
    found
}

/// Compiles `sources`, each on its own as in a real dialect, and returns the program's path.
pub(crate) fn compile(
    tools: &Tools,
    folder: &Path,
    sources: &[&str],
    opt_level: u8,
) -> Result<PathBuf> {
    compile_with(tools, folder, sources, &[&format!("-O{opt_level}")])
}

/// Like [`compile`], with `flags` for the compiler and the linker.
pub(crate) fn compile_with(
    tools: &Tools,
    folder: &Path,
    sources: &[&str],
    flags: &[&str],
) -> Result<PathBuf> {
    let program = folder.join("cpp");
    let mut gcc = Command::new("g++");
    gcc.args(["-std=c++17", "-w", "-DNDEBUG", "-I"]).arg(&tools.include_dir);
    for (number, source) in sources.iter().enumerate() {
        let file = folder.join(format!("{number}.cpp"));
        fs::write(&file, [HEADERS, source].concat())?;
        gcc.arg(file);
    }
    let libraries = run(tools.llvm_tool("llvm-config").args(["--ldflags", "--libs", "support"]))?;
    let folder = run(tools.llvm_tool("llvm-config").arg("--libdir"))?;
    gcc.arg(format!("-Wl,-rpath,{}", folder.trim()));
    run(gcc.args(flags).args(libraries.split_whitespace()).arg("-o").arg(&program))?;
    Ok(program)
}
