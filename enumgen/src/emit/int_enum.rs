//! An enum whose value is one case.

use enumgen_support::Result;
use enumgen_support::docs::code;
use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashSet;

use super::annotations::annotations;
use super::context::{Context, allow_unused, int_type};
use super::docs;
use super::literals::integer;
use crate::layout::{NamedCase, NamedEnum};

pub(super) fn definition(cx: &Context, item: &NamedEnum) -> Result<TokenStream> {
    let (name, int) = (&item.closed.name, int_type(item.model.repr));
    let doc = docs::of_enum(item, if item.model.is_open { "closed form of" } else { "enum" });
    let repr = if item.cases.is_empty() { quote!() } else { quote!(#[repr(#int)]) };
    let annotations = annotations(cx, item, quote!(Debug,), repr)?;
    let variants = item.variants().map(|case| {
        let (doc, name, value) = (docs::of_case(case), &case.name, integer(case.model.value));
        quote!(#doc #name = #value)
    });
    let aliases = aliases(item);
    Ok(quote! {
        #doc
        #annotations
        pub enum #name { #(#variants,)* }

        #aliases
    })
}

/// The table of strings, from which the runtime makes every conversion.
pub(super) fn conversions(cx: &Context, item: &NamedEnum) -> TokenStream {
    let (name, int) = (&item.closed.name, int_type(item.model.repr));
    // An alias adds nothing to the table if its string is there already.
    let mut strings = FxHashSet::default();
    let rows = item
        .cases
        .iter()
        .filter(|case| strings.insert(&case.model.string) || case.alias_of.is_none());
    let (type_name, rows) = (name.unraw(), table(rows));
    let serde = cx.serde(name);
    quote! {
        impl enum_support::Enum for #name {
            type Int = #int;
            const NAME: &str = #type_name;
            const CASES: &[(&str, Self)] = #rows;
        }

        enum_support::int_enum_methods!(#name, #int);
        #serde
    }
}

/// Each case with its string.
pub(super) fn table<'a>(cases: impl Iterator<Item = &'a NamedCase<'a>>) -> TokenStream {
    let rows = cases.map(|NamedCase { model, name, .. }| {
        let string = &model.string;
        quote!((#string, Self::#name))
    });
    quote!(&[#(#rows),*])
}

/// Aliases are named like variants, so that code keeps compiling when one becomes the other.
fn aliases(item: &NamedEnum) -> Option<TokenStream> {
    let alias = |case: &NamedCase| {
        let (name, variant) = (&case.name, &item.cases[case.alias_of?].name);
        let ours =
            format!("An alias of [`Self::{variant}`], read from {}.", code(&case.model.string));
        let doc = docs::described(&case.model.doc, &ours);
        Some(quote!(#doc pub const #name: Self = Self::#variant;))
    };
    let aliases: Vec<_> = item.cases.iter().filter_map(alias).collect();
    let (name, allow) = (&item.closed.name, allow_unused(&item.closed));
    (!aliases.is_empty()).then(|| {
        quote! {
            #allow
            #[allow(non_upper_case_globals)]
            impl #name { #(#aliases)* }
        }
    })
}
