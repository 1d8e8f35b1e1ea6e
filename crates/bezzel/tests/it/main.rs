//! The library as its users call it. `fallback.rs` and `one_thread.rs`, beside this folder, each
//! need a process of their own.

mod common;
mod engines;
mod exploring;
mod exports;
mod jobs;
mod learning;
mod outputs;
mod pieces;
mod proofs;
mod regions;
mod runs;
mod solver_macro;
mod solving;
mod stalls;
mod symmetry;
mod types;
mod weights;
