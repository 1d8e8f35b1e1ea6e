//! Internal to Bezzel: add the `bezzel` crate instead, which re-exports the stable part.
//!
//! This crate holds what the other crates share, and the solvers that take a board's size at run
//! time instead of having code generated for it.
//!
//! **The problem.** A [`Board`] describes a puzzle, under some [`Rules`]. A [`Placement`] is an
//! answer: the column of each row's queen. `check` tests queens against a board, and [`safe`]
//! counts the squares that no queen attacks. A square is *open* if a queen may still stand on it.
//!
//! **Running work.** An *engine* is one way to count or list solutions. It gets a [`Job`], which
//! holds its threads, its time-out, and the [`Control`] through which a caller watches or cancels
//! it. [`pool`] starts the threads, and [`clock`] reads the time.
//!
//! **Backtracking.** [`masks`] turns a board into one bitmask for each row, and [`generic`]
//! searches those row by row. [`tree`] predicts the size of such a search. With that, [`agenda`]
//! cuts it into *pieces*: copies of the board with fewer open squares, each quick to search.
//! [`symmetry`] finds the boards that stand for the rest, [`backtrack`] counts their pieces on
//! several threads, and a listing stores each piece's solutions
//! in a [`Chunk`]. [`turns`] counts the solutions that a rotation leaves unchanged, from which
//! [`unique`] derives the count up to symmetry.
//!
//! The facade re-exports `Board` and other types, so their public methods are stable API.
//! Operations that only sibling crates need are therefore free functions, such as
//! [`board::wide`].

#![forbid(unsafe_code)]

pub mod agenda;
pub mod backtrack;
pub mod bits;
pub mod board;
mod check;
mod chunk;
pub mod clock;
mod control;
pub mod error;
pub mod generic;
mod grid;
mod job;
pub mod masks;
pub mod placement;
pub mod pool;
mod published;
mod regions;
pub mod rules;
pub mod safe;
pub mod square;
pub mod symmetry;
pub mod text;
pub mod tree;
pub mod turns;
pub mod unique;

pub use board::Board;
pub use check::Violation;
pub use chunk::Chunk;
pub use control::Control;
pub use error::{Error, UnsupportedKind};
pub use grid::Grid;
pub use job::Job;
pub use placement::Placement;
pub use published::published_count;
pub use regions::Regions;
pub use rules::{Attack, Moves, Rules};
pub use safe::SafeSquares;
pub use square::{Diagonal, Square};
