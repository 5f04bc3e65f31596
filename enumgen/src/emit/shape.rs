//! Code that is the same for every enum, and so is parsed and printed only once.

use std::sync::OnceLock;

use enumgen_support::render;
use proc_macro2::TokenStream;

use super::nodes;

/// Items in which identifiers such as `__Name` are holes for other tokens.
pub(super) struct Shape {
    /// Is given the attribute that items need outside a module.
    tokens: fn(Option<syn::Attribute>) -> TokenStream,
    in_module: OnceLock<String>,
    at_root: OnceLock<String>,
}

impl Shape {
    pub(super) const fn new(tokens: fn(Option<syn::Attribute>) -> TokenStream) -> Self {
        Self { tokens, in_module: OnceLock::new(), at_root: OnceLock::new() }
    }

    /// The text, with its holes.
    pub(super) fn printed(&self, at_root: bool) -> &str {
        let print = || render::items((self.tokens)(at_root.then(nodes::allow_unused)));
        let printed = if at_root { &self.at_root } else { &self.in_module };
        printed.get_or_init(|| print().expect("a shape is valid Rust, whatever the input"))
    }

    /// Appends the text. `fill` gives the printed tokens for a hole, by its name without `__`.
    pub(super) fn stamp<'a>(
        &'a self,
        text: &mut String,
        at_root: bool,
        fill: impl Fn(&'a str) -> &'a str,
    ) {
        let mut rest = self.printed(at_root);
        while let Some(start) = rest.as_bytes().windows(2).position(|pair| pair == b"__") {
            let (before, hole) = (&rest[..start], &rest[start + 2..]);
            let (hole, after) =
                hole.split_at(hole.bytes().take_while(u8::is_ascii_alphabetic).count());
            text.extend([before, fill(hole)]);
            rest = after;
        }
        text.push_str(rest);
    }
}
