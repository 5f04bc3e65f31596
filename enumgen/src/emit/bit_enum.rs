//! An enum whose value is a set of cases: a newtype with a constant for each.

use enumgen_support::Result;
use enumgen_support::names::Name;
use proc_macro2::TokenStream;
use quote::quote;

use super::annotations::annotations;
use super::context::{Context, allow_unused, int_type};
use super::docs;
use super::int_enum::table;
use super::literals::hexadecimal;
use crate::layout::{NamedCase, NamedEnum};
use crate::model::{CaseRole, EnumKind, Naming};

/// A bit enum, and how it prints.
pub(super) struct BitEnum<'a> {
    item: &'a NamedEnum<'a>,
    separator: &'a str,
    primary_groups: bool,
}

impl<'a> BitEnum<'a> {
    pub(super) fn of(item: &'a NamedEnum<'a>) -> Option<Self> {
        let EnumKind::Bits { ref separator, primary_groups } = item.model.kind else { return None };
        Some(Self { item, separator, primary_groups })
    }

    /// The type that holds only the cases' bits.
    pub(super) fn closed(&self, cx: &Context) -> Result<TokenStream> {
        let (item, name, int) = (self.item, &self.item.closed.name, int_type(self.item.model.repr));
        let noun = if item.model.is_open { "closed form of" } else { "bit enum" };
        let (doc, rest) = (docs::of_enum(item, noun), self.definition(cx, name, false)?);
        Ok(quote! {
            #doc
            #rest
            enum_support::checked_conversion!(#name, #int);
        })
    }

    /// The type that holds any bits.
    pub(super) fn open(&self, cx: &Context) -> Result<TokenStream> {
        let (item, int) = (self.item, int_type(self.item.model.repr));
        let (name, closed) = (&item.path.name, &item.closed.name);
        let (doc, rest) = (docs::of_open_enum(item), self.definition(cx, name, true)?);
        Ok(quote! {
            #doc
            #rest
            enum_support::open_conversions!(#name, #int, #closed);
        })
    }

    fn definition(&self, cx: &Context, name: &Name, is_open: bool) -> Result<TokenStream> {
        let Self { item, separator, .. } = *self;
        let (int, type_name) = (int_type(item.model.repr), name.unraw());
        let annotations = annotations(cx, item, quote!(Default,), quote!(#[repr(transparent)]))?;
        let (allow, serde) = (allow_unused(&item.path), cx.serde(name));
        let visibility = is_open.then(|| quote!(pub));
        let constants = item.cases.iter().map(|case| {
            let (doc, name, value) =
                (docs::of_case(case), &case.name, hexadecimal(case.model.value));
            quote!(#doc pub const #name: Self = Self(#value);)
        });
        let names = item.cases.iter().map(|NamedCase { name, .. }| {
            let text = name.as_str();
            quote!((#text, Self::#name))
        });
        // Zero comes last, so that it never hides a flag with the same string.
        let zeros = self.zeros().take(if self.is_from_c() { usize::MAX } else { 1 });
        let (rows, printing) = (table(self.flags().chain(zeros)), self.printing(cx, is_open));
        let is_open = is_open.then(|| {
            quote!(
                const IS_OPEN: bool = true;
            )
        });
        Ok(quote! {
            #annotations
            pub struct #name(#visibility #int);

            #allow
            impl #name { #(#constants)* }

            impl enum_support::Enum for #name {
                type Int = #int;
                const NAME: &str = #type_name;
                #is_open
                const CASES: &[(&str, Self)] = #rows;
            }

            impl enum_support::Flags for #name {
                const NAMES: &[(&str, Self)] = &[#(#names),*];
                const SEPARATOR: &str = #separator;
                #printing
            }

            enum_support::bit_enum_methods!(#name, #int);
            #serde
        })
    }

    /// Where printing differs from the runtime's default.
    fn printing(&self, cx: &Context, is_open: bool) -> TokenStream {
        let [option, some, _] = cx.option();
        let zero = self.zeros().take(1).map(|case| &case.model.string);
        let mut tokens = quote!(#(const ZERO: #option<&str> = #some(#zero);)*);
        if self.primary_groups {
            let with_role = |role| self.flags().filter(move |case| case.model.role == role);
            let (groups, bits) =
                (table(with_role(CaseRole::Group).rev()), table(with_role(CaseRole::Bit)));
            tokens.extend(quote! {
                const GROUPS: &[(&str, Self)] = #groups;
                const PRINTED: &[(&str, Self)] = #bits;
            });
        } else if self.is_from_c() && self.flags().any(|case| case.alias_of.is_some()) {
            let variants = table(self.item.variants());
            tokens.extend(quote!(const PRINTED: &[(&str, Self)] = #variants;));
        }
        if is_open || self.is_from_c() {
            tokens.extend(quote!(
                const PRINTS_REST: bool = true;
            ));
        }
        tokens
    }

    /// Such flags need not print as MLIR's do, which repeat aliases and lose bits without a name.
    fn is_from_c(&self) -> bool {
        self.item.model.naming != Naming::Whole
    }

    fn flags(&self) -> impl DoubleEndedIterator<Item = &NamedCase<'_>> {
        self.item.cases.iter().filter(|case| case.model.value != 0)
    }

    fn zeros(&self) -> impl Iterator<Item = &NamedCase<'_>> {
        self.item.cases.iter().filter(|case| case.model.value == 0)
    }
}
