//! From the model to Rust, or to a JSON Schema.

mod enums;
#[cfg(feature = "json")]
pub(crate) mod json_schema;
mod structs;
mod types;

use std::path::PathBuf;

use enumgen_support::{Error, Result, docs, render};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::model::Spec;

/// The text of a Rust file that needs nothing but serde.
pub(crate) fn rust(spec: &Spec, inputs: &[PathBuf]) -> Result<String> {
    let (version, major) = match spec.version {
        Some(version) => {
            let doc = docs::attributes(&format!("The spec's version, {version}."));
            let [major, minor] = [version.major, version.minor].map(Literal::u32_unsuffixed);
            let value = quote!(Version { major: #major, minor: #minor });
            (quote!(#doc pub const VERSION: Version = #value;), quote!(Some(super::VERSION.major)))
        }
        None => (quote!(), quote!(None)),
    };
    let structs = spec.structs.iter().map(|item| structs::definition(spec, item));
    let enums = spec.enums.iter().map(enums::definition);
    let struct_impls = spec.structs.iter().map(|item| structs::impls(spec, item));
    let enum_impls = spec.enums.iter().map(enums::impls);
    let imports = if spec.structs.is_empty() {
        quote!(Field)
    } else {
        quote!({ Entries, Field, Key, Mapping })
    };
    // The same for every spec, so these are kept as Rust files.
    let public = tokens(include_str!("runtime/public.rs"))?;
    let mapping = tokens(include_str!("runtime/mapping.rs"))?;
    let items = render::items(quote! {
        use std::fmt;
        use serde::{Deserialize, Deserializer, Serialize, Serializer};
        use self::mapping::#imports;
        #version
        #(#structs)*
        #(#enums)*
        #public
        #(#struct_impls)*
        #(#enum_impls)*
        /// Reading and writing that keeps what the spec lacks. Not every spec needs all of it.
        #[allow(dead_code)]
        mod mapping {
            #mapping
            /// The only major version that a document may have.
            const MAJOR: Option<u32> = #major;
        }
    })?;
    Ok(render::header("zeauto", &inputs[..1]) + &items)
}

/// The docs of an item: the spec's `description`, then `facts`, which are Markdown of ours.
fn doc(description: &str, facts: &str) -> TokenStream {
    docs::attributes(&format!("{}\n\n{facts}", docs::prose(description)))
}

/// `Serialize` with the given body, and `Deserialize`.
fn serde_impls(name: &impl quote::ToTokens, serialize: &TokenStream) -> TokenStream {
    quote! {
        impl Serialize for #name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                #serialize
            }
        }

        impl<'de> Deserialize<'de> for #name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Field::parse(deserializer)
            }
        }
    }
}

fn tokens(rust: &str) -> Result<TokenStream> {
    let rust = rust.replace("\r\n", "\n");
    rust.parse().map_err(|cause| Error::new(format!("zeauto's own Rust is broken: {cause}")))
}
