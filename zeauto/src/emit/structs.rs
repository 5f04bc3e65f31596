//! Rust for a struct of the spec.

use enumgen_support::docs;
use enumgen_support::names::{Name, Scope};
use proc_macro2::TokenStream;
use quote::quote;

use super::{doc, types};
use crate::model::{Absence, Field, Literal, Scalar, Spec, Struct, Type};

/// The struct, its `Default`, and the methods that users call.
pub(super) fn definition(spec: &Spec, item: &Struct) -> TokenStream {
    let name = &item.rust;
    let fallback = format!("The keys of {}.", docs::code(&item.name));
    let item_doc = doc(&item.doc, if item.doc.is_empty() { &fallback } else { "" });
    let fields = item.fields.iter().map(|field| {
        let (doc, name, ty) = (field_doc(field), &field.rust, types::field_type(spec, field));
        quote!(#doc pub #name: #ty)
    });
    let allow = allowed_lints(item);
    let allow_unused = item.is_root.then(|| quote!(#[allow(dead_code)]));
    let is_derived = item.fields.iter().all(|field| types::starts_as_default(spec, field));
    let derive_default = is_derived.then(|| quote!(Default,));
    let impl_default = (!is_derived).then(|| {
        let names = item.fields.iter().map(|field| &field.rust);
        let values = item.fields.iter().map(|field| types::initial(spec, field));
        quote! {
            #allow
            impl Default for #name {
                fn default() -> Self {
                    Self { #(#names: #values,)* unknown: UnknownKeys::default() }
                }
            }
        }
    });
    let mut scope = Scope::default();
    let mut methods: Vec<_> =
        item.fields.iter().filter_map(|field| array_in_effect(spec, field, &mut scope)).collect();
    if item.is_root {
        methods.push(quote! {
            /// Every key and enum value in the document that the spec lacks.
            pub fn unknown_names(&self) -> Vec<UnknownName> {
                mapping::Listing::of(self)
            }
        });
    }
    let methods = (!methods.is_empty())
        .then(|| quote!(#[allow(dead_code)] #allow impl #name { #(#methods)* }));
    quote! {
        #item_doc
        #allow_unused
        #[derive(Clone, Debug, #derive_default PartialEq)]
        pub struct #name {
            #(#fields,)*
            /// The keys that the spec lacks.
            pub unknown: UnknownKeys,
        }

        #impl_default
        #methods
    }
}

/// The keys, for reading and writing.
pub(super) fn mapping(spec: &Spec, item: &Struct) -> TokenStream {
    let name = &item.rust;
    let keys = item.fields.iter().map(|Field { key, required, .. }| {
        if *required { quote!(Key::Required(#key)) } else { quote!(Key::Optional(#key)) }
    });
    let reads = item.fields.iter().map(|field @ Field { key, rust, .. }| {
        let set = if spec.absence(field) == Absence::None { quote!(set_some) } else { quote!(set) };
        quote!(#key => mapping::#set(&mut self.#rust, value))
    });
    let visits = item.fields.iter().map(|field| visit(spec, field));
    let allow = allowed_lints(item);
    quote! {
        #allow
        impl Mapping for #name {
            const KEYS: &[Key] = &[#(#keys),*];

            fn read<'de, D: Deserializer<'de>>(&mut self, key: &str, value: D) -> Result<(), D::Error> {
                match key {
                    #(#reads,)*
                    _ => Ok(()),
                }
            }

            fn visit<E: Entries>(&self, entries: &mut E) -> Result<(), E::Error> {
                #(#visits?;)*
                Ok(())
            }

            fn unknown(&self) -> &UnknownKeys {
                &self.unknown
            }

            fn unknown_mut(&mut self) -> &mut UnknownKeys {
                &mut self.unknown
            }
        }

        mapping::struct_traits!(#name);
    }
}

fn field_doc(field: &Field) -> TokenStream {
    let mut facts = Vec::new();
    if field.doc.is_empty() || field.rust.unraw() != field.key {
        facts.push(format!("The key {}.", docs::code(&field.key)));
    }
    match &field.default {
        Some(default) => facts.push(format!("Defaults to {}.", docs::code(&default.to_string()))),
        None if field.required => facts.push("Required.".to_owned()),
        None => {}
    }
    doc(&field.doc, &facts.join(" "))
}

fn visit(spec: &Spec, field: &Field) -> TokenStream {
    let Field { key, rust, .. } = field;
    let default = match (spec.absence(field), field.ty, &field.default) {
        (Absence::Error, ..) => return quote!(entries.required(#key, &self.#rust)),
        (Absence::None, ..) => return quote!(entries.optional(#key, self.#rust.as_ref())),
        (_, Type::Scalar(Scalar::Str), Some(Literal::Str(text))) => quote!(#text),
        (_, Type::Scalar(Scalar::Str), _) => quote!(""),
        _ => types::initial(spec, field),
    };
    quote!(entries.unless(#key, &self.#rust, #default))
}

/// A method that gives an array as it is written, or else its default.
fn array_in_effect(spec: &Spec, field: &Field, scope: &mut Scope) -> Option<TokenStream> {
    let (Type::Array(scalar, length), Some(default)) = (field.ty, &field.default) else {
        return None;
    };
    let rust = &field.rust;
    let method = scope.claim(Name::snake(&format!("{}_or_default", rust.unraw())));
    let doc = docs::comment(&format!(
        "The {} in effect: as written, or else {}.",
        docs::code(&field.key),
        docs::code(&default.to_string())
    ));
    let (ty, value) = (types::value_type(spec, field.ty), types::owned(default));
    let body = match (scalar, length) {
        (_, None) if *default == Literal::Array(Vec::new()) => {
            quote!(self.#rust.clone().unwrap_or_default())
        }
        (_, None) => quote!(self.#rust.clone().unwrap_or_else(|| Vec::from(#value))),
        (Scalar::Str, _) => quote!(self.#rust.clone().unwrap_or_else(|| #value)),
        _ => quote!(self.#rust.unwrap_or(#value)),
    };
    Some(quote!(#doc pub fn #method(&self) -> #ty { #body }))
}

/// A default such as 3.14 is the spec's own number, not a poor π.
fn allowed_lints(item: &Struct) -> Option<TokenStream> {
    let has_float_default = item.fields.iter().any(|field| {
        matches!(field.ty, Type::Scalar(Scalar::Float) | Type::Array(Scalar::Float, _))
            && field.default.is_some()
    });
    has_float_default.then(|| quote!(#[allow(clippy::approx_constant)]))
}
