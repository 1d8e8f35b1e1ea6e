//! Formats generated tokens as source text that people can read.

use proc_macro2::TokenStream;

use crate::{Capacity, Request, Spec, functions, program};

impl Spec {
    /// What `solver!` expands to for this board, as formatted source.
    pub fn source(self) -> String {
        source(Request::single(self).expand())
    }

    /// The same with `standalone = true`.
    pub fn loops_source(self) -> String {
        source(Request { standalone: true, ..Request::single(self) }.expand())
    }

    /// A program with no dependency that prints the first three solutions and the count.
    pub fn program_source(&self) -> String {
        source(program::program(self))
    }
}

impl Capacity {
    /// The source of a function `visit`, which finds the solutions in order with the same nested
    /// loops as the macro's.
    pub fn visit_source(&self) -> String {
        source(functions::visit(self))
    }

    /// The source of a function `count`, which searches in batches as the macro's code does, but
    /// leaves vectorising to the compiler.
    pub fn count_source(&self) -> String {
        source(functions::count(self))
    }
}

/// Formats `tokens`, with a blank line before each documented item and each row's loop.
fn source(tokens: TokenStream) -> String {
    let file = syn::parse2(tokens).expect("the generators emit valid Rust");
    let mut source = String::new();
    for line in prettyplease::unparse(&file).lines() {
        let starts_part =
            ["///", "'row_", "impl "].iter().any(|start| line.trim_start().starts_with(start));
        if starts_part && [";\n", "}\n", "]\n"].iter().any(|end| source.ends_with(end)) {
            source.push('\n');
        }
        source.push_str(line);
        source.push('\n');
    }
    source
}
