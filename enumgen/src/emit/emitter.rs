//! What one thread keeps while it renders items.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use enumgen_support::{Result, render};
use proc_macro2::TokenStream;
use quote::quote;

use super::prelude::Prelude;
use super::{RustOptions, nodes};

/// Most of the code is the same for every enum, so it is parsed or printed only once.
pub(super) struct Emitter<'a> {
    pub(super) options: &'a RustOptions,
    pub(super) prelude: &'a Prelude,
    /// Whether the item in hand is outside every module.
    pub(super) at_root: bool,
    printed: HashMap<(&'static str, bool), String>,
    parsed: HashMap<(&'static str, &'static str), syn::File>,
}

/// Items in which identifiers such as `__Name` are holes for other tokens.
pub(super) struct Shape {
    /// Tells this shape from all others.
    pub(super) name: &'static str,
    /// Is also given [`Emitter::allow_unused`].
    pub(super) tokens: fn(&Prelude, Option<syn::Attribute>) -> TokenStream,
}

impl<'a> Emitter<'a> {
    pub(super) fn new(options: &'a RustOptions, prelude: &'a Prelude) -> Self {
        Self { options, prelude, at_root: false, printed: HashMap::new(), parsed: HashMap::new() }
    }

    /// A program seldom uses all that is generated. Outside a module, each item must allow that.
    pub(super) fn allow_unused(&self) -> Option<syn::Attribute> {
        self.at_root.then(|| nodes::list("allow", quote!(dead_code)))
    }

    /// Appends `shape` to `text`. Each of `holes` is a hole's name, without `__`, and the printed
    /// tokens that fill it.
    pub(super) fn stamp(
        &mut self,
        text: &mut String,
        shape: &Shape,
        holes: &[(&str, &str)],
    ) -> Result<()> {
        let unused = self.allow_unused();
        let printed = match self.printed.entry((shape.name, self.at_root)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(render::items((shape.tokens)(self.prelude, unused))?)
            }
        };
        if !text.is_empty() {
            text.push('\n');
        }
        let mut pieces = printed.split("__");
        text.extend(pieces.next());
        for piece in pieces {
            let end = piece.find(|next: char| !next.is_ascii_alphabetic()).unwrap_or(piece.len());
            let filling = holes.iter().find(|(hole, _)| *hole == &piece[..end]);
            text.extend([filling.expect("every hole is filled").1, &piece[end..]]);
        }
        Ok(())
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
