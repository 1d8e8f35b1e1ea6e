//! A *line* is a row, a column or a diagonal, and each of the four directions is a *family*. Give
//! each line a number, its *weight*. A square's *cost* is the sum of its four lines' weights, and
//! the *gap* is the sum of all weights. If no cost and no diagonal's weight is negative, the queens
//! of a solution cost at most the gap. So a negative gap *refutes* a board, which means that it has
//! no solution, and a square that costs more than the gap holds no queen. This test is *the bound*.
//! The weights are the dual values of the puzzle's LP relaxation, and `docs/weights.md` works
//! through an example.
//!
//! `layout` numbers a board's open squares and lines. A `node` is a subproblem in a search tree,
//! with its own weights. `bound` *relaxes* nodes: it improves their weights and applies the test,
//! to a *batch* of sixteen at once with SIMD. Floating point is used only to find weights. Every
//! conclusion is drawn from integers, in `bound/prove.rs` and `bound/force.rs`, so rounding cannot
//! cause a false proof.
//! If a node's *case* belongs to a proof, `bound/record.rs` writes those integers to it.
//!
//! `search` is backtracking with the bound at every node. `hunt` runs it in short steps until it
//! finds one solution, and has `cases` split hard nodes, for example by how many queens each of the
//! `groups` of diagonals gets. The four uses are:
//!
//! - [`Completion`] decides whether a board has a solution.
//! - [`InOrder`], in `first`, gives a large board's solutions in lexicographic order.
//! - [`best()`] finds the solution of greatest value, by branch and bound with `losses` and a
//!   `budget`.
//! - [`shares`], in `spread`, estimates how often each square is used, and [`sample()`] uses that
//!   to estimate a count by importance sampling.

mod best;
mod bound;
mod budget;
mod cases;
mod completion;
mod first;
mod groups;
mod hunt;
mod layout;
mod losses;
mod node;
mod sample;
mod search;
mod spread;

pub use best::{Best, best};
pub use completion::{Completion, suits_rules};
pub use first::{InOrder, prove_first};
pub use hunt::Verdict;
pub use layout::{MAX_SEARCHED_SIDE, MAX_SIDE};
pub(crate) use sample::{POPULATIONS, combine};
pub use sample::{Sampled, sample};
pub use spread::shares;
