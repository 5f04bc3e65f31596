//! zeauto on Intel's spec, against what Intel's own C++ had.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};
use zeauto::Builder;

use crate::conformance::Tally;
use crate::tools::{self, Tools, run, workspace};
use crate::zeinfo_peers::ocloc::compile;
use crate::zeinfo_peers::{intel_file, items, model, revisions, schema, text};

/// Versions that require no key which our compilers leave out.
const REWRITERS: [&str; 4] = ["1.9", "1.20", "1.50", "1.73"];

/// A spec, and what Intel's C++ had for it, in the form of the corpus's `expected.json`.
struct Revision {
    spec: PathBuf,
    expected: Option<Value>,
}

/// The spec in IGC's source has the keys, defaults and values of the C++ beside it, and `diff` finds
/// what has been removed between it and ours, both ways.
pub(super) fn upstream(_: &Tools, tally: &mut Tally) -> Result<()> {
    let spec = intel_file("spec/zeinfo.md")?;
    let (ours, theirs) = (facts(&model(&spec)?), intel_facts()?);
    for kind in ["structs", "enums"] {
        let sides = [&ours[kind], &theirs[kind]];
        let names = sides.iter().filter_map(|side| side.as_object()).flat_map(Map::keys);
        for name in names.collect::<BTreeSet<_>>() {
            let [ours, theirs] = sides.map(|side| &side[name]);
            tally.record(
                name,
                (ours == theirs).then_some(()).with_context(|| format!("{ours} is not {theirs}")),
            );
        }
    }
    let intel = Revision { spec, expected: Some(theirs) };
    let newest = Revision { spec: schema(), expected: None };
    tally.record("diff to ours", same_removals(&intel, &newest));
    tally.record("diff from ours", same_removals(&newest, &intel));
    Ok(())
}

/// Each revision has the keys, defaults and values of its `expected.json`, and ours is the newest.
pub(super) fn models(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let ours = model(&schema())?;
    for Revision { spec, expected } in corpus_revisions(tools)? {
        let check = || {
            let model = model(&spec)?;
            ensure!(
                model["version"] != ours["version"] || model == ours,
                "schemas/zeinfo.md differs"
            );
            let facts = facts(&model);
            ensure!(expected.is_none_or(|expected| expected == facts), "we read {facts}");
            Ok(())
        };
        tally.record(spec.display(), check());
    }
    Ok(())
}

/// Between neighbouring revisions, `diff` finds the removals that `expected.json` shows, and no other.
pub(super) fn removals(tools: &Tools, tally: &mut Tally) -> Result<()> {
    for pair in corpus_revisions(tools)?.windows(2) {
        tally.record(pair[1].spec.display(), same_removals(&pair[0], &pair[1]));
    }
    Ok(())
}

fn same_removals(old: &Revision, new: &Revision) -> Result<()> {
    let report = Builder::new().input(&old.spec).diff(&Builder::new().input(&new.spec))?;
    let found = report.changes().iter().filter_map(|change| match change.rule {
        "key-removed" | "value-removed" => Some((change.item.clone(), change.member.clone())),
        "key-renamed" | "value-renamed" => Some((change.item.clone(), change.old.clone())),
        "struct-removed" | "enum-removed" => Some((change.item.clone(), None)),
        _ => None,
    });
    let (before, after) = (names(old)?, names(new)?);
    // The members of a type that went are not listed.
    let removed = before
        .difference(&after)
        .filter(|(item, member)| member.is_none() || after.contains(&(item.clone(), None)));
    let removed: BTreeSet<_> = removed.cloned().collect();
    ensure!(found.collect::<BTreeSet<_>>() == removed, "expected {removed:?}, and got\n{report}");
    Ok(())
}

/// [`generated_rust`] for the spec in IGC's source and ours, on binaries that ocloc compiles.
pub(super) fn upstream_rust(_: &Tools, tally: &mut Tally) -> Result<()> {
    let (folder, mut binaries) = (tempfile::tempdir()?, Vec::new());
    for source in ["kernels.cl", "features.cl"] {
        for device in ["skl", "dg2"] {
            let path = folder.path().join(format!("{source}.{device}"));
            fs::write(&path, compile(source, device, "-cl-kernel-arg-info")?.file)?;
            binaries.push(path);
        }
    }
    generated_rust(&[intel_file("spec/zeinfo.md")?, schema()], &binaries, tally)
}

/// [`generated_rust`] for every revision, on the binaries of other compilers.
pub(super) fn corpus_rust(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let specs: Vec<_> =
        corpus_revisions(tools)?.into_iter().map(|revision| revision.spec).collect();
    let binaries = tools.corpus("zebins").context("the corpus has no `zebins`")?;
    generated_rust(&specs, &tools::files(&binaries, "zebin")?, tally)
}

