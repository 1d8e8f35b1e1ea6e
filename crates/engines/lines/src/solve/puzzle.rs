//! Makes puzzles: boards with exactly one solution, and no clue to spare.

use std::ops::RangeInclusive;

use bezzel_runtime::{Board, Error, Job, Rules, Square, error, names};
use fastrand::Rng;

use crate::solve::solve;

/// Smaller boards have no solution to hide, or only one. Larger ones take too long.
const PUZZLE_SIZES: RangeInclusive<u32> = 4..=40;

/// What a puzzle shows, so that only one solution is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clues {
    /// Some queens of the solution.
    #[default]
    Queens,
    /// Blocked squares.
    Blocks,
}

/// Starts from a random solution with every possible clue, and drops each clue in turn unless that
/// lets in a second solution. A clue that is needed stays needed when others go, so one pass is
/// enough.
///
/// # Errors
///
/// If `size` is out of range, the `rules` allow no solution of that size, or the job is stopped.
pub fn puzzle(size: u32, rules: Rules, kind: Clues, seed: u64, job: &Job) -> Result<Board, Error> {
    if !PUZZLE_SIZES.contains(&size) {
        let (least, most) = PUZZLE_SIZES.into_inner();
        return Err(error::past_limit(format!(
            "a puzzle has a side from {least} to {most}, not {size}"
        )));
    }
    let (rng, empty) = (&mut Rng::with_seed(seed), Board::new(size)?.set_rules(rules)?.clone());
    // Which solution is found must not depend on the threads. The answers below are only yes or no.
    let hidden = solve(&empty, Some(rng.u64(..)), &job.step(0.0).with_threads(1))?;
    let hidden = hidden.ok_or_else(|| {
        error::unfit_board(format!("`{rules}` has no solution of size {size}, so it has no puzzle"))
    })?;
    let queens: Vec<Square> = hidden.queens().collect();
    let squares = (0..size * size).map(|index| Square::new(index / size, index % size));
    let mut clues: Vec<_> =
        squares.filter(|square| queens.contains(square) == (kind == Clues::Queens)).collect();
    rng.shuffle(&mut clues);

    let [keep, defy] = match kind {
        Clues::Queens => [Board::place, Board::block],
        Clues::Blocks => [Board::block, Board::place],
    };
    let with_clues = |clues: &[Square]| {
        let mut board = empty.clone();
        clues.iter().try_for_each(|&clue| keep(&mut board, clue).map(drop)).map(|()| board)
    };
    let share = 1.0 / clues.len() as f64;
    for index in (0..clues.len()).rev() {
        // A second solution would have to go against the clue that was dropped.
        let clue = clues.swap_remove(index);
        if solve(defy(&mut with_clues(&clues)?, clue)?, None, &job.step(0.0))?.is_some() {
            clues.push(clue);
        }
        job.advance(share);
        job.checkpoint()?;
    }
    with_clues(&clues)
}

names!(Clues { Queens = "queens", Blocks = "blocks" });
