//! What a player should do next. A hint never blames the board's own clues.

use std::time::Duration;

use bezzel::trace::{Method, Tracer};
use bezzel::{Best, Board, Counter, Grid, Lister, Solver, Square};
use serde::Deserialize;
use serde_json::json;

use crate::board::{PageBoard, from_pairs, on_lines, pairs};
use crate::play::completion;
use crate::{Result, reporting};

/// After this long, the search for the fewest moves to take back settles for the best so far.
const PATIENCE: Duration = Duration::from_secs(3);

/// A puzzle is counted in far less time than this.
const GLANCE: Duration = Duration::from_millis(200);

/// With regions, the nearest solution is sought among so many.
const MOST_COMPARED: usize = 10_000;

/// A board with its clues, and the player's queens and crosses.
#[derive(Deserialize)]
pub(crate) struct Game {
    board: PageBoard,
    queens: Vec<[u32; 2]>,
    crosses: Vec<[u32; 2]>,
}

pub(crate) fn hint(Game { board: PageBoard(board), queens, crosses }: Game) -> Result {
    let [queens, crosses] = [queens, crosses].map(|it| Vec::from_iter(from_pairs(&it)));
    let mut played = board.clone();
    queens.iter().try_for_each(|&queen| played.place(queen).map(drop))?;
    crosses.iter().try_for_each(|&cross| played.block(cross).map(drop))?;
    if let Some(solution) = completion(&played, Solver::new())? {
        // Crossing squares out gets a player somewhere only in a puzzle, which has one solution.
        let step = Tracer::new().method(Method::Deduction).steps(&played)?.next();
        let is_only = || Counter::new().timeout(GLANCE).count(&played) == Ok(1);
        if let Some(step) = step.and_then(|step| step.deduction)
            && (step.level == 1 || step.level > 1 && is_only())
        {
            let (kind, lines) =
                (if step.level == 1 { "place" } else { "cross" }, on_lines(&played, &step.lines));
            return Ok(
                json!({ kind: pairs(step.squares.into_iter()), "reason": step.reason, "lines": lines }),
            );
        }
        let new = solution.into_iter().filter(|queen| played.placed().all(|it| it != *queen));
        return Ok(json!({ "place": pairs(new.take(1)) }));
    }

    // The solution that agrees with the most moves leaves the fewest to take back.
    let value = |at: Square| i64::from(queens.contains(&at)) - i64::from(crosses.contains(&at));
    let values = Grid::from_fn(board.rows(), board.columns(), value);
    let Some(nearest) = nearest(&board, &values)? else {
        return Ok(json!({ "isImpossible": true }));
    };
    Ok(json!({
        "lift": pairs(queens.into_iter().filter(|queen| !nearest.contains(queen))),
        "reopen": pairs(crosses.into_iter().filter(|cross| nearest.contains(cross))),
    }))
}

/// The solution with the largest sum of `values`, as far as a few seconds tell.
fn nearest(board: &Board, values: &Grid<i64>) -> Result<Option<Vec<Square>>> {
    if board.regions().is_some() {
        let listed = Lister::new().solutions(board)?.take(MOST_COMPARED);
        let solutions =
            listed.map(|it| Ok(Vec::from_iter(it?.queens()))).collect::<Result<Vec<_>>>()?;
        return Ok(solutions
            .into_iter()
            .max_by_key(|it| it.iter().map(|&at| values[at]).sum::<i64>()));
    }
    match Solver::new().control(&reporting()).timeout(PATIENCE).largest(board, values)? {
        Best::Proved { solution, .. } | Best::Undecided { so_far: Some((_, solution)), .. } => {
            Ok(Some(solution.queens().collect()))
        }
        Best::Impossible => Ok(None),
        Best::Undecided { .. } => completion(board, Solver::new()),
    }
}
