//! The part of a generated solver's count that does not depend on its size: symmetry, and the shapes
//! that have no generated counter.

use bezzel_runtime::masks::{Masks, low_bits, ones};
use bezzel_runtime::{Job, Moves, backtrack, generic, symmetry};
use bezzel_shapes::Batched;

use crate::solver::{BATCHED_NODE_SECONDS, best_isa};

/// Counts the solutions on the `open` squares, where every row needs a queen. `search` gets a few
/// boards that stand for all of them by symmetry.
pub fn count_by_symmetry<const ROWS: usize>(
    open: [u32; ROWS],
    columns: u32,
    moves: Moves,
    search: fn(&[u64]) -> u128,
) -> u128 {
    let (open, required) = (open.map(u64::from).to_vec(), low_bits(ROWS as u32));
    sum_of_parts(&Masks { open, required, columns, queens: ROWS as u32, moves }, search)
}

pub(crate) fn sum_of_parts(masks: &Masks, search: impl Fn(&[u64]) -> u128) -> u128 {
    let parts = symmetry::parts_for(masks, BATCHED_NODE_SECONDS).into_iter();
    parts.map(|(part, copies)| u128::from(copies) * search(&part.open)).sum()
}

/// Counts on this thread, by a search that takes the shape at run time. `open` has the open squares
/// of each row, and `required` a bit for each row that needs a queen.
pub fn count_shape(
    open: &[u64],
    required: u32,
    columns: usize,
    queens: usize,
    moves: Moves,
) -> u128 {
    let required = u64::from(required) & low_bits(open.len() as u32);
    // A `Board` cannot say that a row with no open square needs a queen.
    if ones(required).any(|row| open[row as usize] == 0) {
        return 0;
    }
    let (columns, queens) = (columns as u32, queens as u32);
    let masks = Masks { open: open.to_vec(), required, columns, queens, moves };
    let job = Job::default().with_isa(best_isa()).with_threads(1);
    match Batched::takes(&moves) {
        true => masks.to_board().and_then(|board| Batched::new(&board)?.count(&job)),
        false => backtrack::count(
            masks.reduce_by_symmetry(),
            generic::count,
            generic::NODE_SECONDS,
            &job,
        ),
    }
    .expect("the macro checks the shape, and nothing can stop this job")
}
