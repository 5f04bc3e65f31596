//! The attributes of an enum's type: docs, derives, and what the user adds by pattern.

use enumgen_support::{Error, Result, docs};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Attribute, Path, Token};

use super::{RustOptions, nodes};
use crate::glob::Glob;
use crate::layout::{Layout, NamedEnum};
use crate::model::EnumKind;

/// Fails if a pattern of the user's matches no enum.
pub(super) fn check(layout: &Layout, options: &RustOptions) -> Result<()> {
    let paths = layout.enums.iter().map(|item| &item.model.path);
    let mut extras = options.derives.iter().chain(&options.attributes);
    extras.try_for_each(|(glob, _)| glob.require("enum", paths.clone()))
}

/// Everything above `pub enum` or `pub struct`.
pub(super) fn type_attributes(item: &NamedEnum, options: &RustOptions) -> Result<Vec<Attribute>> {
    let model = item.model;
    let is_int = model.kind == EnumKind::Int;
    let own = [
        "Clone",
        "Copy",
        if is_int { "Debug" } else { "Default" },
        "PartialEq",
        "Eq",
        "PartialOrd",
        "Ord",
        "Hash",
    ];
    let mut derives: Vec<_> = own.map(|name| nodes::ident(name).into_token_stream()).into();
    for text in matching(&options.derives, item) {
        let paths = Punctuated::<Path, Token![,]>::parse_separated_nonempty.parse_str(text);
        for path in paths.map_err(|cause| Error::new(format!("cannot derive `{text}`: {cause}")))? {
            let tokens = path.to_token_stream();
            let is_there = derives.iter().any(|derive| derive.to_string() == tokens.to_string());
            if !is_there && !path.is_ident("Debug") {
                derives.push(tokens);
            }
        }
    }

    let noun = if is_int { "enum" } else { "bit enum" };
    let source = format!("The {noun} {}.", docs::code(&model.path.to_string()));
    let mut attributes = nodes::doc(&nodes::described(&model.doc, source));
    attributes.push(nodes::list("derive", quote!(#(#derives),*)));
    if !is_int {
        attributes.push(nodes::list("repr", quote!(transparent)));
    } else if !model.cases.is_empty() {
        attributes
            .push(nodes::list("repr", nodes::ident(model.repr.rust_name()).into_token_stream()));
    }
    let lints = lints(item);
    attributes.extend((!lints.is_empty()).then(|| nodes::list("allow", quote!(#(#lints),*))));

    for text in matching(&options.attributes, item) {
        attributes.extend(Attribute::parse_outer.parse_str(text).map_err(|cause| {
            Error::new(format!("`{text}` is not an attribute: {cause}"))
                .help("write it in full, like `#[non_exhaustive]`")
        })?);
    }
    Ok(attributes)
}

/// The lints that upstream's names, or leaving the type unused, would set off.
fn lints(item: &NamedEnum) -> Vec<TokenStream> {
    let variants = || item.cases.iter().map(|case| case.name.as_str());
    let is_int = item.model.kind == EnumKind::Int;
    let is_acronym =
        |name: &str| name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_uppercase());
    let name = item.path.name.as_str();
    let mut lints = Vec::from_iter((item.path.module == 0).then(|| quote!(dead_code)));
    if is_acronym(name) || is_int && variants().any(is_acronym) {
        lints.push(quote!(clippy::upper_case_acronyms));
    }
    let same_ends = |end: fn(&str) -> Option<&str>| {
        variants().zip(variants().skip(1)).all(|(a, b)| end(a) == end(b))
    };
    let repeats_words = || {
        variants().any(|variant| variant.starts_with(name) || variant.ends_with(name))
            || same_ends(|variant| variant.get(..1))
            || same_ends(|variant| variant.get(variant.len() - 1..))
    };
    if is_int && item.cases.len() >= 3 && repeats_words() {
        lints.push(quote!(clippy::enum_variant_names));
    }
    lints
}

fn matching<'a>(extras: &'a [(Glob, String)], item: &NamedEnum) -> impl Iterator<Item = &'a str> {
    extras.iter().filter(|(glob, _)| glob.matches(&item.model.path)).map(|(_, text)| text.as_str())
}
