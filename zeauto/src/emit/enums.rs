//! Rust for an enum of the spec.

use enumgen_support::docs;
use proc_macro2::TokenStream;
use quote::quote;

use super::doc;
use crate::model::Enum;

/// The enum, and the methods that users call.
pub(super) fn definition(item: &Enum) -> TokenStream {
    let name = &item.rust;
    let fallback = format!("The values of {}.", docs::code(&item.name));
    let item_doc = doc(&item.doc, if item.doc.is_empty() { &fallback } else { "" });
    let variants: Vec<_> = item.variants.iter().map(|variant| &variant.rust).collect();
    let values: Vec<_> = item.variants.iter().map(|variant| &variant.value).collect();
    let variant_docs = item
        .variants
        .iter()
        .map(|variant| doc(&variant.doc, &format!("Written {}.", docs::code(&variant.value))));
    quote! {
        #item_doc
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum #name {
            #(#variant_docs #variants,)*
            /// A value that the spec lacks.
            Unknown(String),
        }

        #[allow(dead_code)]
        impl #name {
            /// Every value in the spec.
            pub const ALL: &[Self] = &[#(Self::#variants),*];

            /// The value as a document writes it.
            pub fn as_str(&self) -> &str {
                match self {
                    #(Self::#variants => #values,)*
                    Self::Unknown(name) => name,
                }
            }
        }

        impl From<&str> for #name {
            fn from(name: &str) -> Self {
                match name {
                    #(#values => Self::#variants,)*
                    _ => Self::Unknown(name.to_owned()),
                }
            }
        }

        mapping::enum_traits!(#name);
    }
}
