//! LLVM's own tests of the language. `llvm-tblgen` says which of them have to fail, and where.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, anyhow, ensure};
use enumgen::Builder;

use super::Input;
use super::records::same_records;
use crate::conformance::Tally;
use crate::tools::{Tools, files, upstream};

/// It gives a def to its own parent class, which LLVM takes only with a `!cast`, and we without.
const ACCEPTED_HERE: &str = "self-reference-typeerror.td";

/// One file with one set of macros.
struct Case {
    name: String,
    ours: Builder,
    theirs: Answer,
}

enum Answer {
    Records(String),
    /// The first error, and the line at fault if it names one.
    Error(String, Option<usize>),
    /// A crash, or a command line that it does not take.
    Failure,
}

/// The tests that LLVM accepts give the same records.
pub(super) fn accepted(tools: &Tools, tally: &mut Tally) -> Result<()> {
    for Case { name, ours, theirs } in cases(tools)? {
        if let Answer::Records(expected) = theirs {
            tally.record(name, same_records(tools, &ours, &expected));
        }
    }
    Ok(())
}

/// The tests that LLVM refuses are refused at the same line.
pub(super) fn refused(tools: &Tools, tally: &mut Tally) -> Result<()> {
    for Case { name, ours, theirs } in cases(tools)? {
        match theirs {
            Answer::Records(_) => {}
            Answer::Error(..) if name.starts_with(ACCEPTED_HERE) => {}
            Answer::Error(error, line) => tally.record(name, fails_at(&ours, line, &error)),
            Answer::Failure => tally.peer_failed(name),
        }
    }
    Ok(())
}

fn fails_at(builder: &Builder, line: Option<usize>, theirs: &str) -> Result<()> {
    let ours = builder.records().err().ok_or_else(|| anyhow!("accepted; LLVM says {theirs}"))?;
    ensure!(
        line.is_none() || ours.span().map(|span| span.line()) == line,
        "{ours}\nLLVM says {theirs}"
    );
    Ok(())
}

fn cases(tools: &Tools) -> Result<Vec<Case>> {
    let (folder, mut cases) = (upstream("llvm/test/TableGen")?, Vec::new());
    for file in files(&folder, "td")? {
        let text = String::from_utf8_lossy(&fs::read(&file)?).into_owned();
        let input = Input::in_source(file)?;
        for macros in macro_sets(&text) {
            let flags: Vec<String> = macros.iter().map(|name| format!("-D{name}")).collect();
            let output = input.peer(tools).arg("--dump-json").args(&flags).output()?;
            let theirs = match output.status.code() {
                Some(0) => Answer::Records(String::from_utf8(output.stdout)?),
                Some(1) => first_error(&String::from_utf8_lossy(&output.stderr)),
                _ => Answer::Failure,
            };
            cases.push(Case {
                name: format!(
                    "{} {}",
                    input.file.strip_prefix(&folder)?.display(),
                    flags.join(" ")
                ),
                ours: macros.iter().fold(input.ours(), Builder::define),
                theirs,
            });
        }
    }
    Ok(cases)
}

/// The `-D` names on each `RUN:` line. A test of a back end, which is named `-gen-...`, has none.
fn macro_sets(test: &str) -> BTreeSet<Vec<&str>> {
    let commands = test.lines().filter_map(|line| line.split_once("RUN:")?.1.split('|').next());
    let commands = commands.filter(|it| it.contains("llvm-tblgen") && !it.contains("-gen-"));
    let sets = commands.map(|command| {
        command.split(" -D").skip(1).filter_map(|rest| rest.split_whitespace().next()).collect()
    });
    sets.collect()
}

fn first_error(messages: &str) -> Answer {
    let error =
        messages.lines().find_map(|message| Some((message, message.split_once("error: ")?)));
    match error {
        None => Answer::Failure,
        Some((_, (_, text))) if text.contains("on command line") => Answer::Failure,
        Some((message, (place, text))) => {
            // Where LLVM points at the end of the file, we point at what is left open.
            let line = place.rsplit(':').nth(2).filter(|_| !text.starts_with("reached EOF"));
            Answer::Error(message.to_owned(), line.and_then(|line| line.parse().ok()))
        }
    }
}
