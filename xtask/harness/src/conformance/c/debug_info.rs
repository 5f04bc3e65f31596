//! The enums that a compiler's debug information describes.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};

/// An enum as the compiler laid it out.
#[derive(Debug)]
pub(super) struct Described<'a> {
    /// For each scope around it and then for itself: the tag, and the names from `typedef`s.
    pub(super) names: Vec<Vec<&'a str>>,
    /// Whether it is first declared in the file that was asked for.
    pub(super) is_own: bool,
    pub(super) width: u32,
    pub(super) signed: bool,
    pub(super) cases: Vec<(&'a str, i128)>,
}

/// One paragraph of what `llvm-dwarfdump` prints.
struct Entry<'a> {
    tag: &'a str,
    text: &'a str,
    parent: Option<usize>,
}

impl<'a> Entry<'a> {
    fn attribute(&self, name: &str) -> Option<&'a str> {
        let value = self.text.split_once(&format!("DW_AT_{name}\t("))?.1.lines().next()?;
        value.strip_suffix(')')
    }

    fn quoted(&self, name: &str) -> Option<&'a str> {
        Some(self.attribute(name)?.trim_matches('"'))
    }

    fn number(&self, name: &str) -> Option<i128> {
        number(self.attribute(name)?.split(' ').next()?)
    }
}

fn number(text: &str) -> Option<i128> {
    text.strip_prefix("0x")
        .map_or_else(|| text.parse().ok(), |hex| i128::from_str_radix(hex, 16).ok())
}

/// The enums in `dump` that are defined outside functions and templates.
pub(super) fn enums<'a>(dump: &'a str, file: &Path) -> Result<Vec<Described<'a>>> {
    let (mut entries, mut by_offset, mut open) = (Vec::new(), HashMap::new(), Vec::new());
    for text in dump.split("\n\n") {
        let Some((offset, rest)) =
            text.split_once(": ").filter(|(_, rest)| rest.trim_start().starts_with("DW_TAG_"))
        else {
            continue;
        };
        let tag = rest.trim_start();
        open.truncate((rest.len() - tag.len()) / 2);
        by_offset.insert(number(offset).context("an entry has no offset")?, entries.len());
        let parent = open.last().copied();
        open.push(entries.len());
        entries.push(Entry {
            tag: tag["DW_TAG_".len()..].lines().next().unwrap_or(""),
            text,
            parent,
        });
    }
    let follow = |index: usize, name: &str| by_offset.get(&entries[index].number(name)?).copied();
    let mut aliases: HashMap<usize, Vec<&str>> = HashMap::new();
    for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.tag == "typedef") {
        let mut chain =
            std::iter::successors(follow(index, "type"), |&index| follow(index, "type"));
        if let Some(named) =
            chain.find(|&index| !matches!(entries[index].tag, "const_type" | "volatile_type"))
        {
            aliases.entry(named).or_default().extend(entry.quoted("name"));
        }
    }
    let declaration = |index| follow(index, "specification").unwrap_or(index);
    let names = |index: usize| -> Vec<&'a str> {
        let tag = entries[declaration(index)].quoted("name");
        tag.into_iter().chain(aliases.get(&index).into_iter().flatten().copied()).collect()
    };
    let (file, mut described) = (file.canonicalize()?, Vec::new());
    for (index, entry) in entries.iter().enumerate() {
        let is_own = || {
            entry
                .quoted("decl_file")
                .and_then(|path| Path::new(path).canonicalize().ok())
                .is_some_and(|path| path == file)
        };
        if entry.tag != "enumeration_type" || entry.attribute("declaration").is_some() {
            continue;
        }
        let outwards = |&index: &usize| entries[declaration(index)].parent;
        let scopes: Vec<_> = std::iter::successors(outwards(&index), outwards).collect();
        let is_instance = |&scope: &usize| {
            entries[declaration(scope)].quoted("name").is_some_and(|name| name.contains('<'))
        };
        if scopes.iter().any(|scope| entries[*scope].tag == "subprogram" || is_instance(scope)) {
            continue;
        }
        let is_shown = |&scope: &usize| {
            entries[scope].tag != "compile_unit"
                && entries[scope].attribute("export_symbols").is_none()
        };
        let scopes =
            scopes.into_iter().rev().filter(is_shown).map(names).filter(|names| !names.is_empty());
        let width = entry.number("byte_size").context("an enum has no size")? as u32 * 8;
        let base = std::iter::successors(Some(index), |&index| follow(index, "type")).last();
        let encoding = base.and_then(|base| entries[base].attribute("encoding"));
        let signed = encoding.context("an enum has no sign")?.starts_with("DW_ATE_signed");
        let cases = entries[index + 1..].iter().take_while(|case| case.parent == Some(index));
        let cases = cases.map(|case| Some((case.quoted("name")?, case.number("const_value")?)));
        let cases = cases.collect::<Option<_>>().context("an enumerator has no value")?;
        described.push(Described {
            names: scopes.chain([names(index)]).collect(),
            is_own: is_own(),
            width,
            signed,
            cases,
        });
    }
    Ok(described)
}
