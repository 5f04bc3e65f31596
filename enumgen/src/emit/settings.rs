//! What a table with defaults gives beyond its enum: facts about each setting, and typed sets.

mod set;

use std::collections::BTreeSet;

use enumgen_support::docs;
use enumgen_support::names::Name;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::context::Context;
use super::fields::by_case;
use super::literals::literal;
use crate::layout::NamedEnum;
use crate::layout::settings::NamedSettings;
use crate::model::ConstantValue;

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
    setting: TokenStream,
    /// The type that holds any integer setting.
    wide: &'static str,
}

pub(super) fn tokens(cx: &Context, item: &NamedEnum) -> Option<TokenStream> {
    let names = item.settings.as_ref()?;
    let NamedSettings { module, kind, value_type, value, error, sets, .. } = names;
    let name = &item.closed.name;
    let (import, setting) = match NAMES_IN_USE.contains(&name.as_str()) {
        true => (None, quote!(super::#name)),
        false => (Some(quote!(use super::#name;)), quote!(#name)),
    };
    let needs_more =
        |default: &_| matches!(default, ConstantValue::Int(_, ty) if ty.rust_name() == "u64");
    let is_wider = names.members.iter().any(|member| needs_more(&member.default));
    let table = Table { item, names, setting, wide: if is_wider { "i128" } else { "i64" } };

    let exports = kind.iter().chain([value_type, value, error]);
    let exports = exports.chain(sets.iter().map(|set| &set.path.name));
    let parts = [table.facts(), table.kinds(), table.types(), table.value(), table.error()];
    let sets = sets.iter().map(|set| set::tokens(&table, set, cx.options.serde));
    Some(quote! {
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

/// The enum of the kinds in the table `item`.
pub(super) fn kind_type(item: &NamedEnum) -> TokenStream {
    let kind = item.settings.as_ref().map(|names| &names.kind);
    quote!(#kind)
}

/// The variant of that enum that the table spells as `text`.
pub(super) fn kind(item: &NamedEnum, text: &str) -> TokenStream {
    let mut kinds = item.settings.iter().flat_map(|names| &names.sets).flat_map(|set| &set.kind);
    let kind = kinds.find(|(spelling, _)| spelling == text);
    let (ty, variant) = (kind_type(item), kind.map(|(_, variant)| variant));
    quote!(#ty::#variant)
}

/// The type that holds the default of any row of the table `item`.
pub(super) fn value_type(item: &NamedEnum) -> TokenStream {
    let name = item.settings.as_ref().map(|names| &names.value);
    quote!(#name<'static>)
}

/// `value`, in that type.
pub(super) fn any_value(item: &NamedEnum, value: &ConstantValue) -> TokenStream {
    let name = item.settings.as_ref().map(|names| &names.value);
    let (variant, value) = (value_variant(value), literal(value));
    quote!(#name::#variant(#value))
}

impl Table<'_> {
    fn default(&self, case: usize) -> &ConstantValue {
        &self.names.members[case].default
    }

    fn wide(&self) -> Ident {
        format_ident!("{}", self.wide)
    }

    /// The methods that follow from a row, besides those of its fields.
    fn facts(&self) -> TokenStream {
        let (setting, value_type) = (&self.setting, &self.names.value_type);
        let types = by_case(
            self.item,
            |row| row.default_value().map(ConstantValue::rust_type),
            |ty| {
                let variant = ty.map(type_variant);
                quote!(#value_type::#variant)
            },
        );
        let descriptions = by_case(self.item, |row| &row.doc, |text| quote!(#text));
        quote! {
            impl #setting {
                /// The type of its value.
                pub const fn value_type(self) -> #value_type { #types }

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
        let types = self.names.members.iter().map(|member| member.default.rust_type());
        let label = |name: &str| (name.replace("&str", "string"), type_variant(name));
        let types: Vec<_> = BTreeSet::from_iter(types).into_iter().map(label).collect();
        labels(&self.names.value_type, "The type of an attribute's value.", &types)
    }

    fn value(&self) -> TokenStream {
        let (value, wide) = (&self.names.value, self.wide());
        let narrower = ["i32", "u32", "i64", "u64"].into_iter();
        let narrower =
            narrower.take_while(|&name| name != self.wide).map(|name| format_ident!("{name}"));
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
        let (error, setting, wide) = (&self.names.error, &self.setting, self.wide());
        let wrong_kind = self.names.kind.iter().map(|kind| {
            quote! {
                /// The attribute is not of this kind, which is the set's.
                WrongKind(#setting, #kind),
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
                WrongType(#setting),
                /// The integer does not fit the attribute's type.
                OutOfRange(#setting, #wide),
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

            fn narrow<T: TryFrom<#wide>>(attribute: #setting, value: #wide) -> Result<T, #error> {
                T::try_from(value).map_err(|_| #error::OutOfRange(attribute, value))
            }
        }
    }
}

/// An enum of `variants`, each of which prints as the text that it comes with.
fn labels(name: &Name, doc: &str, variants: &[(String, Name)]) -> TokenStream {
    let docs = variants.iter().map(|(text, _)| docs::comment(&docs::code(text)));
    let (texts, variants): (Vec<_>, Vec<_>) = variants.iter().cloned().unzip();
    let doc = docs::comment(doc);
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

fn type_variant(rust_type: &str) -> Name {
    Name::camel(&rust_type.replace("&str", "string"))
}

fn value_variant(default: &ConstantValue) -> TokenStream {
    match default {
        ConstantValue::Bool(_) => quote!(Bool),
        ConstantValue::Int(..) => quote!(Int),
        ConstantValue::String(_) => quote!(String),
    }
}
