//! Syntax for what repeats with every case. Building it is several times quicker than parsing it.

use enumgen_support::names::Name;
use enumgen_support::{docs, render};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use syn::{Arm, Attribute, Expr, Pat, Path};

use crate::model::Case;

pub(super) fn print(items: impl IntoIterator<Item = syn::Item>) -> String {
    let items = items.into_iter().collect();
    render::print(&syn::File { shebang: None, frontmatter: None, attrs: Vec::new(), items })
}

pub(super) fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// The `///` lines for safe Markdown.
pub(super) fn doc(markdown: &str) -> Vec<Attribute> {
    let line = |line: &str| {
        let lit = syn::Lit::Str(syn::LitStr::new(&[" ", line].concat(), Span::call_site()));
        let value = Expr::Lit(syn::ExprLit { attrs: Vec::new(), lit });
        attribute(
            syn::MetaNameValue { path: ident("doc").into(), eq_token: Default::default(), value }
                .into(),
        )
    };
    markdown.lines().map(line).collect()
}

/// `#[name(tokens)]`
pub(super) fn list(name: &str, tokens: TokenStream) -> Attribute {
    let delimiter = syn::MacroDelimiter::Paren(Default::default());
    attribute(syn::MetaList { path: ident(name).into(), delimiter, tokens }.into())
}

fn attribute(meta: syn::Meta) -> Attribute {
    Attribute {
        pound_token: Default::default(),
        style: syn::AttrStyle::Outer,
        bracket_token: Default::default(),
        meta,
    }
}

/// Upstream's `prose`, if it has any, and then a paragraph of `ours`.
pub(super) fn described(prose: &str, ours: String) -> String {
    if prose.trim().is_empty() {
        return ours;
    }
    let prose = docs::prose(prose);
    if prose.is_empty() { ours } else { prose + "\n\n" + &ours }
}

pub(super) fn case_doc(case: &Case) -> String {
    described(&case.doc, ["Written ", &docs::code(&case.string), "."].concat())
}

/// Decimal, or hexadecimal where the value is more likely a pattern of bits than a count.
pub(super) fn integer(value: i128) -> Literal {
    if value < 0x1_0000 || value % 1000 == 0 {
        Literal::i128_unsuffixed(value)
    } else {
        hexadecimal(value)
    }
}

pub(super) fn hexadecimal(value: i128) -> Literal {
    let mut digits = format!("{:x}", value.unsigned_abs());
    (1..digits.len()).rev().skip(3).step_by(4).for_each(|position| digits.insert(position, '_'));
    let sign = if value < 0 { "-" } else { "" };
    format!("{sign}0x{digits}").parse().expect("it is a literal")
}

pub(super) fn literal(literal: Literal) -> Expr {
    Expr::Lit(verbatim(literal))
}

pub(super) fn literal_pattern(literal: Literal) -> Pat {
    Pat::Lit(verbatim(literal))
}

fn verbatim(literal: Literal) -> syn::ExprLit {
    syn::ExprLit { attrs: Vec::new(), lit: syn::Lit::Verbatim(literal) }
}

pub(super) fn path(path: Path) -> syn::ExprPath {
    syn::ExprPath { attrs: Vec::new(), qself: None, path }
}

/// `Self::name`, which is both an expression and a pattern.
pub(super) fn member(name: &Name) -> syn::ExprPath {
    let mut member = Path::from(ident("Self"));
    member.segments.push(name.ident().into());
    path(member)
}

pub(super) fn named_type(name: Ident) -> syn::Type {
    syn::Type::Path(syn::TypePath { attrs: Vec::new(), qself: None, path: name.into() })
}

/// `function(argument)`
pub(super) fn call(function: Path, argument: Expr) -> Expr {
    Expr::Call(syn::ExprCall {
        attrs: Vec::new(),
        func: Box::new(Expr::Path(path(function))),
        paren_token: Default::default(),
        args: [argument].into_iter().collect(),
    })
}

/// `&[elements]`
pub(super) fn slice(elements: impl Iterator<Item = Expr>) -> Expr {
    let array = syn::ExprArray {
        attrs: Vec::new(),
        bracket_token: Default::default(),
        elems: elements.collect(),
    };
    Expr::Reference(syn::ExprReference {
        attrs: Vec::new(),
        and_token: Default::default(),
        mutability: None,
        expr: Box::new(Expr::Array(array)),
    })
}

/// `&[("text", Self::name), ...]`
pub(super) fn table<'a>(rows: impl Iterator<Item = (&'a str, &'a Name)>) -> Expr {
    slice(rows.map(|(text, name)| {
        Expr::Tuple(syn::ExprTuple {
            attrs: Vec::new(),
            paren_token: Default::default(),
            elems: [literal(Literal::string(text)), Expr::Path(member(name))].into_iter().collect(),
        })
    }))
}

pub(super) fn arm(pat: Pat, body: Expr) -> Arm {
    Arm {
        attrs: Vec::new(),
        pat,
        fat_arrow_token: Default::default(),
        body: Box::new(body),
        comma: None,
    }
}

/// A body that is `match subject { arms }`.
pub(super) fn matching(subject: &str, arms: Vec<Arm>) -> Vec<syn::Stmt> {
    let expression = syn::ExprMatch {
        attrs: Vec::new(),
        match_token: Default::default(),
        expr: Box::new(Expr::Path(path(ident(subject).into()))),
        brace_token: Default::default(),
        arms,
    };
    vec![syn::Stmt::Expr(Expr::Match(expression), None)]
}
