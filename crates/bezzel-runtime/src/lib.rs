//! Internal to Bezzel: add the `bezzel` crate instead, which re-exports the stable part.
//!
//! The board, placements and errors, and every solver that takes its size at run time.

#![forbid(unsafe_code)]

mod board;
mod check;
mod control;
mod error;
pub mod generic;
pub mod masks;
mod placement;
mod rules;
mod safe;
mod square;
mod threads;
pub mod unique;

pub use board::Board;
pub use check::{Attack, Violation};
pub use control::Control;
pub use error::Error;
pub use placement::Placement;
pub use rules::Rules;
pub use safe::SafeSquares;
pub use square::{Diagonal, Square};
pub use threads::Threads;
