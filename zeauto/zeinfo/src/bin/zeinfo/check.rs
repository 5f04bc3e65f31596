//! `zeinfo check`.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use enumgen_support::{cli, printable};
use zeinfo::types::{Container, UnknownName, VERSION};

use crate::input::{self, Failure};

/// What a file turned out to be, as an exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Valid = 0,
    Invalid = 1,
    Unreadable = 2,
}

/// Reports on standard error whatever is wrong with one file.
pub(crate) fn file(path: &Path, strict: bool) -> Verdict {
    let modules = match input::read(path) {
        Ok(modules) => modules,
        Err(Failure { error, is_invalid }) => {
            cli::report(&error);
            return if is_invalid { Verdict::Invalid } else { Verdict::Unreadable };
        }
    };
    let mut verdict = Verdict::Valid;
    let mut stderr = BufWriter::new(io::stderr().lock());
    for module in modules {
        let label = input::label(path, module.device.as_deref());
        let mut say = |level: &str, message: String| {
            // There is nowhere left to report a failure to.
            let _ = writeln!(stderr, "{level}: {}", printable(&format!("{label}: {message}")));
        };
        let version = module.info.version;
        if version > VERSION {
            say("warning", format!("version {version} is newer than {VERSION}, the newest known"));
        }
        for (name, count) in unknown_names(&module.info) {
            let more = if count > 1 { format!(" (and {} more)", count - 1) } else { String::new() };
            say(if strict { "error" } else { "warning" }, format!("{name}{more}"));
            verdict = if strict { Verdict::Invalid } else { verdict };
        }
    }
    verdict
}

/// The first place of each unknown name, and how often it appears under the same keys.
fn unknown_names(document: &Container) -> Vec<(UnknownName, usize)> {
    let mut distinct: Vec<(UnknownName, usize)> = Vec::new();
    let mut places = HashMap::new();
    for name in document.unknown_names() {
        let keys = name.path.replace(|character: char| character.is_ascii_digit(), "");
        let place = *places.entry((keys, name.name.clone())).or_insert_with(|| {
            distinct.push((name, 0));
            distinct.len() - 1
        });
        distinct[place].1 += 1;
    }
    distinct
}
