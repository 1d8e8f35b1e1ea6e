//! Internal to Bezzel, with no stable API: add the `bezzel` crate instead.
//!
//! This crate is the one home of the rules, for both the code generator and the engines. [`Moves`]
//! says how a piece attacks. `language.rs` reads and prints it as text such as `queen + ride(1,2)`,
//! and holds the names of the pieces. `attack.rs` says which squares attack which, and
//! `starts.rs` how symmetry shortens a count.
//!
//! Every piece attacks along rows and columns. It may have either kind of diagonal, and some *other
//! moves*. Most engines treat the four directions as lines that hold one queen each, and get the
//! rest as a list of [`Step`]s.

#![forbid(unsafe_code)]

mod attack;
mod language;
mod moves;
mod starts;

pub use attack::{Attack, Step};
pub use language::ParseError;
pub use moves::{Move, Moves};
pub use starts::{Start, starts};
