//! The code that [`solver!`](crate::solver) generates, as text.
//!
//! ```
//! let source = bezzel::emit::module_for(&bezzel::Board::new(6)?)?;
//! assert!(source.contains("pub mod queens_6"));
//! # Ok::<(), bezzel::Error>(())
//! ```
//!
//! The text may change between releases.

use bezzel_codegen::{Capacity, Size, Spec};
use bezzel_runtime::board::is_unconstrained;
use bezzel_runtime::error;

use crate::{Board, Error};

/// What `solver!` expands to for the rows, columns, number of queens and rules of `board`.
///
/// ```
/// let source = bezzel::emit::module_for(bezzel::Board::rectangle(5, 7)?.set_queens(3))?;
/// assert!(source.contains("FixedBoard<5, 7, 3>"));
/// # Ok::<(), bezzel::Error>(())
/// ```
///
/// # Errors
///
/// Unless the board is empty, its sides are from 1 to 32, and its queens from 1 to the shorter one.
pub fn module_for(board: &Board) -> Result<String, Error> {
    Ok(shape(board)?.source())
}

/// The same with `standalone = true`: the nested loops alone, which need nothing but `core`.
///
/// # Errors
///
/// As for [`module_for`].
pub fn loops_for(board: &Board) -> Result<String, Error> {
    Ok(shape(board)?.loops_source())
}

/// A program with no dependency that prints the first three solutions and the count.
///
/// # Errors
///
/// As for [`module_for`].
pub fn standalone_for(board: &Board) -> Result<String, Error> {
    Ok(shape(board)?.program_source())
}

/// A function to paste into a program with no dependency, in safe Rust of any edition:
///
/// ```text
/// fn count(rows: &[u32]) -> u64
/// ```
///
/// It counts the classic solutions of a square board with up to `largest` rows, where bit `c` of
/// `rows[r]` says that row `r`, column `c` is open. It keeps its helpers in a module `batches`.
///
/// # Errors
///
/// Unless `largest` is from 1 to 16.
pub fn count_function(largest: u32) -> Result<String, Error> {
    Ok(capacity(largest)?.count_source())
}

/// Like [`count_function`], for a function that calls `visitor` with the column of each row's
/// queen, for every solution in lexicographic order, until that returns `false`:
///
/// ```text
/// fn visit<F: FnMut(&[u32]) -> bool>(rows: &[u32], visitor: F)
/// ```
///
/// # Errors
///
/// Unless `largest` is from 1 to 16.
pub fn visit_function(largest: u32) -> Result<String, Error> {
    Ok(capacity(largest)?.visit_source())
}

fn capacity(largest: u32) -> Result<Capacity, Error> {
    Capacity::new(largest)
        .ok_or_else(|| error::past_limit(format!("sizes go from 1 to {}", Capacity::MAX)))
}

fn shape(board: &Board) -> Result<Spec, Error> {
    if !is_unconstrained(board) {
        return Err(error::unfit_board(
            "code is generated for an empty board, and takes blocked squares and queens as it runs",
        ));
    }
    let sides = [side(board.rows())?, side(board.columns())?];
    Spec::new(sides, Some(board.queens()), *board.moves()).map_err(error::unfit_board)
}

fn side(size: u32) -> Result<Size, Error> {
    Size::new(size).ok_or_else(|| error::past_limit(format!("sizes go from 1 to {}", Size::MAX)))
}
