//! From the model to Rust, or to a JSON Schema.

mod enums;
#[cfg(feature = "json")]
pub(crate) mod json_schema;
#[cfg(test)]
mod runtime;
mod structs;
mod types;

use std::path::PathBuf;

use enumgen_support::{Result, docs, parallel, render};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::model::{Enum, Spec, Struct};

/// The modules that are the same for every spec.
const RUNTIME: [(&str, &str); 2] = [
    ("mod document", include_str!("runtime/document.rs")),
    ("mod mapping", include_str!("runtime/mapping.rs")),
];

/// What can be printed without the rest, and so on any core.
enum Item<'a> {
    Head,
    Struct(&'a Struct),
    Enum(&'a Enum),
    Mapping(&'a Struct),
}

/// The text of a Rust file that needs nothing but serde. What users read comes first.
pub(crate) fn rust(spec: &Spec, inputs: &[PathBuf]) -> Result<String> {
    let mut items = vec![Item::Head];
    items.extend(spec.structs.iter().map(Item::Struct));
    items.extend(spec.enums.iter().map(Item::Enum));
    items.extend(spec.structs.iter().map(Item::Mapping));
    let mut parts = parallel::map(&items, None, |item| {
        render::items(match item {
            Item::Head => head(spec),
            Item::Struct(item) => structs::definition(spec, item),
            Item::Enum(item) => enums::definition(item),
            Item::Mapping(item) => structs::mapping(spec, item),
        })
    })?;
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
