//! What one thread keeps while it renders items.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use enumgen_support::{Result, render};
use proc_macro2::TokenStream;

use super::prelude::Prelude;
use super::shape::Shape;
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

    /// What the item in hand needs, unless a module around it has it already.
    pub(super) fn allow_unused(&self) -> Option<syn::Attribute> {
        self.at_root.then(nodes::allow_unused)
    }

    /// Appends `shape` as further items. Each of `holes` is a hole's name, without `__`, and the
    /// printed tokens that fill it. Other holes are names from the [`Prelude`].
    pub(super) fn stamp(&self, text: &mut String, shape: &Shape, holes: &[(&str, &str)]) {
        if !text.is_empty() {
            text.push('\n');
        }
        shape.stamp(text, self.at_root, |name| {
            match holes.iter().find(|(hole, _)| *hole == name) {
                Some((_, filling)) => filling,
                None => self.prelude.spelling(name),
            }
        });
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
