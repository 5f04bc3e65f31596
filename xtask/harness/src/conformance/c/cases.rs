//! Small headers that state their own right result.
//!
//! A line `// Flags: ...` gives the options. Each `// Right: ...` gives an enum, a constant, a word
//! of the error, or `or an error`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use enumgen::json::Document;

use crate::conformance::Tally;
use crate::tools::Tools;

pub(super) fn corpus(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let folder = tools.corpus("header-cases").context("the corpus has no `header-cases`")?;
    for entry in fs::read_dir(&folder)? {
        let name = entry?.file_name();
        if folder.join(&name).is_file() {
            for forced in [None, Some("--preprocess")] {
                let subject = format!("{} {}", name.display(), forced.unwrap_or(""));
                tally.record(subject, check(tools, &folder, name.as_ref(), forced));
            }
        }
    }
    Ok(())
}

fn check(tools: &Tools, folder: &Path, name: &Path, forced: Option<&str>) -> Result<()> {
    let text = String::from_utf8_lossy(&fs::read(folder.join(name))?).into_owned();
    let stated = |key| text.lines().filter_map(move |line| line.strip_prefix(key));
    let flags =
        stated("// Flags: ").flat_map(str::split_whitespace).map(|flag| flag.trim_matches('\''));
    let right: Vec<_> = stated("// Right: ").collect();
    ensure!(!right.is_empty(), "it states no result");
    let mut command = tools.our_tool("enumgen")?;
    command.current_dir(folder).arg("generate").arg(name).args(["--format", "json"]);
    let output = command.args(flags).args(forced).output()?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr);
        let allows = |line: &&str| {
            *line == "or an error"
                || line.strip_prefix("error ").is_some_and(|word| message.contains(word))
        };
        ensure!(output.status.code() == Some(2) && right.iter().any(allows), "{message}");
        return Ok(());
    }
    let ours = outline(&serde_json::from_slice(&output.stdout)?);
    let is_given = |line: &&str| *line == "or an error" || ours.iter().any(|ours| ours == line);
    ensure!(right.iter().all(is_given), "expected {right:?}, found {ours:?}");
    Ok(())
}

fn outline(document: &Document) -> Vec<String> {
    let path = |namespace, name| format!("{namespace}::{name}").trim_start_matches(':').to_owned();
    let enums = document.enums.iter().map(|item| {
        let cases: String =
            item.cases.iter().map(|case| format!(" {}={}", case.symbol, case.value)).collect();
        format!(
            "enum {} {}{}{cases}",
            path(&item.namespace, &item.name),
            if item.signed { 'i' } else { 'u' },
            item.width
        )
    });
    let constants = document
        .constants
        .iter()
        .map(|item| format!("const {}={}", path(&item.namespace, &item.name), item.value));
    enums.chain(constants).collect()
}
