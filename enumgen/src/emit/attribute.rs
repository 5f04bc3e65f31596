//! An MLIR attribute that holds an enum: a newtype whose text is MLIR's.

use enumgen_support::docs::{code, comment};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::context::{allow_unused, relative};
use crate::layout::{NamedAttribute, NamedEnum};
use crate::model::AttributeSyntax;

pub(super) fn tokens(item: &NamedEnum, attribute: &NamedAttribute) -> TokenStream {
    let NamedAttribute { model, path, frame } = attribute;
    let doc = comment(&format!("The MLIR attribute {}.", code(&frame.outline())));
    let (allow, name, value) = (allow_unused(path), &path.name, relative(&item.closed, path));
    let class = model.path.to_string();
    let traits = match model.syntax {
        AttributeSyntax::Integer { width } => {
            let width = Literal::u32_unsuffixed(width);
            quote!(enum_support::integer_attribute!(#name, #value, #class, #width);)
        }
        AttributeSyntax::Dialect { quotes_flags, .. } => {
            let (before, after) = (&frame.before, &frame.after);
            let syntax = match (item.model.is_bits(), quotes_flags) {
                (false, _) => quote!(Keyword(#before, #after)),
                (true, false) => quote!(FlagList(#before, #after)),
                (true, true) => quote!(QuotedFlags(#before, #after)),
            };
            quote!(enum_support::attribute_traits!(#name, #value, #class, #syntax);)
        }
    };
    quote! {
        #doc
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #allow
        pub struct #name(pub #value);

        #traits
    }
}
