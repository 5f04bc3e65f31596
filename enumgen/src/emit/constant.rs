//! A named string, integer or boolean.

use enumgen_support::{Result, docs, render};
use proc_macro2::Literal;
use quote::quote;
use syn::Item;

use super::emitter::Emitter;
use super::nodes;
use crate::layout::NamedConstant;
use crate::model::ConstantValue;

pub(super) fn render(
    NamedConstant { model, path }: &NamedConstant,
    emitter: &mut Emitter,
) -> Result<String> {
    let source = format!("The constant {}.", docs::code(&model.path.to_string()));
    let (unused, rust_type) = (emitter.allow_unused(), model.value.rust_type());
    let file = emitter.skeleton(("constant", rust_type), |_| match model.value {
        ConstantValue::String(_) => quote!(
            pub const NAME: &str = ();
        ),
        _ => {
            let rust_type = nodes::ident(rust_type);
            quote!(pub const NAME: #rust_type = ();)
        }
    })?;
    let [Item::Const(item)] = &mut file.items[..] else {
        unreachable!("the skeleton has this item")
    };
    item.attrs = nodes::doc(&nodes::described(&model.doc, source));
    item.attrs.extend(unused);
    item.ident = path.name.ident();
    *item.expr = match &model.value {
        ConstantValue::Int(value, _) => nodes::literal(nodes::integer(*value)),
        ConstantValue::Bool(value) => render::parse(quote!(#value))?,
        ConstantValue::String(value) => nodes::literal(Literal::string(value)),
    };
    Ok(render::print(file))
}
