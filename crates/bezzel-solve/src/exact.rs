//! The exact solver: a complete search over the open squares, for a board of any width.

mod enumerate;
mod parallel;
mod problem;
mod search;
mod state;

pub use enumerate::{count, visit};
pub(crate) use parallel::decide;
pub(crate) use problem::Problem;
pub(crate) use search::{Search, Verdict};
