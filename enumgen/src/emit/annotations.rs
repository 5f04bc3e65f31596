//! What stands between a type's docs and its name: derives, and what the user adds by pattern.

use enumgen_support::{Error, Result};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Path, Token};

use super::context::{Context, upstream_lints};
use crate::glob::Glob;
use crate::layout::NamedEnum;

/// Fails if a pattern of the user's matches no enum.
pub(super) fn check(cx: &Context) -> Result<()> {
    let paths = cx.layout.enums.iter().map(|item| &item.model.path);
    let mut extras = cx.options.derives.iter().chain(&cx.options.annotations);
    extras.try_for_each(|(glob, _)| glob.require("enum", paths.clone()))
}

/// The annotations of a type for `item`, which derives `own` besides the usual traits.
pub(super) fn annotations(
    cx: &Context,
    item: &NamedEnum,
    own: TokenStream,
    repr: TokenStream,
) -> Result<TokenStream> {
    let mut derives = quote!(Clone, Copy, #own PartialEq, Eq, PartialOrd, Ord, Hash);
    for text in matching(&cx.options.derives, item) {
        let paths = Punctuated::<Path, Token![,]>::parse_separated_nonempty.parse_str(text);
        for path in paths.map_err(|cause| Error::new(format!("cannot derive `{text}`: {cause}")))? {
            let (known, name) = (derives.to_string(), path.to_token_stream().to_string());
            if name != "Debug" && known.split(',').all(|known| known.trim() != name) {
                derives.extend(quote!(, #path));
            }
        }
    }
    let allow = (item.path.module == 0).then(upstream_lints).into_iter();
    let mut tokens = quote!(#[derive(#derives)] #repr #(#[allow(#allow)])*);
    for text in matching(&cx.options.annotations, item) {
        let extras = syn::Attribute::parse_outer.parse_str(text).map_err(|cause| {
            Error::new(format!("`{text}` is not an attribute: {cause}"))
                .help("write it in full, like `#[non_exhaustive]`")
        })?;
        tokens.extend(quote!(#(#extras)*));
    }
    Ok(tokens)
}

fn matching<'a>(extras: &'a [(Glob, String)], item: &NamedEnum) -> impl Iterator<Item = &'a str> {
    extras.iter().filter(|(glob, _)| glob.matches(&item.model.path)).map(|(_, text)| text.as_str())
}
