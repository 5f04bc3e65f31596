//! Paragraphs, lists and code blocks.

use super::inline::{longest_backtick_run, push_first_word, visible, words};

const WIDTH: usize = 80;
const DEEPEST_LIST: usize = 4;

/// Upstream's `text` as Markdown that is safe for rustdoc, wrapped at 80 columns.
pub fn prose(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', "    ");
    let lines = dedented_lines(&text);
    let mut writer = Writer::default();
    let mut rest = &lines[..];
    while let [line, after @ ..] = rest {
        let run =
            |belongs: &dyn Fn(&str) -> bool| after.iter().take_while(|line| belongs(line)).count();
        let more = if line.is_empty() {
            0
        } else if let Some(fence) = fence(line) {
            let inside = run(&|line| !line.trim_start().starts_with(fence));
            writer.code(&after[..inside]);
            after.len().min(inside + 1)
        } else if is_table_row(line) {
            let more = run(&is_table_row);
            writer.code(&rest[..=more]);
            more
        } else if indent(line) >= 4 && writer.lists.is_empty() && list_item(line).is_none() {
            let more = run(&|line| line.is_empty() || indent(line) >= 4);
            writer.code(&rest[..=more]);
            more
        } else {
            let more = run(&continues_paragraph);
            writer.paragraph(&rest[..=more].join(" "));
            more
        };
        rest = &after[more..];
    }
    writer.markdown
}

#[derive(Default)]
struct Writer {
    markdown: String,
    /// For each open list item, its indent in the source and that of its text in the output.
    lists: Vec<(usize, usize)>,
}

impl Writer {
    fn code(&mut self, lines: &[&str]) {
        let margin = margin(lines);
        let lines: Vec<_> =
            lines.iter().map(|line| visible(line.get(margin..).unwrap_or(""))).collect();
        let code = lines.join("\n");
        let code = code.trim_matches('\n');
        if !code.is_empty() {
            let fence = "`".repeat(longest_backtick_run(code).max(2) + 1);
            self.lists.clear();
            self.separate("\n\n");
            self.markdown.extend([&fence, "text\n", code, "\n", &fence]);
        }
    }

    fn paragraph(&mut self, text: &str) {
        let Some((marker, item)) = list_item(text) else {
            self.lists.clear();
            self.separate("\n\n");
            return self.wrap(text, 0);
        };
        self.separate(if self.lists.is_empty() { "\n\n" } else { "\n" });
        self.lists.retain(|&(outer, _)| outer < indent(text));
        self.lists.truncate(DEEPEST_LIST - 1);
        let outer = self.lists.last().map_or(0, |&(_, hang)| hang);
        let hang = outer + marker.len() + 1;
        self.lists.push((indent(text), hang));
        self.markdown.extend([&" ".repeat(outer), marker, " "]);
        self.wrap(item, hang);
    }

    fn wrap(&mut self, text: &str, hang: usize) {
        let mut column = hang;
        for word in words(text) {
            if column > hang && column + word.len() > WIDTH {
                self.markdown.extend(["\n", &" ".repeat(hang)]);
                column = hang;
            }
            if column == hang {
                push_first_word(&mut self.markdown, &word);
            } else {
                self.markdown.extend([" ", &word]);
            }
            column += word.len() + 1;
        }
    }

    fn separate(&mut self, gap: &str) {
        if !self.markdown.is_empty() {
            self.markdown += gap;
        }
    }
}

/// `text` without the margin that its lines share, and without space at their ends.
pub fn dedented(text: &str) -> String {
    dedented_lines(text).join("\n").trim().to_owned()
}

/// The first line may follow an opening bracket, so it has no part in the margin.
fn dedented_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    if let [first, rest @ ..] = &mut lines[..] {
        *first = first.trim_start();
        let margin = margin(rest);
        rest.iter_mut().for_each(|line| *line = line.get(margin..).unwrap_or(""));
    }
    lines
}

fn margin(lines: &[&str]) -> usize {
    lines.iter().filter(|line| !line.is_empty()).map(|line| indent(line)).min().unwrap_or(0)
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn continues_paragraph(line: &str) -> bool {
    !(line.is_empty() || fence(line).is_some() || is_table_row(line) || list_item(line).is_some())
}

fn fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let info = line.trim_start_matches(if line.starts_with('~') { '~' } else { '`' });
    Some(&line[..line.len() - info.len()]).filter(|fence| fence.len() >= 3 && !info.contains('`'))
}

fn is_table_row(line: &str) -> bool {
    line.trim_start().starts_with('|')
}

/// The marker to write for a list item, and the item's text.
fn list_item(line: &str) -> Option<(&str, &str)> {
    let (marker, text) = line.trim_start().split_once(' ')?;
    let is_number =
        |text: &str| matches!(text.len(), 1..=2) && text.bytes().all(|byte| byte.is_ascii_digit());
    match marker {
        _ if text.trim().is_empty() => None,
        "-" | "*" | "+" => Some(("-", text)),
        _ => marker.strip_suffix(['.', ')']).is_some_and(is_number).then_some((marker, text)),
    }
}
