//! What the code for any item may need to know of the file around it.

use enumgen_support::names::Name;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use crate::glob::Glob;
use crate::layout::{Layout, RustPath};
use crate::model::IntType;

/// The options that affect only Rust output.
#[derive(Clone, Debug, Default)]
pub(crate) struct RustOptions {
    pub(crate) serde: bool,
    pub(crate) derives: Vec<(Glob, String)>,
    /// What goes above a type, such as `#[non_exhaustive]`.
    pub(crate) annotations: Vec<(Glob, String)>,
}

pub(super) struct Context<'a> {
    pub(super) layout: &'a Layout<'a>,
    pub(super) options: &'a RustOptions,
    /// Whether a generated type has the name of `Option` or of a variant of it.
    hides_option: bool,
}

impl<'a> Context<'a> {
    pub(super) fn new(layout: &'a Layout<'a>, options: &'a RustOptions) -> Self {
        let mut types = layout.enums.iter().flat_map(|item| {
            item.attributes.iter().map(|attribute| &attribute.path).chain([&item.path])
        });
        let hides_option =
            types.any(|path| matches!(path.name.as_str(), "Option" | "Some" | "None"));
        Self { layout, options, hides_option }
    }

    /// How to write `Option`, `Some` and `None`.
    pub(super) fn option(&self) -> [TokenStream; 3] {
        if !self.hides_option {
            return [quote!(Option), quote!(Some), quote!(None)];
        }
        let option = quote!(::core::option::Option);
        [option.clone(), quote!(#option::Some), quote!(#option::None)]
    }

    /// Serde's traits for the enum `name`, if they are wanted.
    pub(super) fn serde(&self, name: &Name) -> Option<TokenStream> {
        self.options.serde.then(|| quote!(enum_support::serde_traits!(#name);))
    }
}

/// A program seldom uses all that is generated. Outside a module, each item must allow that.
pub(super) fn allow_unused(path: &RustPath) -> Option<TokenStream> {
    (path.module == 0).then(|| quote!(#[allow(dead_code)]))
}

/// The lints that upstream's names may set off, and that of an unused type.
pub(super) fn upstream_lints() -> TokenStream {
    quote!(dead_code, clippy::enum_variant_names, clippy::upper_case_acronyms)
}

/// How code beside `user` refers to `path`.
pub(super) fn relative(path: &RustPath, user: &RustPath) -> TokenStream {
    let (up, down) = path.seen_from(user);
    let up = (0..up).map(|_| quote!(super));
    quote!(#(#up::)* #(#down)::*)
}

pub(super) fn int_type(int: IntType) -> TokenStream {
    format_ident!("{}", int.rust_name()).into_token_stream()
}
