//! Solutions of the empty board up to rotation and reflection.

use crate::board::{full_square, is_unconstrained};
use crate::masks::{Masks, low_bits};
use crate::symmetry::Image;
use crate::turns::{self, Symmetry};
use crate::{Board, Error, Job, Moves, Placement, error};

/// Fails unless `board` has only symmetries of a square: all eight, or the four that keep a piece
/// with one kind of diagonal.
pub fn require(board: &Board) -> Result<(), Error> {
    if is_unconstrained(board) && !board.moves().wraps && full_square(board).is_some() {
        return Ok(());
    }
    Err(error::unfit_board(
        "unique solutions are defined only for n queens on the empty n x n board, and not on a torus",
    ))
}

/// The number of symmetry classes among the `total` solutions of `board`. `fixed_by` counts those
/// that a turn leaves unchanged.
///
/// By Burnside's lemma it is the mean, over the symmetries, of the solutions that each leaves
/// unchanged. Once there are two queens, a reflection in a row or a column leaves none, and one in a
/// diagonal leaves none if they attack along both.
pub fn classes(
    board: &Board,
    total: u128,
    fixed_by: impl Fn(Symmetry) -> Result<u128, Error>,
    job: &Job,
) -> Result<u128, Error> {
    if board.rows() <= 1 {
        return Ok(total);
    }
    let (mut fixed, mut symmetries) = (total + fixed_by(Symmetry::HalfTurn)?, 4);
    if board.moves().has_mirror() {
        (fixed, symmetries) = (fixed + 2 * fixed_by(Symmetry::QuarterTurn)?, 8);
    }
    if !board.moves().has_diagonals() {
        fixed += turns::count_reflected(board, &job.step(0.0))?;
    }
    if !fixed.is_multiple_of(symmetries) {
        return Err(error::self_check(format!(
            "{total} solutions do not form whole symmetry classes"
        )));
    }
    Ok(fixed / symmetries)
}

/// Closes the right half of the first row, if the rules have a mirror. A solution with its first
/// queen there sorts after its mirror image, so it is never the first of its symmetry class.
pub fn narrow(masks: &mut Masks) {
    if let Some(first_row) = masks.open.first_mut().filter(|_| masks.moves.has_mirror()) {
        *first_row &= low_bits(masks.columns.div_ceil(2));
    }
}

/// Whether no rotation or reflection that keeps the `moves` takes this solution of the empty board
/// to an earlier one.
pub fn is_first(solution: &Placement, moves: &Moves) -> bool {
    let size = solution.rows();
    let (mut columns, mut rows) = ([0; 64], [0; 64]);
    for queen in solution.queens() {
        columns[queen.row as usize] = queen.column as usize;
        rows[queen.column as usize] = queen.row as usize;
    }
    Image::all(moves, size as u32, size as u32).skip(1).all(|Image { transposes, flips }| {
        let flip = |flips: bool, line: usize| if flips { size - 1 - line } else { line };
        let source = if transposes { &rows } else { &columns };
        (0..size)
            .map(|row| flip(flips[1], source[flip(flips[0], row)]))
            .ge(columns[..size].iter().copied())
    })
}

#[test]
fn a_total_that_breaks_the_lemma_is_reported() {
    let (board, job) = (&Board::new(8).unwrap(), &Job::default());
    let classes = classes(board, 94, |turn| turns::count(board, turn, job), job);
    assert!(matches!(classes, Err(Error::SelfCheck { .. })));
}
