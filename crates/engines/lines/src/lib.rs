//! Internal to Bezzel, with no stable API: add the `bezzel` crate instead.
//!
//! The searches that take the line with the fewest open squares next, and not the next row. Each
//! module uses only those after it.
//!
//! - [`solve`] finds one solution or proves that there is none, and makes puzzles.
//! - [`deduce`] solves a board as a person would, with a reason for each step.
//! - [`weights`] is the linear-programming bound behind hard boards, first and best solutions, and
//!   estimates.
//! - [`proof`] writes a board as a formula, and a search as a proof about it.

#![forbid(unsafe_code)]

pub mod deduce;
pub mod proof;
pub mod solve;
pub mod weights;
