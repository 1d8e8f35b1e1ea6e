//! Finds one solution of a board, or *refutes* it: proves that it has none. `solver` tries three
//! methods in order, and checks the solution before it returns it.
//!
//! - `construct` has closed formulas for the empty board.
//! - `local` is local search, for a large board with plenty of room. It cannot refute.
//! - `exact` is backtracking with forward checking, for everything else. On a hard board it gets
//!   help from the LP bound of [`weights`](crate::weights).
//!
//! Local search works on a *frame* (`frame`): the queens so far, and the diagonals that they take.
//! The exact search turns a frame into a *problem*, a numbered list of the squares that are still
//! open.
//!
//! Counts and listings use this module too. [`Pruning`] and [`few_solutions`] run the exact search
//! through all solutions, which is the `pruning` engine. [`refute`] makes a short attempt at a
//! proof of no solution before long work starts. [`puzzle()`] solves one board after another, to find
//! the clues that a puzzle needs. [`solve_in`] and [`refute_earlier`] write their searches to a proof.

mod construct;
mod earlier;
mod exact;
mod frame;
mod local;
mod puzzle;
pub mod refute;
mod region_puzzle;
mod solution;
mod solver;

pub use earlier::refute_earlier;
pub use exact::{Pruning, few_solutions};
pub use puzzle::{Clues, puzzle};
pub use region_puzzle::Difficulty;
pub use solution::{Outcome, Solution};
pub use solver::{MAX_SIDE, solve, solve_in};
