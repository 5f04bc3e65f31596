//! The Rust file as a whole.

use std::path::PathBuf;

use enumgen_support::{Result, docs, render};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::bit_enum::BitEnum;
use super::context::{Context, RustOptions, upstream_lints};
use super::{annotations, attribute, constant, int_enum, open_enum, settings};
use crate::layout::{Layout, NamedEnum};
use crate::model::EnumKind;
use crate::runtime;

/// The items of one module, without the modules inside it.
#[derive(Clone, Default)]
struct Contents {
    items: TokenStream,
    uses_runtime: bool,
}

pub(crate) fn rust(layout: &Layout, options: &RustOptions, inputs: &[PathBuf]) -> Result<String> {
    let cx = Context::new(layout, options);
    annotations::check(&cx)?;
    let mut modules = vec![Contents::default(); layout.modules.len()];
    for item in &layout.constants {
        modules[item.path.module].items.extend(constant::tokens(item));
    }
    let mut add_type = |module: usize, tokens: TokenStream| {
        modules[module].items.extend(tokens);
        modules[module].uses_runtime = true;
    };
    for item in &layout.enums {
        add_type(item.path.module, enum_tokens(&cx, item)?);
        for attribute in &item.attributes {
            add_type(attribute.path.module, attribute::tokens(item, attribute));
        }
    }

    let (header, mut items) = (render::header("enumgen", inputs), nested(layout, &mut modules, 0));
    let sections = runtime::sections(&layout.model.enums, options.serde);
    if sections.is_empty() {
        return Ok((header + &render::items(items)?).trim_end().to_owned() + "\n");
    }
    let exports = sections.iter().flat_map(|section| section.exports);
    let exports = exports.map(|name| format_ident!("{name}"));
    items.extend(quote! {
        #[allow(unused_imports)]
        pub use self::enum_support::{#(#exports),*};
    });
    Ok([&header, &render::items(items)?, "\n", &runtime::module(&sections)].concat())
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
fn nested(layout: &Layout, modules: &mut [Contents], position: usize) -> TokenStream {
    let mut tokens = std::mem::take(&mut modules[position].items);
    for &child in &layout.modules[position].children {
        let module = &layout.modules[child];
        let doc = docs::comment(&format!("The namespace {}.", docs::code(&module.namespace)));
        let lints = (position == 0).then(upstream_lints).into_iter();
        let (name, supers) = (module.path.last(), module.path.iter().map(|_| quote!(super)));
        let import = modules[child].uses_runtime.then(|| quote!(use #(#supers::)* enum_support;));
        let items = nested(layout, modules, child);
        tokens.extend(quote! {
            #doc
            #(#[allow(#lints, clippy::module_inception)])*
            pub mod #name { #import #items }
        });
    }
    tokens
}