/// The Rust of each spec passes clippy and rustdoc. That of some, old and new, also writes each
/// binary back byte for byte, although it may lack many of their names.
fn generated_rust(specs: &[PathBuf], binaries: &[PathBuf], tally: &mut Tally) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let root = folder.path();
    let (mut library, mut distinct) = ("//! Every revision.\n".to_owned(), HashSet::new());
    let mut calls = String::new();
    for (index, spec) in specs.iter().enumerate() {
        let generated = Builder::new().input(spec).generate()?;
        if !distinct.insert(generated.text().to_owned()) {
            continue;
        }
        generated.write(root.join(format!("src/r{index}.rs")))?;
        library += &format!("/// A revision.\npub mod r{index};\n");
        if REWRITERS
            .iter()
            .any(|version| generated.text().contains(&format!("version, {version}.")))
        {
            calls += &format!(
                "#[path = \"r{index}.rs\"] mod r{index}; rewrite::<r{index}::Container>(&file);\n"
            );
        }
    }
    let manifest = format!(
        "[package]\nname = 'revisions'\nedition = '2024'\n[workspace]\n[lints.rust]\nmissing_docs = 'warn'\n\
         [dependencies]\nserde = '1'\nzeinfo = {{ path = {:?}, default-features = false }}\n",
        workspace().join("zeauto/zeinfo")
    );
    fs::write(root.join("Cargo.toml"), manifest)?;
    fs::copy(workspace().join("Cargo.lock"), root.join("Cargo.lock"))?;
    fs::write(root.join("src/lib.rs"), library)?;
    let cargo = |arguments: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.arg("--offline").args(arguments).current_dir(root).env_remove("CARGO_TARGET_DIR");
        run(cargo.env("RUSTDOCFLAGS", "-Dwarnings").env("CARGO_INCREMENTAL", "0")).map(drop)
    };
    tally.record("clippy", cargo(&["clippy", "--", "-Dwarnings"]));
    tally.record("rustdoc", cargo(&["doc", "--no-deps"]));

    fs::remove_file(root.join("src/lib.rs"))?;
    fs::write(
        root.join("src/main.rs"),
        include_str!("drivers/zeinfo_rewrite.rs").replace("// CALLS", &calls),
    )?;
    ensure!(!calls.is_empty(), "no spec has one of the versions {REWRITERS:?}");
    cargo(&["build"])?;
    for binary in binaries {
        let rewritten = run(Command::new(root.join("target/debug/revisions")).arg(binary));
        tally.record(binary.display(), rewritten.map(drop));
    }
    Ok(())
}

fn corpus_revisions(tools: &Tools) -> Result<Vec<Revision>> {
    let revision = |folder: PathBuf| {
        let path = folder.join("expected.json");
        let expected = path.exists().then(|| anyhow::Ok(fs::read_to_string(path)?.parse()?));
        Ok(Revision { spec: folder.join("zeinfo.md"), expected: expected.transpose()? })
    };
    revisions(tools)?.into_iter().map(revision).collect()
}

/// What the C++ that Intel generated says. It has one fact on each line.
fn intel_facts() -> Result<Value> {
    let source =
        |name| anyhow::Ok(fs::read_to_string(intel_file(&format!("source/autogen/{name}"))?)?);
    let (mappings, header) = (source("ZEInfoYAML.cpp")?, source("ZEInfo.hpp")?);
    let key = |line: &str| {
        let (need, arguments) =
            line.trim().strip_prefix("io.map")?.strip_suffix(");")?.split_once('(')?;
        let arguments: Vec<_> = arguments.split(", ").collect();
        let mut key =
            json!({"key": arguments[0].trim_matches('"'), "required": need == "Required"});
        if let Some(default) = arguments.get(2).and_then(|text| text.parse::<Value>().ok()) {
            key["default"] = default;
        }
        Some(key)
    };
    let structs = mappings.split("MappingTraits<zeInfo").skip(1).filter_map(|part| {
        let (name, body) = part.split_once('>')?;
        Some((name.to_owned(), body.lines().filter_map(key).collect()))
    });
    let enums = header.split("zeinfo_str_t get(").skip(1).filter_map(|part| {
        let (name, body) = part.split_once("default:")?.0.split_once(' ')?;
        Some((name.to_owned(), body.split('"').skip(1).step_by(2).collect()))
    });
    Ok(json!({"structs": structs.collect::<Map<_, _>>(), "enums": enums.collect::<Map<_, _>>()}))
}

/// A model in the form of `expected.json`, which has no defaults for arrays.
fn facts(model: &Value) -> Value {
    let key = |field: &Value| {
        let mut key = json!({"key": field["key"], "required": field["required"]});
        if !matches!(field["default"], Value::Null | Value::Array(_)) {
            key["default"] = field["default"].clone();
        }
        key
    };
    let name = |item: &Value| text(&item["name"]).to_owned();
    let structs = items(&model["structs"])
        .map(|item| (name(item), items(&item["fields"]).map(key).collect()));
    let enums = items(&model["enums"]).map(|item| (name(item), item["values"].clone()));
    json!({"structs": structs.collect::<Map<_, _>>(), "enums": enums.collect::<Map<_, _>>()})
}

/// Every type, key and value of a revision: Intel's list if there is one, or else ours.
fn names(revision: &Revision) -> Result<BTreeSet<(String, Option<String>)>> {
    let facts = match &revision.expected {
        Some(expected) => expected.clone(),
        None => facts(&model(&revision.spec)?),
    };
    let mut names = BTreeSet::new();
    for (item, members) in
        ["structs", "enums"].iter().filter_map(|kind| facts[kind].as_object()).flatten()
    {
        names.insert((item.clone(), None));
        let members = items(members).map(|member| text(member.get("key").unwrap_or(member)));
        names.extend(members.map(|member| (item.clone(), Some(member.to_owned()))));
    }
    Ok(names)
}
