//! The sections of the private module that holds what a generated file's enums share.

pub(crate) mod attributes;
pub(crate) mod enums;
pub(crate) mod flags;
pub(crate) mod serde;

use proc_macro2::TokenStream;
use quote::quote;

/// The module that the sections go in.
pub(crate) fn module() -> TokenStream {
    quote! {
        /// What the types in this file share.
        #[allow(dead_code)]
        mod enum_support {
            use core::fmt;
        }
    }
}
