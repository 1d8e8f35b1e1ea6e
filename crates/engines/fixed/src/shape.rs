//! Counting for the generated solvers of rectangles and of fewer queens than rows, where they have
//! no generated counter.

use bezzel_runtime::masks::{Masks, low_bits, ones};
use bezzel_runtime::{Job, Moves, backtrack, generic};
use bezzel_shapes::Batched;

use crate::solver::best_isa;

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
        false => backtrack::count(&masks, generic::count, generic::NODE_SECONDS, &job),
    }
    .expect("the macro checks the shape, and nothing can stop this job")
}
