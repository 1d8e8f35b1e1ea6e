//! Internal to Bezzel: add the `bezzel` crate instead, and call `bezzel::solver!`.

#![forbid(unsafe_code)]

use proc_macro::TokenStream;

// The documentation is on the re-export in `bezzel`, where its examples can run.
#[allow(missing_docs)]
#[proc_macro]
pub fn solver(input: TokenStream) -> TokenStream {
    syn::parse_macro_input!(input as bezzel_codegen::Request).expand().into()
}
