//! The Rust file as a whole: each item is printed, and put in its module.

use std::path::PathBuf;

use enumgen_support::{Result, docs, parallel, render};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::bit_enum::BitEnum;
use super::context::{Context, RustOptions, upstream_lints};
use super::{annotations, attribute, constant, fields, int_enum, open_enum, settings};
use crate::layout::{Layout, NamedAttribute, NamedConstant, NamedEnum};
use crate::runtime;

/// What can be printed without the rest.
enum Item<'a> {
    Constant(&'a NamedConstant<'a>),
    Enum(&'a NamedEnum<'a>, Part),
    Attribute(&'a NamedEnum<'a>, &'a NamedAttribute<'a>),
}

type Part = fn(&Context, &NamedEnum) -> Result<Option<TokenStream>>;

/// All that an enum may give, in order.
const PARTS: [Part; 5] = [
    open_form,
    closed_form,
    |cx, item| Ok(fields::methods(cx, item)),
    |cx, item| Ok((!item.model.is_bits()).then(|| int_enum::conversions(cx, item))),
    |cx, item| Ok(settings::tokens(cx, item)),
];

/// The printed items of one module, without the modules inside it.
#[derive(Clone, Default)]
struct Contents {
    items: Vec<String>,
    uses_runtime: bool,
}

pub(crate) fn rust(layout: &Layout, options: &RustOptions, inputs: &[PathBuf]) -> Result<String> {
    let cx = Context::new(layout, options);
    annotations::check(&cx)?;
    let mut items: Vec<_> = layout.constants.iter().map(Item::Constant).collect();
    for item in &layout.enums {
        items.extend(PARTS.map(|part| Item::Enum(item, part)));
        items.extend(item.attributes.iter().map(|attribute| Item::Attribute(item, attribute)));
    }
    // Printing items apart uses every core and little memory. On two cores it saves a third of
    // the time for SPIR-V.
    let texts =
        parallel::map(&items, None, |item| item.tokens(&cx)?.map(render::items).transpose())?;
    let mut modules = vec![Contents::default(); layout.modules.len()];
    for (item, text) in items.iter().zip(texts) {
        modules[item.module()].items.extend(text);
        modules[item.module()].uses_runtime |= !matches!(item, Item::Constant(_));
    }

    let mut parts = nested(layout, &mut modules, 0)?;
    let sections = runtime::sections(&layout.model.enums, options.serde);
    if !sections.is_empty() {
        let exports = sections.iter().flat_map(|section| section.exports);
        let exports = exports.map(|name| format_ident!("{name}"));
        parts.push(render::items(quote! {
            #[allow(unused_imports)]
            pub use self::enum_support::{#(#exports),*};
        })?);
        parts.push(runtime::module(&sections));
    }
    parts.insert(0, render::header("enumgen", inputs));
    Ok(parts.join("\n"))
}

impl Item<'_> {
    fn module(&self) -> usize {
        match self {
            Self::Constant(NamedConstant { path, .. })
            | Self::Enum(NamedEnum { path, .. }, _)
            | Self::Attribute(_, NamedAttribute { path, .. }) => path.module,
        }
    }

    fn tokens(&self, cx: &Context) -> Result<Option<TokenStream>> {
        match *self {
            Self::Constant(item) => Ok(Some(constant::tokens(item))),
            Self::Enum(item, part) => part(cx, item),
            Self::Attribute(item, attribute) => Ok(Some(attribute::tokens(item, attribute))),
        }
    }
}

fn open_form(cx: &Context, item: &NamedEnum) -> Result<Option<TokenStream>> {
    let tokens = || match BitEnum::of(item) {
        Some(bits) => bits.open(cx),
        None => open_enum::tokens(cx, item),
    };
    item.model.is_open.then(tokens).transpose()
}

fn closed_form(cx: &Context, item: &NamedEnum) -> Result<Option<TokenStream>> {
    Ok(Some(match BitEnum::of(item) {
        Some(bits) => bits.closed(cx)?,
        None => int_enum::definition(cx, item)?,
    }))
}

/// The items of the module at `position`, and then the modules inside it.
fn nested(layout: &Layout, modules: &mut [Contents], position: usize) -> Result<Vec<String>> {
    let mut parts = std::mem::take(&mut modules[position].items);
    for &child in &layout.modules[position].children {
        let module = &layout.modules[child];
        let doc = docs::comment(&format!("The namespace {}.", docs::code(&module.namespace)));
        let lints = (position == 0).then(upstream_lints).into_iter();
        let (name, supers) = (module.path.last(), module.path.iter().map(|_| quote!(super)));
        let declaration = render::items(quote! {
            #doc
            #(#[allow(#lints, clippy::module_inception)])*
            pub mod #name;
        })?;
        let mut inside = nested(layout, modules, child)?;
        if modules[child].uses_runtime {
            inside.insert(0, render::items(quote!(use #(#supers::)* enum_support;))?);
        }
        parts.push(render::inline_module(&declaration, &inside.join("\n")));
    }
    Ok(parts)
}
