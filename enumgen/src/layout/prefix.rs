//! Dropping the part of a C enumerator that only repeats the name of its type.

use enumgen_support::names::Name;

/// Words that end the names of types, but that their cases seldom repeat.
const GENERIC_WORDS: &[&str] =
    &["code", "enum", "flag", "flags", "id", "kind", "mode", "op", "opcode", "ops", "type"];

/// The words of a type's name.
pub(super) struct Prefix {
    words: Vec<String>,
    /// Whether the first names a library, as in `gl_status`, `VkResult`, `hipError` and `LLVMOpcode`.
    is_tagged: bool,
}

impl Prefix {
    pub(super) fn of(type_name: &str) -> Self {
        let snake = Name::snake(type_name);
        let words: Vec<_> =
            snake.unraw().split('_').filter(|word| !word.is_empty()).map(str::to_owned).collect();
        let has_lower_case = |text: &str| text.contains(|letter: char| letter.is_ascii_lowercase());
        let is_tagged = type_name.split_at_checked(words[0].len()).is_some_and(|(first, rest)| {
            let is_abbreviation = !words[0].contains(['a', 'e', 'i', 'o', 'u', 'y']);
            let is_lower_camel =
                first == words[0] && rest.starts_with(|next: char| next.is_ascii_uppercase());
            first.len() <= 3 && (rest.starts_with('_') || is_abbreviation && !rest.is_empty())
                || is_lower_camel
                || !has_lower_case(first) && has_lower_case(rest)
        });
        Self { words, is_tagged }
    }

    pub(super) fn strip<'a>(&self, symbol: &'a str) -> &'a str {
        // In `KernelOp::KernelName` the first word is no prefix. In `LLVMOpcode::LLVMAdd` it is.
        let starts_with_acronym = symbol.bytes().take(2).all(|byte| byte.is_ascii_uppercase());
        if !starts_with_acronym && !symbol.contains('_') {
            let is_prefix =
                self.is_tagged || symbol.to_ascii_lowercase().starts_with(&self.words.concat());
            return strip_words(symbol, &self.words, self.is_tagged)
                .filter(|_| is_prefix)
                .unwrap_or(symbol);
        }
        let untagged = || strip_words(symbol, &self.words[1..], false).filter(|_| self.is_tagged);
        strip_words(symbol, &self.words, self.is_tagged).or_else(untagged).unwrap_or(symbol)
    }
}

/// `symbol` without `prefix`, but for the words that it takes to start with a letter.
pub(super) fn without<'a>(prefix: &str, symbol: &'a str) -> &'a str {
    if !symbol.starts_with(prefix) {
        return symbol;
    }
    let word_starts = prefix.rmatch_indices('_').map(|(at, _)| at + 1);
    let mut rests = [prefix.len()]
        .into_iter()
        .chain(word_starts)
        .map(|at| symbol[at..].trim_start_matches('_'));
    rests.find(|rest| rest.starts_with(|first: char| first.is_ascii_alphabetic())).unwrap_or(symbol)
}

/// `symbol` without as many of `words` as it starts with, so long as a letter comes next.
fn strip_words<'a>(symbol: &'a str, words: &[String], is_tagged: bool) -> Option<&'a str> {
    let (mut rest, mut shortest, mut matched) = (symbol.trim_start_matches('_'), None, 0);
    for word in words {
        let split = rest.split_at_checked(word.len());
        let Some((taken, after)) = split.filter(|(taken, _)| taken.eq_ignore_ascii_case(word))
        else {
            break;
        };
        (rest, matched) = (after.trim_start_matches('_'), matched + 1);
        let starts_word = match after.as_bytes() {
            [b'_', ..] | [b'A'..=b'Z', b'a'..=b'z', ..] => true,
            [b'A'..=b'Z', ..] => taken.ends_with(|last: char| last.is_ascii_lowercase()),
            _ => false,
        };
        if starts_word && rest.starts_with(|first: char| first.is_ascii_alphabetic()) {
            shortest = Some(rest);
        }
    }
    // One word may be in common by chance, as in `ReadWriteMode::READ_ONLY`.
    let is_whole_name = words[matched..].iter().all(|word| GENERIC_WORDS.contains(&word.as_str()));
    let is_prefix = is_tagged || !rest.is_empty() && (is_whole_name || matched > 1);
    shortest.filter(|_| is_prefix)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_only_what_repeats_the_type_name() {
        for (type_name, symbol, expected) in [
            ("gl_status", "GL_STATUS_OK", "OK"),
            ("gl_status", "GL_OK", "OK"),
            ("gl_status", "STATUS_OK", "OK"),
            ("gl_status", "GL_STATUS", "STATUS"),
            ("gl_status", "GLOW_UP", "GLOW_UP"),
            ("gl_status", "gé_x", "gé_x"),
            ("gl_image", "GL_IMAGE_2D", "IMAGE_2D"),
            ("MemOrder", "MEMORDER_WEAK", "WEAK"),
            ("GLOpcode", "GLAdd", "Add"),
            ("OPENLabelKind", "LABEL_BLOCK", "BLOCK"),
            ("KernelOp", "KernelName", "KernelName"),
            ("ReadWriteMode", "READ_ONLY", "READ_ONLY"),
            ("ReadWriteMode", "WRITE_ONLY", "WRITE_ONLY"),
            ("ReadWriteMode", "READ_WRITE", "READ_WRITE"),
            ("read_write", "READ_WRITE", "READ_WRITE"),
            ("VkResult", "VK_SUCCESS", "SUCCESS"),
            ("VkSampleCountFlagBits", "VK_SAMPLE_COUNT_1_BIT", "COUNT_1_BIT"),
            ("SpvCapability", "SpvCapabilityMatrix", "Matrix"),
            ("SpvDim", "SpvDim1D", "Dim1D"),
            ("SpvImageOperandsMask", "SpvImageOperandsBiasMask", "BiasMask"),
            ("hipError", "hipSuccess", "Success"),
            ("Color", "ColorRed", "Red"),
            ("Color", "Colorless", "Colorless"),
            ("InOutMode", "IN_ONLY", "IN_ONLY"),
            ("_", "A_B", "A_B"),
        ] {
            assert_eq!(Prefix::of(type_name).strip(symbol), expected, "{type_name}");
        }
    }

    #[test]
    fn a_given_prefix_leaves_a_letter_first() {
        let symbols = ["CL_IMAGE_BUFFER", "CL_IMAGE_2D", "CL_IMAGE_", "OTHER"];
        assert_eq!(
            symbols.map(|symbol| without("CL_IMAGE_", symbol)),
            ["BUFFER", "IMAGE_2D", "IMAGE_", "OTHER"]
        );
    }
}
