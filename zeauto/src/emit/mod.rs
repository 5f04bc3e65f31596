//! From the model to Rust, or to a JSON Schema.

mod enums;
#[cfg(feature = "json")]
pub(crate) mod json_schema;
#[cfg(test)]
mod runtime;
mod structs;
mod types;

use std::path::PathBuf;

use enumgen_support::{Result, docs, render};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::model::Spec;

/// The modules that are the same for every spec.
const RUNTIME: [(&str, &str); 2] = [
    ("mod document", include_str!("runtime/document.rs")),
    ("mod mapping", include_str!("runtime/mapping.rs")),
];

/// The text of a Rust file that needs nothing but serde. What users read comes first.
pub(crate) fn rust(spec: &Spec, inputs: &[PathBuf]) -> Result<String> {
    let head = head(spec);
    let structs = spec.structs.iter().map(|item| structs::definition(spec, item));
    let enums = spec.enums.iter().map(enums::definition);
    let mappings = spec.structs.iter().map(|item| structs::mapping(spec, item));
    let mut parts = vec![render::items(quote!(#head #(#structs)* #(#enums)* #(#mappings)*))?];
    parts.extend(RUNTIME.map(|(head, file)| render::inline_module(head, file)));
    Ok(render::header("zeauto", &inputs[..1]) + "\n" + &parts.join("\n"))
}

/// The imports and the version.
fn head(spec: &Spec) -> TokenStream {
    let imports = (!spec.structs.is_empty()).then(|| {
        quote! {
            use serde::Deserializer;
            use self::mapping::{Entries, Key, Mapping};
        }
    });
    let major = if spec.version.is_some() { quote!(Some(VERSION.major)) } else { quote!(None) };
    let version = spec.version.map(|version| {
        let doc = docs::comment(&format!("The spec's version, {version}."));
        let [major, minor] = [version.major, version.minor].map(Literal::u32_unsuffixed);
        quote!(#doc pub const VERSION: Version = Version { major: #major, minor: #minor };)
    });
    quote! {
        #imports
        pub use self::document::*;
        #version
        /// The only major version that a document may have.
        const MAJOR: Option<u32> = #major;
    }
}

/// The docs of an item: the spec's `description`, then `facts`, which are Markdown of ours.
fn doc(description: &str, facts: &str) -> TokenStream {
    docs::comment(&format!("{}\n\n{facts}", docs::prose(description)))
}
