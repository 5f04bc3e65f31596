//! From the model to Rust, or to a JSON Schema.

mod enums;
#[cfg(feature = "json")]
pub(crate) mod json_schema;
mod structs;
mod traits;
mod types;

use std::path::PathBuf;

use enumgen_support::{Result, docs, parallel, render};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use self::traits::Traits;
use crate::model::{Enum, Spec, Struct};

// The same for every spec, so kept as syn and prettyplease print them. A test holds them to that.
const PUBLIC_TYPES: &str = include_str!("runtime/public.rs");
const MAPPING_MODULE: &str = include_str!("runtime/mapping.rs");

/// What can be printed without the rest.
enum Part<'a> {
    Head,
    Struct(&'a Struct),
    Enum(&'a Enum),
    Mapping(&'a Struct, &'a Traits),
    EnumTraits(&'a Enum, &'a Traits),
    Printed(&'static str),
}

/// The text of a Rust file that needs nothing but serde. What users read comes first.
pub(crate) fn rust(spec: &Spec, inputs: &[PathBuf]) -> Result<String> {
    let (struct_traits, enum_traits) = (Traits::of_structs()?, Traits::of_enums()?);
    let mut parts = vec![Part::Head];
    parts.extend(spec.structs.iter().map(Part::Struct));
    parts.extend(spec.enums.iter().map(Part::Enum));
    parts.push(Part::Printed(PUBLIC_TYPES));
    parts.extend(spec.structs.iter().map(|item| Part::Mapping(item, &struct_traits)));
    parts.extend(spec.enums.iter().map(|item| Part::EnumTraits(item, &enum_traits)));
    parts.push(Part::Printed(MAPPING_MODULE));
    let texts = parallel::map(&parts, None, || |part: &Part| part.print(spec))?;
    Ok(render::header("zeauto", &inputs[..1]) + &texts.join("\n"))
}

impl Part<'_> {
    fn print(&self, spec: &Spec) -> Result<String> {
        match *self {
            Self::Head => render::items(head(spec)),
            Self::Struct(item) => render::items(structs::definition(spec, item)),
            Self::Enum(item) => render::items(enums::definition(item)),
            Self::Mapping(item, traits) => Ok(render::items(structs::mapping(spec, item))?
                + "\n"
                + &traits.for_type(&item.rust)),
            Self::EnumTraits(item, traits) => Ok(traits.for_type(&item.rust)),
            // This crate may have been checked out with CRLF.
            Self::Printed(text) => Ok(text.replace('\r', "")),
        }
    }
}

/// The imports and the version.
fn head(spec: &Spec) -> TokenStream {
    let imports = if spec.structs.is_empty() {
        quote!(Field)
    } else {
        quote!({ Entries, Field, Key, Mapping })
    };
    let major = if spec.version.is_some() { quote!(Some(VERSION.major)) } else { quote!(None) };
    let version = spec.version.map(|version| {
        let doc = docs::attributes(&format!("The spec's version, {version}."));
        let [major, minor] = [version.major, version.minor].map(Literal::u32_unsuffixed);
        quote!(#doc pub const VERSION: Version = Version { major: #major, minor: #minor };)
    });
    quote! {
        use std::fmt;
        use serde::{Deserialize, Deserializer, Serialize, Serializer};
        use self::mapping::#imports;
        #version
        /// The only major version that a document may have.
        const MAJOR: Option<u32> = #major;
    }
}

/// The docs of an item: the spec's `description`, then `facts`, which are Markdown of ours.
fn doc(description: &str, facts: &str) -> TokenStream {
    docs::attributes(&format!("{}\n\n{facts}", docs::prose(description)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_runtime_is_as_prettyplease_prints_it() {
        for text in [PUBLIC_TYPES, MAPPING_MODULE].map(|text| text.replace('\r', "")) {
            let printed = render::items(text.parse().unwrap()).unwrap();
            assert!(printed == text, "it should read:\n{printed}");
        }
    }
}
