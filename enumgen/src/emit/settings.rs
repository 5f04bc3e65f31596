//! What a table with defaults gives beyond its enum: facts about each attribute, and typed sets.

mod set;

use enumgen_support::names::Name;
use enumgen_support::{Result, docs, render};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::emitter::Emitter;
use super::nodes;
use crate::layout::NamedEnum;
use crate::model::ConstantValue;
use crate::settings::NamedSettings;

/// The names in the private module that importing a table of the same name would hide.
const NAMES_IN_USE: [&str; 12] = [
    "A", "D", "From", "Into", "Iterator", "Option", "Result", "S", "String", "T", "TryFrom",
    "Visitor",
];

/// What all parts of the output need.
struct Table<'a> {
    item: &'a NamedEnum<'a>,
    names: &'a NamedSettings,
    /// The path of the enum.
    attribute: TokenStream,
    /// The type that holds any integer attribute.
    wide: &'static str,
}

pub(super) fn render(item: &NamedEnum, names: &NamedSettings, emitter: &Emitter) -> Result<String> {
    let NamedSettings { module, kind, value_type, value, error, sets, .. } = names;
    let name = &item.path.name;
    let (import, attribute) = match NAMES_IN_USE.contains(&name.as_str()) {
        true => (None, quote!(super::#name)),
        false => (Some(quote!(use super::#name;)), quote!(#name)),
    };
    let needs_more =
        |default: &_| matches!(default, ConstantValue::Int(_, ty) if ty.rust_name() == "u64");
    let is_wider = item.model.cases.iter().filter_map(|case| case.default_value()).any(needs_more);
    let table = Table { item, names, attribute, wide: if is_wider { "i128" } else { "i64" } };

    let exports = kind.iter().chain([value_type, value, error]);
    let exports = exports.chain(sets.iter().map(|set| &set.path.name));
    let parts = [table.facts(), table.kinds(), table.types(), table.value(), table.error()];
    let sets = sets.iter().map(|set| set::tokens(&table, set, emitter.options.serde));
    render::items(quote! {
        #[allow(unused_imports)]
        pub use self::#module::{#(#exports),*};

        #[allow(dead_code, clippy::enum_variant_names, clippy::upper_case_acronyms)]
        mod #module {
            extern crate alloc;
            use alloc::string::String;
            use core::fmt;
            #import
            #(#parts)*
            #(#sets)*
        }
    })
}

impl Table<'_> {
    fn default(&self, case: usize) -> &ConstantValue {
        self.item.model.cases[case].default_value().unwrap_or(&ConstantValue::Bool(false))
    }

    fn wide(&self) -> Ident {
        nodes::ident(self.wide)
    }

    /// A `match self` with the arm that `body` gives for each case.
    fn by_case(&self, body: impl Fn(usize) -> TokenStream) -> TokenStream {
        let names = self.item.cases.iter().map(|case| &case.name);
        let bodies = (0..self.item.cases.len()).map(body);
        quote!(match self { #(Self::#names => #bodies,)* })
    }

    fn facts(&self) -> TokenStream {
        let NamedSettings { kind, value_type, value, sets, members, .. } = self.names;
        let kind = kind.iter().map(|kind| {
            let body = self.by_case(|case| {
                let variant = sets[members[case].set].kind.as_ref().map(|(_, variant)| variant);
                quote!(#kind::#variant)
            });
            quote! {
                /// What this is an attribute of.
                pub const fn kind(self) -> #kind { #body }
            }
        });
        let types = self.by_case(|case| {
            let variant = type_variant(self.default(case));
            quote!(#value_type::#variant)
        });
        let defaults = self.by_case(|case| {
            let (variant, literal) =
                (value_variant(self.default(case)), literal(self.default(case)));
            quote!(#value::#variant(#literal))
        });
        let descriptions = self.by_case(|case| {
            let description = &self.item.cases[case].model.doc;
            quote!(#description)
        });
        let attribute = &self.attribute;
        quote! {
            impl #attribute {
                #(#kind)*

                /// The type of its value.
                pub const fn value_type(self) -> #value_type { #types }

                /// Its value until it is set.
                pub const fn default_value(self) -> #value<'static> { #defaults }

                /// What the table says about it, which may be nothing.
                pub const fn description(self) -> &'static str { #descriptions }
            }
        }
    }

    fn kinds(&self) -> TokenStream {
        let kinds: Vec<_> = self.names.sets.iter().filter_map(|set| set.kind.clone()).collect();
        let definition = |name| labels(name, "What an attribute belongs to.", &kinds);
        self.names.kind.as_ref().map(definition).unwrap_or_default()
    }

    fn types(&self) -> TokenStream {
        let defaults = self.item.model.cases.iter().filter_map(|case| case.default_value());
        let mut types: Vec<_> = defaults.map(|default| (default.rust_type(), default)).collect();
        types.sort_by_key(|(name, _)| *name);
        types.dedup_by_key(|(name, _)| *name);
        let label =
            |(name, default): (&str, _)| (name.replace("&str", "string"), type_variant(default));
        let types: Vec<_> = types.into_iter().map(label).collect();
        labels(&self.names.value_type, "The type of an attribute's value.", &types)
    }

    fn value(&self) -> TokenStream {
        let (value, wide) = (&self.names.value, self.wide());
        let narrower = ["i32", "u32", "i64", "u64"].into_iter();
        let narrower = narrower.take_while(|&name| name != self.wide).map(nodes::ident);
        quote! {
            /// The value of any attribute.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub enum #value<'a> {
                /// A boolean.
                Bool(bool),
                /// An integer of any type.
                Int(#wide),
                /// A string.
                String(&'a str),
            }

            impl From<bool> for #value<'_> {
                fn from(value: bool) -> Self { Self::Bool(value) }
            }

            #(impl From<#narrower> for #value<'_> {
                fn from(value: #narrower) -> Self { Self::Int(value.into()) }
            })*

            impl From<#wide> for #value<'_> {
                fn from(value: #wide) -> Self { Self::Int(value) }
            }

            impl<'a> From<&'a str> for #value<'a> {
                fn from(value: &'a str) -> Self { Self::String(value) }
            }

            impl fmt::Display for #value<'_> {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    match self {
                        Self::Bool(value) => fmt::Display::fmt(value, f),
                        Self::Int(value) => fmt::Display::fmt(value, f),
                        Self::String(value) => f.pad(value),
                    }
                }
            }
        }
    }

    fn error(&self) -> TokenStream {
        let (error, attribute, wide) = (&self.names.error, &self.attribute, self.wide());
        let wrong_kind = self.names.kind.iter().map(|kind| {
            quote! {
                /// The attribute is not of this kind, which is the set's.
                WrongKind(#attribute, #kind),
            }
        });
        let describe_wrong_kind = self.names.kind.iter().map(|_| {
            quote! {
                Self::WrongKind(attribute, kind) => {
                    let actual = attribute.kind();
                    write!(f, "`{attribute}` is an attribute of kind {actual}, not {kind}")
                }
            }
        });
        quote! {
            /// Why an attribute could not be set.
            #[derive(Clone, Debug, PartialEq, Eq)]
            pub enum #error {
                /// No attribute has this name.
                UnknownName(String),
                #(#wrong_kind)*
                /// The value is not of the attribute's type.
                WrongType(#attribute),
                /// The integer does not fit the attribute's type.
                OutOfRange(#attribute, #wide),
            }

            impl fmt::Display for #error {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    match self {
                        Self::UnknownName(name) => write!(f, "there is no attribute {name:?}"),
                        #(#describe_wrong_kind)*
                        Self::WrongType(attribute) => {
                            let wanted = attribute.value_type();
                            write!(f, "`{attribute}` takes a value of type {wanted}")
                        }
                        Self::OutOfRange(attribute, value) => {
                            let wanted = attribute.value_type();
                            write!(f, "`{attribute}` is of type {wanted}, which cannot hold {value}")
                        }
                    }
                }
            }

            impl core::error::Error for #error {}

            fn narrow<T: TryFrom<#wide>>(attribute: #attribute, value: #wide) -> Result<T, #error> {
                T::try_from(value).map_err(|_| #error::OutOfRange(attribute, value))
            }
        }
    }
}

/// An enum of `variants`, each of which prints as the text that it comes with.
fn labels(name: &Name, doc: &str, variants: &[(String, Name)]) -> TokenStream {
    let docs = variants.iter().map(|(text, _)| docs::attributes(&docs::code(text)));
    let (texts, variants): (Vec<_>, Vec<_>) = variants.iter().cloned().unzip();
    let doc = docs::attributes(doc);
    quote! {
        #doc
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum #name { #(#docs #variants,)* }

        impl fmt::Display for #name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let text = match self { #(Self::#variants => #texts,)* };
                f.pad(text)
            }
        }
    }
}

fn type_variant(default: &ConstantValue) -> Name {
    Name::camel(&default.rust_type().replace("&str", "string"))
}

fn value_variant(default: &ConstantValue) -> TokenStream {
    match default {
        ConstantValue::Bool(_) => quote!(Bool),
        ConstantValue::Int(..) => quote!(Int),
        ConstantValue::String(_) => quote!(String),
    }
}

fn literal(value: &ConstantValue) -> TokenStream {
    match value {
        ConstantValue::Bool(value) => quote!(#value),
        ConstantValue::Int(value, _) => {
            let value = nodes::integer(*value);
            quote!(#value)
        }
        ConstantValue::String(value) => quote!(#value),
    }
}
