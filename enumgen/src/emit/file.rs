//! The Rust file as a whole: each item is printed, and put in its module.

use std::path::PathBuf;

use enumgen_support::{Result, docs, parallel, render};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::bit_enum::BitEnum;
use super::context::{Context, RustOptions, upstream_lints};
use super::{annotations, attribute, constant, int_enum, open_enum, settings};
use crate::layout::{Layout, NamedAttribute, NamedConstant, NamedEnum};
use crate::model::EnumKind;
use crate::runtime;

/// What can be printed without the rest.
enum Item<'a> {
    Constant(&'a NamedConstant<'a>),
    Enum(&'a NamedEnum<'a>),
    Attribute(&'a NamedEnum<'a>, &'a NamedAttribute<'a>),
}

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
        items.push(Item::Enum(item));
        items.extend(item.attributes.iter().map(|attribute| Item::Attribute(item, attribute)));
    }
    // Printing items apart uses every core and little memory.
    let texts = parallel::map(&items, None, || |item: &Item| render::items(item.tokens(&cx)?))?;
    let mut modules = vec![Contents::default(); layout.modules.len()];
    for (item, text) in items.iter().zip(texts) {
        modules[item.module()].items.push(text);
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
            | Self::Enum(NamedEnum { path, .. })
            | Self::Attribute(_, NamedAttribute { path, .. }) => path.module,
        }
    }

    fn tokens(&self, cx: &Context) -> Result<TokenStream> {
        match *self {
            Self::Constant(item) => Ok(constant::tokens(item)),
            Self::Enum(item) => enum_tokens(cx, item),
            Self::Attribute(item, attribute) => Ok(attribute::tokens(item, attribute)),
        }
    }
}

/// The open form of `item` if it has one, its closed form, and its sets if it is a table.
fn enum_tokens(cx: &Context, item: &NamedEnum) -> Result<TokenStream> {
    let is_open = item.model.is_open;
    let (open, closed) = match &item.model.kind {
        EnumKind::Int => {
            (is_open.then(|| open_enum::tokens(cx, item)), int_enum::tokens(cx, item)?)
        }
        &EnumKind::Bits { ref separator, primary_groups } => {
            let bits = BitEnum { item, separator, primary_groups };
            (is_open.then(|| bits.open(cx)), bits.closed(cx)?)
        }
    };
    Ok(open.transpose()?.into_iter().chain([closed]).chain(settings::tokens(cx, item)).collect())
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
