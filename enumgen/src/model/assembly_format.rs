//! How MLIR prints an attribute whose `assemblyFormat` is literals around one value.

use super::AttributeSyntax;

/// The text before and after the value, such as `#gpu<dim ` and `>`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) before: String,
    pub(crate) after: String,
}

/// Whether an attribute with this `assemblyFormat` can have a type.
pub(crate) fn is_supported(format: &str) -> bool {
    body("mnemonic", format).is_some()
}

/// `format` as it would be if its one `parameter` were called `value`, and printed the same.
pub(crate) fn with_parameter_as_value(format: &str, parameter: &str) -> String {
    let renamed = format.replace(&format!("${parameter}"), "$value");
    if parameter == "value" {
        return renamed;
    }
    // `struct` prints the parameter's name, so that is spelled out.
    let spell_out =
        |(position, piece): (usize, &str)| match &*piece.split_whitespace().collect::<String>() {
            "struct(params)" | "struct($value)" if position % 2 == 0 => {
                format!(" `{parameter}` `=` $value ")
            }
            _ => piece.to_owned(),
        };
    renamed.split('`').enumerate().map(spell_out).collect::<Vec<_>>().join("`")
}

impl Frame {
    /// `None` for a format that is not [supported](is_supported).
    pub(crate) fn of(syntax: &AttributeSyntax) -> Option<Self> {
        let (dialect, mnemonic, format) = match syntax {
            AttributeSyntax::Dialect { dialect, mnemonic, format, .. } => {
                (dialect, mnemonic, format)
            }
            AttributeSyntax::Integer { width } => {
                return Some(Self { before: String::new(), after: format!(" : i{width}") });
            }
        };
        let Self { before, after } = body(mnemonic, format)?;
        // MLIR leaves out the dialect's brackets around a name that has brackets of its own.
        let is_name = |next: char| next.is_ascii_alphanumeric() || matches!(next, '.' | '_');
        let is_pretty = before.starts_with(|first: char| first.is_ascii_alphabetic())
            && before.trim_start_matches(is_name).starts_with('<')
            && after.ends_with('>');
        Some(if is_pretty {
            Self { before: format!("#{dialect}.{before}"), after }
        } else {
            Self { before: format!("#{dialect}<{before}"), after: after + ">" }
        })
    }

    /// The whole attribute, with `...` for the value.
    pub(crate) fn outline(&self) -> String {
        format!("{}...{}", self.before, self.after)
    }
}

/// What the attribute's own printer writes, with MLIR's spacing.
fn body(mnemonic: &str, format: &str) -> Option<Frame> {
    let (mut before, mut text) = (None, mnemonic.to_owned());
    let (mut wants_space, mut after_punctuation) = (true, false);
    let pieces: Vec<&str> = format.split('`').collect();
    if pieces.len().is_multiple_of(2) {
        return None;
    }
    for (position, piece) in pieces.into_iter().enumerate() {
        if position % 2 == 0 {
            let label = match &*piece.split_whitespace().collect::<String>() {
                "" => continue,
                "$value" | "params" | "qualified($value)" => "",
                "struct(params)" | "struct($value)" => "value = ",
                _ => return None,
            };
            if wants_space || !after_punctuation {
                text.push(' ');
            }
            text += label;
            // A second value, or one that runs into a word, cannot be read back.
            if text.ends_with(is_word) || before.replace(std::mem::take(&mut text)).is_some() {
                return None;
            }
            (wants_space, after_punctuation) = (true, false);
        } else if matches!(piece, "" | " ") {
            text += piece;
            wants_space = false;
            after_punctuation |= piece.is_empty();
        } else {
            let is_keyword = piece
                .starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
                && piece.chars().all(is_word);
            let is_mark = piece.len() == 1 && ":,=<>()[]{}?+-*".contains(piece);
            if !is_keyword && !is_mark && !matches!(piece, "->" | "...") {
                return None;
            }
            let hugs = if after_punctuation { ">)}]," } else { "<>(){}[]," };
            if wants_space && !(is_mark && hugs.contains(piece)) {
                text.push(' ');
            }
            text += piece;
            (wants_space, after_punctuation) =
                (!matches!(piece, "<" | "(" | "{" | "["), !is_keyword);
        }
    }
    Some(Frame { before: before?, after: text }).filter(|frame| !frame.after.starts_with(is_word))
}

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$' | '.')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_as_mlir_does() {
        for (format, expected) in [
            ("$value", "#d<m ...>"),
            ("`<` $value `>`", "#d.m<...>"),
            ("`<`params`>`", "#d.m<...>"),
            ("`(` $value `)`", "#d<m(...)>"),
            ("`{` `type` `=` $value `}`", "#d<m{type = ...}>"),
            ("`<` struct(params) `>`", "#d.m<value = ...>"),
            ("`of` `<` $value `>`", "#d<m of<...>>"),
            ("`=` `` $value `,` `x` `:` `[` `]`", "#d<m =..., x : []>"),
            ("`<` ` ` $value ` ` `>`", "#d.m< ... >"),
        ] {
            let (dialect, mnemonic) = ("d".to_owned(), "m".to_owned());
            let syntax = AttributeSyntax::Dialect {
                dialect,
                mnemonic,
                format: format.to_owned(),
                quotes_flags: false,
            };
            assert_eq!(Frame::of(&syntax).unwrap().outline(), expected);
        }
    }

    #[test]
    fn refuses_what_needs_a_custom_parser() {
        for format in [
            "",
            "`<` `>`",
            "`< $value",
            "`` $value",
            "$value `,` $value",
            "custom<X>($value)",
            "(`<` $value^ `>`)?",
            "`\\n` $value",
        ] {
            assert!(!is_supported(format), "{format}");
        }
    }
}
