//! Doc comments from upstream's prose.
//!
//! Paragraphs, lists and code survive. Nothing becomes a doctest, HTML, a heading or a link other
//! than a plain URL, and nothing draws a warning from rustdoc or clippy.
//!
//! ```
//! use enumgen_support::docs;
//!
//! let markdown = format!("{}\n\nWritten {}.", docs::prose("A Vec<T>."), docs::code("vec"));
//! assert_eq!(markdown, "A Vec\\<T>.\n\nWritten `vec`.");
//! let tokens = docs::comment(&markdown);
//! ```

mod blocks;
mod inline;

use proc_macro2::TokenStream;
use quote::quote;

pub use blocks::{dedented, prose};
pub use inline::{code, one_line};

/// The `///` lines for Markdown that is already safe: our own, or that of [`prose`] and [`code`].
pub fn comment(markdown: &str) -> TokenStream {
    let lines = markdown.trim().lines().map(|line| [" ", line].concat());
    quote!(#(#[doc = #lines])*)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_stays_text() {
        for (text, expected) in [
            ("  \n", ""),
            ("One\n    two.\n\n    Three.\n  ", "One two.\n\nThree."),
            ("\na\n\n    b\n\n    c\nd", "a\n\n```text\nb\n\nc\n```\n\nd"),
            ("```rust\nfn main() {}\n", "```text\nfn main() {}\n```"),
            ("~~~\n```\n~~~", "````text\n```\n````"),
            ("| a |\n|---|", "```text\n| a |\n|---|\n```"),
            ("Is:\n* a\nb\n   - c\n* d", "Is:\n\n- a b\n  - c\n- d"),
            ("- - a", "- \\- a"),
            ("# [x] <b> a < b &amp; `[y]` `z", "\\# \\[x\\] \\<b> a < b \\&amp; `[y]` \\`z"),
            ("See https://example.com/a_b.", "See <https://example.com/a_b>."),
            ("a\u{202e}b\u{1b}\rc", "a\\u{202e}b\\u{1b} c"),
        ] {
            assert_eq!(prose(text), expected, "{text:?}");
        }
    }

    #[test]
    fn code_is_one_span() {
        assert_eq!(
            ["a", "`a", "", " ", "a\nb"].map(code),
            ["`a`", "`` `a ``", "`\"\"`", "`\" \"`", "`a\\nb`"]
        );
    }
}
