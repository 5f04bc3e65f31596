//! The struct that holds a value for each setting of one kind.

use enumgen_support::docs;
use enumgen_support::names::Name;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Table;
use crate::emit::docs::described;
use crate::emit::literals::literal;
use crate::layout::settings::{Member, NamedSet, NamedSettings};
use crate::model::ConstantValue;

struct Set<'a> {
    table: &'a Table<'a>,
    named: &'a NamedSet,
    /// The path of each setting's case, and its field.
    cases: Vec<TokenStream>,
    fields: Vec<&'a Name>,
    /// Whether some settings are in other sets.
    is_partial: bool,
}

pub(super) fn tokens(table: &Table, named: &NamedSet, serde: bool) -> TokenStream {
    let case = |&case: &usize| {
        let (setting, name) = (&table.setting, &table.item.cases[case].name);
        quote!(#setting::#name)
    };
    let set = Set {
        table,
        named,
        cases: named.cases.iter().map(case).collect(),
        fields: named.cases.iter().map(|&case| &table.names.members[case].getter).collect(),
        is_partial: table.names.sets.len() > 1,
    };
    let (name, fields) = (&named.path.name, &set.fields);
    let types = named.cases.iter().map(|&case| owned_type(table.default(case)));
    let accessors = named.cases.iter().map(|&case| accessors(table, case));
    let which = match &named.kind {
        Some((kind, _)) => format!("each attribute of kind {}", docs::code(kind)),
        None => "each attribute".to_owned(),
    };
    let doc = docs::comment(&format!("A value for {which}: its default, until it is set."));
    let (by_setting, serde) = (set.by_setting(), serde.then(|| set.serde()));
    quote! {
        #doc
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        pub struct #name { #(#fields: Option<#types>,)* }

        #by_setting

        #[allow(clippy::should_implement_trait, clippy::wrong_self_convention)]
        impl #name { #(#accessors)* }

        #serde
    }
}

impl Set<'_> {
    /// The last arm of a `match` on a setting, unless the others cover all.
    fn others(&self, body: TokenStream) -> Option<TokenStream> {
        self.is_partial.then(|| quote!(_ => #body,))
    }

    fn wrong_kind(&self) -> TokenStream {
        let NamedSettings { kind, error, .. } = self.table.names;
        let variant = self.named.kind.as_ref().map(|(_, variant)| variant);
        quote!(#error::WrongKind(attribute, #kind::#variant))
    }

    /// The methods that take the setting as an argument.
    fn by_setting(&self) -> TokenStream {
        let Self { table, named, cases, fields, .. } = self;
        let (name, setting) = (&named.path.name, &table.setting);
        let NamedSettings { value, error, kind, .. } = table.names;
        let members = named.cases.iter().zip(fields);
        let conversions = members.map(|(&case, field)| conversions(table, case, field));
        let (load, store): (Vec<_>, Vec<_>) = conversions.unzip();
        let variants = named.cases.iter().map(|&case| super::value_variant(table.default(case)));
        let own_kind =
            named.kind.as_ref().filter(|_| self.is_partial).map(|(_, own)| quote!(#kind::#own));
        let wrong_kind = self.wrong_kind();
        let refuse = own_kind
            .iter()
            .map(|own| quote!(_ if attribute.kind() != #own => return Err(#wrong_kind),));
        let in_effect = match &own_kind {
            Some(own) => quote!((attribute.kind() == #own).then_some(value)),
            None => quote!(Some(value)),
        };
        let (none, nothing) = (self.others(quote!(None)), self.others(quote!({})));
        quote! {
            #[allow(clippy::single_match)]
            impl #name {
                /// The attributes that this holds, in the order of the table.
                pub const ATTRIBUTES: &[#setting] = &[#(#cases),*];

                /// A set in which every attribute has its default.
                pub const fn new() -> Self {
                    Self { #(#fields: None,)* }
                }

                /// The value of `attribute`, set or not. There is none for one of another kind.
                pub fn get(&self, attribute: #setting) -> Option<#value<'_>> {
                    let value = self.stored(attribute).unwrap_or(attribute.default_value());
                    #in_effect
                }

                /// Whether `attribute` was set, even if to its default.
                pub fn is_set(&self, attribute: #setting) -> bool {
                    self.stored(attribute).is_some()
                }

                /// Whether no attribute was set.
                pub fn is_empty(&self) -> bool {
                    self.iter().next().is_none()
                }

                /// The attributes that were set and their values, in the order of the table.
                pub fn iter(&self) -> impl Iterator<Item = (#setting, #value<'_>)> {
                    Self::ATTRIBUTES.iter().filter_map(|&key| Some((key, self.stored(key)?)))
                }

                /// Sets `attribute`.
                ///
                /// # Errors
                ///
                /// If this set does not hold it, or its type cannot hold `value`.
                pub fn set<'a>(
                    &mut self,
                    attribute: #setting,
                    value: impl Into<#value<'a>>,
                ) -> Result<(), #error> {
                    match (attribute, value.into()) {
                        #((#cases, #value::#variants(value)) => self.#fields = Some(#store),)*
                        #(#refuse)*
                        _ => return Err(#error::WrongType(attribute)),
                    }
                    Ok(())
                }

                /// Sets the attribute that is written as `name`.
                ///
                /// # Errors
                ///
                /// If there is none, and otherwise as [`Self::set`].
                pub fn set_by_name<'a>(
                    &mut self,
                    name: &str,
                    value: impl Into<#value<'a>>,
                ) -> Result<(), #error> {
                    match #setting::symbolize(name) {
                        Some(attribute) => self.set(attribute, value),
                        None => Err(#error::UnknownName(name.into())),
                    }
                }

                /// Gives `attribute` its default again.
                pub fn unset(&mut self, attribute: #setting) {
                    match attribute { #(#cases => self.#fields = None,)* #nothing }
                }

                fn stored(&self, attribute: #setting) -> Option<#value<'_>> {
                    match attribute { #(#cases => #load,)* #none }
                }
            }
        }
    }

    /// A map of the settings that are set.
    fn serde(&self) -> TokenStream {
        let Self { table, named, cases, fields, .. } = self;
        let (name, setting, wrong_kind) = (&named.path.name, &table.setting, self.wrong_kind());
        // Serde knows `String` only with a feature, which users need not turn on.
        let (written, read): (Vec<_>, Vec<_>) = (named.cases.iter())
            .map(|&case| match table.default(case) {
                ConstantValue::String(_) => (
                    quote!(value.as_str()),
                    quote!(next_value_seed(super::enum_support::OwnedText::new())),
                ),
                _ => (quote!(value), quote!(next_value())),
            })
            .unzip();
        let refuse = self.others(quote!(return Err(serde::de::Error::custom(#wrong_kind))));
        quote! {
            impl serde::Serialize for #name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    use serde::ser::SerializeMap as _;
                    let mut map = to.serialize_map(Some(self.iter().count()))?;
                    #(if let Some(value) = &self.#fields {
                        map.serialize_entry(&#cases, #written)?;
                    })*
                    map.end()
                }
            }

            impl<'de> serde::Deserialize<'de> for #name {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    struct Visitor;

                    impl<'de> serde::de::Visitor<'de> for Visitor {
                        type Value = #name;

                        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                            f.write_str("a map of attributes")
                        }

                        fn visit_map<A: serde::de::MapAccess<'de>>(
                            self,
                            mut map: A,
                        ) -> Result<#name, A::Error> {
                            let mut set = #name::new();
                            while let Some(attribute) = map.next_key::<#setting>()? {
                                match attribute {
                                    #(#cases => set.#fields = Some(map.#read?),)*
                                    #refuse
                                }
                            }
                            Ok(set)
                        }
                    }

                    from.deserialize_map(Visitor)
                }
            }
        }
    }
}

/// The expression that reads `field` as a value of any type, and the one that makes `value` fit it.
fn conversions(table: &Table, case: usize, field: &Name) -> (TokenStream, TokenStream) {
    let any = &table.names.value;
    match table.default(case) {
        ConstantValue::Bool(_) => (quote!(self.#field.map(#any::Bool)), quote!(value)),
        ConstantValue::Int(_, ty) if ty.rust_name() == table.wide => {
            (quote!(self.#field.map(#any::Int)), quote!(value))
        }
        ConstantValue::Int(..) => {
            (quote!(Some(#any::Int(self.#field?.into()))), quote!(narrow(attribute, value)?))
        }
        ConstantValue::String(_) => {
            (quote!(self.#field.as_deref().map(#any::String)), quote!(value.into()))
        }
    }
}

fn accessors(table: &Table, case: usize) -> TokenStream {
    let (model, default) = (table.item.cases[case].model, table.default(case));
    let Member { getter, setter, .. } = &table.names.members[case];
    let (name, ty, fallback) = (docs::code(&model.string), owned_type(default), literal(default));
    let shown = docs::code(&match default {
        ConstantValue::Int(value, _) => value.to_string(),
        _ => fallback.to_string(),
    });
    let get_doc = format!("The value of {name}, which is {shown} until it is set.");
    let get_doc = described(&model.doc, &get_doc);
    let set_doc = docs::comment(&format!("Sets {name}."));
    let (returned, stored, parameter, value) = match default {
        ConstantValue::String(_) => (
            quote!(&str),
            quote!(self.#getter.as_deref()),
            quote!(impl Into<String>),
            quote!(value.into()),
        ),
        _ => (ty.clone(), quote!(self.#getter), ty, quote!(value)),
    };
    quote! {
        #get_doc
        pub fn #getter(&self) -> #returned {
            #stored.unwrap_or(#fallback)
        }

        #set_doc
        pub fn #setter(&mut self, value: #parameter) -> &mut Self {
            self.#getter = Some(#value);
            self
        }
    }
}

fn owned_type(default: &ConstantValue) -> TokenStream {
    let name = format_ident!("{}", default.rust_type().replace("&str", "String"));
    quote!(#name)
}
