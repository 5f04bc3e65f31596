//! An enum whose value is a set of cases: a newtype with the methods that `bitflags` made usual.

use enumgen_support::{Result, render};
use quote::quote;
use syn::{ImplItem, Item};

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

    let mut text = definition(item, emitter)?;
    emitter.stamp(&mut text, shapes::SET_METHODS, &holes);
    // Zero comes last, so that it never hides a flag with the same string.
    conversions::spellings(&mut text, item, flags().chain(zero), emitter)?;
    text.extend(["\n", &printing(item, separator, primary_groups, emitter)?]);
    conversions::traits(&mut text, &holes, emitter);
    emitter.stamp(&mut text, shapes::SET_TRAITS, &holes);
    Ok(text)
}

/// The type, and a constant for each case.
fn definition(item: &NamedEnum, emitter: &Emitter) -> Result<String> {
    let (name, int) = (&item.path.name, nodes::ident(item.model.repr.rust_name()));
    let mut newtype: syn::ItemStruct = render::parse(quote!(pub struct #name(#int);))?;
    newtype.attrs = extras::type_attributes(item, emitter.options)?;
    let mut block: syn::ItemImpl = render::parse(quote!(impl #name {}))?;
    block.attrs.extend(emitter.allow_unused());
    block.items = item.cases.iter().map(constant).collect();
    let block = (!item.cases.is_empty()).then_some(Item::Impl(block));
    Ok(nodes::print([Item::Struct(newtype)].into_iter().chain(block)))
}

fn constant(NamedCase { model, name, .. }: &NamedCase) -> ImplItem {
    let value =
        nodes::call(nodes::ident("Self").into(), nodes::literal(nodes::hexadecimal(model.value)));
    ImplItem::Const(syn::ImplItemConst {
        attrs: nodes::doc(&nodes::case_doc(model)),
        vis: syn::Visibility::Public(Default::default()),
        modifiers: Default::default(),
        const_token: Default::default(),
        ident: name.ident(),
        generics: Default::default(),
        colon_token: Default::default(),
        ty: nodes::named_type(nodes::ident("Self")),
        eq_token: Default::default(),
        expr: value,
        semi_token: Default::default(),
    })
}

/// What the shared code needs in order to print a value as MLIR does, and for `Debug`.
fn printing(
    item: &NamedEnum,
    separator: &str,
    primary_groups: bool,
    emitter: &Emitter,
) -> Result<String> {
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
        quote! {
            const GROUPS: &[(&str, Self)] = ();
            const PRINTED: &[(&str, Self)] = ();
        }
    });
    let name = &item.path.name;
    let mut block: syn::ItemImpl = render::parse(quote! {
        impl enum_support::Flags for #name {
            const NAMES: &[(&str, Self)] = ();
            const SEPARATOR: &str = #separator;
            #zero
            #groups
        }
    })?;
    for member in &mut block.items {
        let ImplItem::Const(table) = member else { continue };
        table.expr = match &*table.ident.to_string() {
            "NAMES" => nodes::table(item.cases.iter().map(|case| (case.name.as_str(), &case.name))),
            "GROUPS" => nodes::table(with_role(CaseRole::Group).rev()),
            "PRINTED" => nodes::table(with_role(CaseRole::Bit)),
            _ => continue,
        };
    }
    Ok(nodes::print([Item::Impl(block)]))
}
