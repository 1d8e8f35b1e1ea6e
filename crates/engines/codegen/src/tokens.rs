//! Small helpers that every generator uses to make tokens.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};
use syn::LitInt;

/// A number with no type suffix.
pub(crate) fn number(value: u32) -> Literal {
    Literal::u32_unsuffixed(value)
}

pub(crate) fn binary(bits: u32) -> LitInt {
    LitInt::new(&format!("{bits:#b}"), Span::call_site())
}

/// An identifier with a number at its end, such as `queen_3`.
pub(crate) fn numbered(name: &str, index: u32) -> Ident {
    format_ident!("{name}_{index}")
}

/// A doc comment, one attribute a line so that it prints as `///` lines.
pub(crate) fn doc(text: &str) -> TokenStream {
    let lines = text.lines().map(|line| format!(" {line}").trim_end().to_owned());
    quote!(#(#[doc = #lines])*)
}
