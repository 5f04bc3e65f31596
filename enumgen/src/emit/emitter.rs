//! What one thread keeps while it renders items.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use enumgen_support::{Result, render};
use proc_macro2::TokenStream;
use quote::quote;

use super::prelude::Prelude;
use super::{RustOptions, nodes};

pub(super) struct Emitter<'a> {
    pub(super) options: &'a RustOptions,
    pub(super) prelude: &'a Prelude,
    /// Whether the item in hand is outside every module.
    pub(super) at_root: bool,
    parsed: HashMap<(&'static str, &'static str), syn::File>,
}

impl<'a> Emitter<'a> {
    pub(super) fn new(options: &'a RustOptions, prelude: &'a Prelude) -> Self {
        Self { options, prelude, at_root: false, parsed: HashMap::new() }
    }

    /// A program seldom uses all that is generated. Outside a module, each item must allow that.
    pub(super) fn allow_unused(&self) -> Option<syn::Attribute> {
        self.at_root.then(|| nodes::list("allow", quote!(dead_code)))
    }

    /// Appends one of the [`shapes`](super::shapes) as further items. Each of `holes` is a hole's
    /// name, without `__`, and the printed tokens that fill it. Other holes are in the [`Prelude`].
    pub(super) fn stamp(&self, text: &mut String, shape: &str, holes: &[(&str, &str)]) {
        if !text.is_empty() {
            text.push('\n');
        }
        let mut rest = shape;
        while let Some(start) = rest.as_bytes().windows(2).position(|pair| pair == b"__") {
            let (before, hole) = (&rest[..start], &rest[start + 2..]);
            let (hole, after) =
                hole.split_at(hole.bytes().take_while(u8::is_ascii_alphabetic).count());
            rest = after;
            match holes.iter().find(|(name, _)| *name == hole) {
                // With no lints to allow, the whole attribute goes.
                Some(("Lints", "")) => {
                    text.push_str(before.trim_end_matches("#[allow("));
                    rest = after.trim_start_matches(")]\n");
                }
                Some((_, filling)) => text.extend([before, filling]),
                None => text.extend([before, self.prelude.spelling(hole)]),
            }
        }
        text.push_str(rest);
    }

    /// The syntax that is kept under `key`, for the caller to fill in and print.
    pub(super) fn skeleton(
        &mut self,
        key: (&'static str, &'static str),
        tokens: impl FnOnce(&Prelude) -> TokenStream,
    ) -> Result<&mut syn::File> {
        Ok(match self.parsed.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(render::parse(tokens(self.prelude))?),
        })
    }
}
