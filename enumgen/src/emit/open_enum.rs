//! The open form of a plain enum: a newtype that holds any integer.

use enumgen_support::Result;
use proc_macro2::TokenStream;
use quote::quote;

use super::annotations::annotations;
use super::context::{Context, allow_unused, int_type};
use super::docs;
use super::literals::integer;
use crate::layout::NamedEnum;

pub(super) fn tokens(cx: &Context, item: &NamedEnum) -> Result<TokenStream> {
    let (name, closed, int) = (&item.path.name, &item.closed.name, int_type(item.model.repr));
    let annotations = annotations(cx, item, quote!(), quote!(#[repr(transparent)]))?;
    let (doc, allow, serde) = (docs::of_open_enum(item), allow_unused(&item.path), cx.serde(name));
    let constants = item.cases.iter().map(|case| {
        let (doc, name, value) = (docs::of_case(case), &case.name, integer(case.model.value));
        quote!(#doc pub const #name: Self = Self(#value);)
    });
    Ok(quote! {
        #doc
        #annotations
        pub struct #name(pub #int);

        #allow
        #[allow(non_upper_case_globals)]
        impl #name { #(#constants)* }

        enum_support::open_enum_methods!(#name, #int, #closed);
        enum_support::open_conversions!(#name, #int, #closed);
        #serde
    })
}
