//! Internal to Bezzel, with no stable API: add the `bezzel` crate instead.
//!
//! This crate writes the Rust code of an N-Queens solver for one board. Its input is a [`Spec`],
//! which is a shape, a number of queens and the rules, or a [`Request`], which is a parsed
//! call of the `solver!` macro. It is an ordinary library and not a procedural macro, so that the
//! macro, `bezzel emit` and the snapshot tests can all call it and get the same code.
//!
//! ```text
//! solver!(mod eight, size = 8)  --parse.rs-->  Request  --plan.rs-->  masks  --module.rs-->  tokens
//! ```
//!
//! A generated module holds three backtracking searches, each written by one file:
//!
//! - `loops.rs`: nested loops, one for each row, that visit the solutions in lexicographic order.
//! - `batched.rs`: a counter that advances many partial boards at once, one in each SIMD lane.
//! - `collected.rs`: the same search, but it remembers the queens, so that it can list solutions.
//!
//! The counter needs a queen in every row, and the lister one in every column too. Other shapes go
//! without them.
//!
//! All three keep the attacked squares of a row as bitmasks, and know nothing of the rules.
//! `plan.rs` derives the masks from those, and the expressions that update them. `symmetry.rs` writes
//! what shortens a count. The module calls into `bezzel-fixed` at run time.
//!
//! Three more files write code that depends on no crate. `standalone.rs` writes the module for
//! `standalone = true`. For online judges, `program.rs` writes a whole program for one size, and
//! `functions.rs` single functions that accept any size up to a [`Capacity`]. `print.rs` formats any of these as source text.
//!
//! To learn this crate, read its output first: run `bezzel emit 6`, with `docs/learning.md` beside
//! it. Doc comments inside `quote!` are part of that output, and the snapshot tests cover them.

#![forbid(unsafe_code)]

mod batched;
mod collected;
mod functions;
mod loops;
mod module;
mod parse;
mod plan;
mod print;
mod program;
mod spec;
mod standalone;
mod symmetry;
mod tokens;

pub use functions::Capacity;
pub use parse::Request;
pub use spec::{Size, Spec};
