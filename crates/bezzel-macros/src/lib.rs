//! The `solver!` macro of Bezzel, which generates an N-Queens solver for a board and rules that are
//! known at compile time. Most programs add the `bezzel` crate instead, which documents the macro.
//!
//! This crate alone is enough for a solver with `standalone = true`, which uses only `core`:
//!
//! ```
//! bezzel_macros::solver!(pub mod eight, size = 8, standalone = true);
//!
//! const WAYS: u128 = eight::count(&eight::OPEN);
//! assert_eq!(WAYS, 92);
//! ```

// A procedural macro's crate can export nothing else. So all parsing and code generation is in
// `bezzel-codegen`, where `bezzel emit` and the tests can call it too.

#![forbid(unsafe_code)]

use proc_macro::TokenStream;

// The documentation is on the re-export in `bezzel`, where its examples can run.
#[allow(missing_docs)]
#[proc_macro]
pub fn solver(input: TokenStream) -> TokenStream {
    syn::parse_macro_input!(input as bezzel_codegen::Request).expand().into()
}
