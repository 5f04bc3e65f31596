//! The real tools that zeInfo is held against: Intel's `ocloc`, and LLVM's YAML I/O.

pub(crate) mod ocloc;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;
use zeauto::{Builder, Format};

use crate::tools::{self, Tools, run, workspace};

/// Our own spec.
pub(crate) fn schema() -> PathBuf {
    workspace().join("schemas/zeinfo.md")
}

/// A file of the IGC source that `.ci/install` unpacks, such as `spec/zeinfo.md`.
pub(crate) fn intel_file(path: &str) -> Result<PathBuf> {
    tools::upstream(&format!("igc/IGC/ZEBinWriter/zebin/{path}"))
}

/// The folder of each revision in the outside corpus, oldest first.
pub(crate) fn revisions(tools: &Tools) -> Result<Vec<PathBuf>> {
    let Some(corpus) = tools.corpus("zeinfo-specs") else { return Ok(Vec::new()) };
    let specs = tools::files(&corpus, "md")?.into_iter().filter(|file| file.ends_with("zeinfo.md"));
    Ok(specs.filter_map(|spec| Some(spec.parent()?.to_owned())).collect())
}

/// What `zeauto generate --format json` prints.
pub(crate) fn model(spec: &Path) -> Result<Value> {
    Ok(Builder::new().input(spec).format(Format::Json).generate()?.text().parse()?)
}

/// The items of a JSON array.
pub(crate) fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// A JSON string's text.
pub(crate) fn text(string: &Value) -> &str {
    string.as_str().unwrap_or_default()
}

/// Builds `main.cpp` in `folder`, over the keys of our spec, and returns the program.
pub(crate) fn compile_llvm_peer(tools: &Tools, folder: &Path) -> Result<PathBuf> {
    let mut types = String::new();
    declare("Container", &model(&schema())?, &mut HashSet::new(), &mut types)?;
    fs::write(folder.join("types.inc"), types)?;
    fs::write(folder.join("main.cpp"), include_str!("main.cpp"))?;
    let flags = run(tools.llvm_tool("llvm-config").args(["--cxxflags", "--ldflags", "--libs"]))?;
    let mut compiler = Command::new("g++");
    compiler.arg("main.cpp").args(flags.split_whitespace());
    run(compiler.args(["-std=c++20", "-O2", "-DNDEBUG", "-o", "peer"]).current_dir(folder))?;
    Ok(folder.join("peer"))
}

/// Appends the C++ for a struct, after that for the structs which it holds. As in Intel's
/// compiler, an enum is a string and an array is a vector.
fn declare<'a>(
    name: &'a str,
    model: &'a Value,
    done: &mut HashSet<&'a str>,
    out: &mut String,
) -> Result<()> {
    if !done.insert(name) {
        return Ok(());
    }
    let item =
        items(&model["structs"]).find(|item| item["name"] == name).context("no such struct")?;
    let (mut members, mut mapping) = (String::new(), String::new());
    for field in items(&item["fields"]) {
        let (key, kind, of) =
            (text(&field["key"]), text(&field["shape"]["kind"]), text(&field["shape"]["of"]));
        if matches!(kind, "struct" | "list") {
            declare(of, model, done, out)?;
        }
        let ty = match (kind, of) {
            ("struct", _) => format!("ze::{of}"),
            ("list", _) => format!("std::vector<ze::{of}>"),
            ("enum", _) | (_, "str") => "std::string".to_owned(),
            (_, "int32") => "int32_t".to_owned(),
            (_, "int32x3") => "std::vector<int32_t>".to_owned(),
            _ => of.to_owned(),
        };
        let default = match &field["default"] {
            Value::Null | Value::Array(_) => format!("{ty}()"),
            scalar => scalar.to_string(),
        };
        members += &format!("  {ty} {key} = {default};\n");
        mapping += &match field["required"] == true {
            true => format!("    io.mapRequired(\"{key}\", value.{key});\n"),
            false => format!("    io.mapOptional(\"{key}\", value.{key}, {default});\n"),
        };
    }
    *out += &format!(
        "namespace ze {{ struct {name} {{\n{members}  bool operator==(const {name} &) const = default;\n}}; }}
LLVM_YAML_IS_SEQUENCE_VECTOR(ze::{name})
template <> struct llvm::yaml::MappingTraits<ze::{name}> {{
  static void mapping(IO &io, ze::{name} &value) {{\n{mapping}  }}\n}};\n"
    );
    Ok(())
}
