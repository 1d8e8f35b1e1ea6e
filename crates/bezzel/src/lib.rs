//! A fast and trustworthy N-Queens toolkit.
//!
//! ```
//! use bezzel::{Board, Square};
//!
//! let mut board = Board::new(8)?;
//! assert_eq!(bezzel::count(&board)?, 92);
//!
//! board.place(Square::new(0, 0))?.block(Square::new(1, 4))?;
//! let solutions: Vec<String> = board.solutions()?.map(|found| found.to_string()).collect();
//! assert_eq!(solutions, ["1 6 8 3 7 4 2 5", "1 7 4 6 8 2 5 3", "1 7 5 8 2 4 6 3"]);
//! # Ok::<(), bezzel::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | describe a problem | [`Board`] |
//! | count solutions, in all or on each square | [`count()`], [`Counter`] |
//! | count on a GPU | [`Counter::device`] |
//! | list, rank or sample them | [`Lister`] |
//! | find one, or prove that there is none | [`Solver`] |
//! | find the best one for given values | [`Solver::largest`], [`Solver::smallest`] |
//! | estimate a count of any size | [`Counter::estimate`] |
//! | check one | [`Board::check`] |
//! | count unattacked squares | [`Board::safe_squares`] |
//! | make a puzzle with one solution | [`Solver::puzzle`] |
//! | watch a textbook search, step by step | the module [`trace`] |
//! | generate a solver for one shape | [`solver!`] |
//! | watch or cancel a job | [`Control`] |
//! | limit its time | the method `timeout` of any builder |
//! | read files and draw pictures | the module `formats` |
//! | store a long count, and resume it | the module `runs` |
//! | export a formula, or write a proof that VeriPB checks | the module `proofs` |
//! | get the macro's code as text | the module `emit` |
//!
//! Rows and columns count from 0 in this API, and from 1 in all text that it writes or reads.
//!
//! # Building
//!
//! The modules `formats`, `runs`, `proofs` and `emit` each have a Cargo feature of the same name.
//! The feature `generated` compiles a solver for each size, and `avx512` compiles the SIMD code for
//! that instruction set too. All are on by default. Without them every board can still be counted,
//! listed and solved, and the macro still works. The feature `gpu`, for [`Device::Gpu`], is off by
//! default.
//!
//! A debug build is slow unless this crate is optimised:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 2
//! ```
//!
//! # Inside this crate
//!
//! The engines are in internal crates, and only what is exported here is
//! stable. The builders [`Counter`], [`Lister`] and [`Solver`] hold options, check a request, and
//! pass it on. `options.rs` defines the methods that they share.
//!
//! An [`Engine`] is one way to count or list. `engine.rs` says which boards each accepts, and
//! `choice.rs` predicts their times to pick the fastest. Before a long count, `simd.rs` checks the
//! processor's vector instructions against known answers. `listing/` keeps solutions in order, with
//! the help of counts. Most other files hold one task each, such as `count.rs`, `heat.rs` and `best.rs`.

#![forbid(unsafe_code)]

mod best;
mod choice;
mod chunk;
mod count;
mod device;
#[cfg(feature = "emit")]
pub mod emit;
mod engine;
mod estimate;
#[cfg(feature = "formats")]
pub mod formats;
mod heat;
mod list;
mod listing;
mod options;
#[cfg(feature = "proofs")]
pub mod proofs;
#[cfg(feature = "runs")]
pub mod runs;
mod self_test;
mod simd;
mod solve;
pub mod trace;

