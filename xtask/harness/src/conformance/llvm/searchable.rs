//! Searchable enums against `-gen-searchable-tables`.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::{Input, lint, same};
use crate::conformance::Tally;
use crate::tools::{self, Tools, upstream, workspace};

const BACK_END: &str = "-gen-searchable-tables";

/// An enum's name, and a case's symbol and value.
type Row = (String, String, i128);

/// Every target whose build runs the back end, LLVM's own test of it, and our awkward file.
pub(super) fn targets(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let mut files = vec![
        upstream("llvm/test/TableGen/generic-tables.td")?,
        workspace().join("xtask/harness/src/conformance/llvm/fixtures/Searchable.td"),
    ];
    for list in tools::files(&upstream("llvm/lib/Target")?, "txt")? {
        files.extend(main_file(&fs::read_to_string(&list)?).map(|name| list.with_file_name(name)));
    }
    for file in files {
        let input = Input::in_source(file)?;
        match input.theirs(tools, &[BACK_END]) {
            Ok(text) => tally.record(input.file.display(), compare(&input, &text)),
            Err(_) => tally.peer_failed(input.file.display()),
        }
    }
    Ok(())
}

/// The file that a `CMakeLists.txt` gives to the back end.
fn main_file(list: &str) -> Option<PathBuf> {
    let (before, _) = list.split_once(BACK_END)?;
    let (_, rest) = before.rsplit_once("set(LLVM_TARGET_DEFINITIONS ")?;
    Some(rest.split(')').next()?.into())
}

fn compare(input: &Input, text: &str) -> Result<()> {
    let (mut theirs, mut current) = (Vec::<Row>::new(), None);
    for line in text.lines() {
        if let Some(name) = line.strip_prefix("enum ").and_then(|rest| rest.strip_suffix(" {")) {
            // This row stands for the enum itself, which may have no cases.
            theirs.push((name.to_owned(), String::new(), 0));
            current = Some(name);
        } else if let Some(name) = current
            && let Some((symbol, value)) = line.trim_end_matches(',').rsplit_once(" = ")
        {
            theirs.push((name.to_owned(), symbol.trim().to_owned(), value.parse()?));
        } else {
            current = None;
        }
    }
    let mut ours = Vec::<Row>::new();
    for item in input.ours().model()?.enums {
        let name = item.path.to_string();
        ours.push((name.clone(), String::new(), 0));
        ours.extend(item.cases.into_iter().map(|case| (name.clone(), case.symbol, case.value)));
    }
    for rows in [&mut ours, &mut theirs] {
        rows.sort_by(|a, b| a.0.cmp(&b.0));
    }
    same(&ours, &theirs)?;
    lint(&input.ours())
}
