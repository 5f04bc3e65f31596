//! The conversions to and from text and integers that every kind of enum has.

use enumgen_support::{Result, render};
use proc_macro2::Literal;
use quote::quote;
use syn::{ImplItem, Item};

use super::emitter::Emitter;
use super::nodes;
use super::shapes;
use crate::layout::{NamedCase, NamedEnum};

/// With more cases than this, a hash finds a string sooner than comparing each.
pub(super) const MOST_WITHOUT_INDEX: usize = 6;

/// Appends the table of strings, in which the first of two equal ones wins.
pub(super) fn spellings<'a>(
    text: &mut String,
    item: &NamedEnum,
    cases: impl Iterator<Item = &'a NamedCase<'a>>,
    emitter: &mut Emitter,
) -> Result<()> {
    let name = &item.path.name;
    let option = emitter.prelude.path("Option");
    let file = emitter.skeleton(("spellings", ""), |_| {
        quote! {
            impl enum_support::Enum for Name {
                const NAME: &str = "";
                const SPELLINGS: &[(&str, Self)] = &[];
            }
        }
    })?;
    let [Item::Impl(block)] = &mut file.items[..] else {
        unreachable!("the skeleton has this item")
    };
    block.items.truncate(2);
    let [ImplItem::Const(type_name), ImplItem::Const(table)] = &mut block.items[..] else {
        unreachable!("the skeleton has these members")
    };
    *block.self_ty = nodes::named_type(name.ident());
    type_name.expr = nodes::literal(Literal::string(name.unraw()));
    table.expr = nodes::table(cases.map(|case| (case.model.string.as_str(), &case.name)));
    if item.cases.len() > MOST_WITHOUT_INDEX {
        let slots = Literal::usize_unsuffixed((item.cases.len() * 4).next_power_of_two());
        block.items.push(render::parse(quote! {
            #[inline]
            fn find(text: &[u8]) -> #option<Self> {
                enum_support::Index::<Self, #slots>::find(text)
            }
        })?);
    }
    text.extend(["\n", &render::print(file)]);
    Ok(())
}

/// Appends the traits. The holes are `Name`, `Int`, and `Text` for `self` as a `&str`.
pub(super) fn traits(text: &mut String, holes: &[(&str, &str)], emitter: &Emitter) {
    emitter.stamp(text, shapes::CORE_TRAITS, holes);
    if emitter.options.serde {
        emitter.stamp(text, shapes::SERDE_TRAITS, holes);
    }
}