/// Generates a module of solvers for one board, or for a range of sizes. Sides go from 1 to 32.
///
/// ```
/// use std::ops::ControlFlow;
/// use bezzel::FixedBoard;
///
/// bezzel::solver!(pub mod eight, size = 8);
///
/// assert_eq!(eight::count(&FixedBoard::new()), 92);
/// let first = eight::visit(&FixedBoard::new(), |columns| ControlFlow::Break(*columns));
/// assert_eq!(first, ControlFlow::Break([0, 4, 7, 5, 2, 6, 1, 3]));
/// ```
///
/// The module for `size = N` holds these, which run on the calling thread:
///
/// | Item | What it is |
/// |---|---|
/// | `SIZE: usize` | `N` |
/// | `count(&FixedBoard<N>) -> u128` | A batched SIMD counter, or the loops where the processor has no vectors |
/// | `visit(&FixedBoard<N>, impl FnMut(&[u32; N]) -> ControlFlow<B>) -> ControlFlow<B>` | Nested loops that give the column of each row's queen, for every solution in lexicographic order |
/// | `list`, with the same signature | The same solutions in the same order from a batched SIMD search, which is several times as fast when there are many |
///
/// The module for a range holds one such module `size_N` for each size. Its own `count` and
/// `visit` take a [`Board`], and fail if no size fits it or its rules differ.
///
/// ```
/// bezzel::solver!(mod small, sizes = 4..=7, rules = toroidal, simd = false);
///
/// let mut board = bezzel::Board::new(7)?;
/// assert_eq!(small::count(board.set_rules(bezzel::Rules::Toroidal)?)?, 28);
/// assert_eq!(small::size_5::count(&bezzel::FixedBoard::new()), 10);
/// # Ok::<(), bezzel::Error>(())
/// ```
///
/// A board may also be a rectangle, or have fewer queens. Its module has `ROWS`, `COLUMNS` and
/// `QUEENS` in place of `SIZE`, and its `list` is just `visit`. If rows may stay empty, a solution
/// is an array of `Option<u32>`.
///
/// ```
/// use std::ops::ControlFlow;
/// use bezzel::FixedBoard;
///
/// bezzel::solver!(mod wide, rows = 6, columns = 9);
/// bezzel::solver!(mod three, size = 4, queens = 3);
///
/// assert_eq!(wide::count(&FixedBoard::new()), 2292);
/// let first = three::visit(&FixedBoard::new(), |columns| ControlFlow::Break(*columns));
/// assert_eq!(first, ControlFlow::Break([None, Some(0), Some(3), Some(1)]));
/// ```
///
/// The macro compiles any [`Rules`]. It derives which masks the piece needs, and names them in the
/// expansion.
///
/// ```
/// bezzel::solver!(mod night, size = 11, rules = queen + ride(1, 2));
///
/// assert_eq!(night::count(&bezzel::FixedBoard::new()), 44);
/// ```
///
/// With `standalone = true`, a board is an array with a bit for each open square, and `OPEN` is the
/// empty one. The module has `ROWS`, `COLUMNS`, `QUEENS`, `OPEN`, `count` and `visit`, and a crate
/// needs only `bezzel-macros` for it. The module for a range then holds only its modules `size_N`.
///
/// ```
/// bezzel::solver!(mod eight, size = 8, standalone = true);
///
/// const WAYS: u128 = eight::count(&eight::OPEN);
/// assert_eq!(WAYS, 92);
/// ```
///
/// | Option | Meaning | Default |
/// |---|---|---|
/// | `size = 8`, or `sizes = 4..=12`, or `rows = 6, columns = 9` | The sides of the board | required |
/// | `queens = 5` | How many queens a solution has, for one board | the shorter side |
/// | `rules = queen + ride(1, 2)` | How a piece attacks, in the terms of [`Rules`] | `classic` |
/// | `standalone = true` | Only the nested loops, which need no other crate and no `std`, and a `const fn count` | `false` |
/// | `simd = 9..=12` | Which sizes get a SIMD counter and lister, which are most of the compile time: `true`, `false` or a range | `true` |
/// | `crate = my_crate::bezzel` | Where this crate is, from the root of any crate | `::bezzel` |
///
/// Numbers must be literals, since a macro runs before constants have values.
/// Attributes and doc comments before the module's name go on the module.
pub use bezzel_macros::solver;

pub use best::Best;
pub use bezzel_fixed::FixedBoard;
pub use bezzel_lines::solve::{Clues, Difficulty, Outcome, Solution};
pub use bezzel_runtime::generic::Solutions;
pub use bezzel_runtime::turns::Symmetry;
pub use bezzel_runtime::{
    Attack, Board, Control, Diagonal, Error, Grid, Placement, Regions, Rules, SafeSquares, Square,
    UnsupportedKind, Violation,
};
pub use chunk::Chunk;
pub use count::{Counter, Forecast, count};
pub use device::{Device, DeviceInfo, devices};
pub use engine::Engine;
pub use estimate::Estimate;
pub use list::Lister;
pub use listing::Listing;
pub use self_test::{Trial, self_test};
pub use simd::Simd;
pub use solve::Solver;

// For generated code alone. Nothing here is stable.
#[doc(hidden)]
pub use bezzel_fixed::__private;
