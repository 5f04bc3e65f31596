//! An enum whose value is a set of cases: a newtype with the methods that `bitflags` made usual.

use enumgen_support::{Result, docs, render};
use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::Emitter;
use super::shapes;
use super::{conversions, extras, nodes};
use crate::layout::{NamedCase, NamedEnum};
use crate::model::CaseRole;

pub(super) fn render(
    item: &NamedEnum,
    separator: &str,
    primary_groups: bool,
    emitter: &mut Emitter,
) -> Result<String> {
    let flags = || item.cases.iter().filter(|case| case.model.value != 0);
    let zero = item.cases.iter().find(|case| case.model.value == 0);
    let all = nodes::hexadecimal(flags().fold(0, |all, case| all | case.model.value)).to_string();
    let longest: usize =
        item.cases.iter().map(|case| case.model.string.len() + separator.len()).sum();
    let capacity = longest.next_multiple_of(16).to_string();
    let is_self_named = matches!(item.path.name.as_str(), "All" | "Empty");
    let lints = [
        emitter.at_root.then_some("dead_code"),
        is_self_named.then_some("clippy::self_named_constructors"),
    ];
    let lints = lints.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let holes = [
        ("Lints", &*lints),
        ("Name", item.path.name.as_str()),
        ("Int", item.model.repr.rust_name()),
        ("All", &all),
        ("Capacity", &capacity),
        ("Text", "&self.stringify()"),
    ];

    let mut text = render::items(definition(item, emitter)?)?;
    emitter.stamp(&mut text, shapes::SET_METHODS, &holes);
    // Zero comes last, so that it never hides a flag with the same string.
    conversions::spellings(&mut text, item, flags().chain(zero), emitter)?;
    text.extend(["\n", &render::items(printing(item, separator, primary_groups, emitter))?]);
    conversions::traits(&mut text, &holes, emitter);
    emitter.stamp(&mut text, shapes::SET_TRAITS, &holes);
    Ok(text)
}

fn definition(item: &NamedEnum, emitter: &Emitter) -> Result<TokenStream> {
    let attributes = extras::type_attributes(item, emitter.options)?;
    let (name, int) = (&item.path.name, nodes::ident(item.model.repr.rust_name()));
    let constants = item.cases.iter().map(|NamedCase { model, name, .. }| {
        let (doc, bits) =
            (docs::attributes(&nodes::case_doc(model)), nodes::hexadecimal(model.value));
        quote!(#doc pub const #name: Self = Self(#bits);)
    });
    let unused = emitter.allow_unused();
    let constants = (!item.cases.is_empty()).then(|| quote!(#unused impl #name { #(#constants)* }));
    Ok(quote! {
        #(#attributes)*
        pub struct #name(#int);

        #constants
    })
}

/// What the shared code needs in order to print a value as MLIR does, and for `Debug`.
fn printing(
    item: &NamedEnum,
    separator: &str,
    primary_groups: bool,
    emitter: &Emitter,
) -> TokenStream {
    let [option, some] = ["Option", "Some"].map(|name| emitter.prelude.path(name));
    let zero = item.cases.iter().find(|case| case.model.value == 0).map(|case| {
        let string = &case.model.string;
        quote!(const ZERO: #option<&str> = #some(#string);)
    });
    let with_role = |role| {
        let cases =
            item.cases.iter().filter(move |case| case.model.role == role && case.model.value != 0);
        cases.map(|case| (case.model.string.as_str(), &case.name))
    };
    let groups = primary_groups.then(|| {
        let (groups, bits) = (
            nodes::table(with_role(CaseRole::Group).rev()),
            nodes::table(with_role(CaseRole::Bit)),
        );
        quote! {
            const GROUPS: &[(&str, Self)] = #groups;
            const PRINTED: &[(&str, Self)] = #bits;
        }
    });
    let names = nodes::table(item.cases.iter().map(|case| (case.name.as_str(), &case.name)));
    let name = &item.path.name;
    quote! {
        impl enum_support::Flags for #name {
            const NAMES: &[(&str, Self)] = #names;
            const SEPARATOR: &str = #separator;
            #zero
            #groups
        }
    }
}
