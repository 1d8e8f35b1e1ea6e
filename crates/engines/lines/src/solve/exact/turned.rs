//! The solutions that a turn of the board leaves unchanged, as a problem of their own. A cell is a
//! queen with its images, and a row or a column stands for its image too.

use bezzel_runtime::symmetry::Image;
use bezzel_runtime::turns::{self, Symmetry};
use bezzel_runtime::{Board, Error, Job, Square, rules};

use super::problem::Problem;
use crate::solve::frame::Frame;

/// The turns that bring a queen to the others of its cell.
pub(super) fn images(turn: Symmetry) -> Vec<Image> {
    let (half, quarter) = (turns::image(Symmetry::HalfTurn), turns::image(Symmetry::QuarterTurn));
    match turns::order(turn) {
        2 => vec![half],
        _ => vec![half, quarter, Image { flips: quarter.flips.map(|flips| !flips), ..quarter }],
    }
}

/// The problem, and how many symmetric solutions of `board` each of its own stands for.
pub(super) fn problem(board: &Board, turn: Symmetry, job: &Job) -> Result<(Problem, u128), Error> {
    turns::require(board, turn)?;
    let (rows, columns, images, order) =
        (board.rows(), board.columns(), images(turn), turns::order(turn));
    let images_of = |square| images.iter().map(move |image| image.of(square, rows, columns));
    let mut turned = board.clone();
    // Two queens on a diagonal of one kind would have images on one of the other.
    if order == 4 && !board.moves().has_mirror() {
        turned.set_rules(format!("{} + queen", board.rules()).parse()?)?;
    }
    let fits = turns::fits(board, turn);
    let centre = (fits && board.queens() % order == 1).then(|| Square::new(rows / 2, columns / 2));
    for queen in board.placed().flat_map(images_of).chain(centre) {
        turned.place(queen)?;
    }
    let missing = board.queens().checked_sub(turned.placed().len() as u32);
    let Some(missing) = missing.filter(|it| fits && it % order == 0 && turned.conflict().is_none())
    else {
        return Ok((Problem::over(board, Vec::new(), 0, &[], job)?, 0));
    };

    let (frame, moves) = (Frame::new(&turned), turned.moves());
    let is_apart = |a, b| rules::attack(moves, a, b, columns).is_none();
    let is_free = |at| frame.admits(at) && turned.placed().all(|queen| is_apart(queen, at));
    let is_cell =
        |&at: &Square| is_free(at) && images_of(at).all(|it| is_free(it) && is_apart(at, it));
    let width = if order == 2 { columns } else { columns / 2 };
    let squares = (0..rows / 2 * width).map(|index| Square::new(index / width, index % width));
    let mut cells: Vec<Square> = squares.filter(is_cell).collect();
    // Four queens and their mirror image take the very same rows, columns and diagonals. Where
    // nothing else attacks, one cell serves for both, and so counts twice.
    let has_twin = |at: &Square| is_cell(&Square::new(at.column, at.row));
    let merges = order == 4 && !moves.has_others() && cells.iter().all(has_twin);
    cells.retain(|at| !merges || at.row < at.column);
    let problem = Problem::over(&turned, cells, missing / 2, &images, job)?;
    Ok((problem, if merges { 1 << (missing / 4) } else { 1 }))
}
