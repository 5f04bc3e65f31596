//! An enum whose value is one case.

use std::collections::HashSet;

use enumgen_support::{Result, docs, render};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::{Expr, ImplItem, Item, Pat};

use super::emitter::Emitter;
use super::prelude::Prelude;
use super::{conversions, extras, nodes, settings};
use crate::layout::{NamedCase, NamedEnum};
use crate::model::IntType;

pub(super) fn render(item: &NamedEnum, emitter: &mut Emitter) -> Result<String> {
    let mut text = definition(item, emitter)?;
    if item.cases.iter().any(|case| case.alias_of.is_some()) {
        text.extend(["\n", &render::items(aliases(item, emitter))?]);
    }
    let mut strings = HashSet::with_capacity(item.cases.len());
    let first_with_each_string =
        item.cases.iter().filter(|case| strings.insert(&case.model.string));
    conversions::spellings(&mut text, item, first_with_each_string, emitter)?;
    let holes = [
        ("Name", item.path.name.as_str()),
        ("Int", item.model.repr.rust_name()),
        ("Text", "self.stringify()"),
    ];
    conversions::traits(&mut text, &holes, emitter);
    if let Some(names) = &item.settings {
        text.extend(["\n", &settings::render(item, names, emitter)?]);
    }
    Ok(text)
}

fn skeleton(prelude: &Prelude, repr: IntType, is_empty: bool) -> TokenStream {
    let (int, option, none) =
        (nodes::ident(repr.rust_name()), prelude.path("Option"), prelude.path("None"));
    let (parameter, value) = if is_empty {
        (quote!(_value), quote!(match self {}))
    } else {
        (quote!(value), quote!(self as #int))
    };
    quote! {
        pub enum Name {}

        impl Name {
            /// Every case, in the order of declaration.
            pub const ALL: &[Self] = &[];

            /// The largest value of any case.
            pub const MAX_VALUE: #int = 0;

            /// How this case is written.
            pub const fn stringify(self) -> &'static str {}

            /// The case that is written exactly as `text`.
            pub fn symbolize(text: &str) -> #option<Self> {
                enum_support::Enum::find(text.as_bytes())
            }

            /// The case that has this value.
            pub const fn from_value(#parameter: #int) -> #option<Self> {
                #none
            }

            /// The value of this case.
            pub const fn value(self) -> #int {
                #value
            }
        }
    }
}

/// The type and its own methods.
fn definition(item: &NamedEnum, emitter: &mut Emitter) -> Result<String> {
    let (repr, is_empty, prelude) = (item.model.repr, item.cases.is_empty(), emitter.prelude);
    let attributes = extras::type_attributes(item, emitter.options)?;
    let unused = emitter.allow_unused();
    let key = (if is_empty { "empty enum" } else { "enum" }, repr.rust_name());
    let file = emitter.skeleton(key, |prelude| skeleton(prelude, repr, is_empty))?;
    let [Item::Enum(definition), Item::Impl(methods)] = &mut file.items[..] else {
        unreachable!("the skeleton has these items")
    };
    let [
        ImplItem::Const(all),
        ImplItem::Const(max_value),
        ImplItem::Fn(stringify),
        _,
        ImplItem::Fn(from_value),
        _,
    ] = &mut methods.items[..]
    else {
        unreachable!("the skeleton has these members")
    };

    let variants = || item.cases.iter().filter(|case| case.alias_of.is_none());
    definition.attrs = attributes;
    definition.ident = item.path.name.ident();
    definition.variants = variants().map(variant).collect();

    methods.attrs = unused.into_iter().collect();
    *methods.self_ty = nodes::named_type(item.path.name.ident());
    all.expr = nodes::slice(variants().map(|case| Expr::Path(nodes::member(&case.name))));
    max_value.expr =
        nodes::literal(nodes::integer(variants().map(|case| case.model.value).max().unwrap_or(0)));

    let to_string = |case: &NamedCase| {
        nodes::arm(
            Pat::Path(nodes::member(&case.name)),
            nodes::literal(Literal::string(&case.model.string)),
        )
    };
    stringify.block.stmts = nodes::matching("self", variants().map(to_string).collect());

    if !is_empty {
        let to_case = |case: &NamedCase| {
            let some = nodes::call(prelude.path("Some"), Expr::Path(nodes::member(&case.name)));
            nodes::arm(nodes::literal_pattern(nodes::integer(case.model.value)), some)
        };
        let mut arms: Vec<_> = variants().map(to_case).collect();
        let rust_width = repr.width.next_power_of_two().max(8);
        if (arms.len() as u128) < 1 << rust_width {
            let others =
                Pat::Wild(syn::PatWild { attrs: Vec::new(), underscore_token: Default::default() });
            arms.push(nodes::arm(others, Expr::Path(nodes::path(prelude.path("None")))));
        }
        from_value.block.stmts = nodes::matching("value", arms);
    }
    Ok(render::print(file))
}

fn variant(case: &NamedCase) -> syn::Variant {
    syn::Variant {
        attrs: nodes::doc(&nodes::case_doc(case.model)),
        ident: case.name.ident(),
        fields: syn::Fields::Unit,
        discriminant: Some((Default::default(), nodes::literal(nodes::integer(case.model.value)))),
    }
}

/// Aliases are named like variants, so that code keeps compiling when one becomes the other.
fn aliases(item: &NamedEnum, emitter: &Emitter) -> TokenStream {
    let alias = |case: &NamedCase| {
        let (name, variant) = (&case.name, &item.cases[case.alias_of?].name);
        let ours = format!(
            "An alias of [`Self::{variant}`], read from {}.",
            docs::code(&case.model.string)
        );
        let doc = docs::attributes(&nodes::described(&case.model.doc, ours));
        Some(quote!(#doc pub const #name: Self = Self::#variant;))
    };
    let (name, aliases) = (&item.path.name, item.cases.iter().filter_map(alias));
    let unused = emitter.allow_unused();
    quote! {
        #unused
        #[allow(non_upper_case_globals)]
        impl #name {
            #(#aliases)*
        }
    }
}
