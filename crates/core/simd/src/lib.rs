//! Internal to Bezzel, with no stable API: add the `bezzel` crate instead.
//!
//! This crate lets the rest of Bezzel use SIMD instructions from safe code, and chooses the
//! instruction set at run time, so that one binary is fast on every processor. It knows nothing
//! about queens.
//!
//! An algorithm is written once, as a *kernel*: a function that is generic over the trait [`Simd`].
//! [`Isa::best`] detects what the processor has, and [`with_simd!`] calls the copy of the kernel that
//! was compiled for it: AVX-512, AVX2, NEON, WebAssembly's `simd128`, or *portable*, which is plain
//! Rust. A kernel computes with [`Vector`]s. A vector is one register that holds several integers
//! side by side, each in its own *lane*.
//!
//! - `isa.rs` detects the instruction set and dispatches to it. [`trust`] remembers whether that
//!   instruction set passed a self-test.
//! - `backend.rs` defines [`Simd`], the list of primitive operations, and `backend/` implements it
//!   for each instruction set. All of the project's `unsafe` is in these files.
//! - `vector.rs` wraps those operations as [`Vector`], with the usual operators. `word.rs` names
//!   the integer types that a lane can have.
//! - `floats.rs` has [`Floats`] and [`Ints`], which have sixteen lanes on every instruction set.
//! - `batch.rs` is a backtracking search that handles one node in each lane. The generated N-Queens
//!   solvers are built on it.

mod backend;
mod batch;
mod floats;
mod isa;
pub mod trust;
mod vector;
mod word;

pub use backend::Simd;
pub use backend::sixteen::{Mask, Sixteen};
pub use batch::{Batch, Levels, PASS, collect_leaves, count_leaves};
pub use floats::{Floats, Ints, Operand};
pub use isa::Isa;
pub use vector::{MOST_LANES, Vector};
pub use word::Word;
