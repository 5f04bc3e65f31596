//! The Rust types and values of keys.

use proc_macro2::{Literal as Token, TokenStream};
use quote::{ToTokens, quote};

use crate::model::{Absence, Field, Literal, Scalar, Spec, Type};

/// The type of the field for a key.
pub(super) fn field_type(spec: &Spec, field: &Field) -> TokenStream {
    let ty = value_type(spec, field.ty);
    if spec.absence(field) == Absence::None { quote!(Option<#ty>) } else { ty }
}

pub(super) fn value_type(spec: &Spec, ty: Type) -> TokenStream {
    match ty {
        Type::Scalar(Scalar::Int32) => quote!(i32),
        Type::Scalar(Scalar::Int64) => quote!(i64),
        Type::Scalar(Scalar::Bool) => quote!(bool),
        Type::Scalar(Scalar::Str) => quote!(String),
        Type::Scalar(Scalar::Float) => quote!(f32),
        Type::Array(scalar, length) => {
            let item = value_type(spec, Type::Scalar(scalar));
            match length.map(Token::usize_unsuffixed) {
                Some(length) => quote!([#item; #length]),
                None => quote!(Vec<#item>),
            }
        }
        Type::Struct(index) => spec.structs[index].rust.to_token_stream(),
        Type::List(index) => {
            let item = &spec.structs[index].rust;
            quote!(Vec<#item>)
        }
        Type::Enum(index) => spec.enums[index].rust.to_token_stream(),
        Type::Version => quote!(Version),
    }
}

/// What a field holds before a document sets it.
pub(super) fn initial(spec: &Spec, field: &Field) -> TokenStream {
    if spec.absence(field) == Absence::None {
        return quote!(None);
    }
    match (field.ty, &field.default) {
        (Type::Enum(index), default) => {
            let (name, variants) = (&spec.enums[index].rust, &spec.enums[index].variants);
            let chosen = variants.iter().find(
                |variant| matches!(default, Some(Literal::Str(value)) if *value == variant.value),
            );
            let variant = &chosen.unwrap_or(&variants[0]).rust;
            quote!(#name::#variant)
        }
        (Type::Version, _) if spec.version.is_some() => quote!(VERSION),
        (_, Some(default)) => owned(default),
        (Type::Scalar(Scalar::Int32 | Scalar::Int64), None) => quote!(0),
        (Type::Scalar(Scalar::Bool), None) => quote!(false),
        (Type::Scalar(Scalar::Float), None) => quote!(0.0),
        (Type::Scalar(Scalar::Str), None) => quote!(String::new()),
        (Type::List(_) | Type::Array(_, None), None) => quote!(Vec::new()),
        (Type::Array(..), None) => quote!(Default::default()),
        (ty @ (Type::Struct(_) | Type::Version), None) => {
            let name = value_type(spec, ty);
            quote!(#name::default())
        }
    }
}

/// Whether [`initial`] is the `Default` of the field's type.
pub(super) fn starts_as_default(spec: &Spec, field: &Field) -> bool {
    spec.absence(field) == Absence::None
        || match (field.ty, &field.default) {
            (Type::Enum(_), _) => false,
            (Type::Version, _) => spec.version.is_none(),
            (_, None | Some(Literal::Int(0) | Literal::Bool(false))) => true,
            (_, Some(Literal::Float(value))) => value.to_bits() == 0,
            (_, Some(Literal::Str(text))) => text.is_empty(),
            (_, Some(_)) => false,
        }
}

/// `value` as an expression whose strings are `String`s.
pub(super) fn owned(value: &Literal) -> TokenStream {
    match value {
        Literal::Int(value) => Token::i64_unsuffixed(*value).into_token_stream(),
        Literal::Float(value) => Token::f32_unsuffixed(*value).into_token_stream(),
        Literal::Bool(value) => quote!(#value),
        Literal::Str(text) if text.is_empty() => quote!(String::new()),
        Literal::Str(text) => quote!(String::from(#text)),
        Literal::Array(items) => {
            let items = items.iter().map(owned);
            quote!([#(#items),*])
        }
    }
}
