//! What a player should do next. A hint never blames the board's own clues.

use std::time::Duration;

use bezzel::{Best, Grid, Solver, Square};
use serde::Deserialize;
use serde_json::json;

use crate::board::{PageBoard, from_pairs, pairs};
use crate::play::completion;
use crate::{Result, reporting};

/// After this long, the search for the fewest moves to take back settles for the best so far.
const PATIENCE: Duration = Duration::from_secs(3);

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
        let new = solution.into_iter().filter(|queen| played.placed().all(|it| it != *queen));
        return Ok(json!({ "place": pairs(new.take(1)) }));
    }

    // The solution that agrees with the most moves leaves the fewest to take back.
    let value = |at: Square| i64::from(queens.contains(&at)) - i64::from(crosses.contains(&at));
    let values = Grid::from_fn(board.rows(), board.columns(), value);
    let nearest =
        match Solver::new().control(&reporting()).timeout(PATIENCE).largest(&board, &values)? {
            Best::Proved { solution, .. } | Best::Undecided { so_far: Some((_, solution)), .. } => {
                Some(solution.queens().collect())
            }
            Best::Impossible => None,
            Best::Undecided { .. } => completion(&board, Solver::new())?,
        };
    let Some(nearest): Option<Vec<Square>> = nearest else {
        return Ok(json!({ "isImpossible": true }));
    };
    Ok(json!({
        "lift": pairs(queens.into_iter().filter(|queen| !nearest.contains(queen))),
        "reopen": pairs(crosses.into_iter().filter(|cross| nearest.contains(cross))),
    }))
}
