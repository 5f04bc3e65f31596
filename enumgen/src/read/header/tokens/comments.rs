//! The comments beside a declaration, as its documentation.

use std::ops::Range;

use super::lexer::{FileId, Kind, Lexer};

/// Doxygen's marks, longest first.
const OPENERS: [&str; 10] =
    ["///<", "//!<", "/**<", "/*!<", "///", "//!", "/**", "/*!", "//", "/*"];
const SILENT_COMMANDS: [&str; 4] = ["brief", "details", "short", "summary"];
const GROUPING_COMMANDS: [&str; 8] =
    ["{", "}", "defgroup", "addtogroup", "ingroup", "file", "enum", "name"];
/// A comment after code is taken to have filled its line if it is this long.
const WRAPPED_LENGTH: usize = 48;

pub(super) struct Comments {
    comments: Vec<Range<usize>>,
    blocks: Vec<Block>,
}

/// Comments on neighbouring lines.
struct Block {
    place: Range<usize>,
    /// Indices in [`Comments::comments`].
    members: Range<usize>,
    /// Its column, if it follows code on its line and so is about that code.
    trailing: Option<usize>,
    /// Where the code that it leads into would start.
    reach: usize,
}

impl Comments {
    pub(super) fn new(text: &str) -> Self {
        let mut lexer = Lexer::new(text, FileId::default());
        let comments: Vec<_> = std::iter::from_fn(|| lexer.token_or_comment())
            .filter(|token| token.kind == Kind::Comment)
            .map(|token| token.place.range())
            .collect();
        let mut blocks: Vec<Block> = Vec::new();
        let (mut line_start, mut scanned) = (0, 0);
        for (index, place) in comments.iter().enumerate() {
            if let Some(newline) = text[scanned..place.start].rfind('\n') {
                line_start = scanned + newline + 1;
            }
            scanned = place.start;
            let column = place.start - line_start;
            let points_back = opener(&text[place.clone()]).ends_with('<');
            let reach = text.len() - after_space(&text[place.end..]).len();
            match blocks.last_mut() {
                Some(block)
                    if block.reach == place.start
                        && block.trailing.is_none_or(|above| {
                            above == column
                                || points_back
                                || is_wrapped(&text[block.place.clone()], &text[place.clone()])
                        }) =>
                {
                    (block.place.end, block.members.end, block.reach) =
                        (place.end, index + 1, reach);
                }
                _ => {
                    let before = text[line_start..place.start].trim_end();
                    let follows_code = !before.is_empty() && !before.ends_with(['{', '(']);
                    let trailing = (follows_code || points_back).then_some(column);
                    blocks.push(Block {
                        place: place.clone(),
                        members: index..index + 1,
                        trailing,
                        reach,
                    });
                }
            }
        }
        Self { comments, blocks }
    }

    /// The comment right above `item`, and the one that follows it on its last line.
    pub(super) fn around(&self, text: &str, item: Range<usize>) -> String {
        let before = self.blocks.partition_point(|block| block.place.end <= item.start);
        let above = self.blocks[..before]
            .last()
            .filter(|block| block.trailing.is_none() && block.reach == item.start);
        let after = self.blocks.partition_point(|block| block.place.start < item.end);
        let behind = self.blocks.get(after).filter(|block| {
            let gap = &text[item.end..block.place.start];
            block.trailing.is_some()
                && after_space(gap.trim_start_matches([' ', '\t', ',', ';'])).is_empty()
        });
        let texts = above.into_iter().chain(behind).map(|block| self.prose(text, block));
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
    }

    fn prose(&self, text: &str, block: &Block) -> String {
        let whole = &text[block.place.clone()];
        if whole.contains("SPDX-License-Identifier") || whole.contains("Copyright") {
            return String::new();
        }
        let mut prose = String::new();
        for place in &self.comments[block.members.clone()] {
            let comment = &text[place.clone()];
            let is_block = comment.starts_with("/*");
            let comment = if is_block { &comment[..comment.len() - 2] } else { comment };
            let comment = &comment[opener(comment).len()..];
            let comment = if block.trailing.is_some() { without_arrow(comment) } else { comment };
            for line in comment.split('\n') {
                let starred = line.trim_start().strip_prefix('*').filter(|_| is_block);
                let line = match starred {
                    Some(rest) => rest.trim_start_matches('*'),
                    None if is_block => line.trim_start(),
                    None => line,
                };
                prose += without_commands(line.strip_prefix(' ').unwrap_or(line)).trim_end();
                prose.push('\n');
            }
        }
        prose.trim().to_owned()
    }
}

fn opener(comment: &str) -> &'static str {
    OPENERS.into_iter().find(|opener| comment.starts_with(opener)).unwrap_or("")
}

/// `comment` without the `<` of a mistyped `///<`. One that compares or opens a tag stays.
fn without_arrow(comment: &str) -> &str {
    let Some(rest) = comment.trim_start().strip_prefix('<') else { return comment };
    let is_number = comment.starts_with(' ') && rest.trim_start().starts_with(char::is_numeric);
    let is_tag = !rest.starts_with(' ') && rest.contains('>');
    if is_number || is_tag || rest.starts_with(['=', '<', '-']) { comment } else { rest }
}

/// Whether `next` goes on with a sentence that `above` had no room to finish.
fn is_wrapped(above: &str, next: &str) -> bool {
    above.len() >= WRAPPED_LENGTH
        && above.trim_end().ends_with(|last: char| last.is_alphanumeric() || last == ',')
        && next[opener(next).len()..].trim_start().starts_with(char::is_lowercase)
}

/// `text` without the space that it starts with, up to a blank line.
fn after_space(text: &str) -> &str {
    let rest = text.trim_start_matches([' ', '\t']);
    rest.strip_prefix('\n').unwrap_or(rest).trim_start_matches([' ', '\t'])
}

/// `line` without the markup that means nothing outside Doxygen. A ruler becomes a blank line.
fn without_commands(line: &str) -> &str {
    if line.chars().all(|character| "/*=-#~_+ \t".contains(character)) {
        return "";
    }
    let Some(command) = line.trim_start().strip_prefix(['@', '\\']) else { return line };
    let (name, rest) = command.split_once([' ', '\t']).unwrap_or((command, ""));
    match name {
        _ if SILENT_COMMANDS.contains(&name) => rest.trim_start(),
        _ if GROUPING_COMMANDS.contains(&name) => "",
        _ => line,
    }
}
