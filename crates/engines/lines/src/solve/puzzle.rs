//! Makes puzzles: boards with exactly one solution, and no clue to spare.

use std::ops::RangeInclusive;

use bezzel_runtime::{Board, Error, Job, Rules, Square, error, names};
use fastrand::Rng;

use crate::solve::region_puzzle::{self, Difficulty};
use crate::solve::solve;

/// Smaller boards have no solution to hide, or only one. Larger ones take too long.
const PUZZLE_SIZES: RangeInclusive<u32> = 4..=40;
const SIZES_WITH_REGIONS: RangeInclusive<u32> = 6..=15;

/// What a puzzle shows, so that only one solution is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clues {
    /// Some queens of the solution.
    #[default]
    Queens,
    /// Blocked squares.
    Blocks,
    /// Connected regions of at least two squares, from which deduction finds the solution.
    Regions,
}

/// Starts from a random solution with every possible clue, and drops each clue in turn unless that
/// lets in a second solution. A clue that is needed stays needed when others go, so one pass is
/// enough. Only regions have a `difficulty`, and `region_puzzle` makes those.
///
/// # Errors
///
/// If `size` is out of range, the `rules` allow no solution of that size, or the job is stopped.
pub fn puzzle(
    size: u32,
    rules: Rules,
    kind: Clues,
    difficulty: Difficulty,
    seed: u64,
    job: &Job,
) -> Result<Board, Error> {
    let (sizes, what) = if kind == Clues::Regions {
        (SIZES_WITH_REGIONS, " with regions")
    } else {
        (PUZZLE_SIZES, "")
    };
    if !sizes.contains(&size) {
        let (least, most) = sizes.into_inner();
        return Err(error::past_limit(format!(
            "a puzzle{what} has a side from {least} to {most}, not {size}"
        )));
    }
    let (rng, empty) = (&mut Rng::with_seed(seed), Board::new(size)?.set_rules(rules)?.clone());
    // Which solution is found must not depend on the threads. The answers below are only yes or no.
    let hide = |rng: &mut Rng| {
        let hidden = solve(&empty, Some(rng.u64(..)), &job.step(0.0).with_threads(1))?;
        hidden.map(|it| Vec::from_iter(it.queens())).ok_or_else(|| {
            error::unfit_board(format!(
                "`{rules}` has no solution of size {size}, so it has no puzzle"
            ))
        })
    };
    let [keep, defy] = match kind {
        Clues::Queens => [Board::place, Board::block],
        Clues::Blocks => [Board::block, Board::place],
        Clues::Regions => return region_puzzle::grow(&empty, difficulty, hide, rng, job),
    };
    let queens = hide(rng)?;
    let squares = (0..size * size).map(|index| Square::new(index / size, index % size));
    let mut clues: Vec<_> =
        squares.filter(|square| queens.contains(square) == (kind == Clues::Queens)).collect();
    rng.shuffle(&mut clues);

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

names!(Clues { Queens = "queens", Blocks = "blocks", Regions = "regions" });
