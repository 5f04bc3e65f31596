//! The `const fn` that gives each case's value for a field.

use std::hash::Hash;

use enumgen_support::docs::{code, comment};
use enumgen_support::names::Name;
use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;

use super::context::{Context, int_type, relative};
use super::literals::literal;
use super::settings;
use crate::layout::NamedEnum;
use crate::model::{Case, ConstantValue, Field, FieldType, FieldValue};

/// The methods of `item` that follow from its fields, if it has any.
pub(super) fn methods(cx: &Context, item: &NamedEnum) -> Option<TokenStream> {
    if item.fields.is_empty() {
        return None;
    }
    let (name, [option, ..]) = (&item.closed.name, cx.option());
    let methods = item.fields.iter().map(|(field, name)| method(cx, item, field, name));
    let lookup = item.model.is_intrinsics.then(|| {
        quote! {
            /// The intrinsic that a function of this name is, with or without its overloaded types.
            pub fn lookup(name: &str) -> #option<Self> {
                enum_support::lookup_intrinsic(name, Self::is_overloaded)
            }
        }
    });
    // A field that the user chose may have any name and type.
    let allow = item.fields.iter().any(|(field, _)| field.is_asked_for).then(|| {
        quote!(#[allow(clippy::len_without_is_empty, clippy::new_ret_no_self, clippy::type_complexity)])
    });
    Some(quote! {
        #[allow(dead_code, clippy::match_like_matches_macro, clippy::should_implement_trait, clippy::wrong_self_convention)]
        #allow
        impl #name { #(#methods)* #lookup }
    })
}

fn method(cx: &Context, item: &NamedEnum, field: &Field, name: &Name) -> TokenStream {
    let [option, some, none] = cx.option();
    let (writer, is_optional) = (Writer { cx, item }, item.model.is_optional(field));
    let body = by_case(
        item,
        |case| case.values.get(&field.name),
        |value| match value.map(|value| writer.value(&field.ty, value)) {
            Some(value) if is_optional => quote!(#some(#value)),
            Some(value) => value,
            None => none.clone(),
        },
    );
    let ty = writer.ty(&field.ty);
    let ty = if is_optional { quote!(#option<#ty>) } else { ty };
    let mut doc = match &*field.doc {
        "" => format!("The field {} of this case.", code(&field.name)),
        doc => doc.to_owned(),
    };
    if item.model.is_bits() {
        doc += "\n\n# Panics\n\nIf this is not exactly one case. Use [`Self::iter`] to ask about each flag of a set.";
    }
    let doc = comment(&doc);
    quote!(#doc pub const fn #name(self) -> #ty { #body })
}

/// An expression that is the `value` of the case in `self`. Cases with equal values share an arm.
pub(super) fn by_case<'m, V: Copy + Eq + Hash>(
    item: &NamedEnum<'m>,
    value: impl Fn(&'m Case) -> V,
    write: impl Fn(V) -> TokenStream,
) -> TokenStream {
    let (mut arms, mut positions) = (Vec::<(Vec<&Name>, _)>::new(), FxHashMap::default());
    for case in item.variants() {
        let value = value(case.model);
        let position = *positions.entry(value).or_insert(arms.len());
        match arms.get_mut(position) {
            Some((names, _)) => names.push(&case.name),
            None => arms.push((vec![&case.name], write(value))),
        }
    }
    let largest = (0..arms.len()).max_by_key(|&arm| arms[arm].0.len());
    let others = match largest.filter(|&arm| arms[arm].0.len() > 1) {
        _ if item.model.is_bits() => Some(quote!(panic!("these flags are not exactly one case"))),
        Some(arm) => Some(arms.remove(arm).1),
        None => None,
    };
    match others {
        Some(only) if arms.is_empty() => only,
        others => {
            let arms = arms.iter().map(|(names, value)| quote!(#(Self::#names)|* => #value,));
            let others = others.into_iter();
            quote!(match self { #(#arms)* #(_ => #others,)* })
        }
    }
}

/// Writes types and values as the code of `item` spells them.
struct Writer<'a> {
    cx: &'a Context<'a>,
    item: &'a NamedEnum<'a>,
}

impl Writer<'_> {
    fn ty(&self, ty: &FieldType) -> TokenStream {
        match ty {
            FieldType::Bool => quote!(bool),
            FieldType::Int(int) => int_type(*int),
            FieldType::String => quote!(&'static str),
            FieldType::Enum(path) if *path == self.item.model.path => quote!(Self),
            FieldType::Enum(path) => {
                relative(&self.cx.layout.referred(path).closed, &self.item.closed)
            }
            FieldType::List(element) => {
                let element = self.ty(element);
                quote!(&'static [#element])
            }
            FieldType::Label => settings::kind_type(self.item),
            FieldType::Any => settings::value_type(self.item),
        }
    }

    fn value(&self, ty: &FieldType, value: &FieldValue) -> TokenStream {
        match (ty, value) {
            (FieldType::Label, FieldValue::Constant(ConstantValue::String(kind))) => {
                settings::kind(self.item, kind)
            }
            (FieldType::Any, FieldValue::Constant(value)) => settings::any_value(self.item, value),
            (_, FieldValue::Constant(value)) => literal(value),
            (FieldType::Enum(path), FieldValue::Case(symbol)) => {
                let other = self.cx.layout.referred(path);
                let (ty, name) = (self.ty(ty), &other.cases[other.position(symbol)].name);
                quote!(#ty::#name)
            }
            (FieldType::List(element), FieldValue::List(values)) => {
                let values = values.iter().map(|value| self.value(element, value));
                quote!(&[#(#values),*])
            }
            _ => unreachable!("validation holds each value to its field's type"),
        }
    }
}
