//! A real document, changed in one place at a time.

use std::collections::HashSet;

use anyhow::Result;

use crate::zeinfo_peers::{items, model, schema, text};

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "7",
    "8",
    "12",
    "32",
    "64",
    "192",
    "256",
    "-1",
    "2147483647",
    "2147483648",
];
const NUMBER_SPELLINGS: [&str; 8] = ["+8", "008", "0x8", "8.5", "8e0", "'8'", "wide", "true"];
const BOOLEANS: [&str; 7] = ["false", "yes", "OFF", "N", "1", "'true'", "'yes'"];
const LISTS: [&str; 8] = [
    "[1,1,1]",
    "[ 1, 1 ]",
    "[ 1, -1, 1 ]",
    "[]",
    "[ 1, 1, 1 ] # x, y, z",
    "[ 1,\n            1, 1 ]",
    "\n            - 1\n            - 1\n            - 1",
    "1",
];
const VERSIONS: [&str; 7] = ["1.20", "'1.0'", "\"1.38\"", "'1.73'", "'2.0'", "'0.9'", "1"];
const NAMES: [&str; 6] = ["other", "a$b", "'a$b'", "1", "a b", "a,b"];

/// One line of a document, and what it becomes.
pub(super) struct Mutation {
    /// The keys above the line, and its own.
    pub(super) path: String,
    /// The line's new value, or what else is done to it.
    pub(super) change: String,
    pub(super) text: String,
}

/// Changes to each line of `document`, unless a line of the same meaning is in `seen`. The driver
/// does not load `kernels_misc_info`, so that is left alone.
pub(super) fn of(document: &str, seen: &mut HashSet<String>) -> Result<Vec<Mutation>> {
    let model = model(&schema())?;
    let enums: Vec<Vec<_>> =
        items(&model["enums"]).map(|it| items(&it["values"]).map(text).collect()).collect();
    let lines: Vec<_> = document.lines().collect();
    let (mut mutations, mut keys, mut kind) = (Vec::new(), Vec::<(usize, &str)>::new(), "");
    for (index, line) in lines.iter().enumerate().take_while(|it| *it.1 != "kernels_misc_info:") {
        let Some((lead, value)) = line.split_once(':') else { continue };
        let (key, value) = (lead.trim_start_matches([' ', '-']), value.trim());
        let column = lead.len() - key.len();
        keys.retain(|outer| outer.0 < column);
        keys.push((column, key));
        // An item's first value, such as its `arg_type`, decides what the others mean.
        if lead.contains('-') {
            kind = if key == "name" { "" } else { value };
        }
        let path = Vec::from_iter(keys.iter().map(|it| it.1)).join(".");
        let is_word = value.starts_with(char::is_alphabetic) && key != "name";
        if !seen.insert(format!("{path} {kind} {}", if is_word { value } else { "" })) {
            continue;
        }
        let children =
            lines[index + 1..].iter().take_while(|it| it.starts_with(&" ".repeat(column + 1)));
        let (children, indent): (Vec<_>, _) = (children.copied().collect(), " ".repeat(column));
        let mut add = |change: &str, new: String| {
            let after = &lines[index + 1 + children.len()..];
            let text = [&lines[..index], &[&*new], after, &[""]].concat().join("\n");
            mutations.push(Mutation { path: path.clone(), change: change.to_owned(), text });
        };
        add("(removed)", if lead.contains('-') { lead.replace(key, "") } else { String::new() });
        add("(empty)", format!("{lead}:"));
        if value.is_empty() {
            let flush = children.iter().map(|child| format!("\n{}", &child[2..]));
            if children[0].trim_start().starts_with('-') {
                add("(not indented)", format!("{line}{}", flush.collect::<String>()));
            }
            add("{}", format!("{lead}: {{}}"));
            add("[]", format!("{lead}: []"));
            continue;
        }
        add("(twice)", format!("{line}\n{indent}{key}: {value}"));
        add("(no space)", format!("{lead}:{value}"));
        add("(comment)", format!("{line} # note"));
        add("(unknown key)", format!("{line}\n{indent}wings: 2"));
        let quoted = format!("'{value}'");
        let values = match value.as_bytes()[0] {
            _ if key == "version" => VERSIONS.to_vec(),
            _ if key.ends_with("name") => NAMES.to_vec(),
            b'[' => LISTS.to_vec(),
            b'0'..=b'9' | b'-' if kind.is_empty() || key == "size" => {
                [&NUMBERS[..], &NUMBER_SPELLINGS].concat()
            }
            b'0'..=b'9' | b'-' => NUMBERS.to_vec(),
            _ if value == "true" => BOOLEANS.to_vec(),
            _ => {
                let known = enums.iter().filter(|values| values.contains(&value)).flatten();
                known.copied().chain(["nothing", "null", &quoted]).collect()
            }
        };
        for new in values.into_iter().filter(|new| *new != value) {
            add(new, format!("{lead}: {new}"));
        }
    }
    Ok(mutations)
}
