//! The code that the benchmarks time. This crate is not published.
//!
//! [`Method`] names each way to count or list solutions, and runs it. Most methods are engines of
//! the `bezzel` crate. The modules exist only for comparison:
//!
//! - [`textbook`] has the programs that a textbook would give, as a baseline.
//! - [`constant`] knows the size at compile time, but is no macro.
//! - [`cnf`] writes a board as a formula, so that a SAT solver can be timed on it.
//!
//! Two programs use this library. `cargo xtask bench` starts `src/bin/contender.rs` once for each
//! measurement, and `cargo bench` runs `benches/jobs.rs` under Criterion.

#![forbid(unsafe_code)]

pub mod cnf;
pub mod constant;
pub mod textbook;

/// Runs the Rust examples of the README and the manual as doctests. They are included here because
/// a published crate could not refer to files outside its own directory.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/learning.md")]
#[doc = include_str!("../../docs/library.md")]
#[doc = include_str!("../../docs/shapes.md")]
struct Manual;

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use bezzel::{Board, Counter, Engine, Lister, Placement, Simd, Square};
use clap::ValueEnum;

bezzel::solver!(mod leaper, sizes = 16..=16, rules = queen + leap(1, 3));
bezzel::solver!(mod rider, sizes = 15..=15, rules = rook + ride(1, 2));
bezzel::solver!(mod semi_queen, sizes = 13..=13, rules = rook + rising);

/// A way to count or list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Method {
    /// Backtracking over arrays of booleans.
    Textbook,
    /// Bitmasks, with the size at run time.
    Generic,
    /// Bitmasks, with the size as a const generic.
    Constant,
    /// The generated nested loops.
    Loops,
    /// The SIMD counter with its shape at run time.
    Batched,
    /// The counter for a few queens.
    Few,
    /// The generated SIMD counter or lister.
    SimdGenerated,
    /// What the macro generates here for a few new pieces, each on one size.
    Macro,
    /// The search of the line with the fewest squares.
    Pruning,
    /// The colour split.
    Split,
    /// Whatever the library chooses.
    Auto,
    /// The same, up to symmetry.
    Unique,
}

impl Method {
    /// Counts the solutions of `board`. `Textbook`, `Constant` and `Macro` use one thread.
    pub fn count(self, board: &Board, threads: usize) -> Result<u128> {
        let counter = Counter::new().threads(threads);
        let counter = match self {
            Self::Textbook => return Ok(textbook::count(board)),
            Self::Constant => return constant::count(board),
            Self::Macro => {
                let count = leaper::count(board).or_else(|_| rider::count(board));
                return Ok(count.or_else(|_| semi_queen::count(board))?);
            }
            Self::Pruning => counter.engine(Engine::Pruning),
            Self::Batched => counter.engine(Engine::Batched),
            Self::Few => counter.engine(Engine::Few),
            Self::Generic => counter.engine(Engine::Generic),
            Self::Loops => counter.engine(Engine::Generated).simd(Simd::Portable),
            Self::SimdGenerated => counter.engine(Engine::Generated),
            Self::Split => counter.engine(Engine::Split),
            Self::Auto => counter,
            Self::Unique => counter.unique(true),
        };
        Ok(counter.count(board)?)
    }

    /// The same for an empty square `board`, with no symmetry but the mirror. It counts the
    /// solutions that start in the left half twice, on boards that have no symmetry left.
    pub fn count_by_mirror(self, board: &Board, threads: usize) -> Result<u128> {
        let (size, mut left, mut middle) = (board.rows(), board.clone(), board.clone());
        for column in size / 2..size {
            left.block(Square::new(0, column))?;
            middle.block(Square::new(1, column))?;
        }
        // A first queen in the middle is its own mirror image, so the second one decides.
        let middle = match size % 2 {
            1 => self.count(middle.place(Square::new(0, size / 2))?, threads)?,
            _ => 0,
        };
        Ok(2 * (self.count(&left, threads)? + middle))
    }

    /// Lists the solutions of `board` on one thread. Returns their number, and a hash that depends
    /// on their order, by which the methods' results can be compared.
    pub fn list(self, board: &Board) -> Result<(u128, u64)> {
        let (lister, mut count, mut hash) = (Lister::new().threads(1), 0, 0u64);
        let mut take = |solution: &Placement| {
            let mix =
                |hash: u64, queen: Square| hash.wrapping_mul(31).wrapping_add(queen.column.into());
            (count, hash) = (count + 1, solution.queens().fold(hash, mix));
            ControlFlow::<()>::Continue(())
        };
        let _ = match self {
            Self::Textbook => {
                textbook::visit(board, |columns| take(&columns.iter().copied().collect()))
            }
            Self::Generic => lister.engine(Engine::Generic).visit(board, take)?,
            Self::Loops => {
                lister.engine(Engine::Generated).simd(Simd::Portable).visit(board, take)?
            }
            Self::SimdGenerated => lister.engine(Engine::Generated).visit(board, take)?,
            other => bail!("{other:?} does not list"),
        };
        Ok((count, hash))
    }
}

/// A square board with this many blocked squares, the same on every run.
pub fn blocked_board(size: u32, blocked: u32) -> Result<Board> {
    let (mut board, mut rng) = (Board::new(size)?, fastrand::Rng::with_seed(1));
    for index in rng.choose_multiple(0..size * size, blocked as usize) {
        board.block(Square::new(index / size, index % size))?;
    }
    Ok(board)
}

/// A square board with this many queens on random squares, or slightly fewer if a square is drawn
/// twice. They may attack each other. The board is the same on every run.
pub fn crowded_board(size: u32, queens: u32) -> Result<Board> {
    let (mut board, mut rng) = (Board::new(size)?, fastrand::Rng::with_seed(1));
    for _ in 0..queens {
        board.place(Square::new(rng.u32(..size), rng.u32(..size)))?;
    }
    Ok(board)
}
