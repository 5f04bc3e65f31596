//! zeauto on every revision of Intel's spec, against what Intel's own C++ had.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};
use zeauto::Builder;

use crate::conformance::Tally;
use crate::tools::{self, Tools, run, workspace};
use crate::zeinfo_peers::{items, model, revisions, schema, text};

/// Versions that require no key which the corpus's compilers leave out.
const REWRITERS: [&str; 4] = ["1.9", "1.20", "1.50", "1.73"];

/// Each revision has the keys, defaults and values of its `expected.json`, and ours is the newest.
pub(super) fn models(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let ours = model(&schema())?;
    for revision in revisions(tools)? {
        let check = || {
            let model = model(&revision.join("zeinfo.md"))?;
            ensure!(
                model["version"] != ours["version"] || model == ours,
                "schemas/zeinfo.md differs"
            );
            let facts = facts(&model);
            ensure!(
                expected(&revision)?.is_none_or(|expected| expected == facts),
                "we read {facts}"
            );
            Ok(())
        };
        tally.record(revision.display(), check());
    }
    Ok(())
}

/// Between neighbouring revisions, `diff` finds the removals that `expected.json` shows, and no other.
pub(super) fn removals(tools: &Tools, tally: &mut Tally) -> Result<()> {
    for pair in revisions(tools)?.windows(2) {
        let check = || {
            let [old, new] = [0, 1].map(|side| Builder::new().input(pair[side].join("zeinfo.md")));
            let report = old.diff(&new)?;
            let found = report.changes().iter().filter_map(|change| match change.rule {
                "key-removed" | "value-removed" => {
                    Some((change.item.clone(), change.member.clone()))
                }
                "key-renamed" | "value-renamed" => Some((change.item.clone(), change.old.clone())),
                "struct-removed" | "enum-removed" => Some((change.item.clone(), None)),
                _ => None,
            });
            let (before, after) = (names(&pair[0])?, names(&pair[1])?);
            // The members of a type that went are not listed.
            let removed = before
                .difference(&after)
                .filter(|(item, member)| member.is_none() || after.contains(&(item.clone(), None)));
            let removed: BTreeSet<_> = removed.cloned().collect();
            ensure!(
                found.collect::<BTreeSet<_>>() == removed,
                "expected {removed:?}, and got\n{report}"
            );
            Ok(())
        };
        tally.record(pair[1].display(), check());
    }
    Ok(())
}

/// The Rust of every revision passes clippy and rustdoc. That of some, old and new, also writes
/// each binary in the corpus back byte for byte, although it lacks many of their names.
pub(super) fn generated_rust(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let revisions = revisions(tools)?;
    if revisions.is_empty() {
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let root = folder.path();
    let (mut library, mut distinct) = ("//! Every revision.\n".to_owned(), HashSet::new());
    let mut calls = String::new();
    for (index, revision) in revisions.iter().enumerate() {
        let generated = Builder::new().input(revision.join("zeinfo.md")).generate()?;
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

    let Some(binaries) = tools.corpus("zebins") else { return Ok(()) };
    fs::remove_file(root.join("src/lib.rs"))?;
    fs::write(
        root.join("src/main.rs"),
        include_str!("drivers/zeinfo_rewrite.rs").replace("// CALLS", &calls),
    )?;
    ensure!(!calls.is_empty(), "the corpus has none of the versions {REWRITERS:?}");
    cargo(&["build"])?;
    for binary in tools::files(&binaries, "zebin")? {
        let rewritten = run(Command::new(root.join("target/debug/revisions")).arg(&binary));
        tally.record(binary.display(), rewritten.map(drop));
    }
    Ok(())
}

fn expected(revision: &Path) -> Result<Option<Value>> {
    let path = revision.join("expected.json");
    path.exists().then(|| Ok(fs::read_to_string(path)?.parse()?)).transpose()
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
fn names(revision: &Path) -> Result<BTreeSet<(String, Option<String>)>> {
    let facts = match expected(revision)? {
        Some(expected) => expected,
        None => facts(&model(&revision.join("zeinfo.md"))?),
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
