//! A named string, integer or boolean.

use enumgen_support::{Result, docs, render};
use quote::quote;

use super::emitter::Emitter;
use super::nodes;
use crate::layout::NamedConstant;
use crate::model::ConstantValue;

pub(super) fn render(
    NamedConstant { model, path }: &NamedConstant,
    emitter: &Emitter,
) -> Result<String> {
    let source = format!("The constant {}.", docs::code(&model.path.to_string()));
    let doc = docs::attributes(&nodes::described(&model.doc, source));
    let type_and_value = match &model.value {
        ConstantValue::Int(value, int) => {
            let (int, value) = (nodes::ident(int.rust_name()), nodes::integer(*value));
            quote!(#int = #value)
        }
        ConstantValue::Bool(value) => quote!(bool = #value),
        ConstantValue::String(value) => quote!(&str = #value),
    };
    let (name, unused) = (&path.name, emitter.allow_unused());
    render::items(quote!(#doc #unused pub const #name: #type_and_value;))
}
