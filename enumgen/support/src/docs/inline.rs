//! Words and code spans.

use std::borrow::Cow;

/// `text` as a code span.
pub fn code(text: &str) -> String {
    let text = visible(text);
    let ticks = "`".repeat(longest_backtick_run(&text) + 1);
    // Markdown would drop the spaces, or show nothing at all.
    let edge = if text.is_empty() || text.trim() != text {
        "\""
    } else if ticks.len() > 1 {
        " "
    } else {
        ""
    };
    [&ticks, edge, &text, edge, &ticks].concat()
}

/// Upstream's `text` as safe Markdown on one line, to go in a sentence or a table.
pub fn one_line(text: &str) -> String {
    words(text).join(" ")
}

/// The pieces of `text` between which a line may break, each safe anywhere but at a line's start.
pub(super) fn words(text: &str) -> Vec<String> {
    let (mut words, mut word) = (Vec::new(), String::new());
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        let mut taken = character.len_utf8();
        let after = &rest[taken..];
        if character.is_whitespace() {
            words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
        } else if let Some((span, length)) = code_span(rest).filter(|_| !word.ends_with('`')) {
            word += &code(&span.split_whitespace().collect::<Vec<_>>().join(" "));
            taken = length;
        } else if let Some(url) = url(rest) {
            word.extend(["<", url, ">"]);
            taken = url.len();
        } else {
            let is_markup = match character {
                '[' | ']' | '`' | '~' | '\\' => true,
                '<' => after.starts_with(|next: char| !next.is_whitespace() && next != '='),
                '&' => after.starts_with(|next: char| next.is_ascii_alphabetic() || next == '#'),
                _ => false,
            };
            word.extend(is_markup.then_some('\\'));
            word += &visible(&rest[..taken]);
        }
        rest = &rest[taken..];
    }
    words.extend((!word.is_empty()).then_some(word));
    words
}

/// Appends a word that begins a line, where more characters have a meaning.
pub(super) fn push_first_word(line: &mut String, word: &str) {
    let number = word.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, rest) = word.split_at(number);
    let starts_block = match number {
        0 => {
            word.starts_with(['#', '>', '+', '-', '=', '|', ':'])
                || word.trim_matches(['*', '_']).is_empty()
        }
        _ => matches!(rest, "." | ")"),
    };
    line.extend([digits, if starts_block { "\\" } else { "" }, rest]);
}

/// `text` with an escape for each character that is invisible, ends a line or reorders others.
pub(super) fn visible(text: &str) -> Cow<'_, str> {
    let is_hidden = |character: char| {
        character.is_control()
            || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    if !text.contains(is_hidden) {
        return text.into();
    }
    let show = |character: char| match is_hidden(character) {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.chars().map(show).collect()
}

pub(super) fn longest_backtick_run(text: &str) -> usize {
    text.as_bytes().split(|&byte| byte != b'`').map(<[u8]>::len).max().unwrap_or(0)
}

/// What the code span at the start of `text` holds, and the span's length.
fn code_span(text: &str) -> Option<(&str, usize)> {
    let ticks = ["``", "`"].into_iter().find(|ticks| text.starts_with(ticks))?;
    let (span, after) = text[ticks.len()..].split_once(ticks)?;
    (!span.trim().is_empty()).then_some((span, text.len() - after.len()))
}

/// The URL at the start of `text`, without the punctuation of the sentence around it.
fn url(text: &str) -> Option<&str> {
    let scheme = ["https://", "http://"].into_iter().find(|scheme| text.starts_with(scheme))?;
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"-._~:/?#@!$&*+,;=%".contains(byte);
    let url = &text[..text.bytes().take_while(is_part).count()];
    Some(url.trim_end_matches(['.', ',', ';', ':', '!', '?']))
        .filter(|url| url.len() > scheme.len())
}
