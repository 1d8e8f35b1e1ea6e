//! Internal to Bezzel, with no stable API: add the `bezzel` crate instead.
//!
//! This crate supports the solvers that the `solver!` macro generates, each for one fixed board
//! size. The macro writes only the parts of a search that depend on the size. The rest is ordinary
//! code, and is here:
//!
//! - `board.rs` has [`FixedBoard`], the board type that a generated solver takes.
//! - `solver.rs` has [`Solver`], which holds one size's generated functions as pointers. It adds
//!   ordered listing on top of them. [`Solvers`] picks the one that fits a
//!   board at run time.
//! - `shape.rs` applies symmetry to a count, and counts the shapes that have no generated counter.
//! - `leaves.rs` sorts the solutions that the SIMD search finds, since they come in no order.
//!
//! Generated code reaches these through [`__private`], which the `bezzel` crate re-exports.
//!
//! [`built_in`] calls the macro for every size that the library's `generated` engine supports. That
//! code is slow to compile, so it lives in this crate, which seldom changes and which Cargo can
//! build in parallel with the others.

#![forbid(unsafe_code)]

// Generated code refers to `::bezzel::…`. This alias makes those paths work inside this crate too.
extern crate self as bezzel;

mod board;
pub mod built_in;
mod leaves;
mod shape;
mod solver;

pub use bezzel_macros::solver;
pub use bezzel_runtime::{Board, Error, Placement};
pub use board::FixedBoard;
pub use solver::{Solver, Solvers};

/// All that generated code uses beyond the documented API.
pub mod __private {
    pub use bezzel_runtime::Moves;
    pub use bezzel_simd::{Batch, Isa, Levels, Simd, Vector, collect_leaves, count_leaves};

    pub use crate::board::{from_masks, open_squares, required_rows};
    pub use crate::leaves::Leaves;
    pub use crate::shape::{count_by_symmetry, count_shape};
    pub use crate::solver::{Solver, Solvers, best_isa};
}
