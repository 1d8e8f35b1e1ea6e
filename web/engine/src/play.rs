//! What the view Play asks about a board.

use std::time::Duration;

use bezzel::{Board, Counter, Error, Outcome, Solver, Square};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::board::{lines, pairs, squares, to_page};
use crate::{Result, reporting, tell};

/// The library forecasts times for native code, and WebAssembly takes about this many times as long.
const SLOWDOWN: f64 = 2.0;

/// A count of fewer seconds needs nothing to show before it.
const QUICK_SECONDS: f64 = 0.3;

/// The time for a first look at a board that is slow to count.
const GLANCE: Duration = Duration::from_millis(300);

/// The longest side that is played square by square. Larger boards are only drawn.
const LARGEST_PLAYED: u32 = 32;

/// Past this side, even a rough estimate takes seconds.
const LARGEST_ESTIMATED: u32 = 128;

fn side(board: &Board) -> u32 {
    board.rows().max(board.columns())
}

/// How long a count would take. It is infinite if the board is past the limits of counting.
pub(crate) fn seconds_to_count(board: &Board) -> f64 {
    Counter::new().forecast(board).map_or(f64::INFINITY, |it| SLOWDOWN * it.rough_seconds)
}

pub(crate) fn attacks(board: &Board) -> Result {
    let (safe, queens) = (board.safe_squares(), Vec::from_iter(board.placed()));
    let shown = squares(board).take_while(|_| side(board) <= LARGEST_PLAYED);
    let is_attacked =
        |at: &Square| board.allows(*at) && !safe.contains(*at) && !queens.contains(at);
    Ok(json!({
        "attacked": pairs(shown.filter(is_attacked)), "safe": safe.count()?.to_string(),
        "lines": lines(board, &queens), "conflict": board.conflict().map(|why| why.to_string()),
    }))
}

/// The exact count, if it is expected within `patience` seconds. Before a slow one, or in its place,
/// come a solution as proof that there is one, and an estimate.
pub(crate) fn count(board: &Board, patience: f64) -> Result {
    let exact = |count: u128| Ok(json!({ "exact": count.to_string() }));
    let seconds = seconds_to_count(board);
    if board.conflict().is_some() {
        return exact(0);
    }
    if seconds > QUICK_SECONDS {
        let mut known = json!({ "seconds": seconds });
        tell(&known);
        if matches!(Solver::new().solve(board)?, Outcome::Impossible) {
            return exact(0);
        }
        known["hasSolution"] = true.into();
        tell(&known);
        let estimate =
            (side(board) <= LARGEST_ESTIMATED).then(|| Counter::new().estimate(board, 0, GLANCE));
        if let Some(Ok(estimate)) = estimate
            && estimate.relative_error.is_finite()
        {
            known["estimate"] =
                json!({ "log10": estimate.log10_count, "error": estimate.relative_error });
        }
        if seconds > patience {
            return Ok(known);
        }
        tell(&known);
    }
    exact(Counter::new().control(&reporting()).count(board)?)
}

/// Each square's share of the solutions: exact if that takes a few seconds, and otherwise rough.
pub(crate) fn shares(board: &Board) -> Result {
    const PATIENCE: Duration = Duration::from_secs(5);
    let counter = Counter::new().control(&reporting());
    let is_near = seconds_to_count(board) < QUICK_SECONDS;
    match is_near.then(|| counter.clone().timeout(PATIENCE).heat(board)) {
        None | Some(Err(Error::TimedOut)) => {
            let shares = counter.estimate_heat(board)?;
            Ok(json!({ "shares": Vec::from_iter(shares.iter_rows()) }))
        }
        Some(heat) => {
            let heat = heat?;
            let queens: u128 = heat.iter_rows().flatten().sum();
            let solutions = (queens as f64 / f64::from(board.queens())).max(1.0);
            let table = |cell: &dyn Fn(&u128) -> Value| -> Value {
                heat.iter_rows().map(|row| Value::from_iter(row.iter().map(cell))).collect()
            };
            Ok(json!({
                "shares": table(&|&count| (count as f64 / solutions).into()),
                "counts": table(&|count| count.to_string().into()),
            }))
        }
    }
}

pub(crate) fn completion(board: &Board, solver: Solver) -> Result<Option<Vec<Square>>> {
    Ok(match solver.control(&reporting()).solve(board)? {
        Outcome::Found(solution) => Some(solution.queens().collect()),
        Outcome::Impossible | Outcome::Undecided => None,
    })
}

pub(crate) fn solve(board: &Board, seed: u64) -> Result {
    let queens = completion(board, Solver::new().seed(seed))?;
    Ok(json!({ "queens": queens.map(|queens| pairs(queens.into_iter())) }))
}

#[derive(Deserialize)]
pub(crate) struct Puzzle {
    size: u32,
    /// With none, the usual ones for the clues.
    rules: Option<String>,
    clues: String,
    difficulty: String,
    seed: u64,
}

pub(crate) fn puzzle(Puzzle { size, rules, clues, difficulty, seed }: &Puzzle) -> Result {
    let solver = Solver::new().seed(*seed).difficulty(difficulty.parse()?).control(&reporting());
    to_page(&match rules {
        Some(rules) => solver.puzzle_under(rules.parse()?, *size, clues.parse()?),
        None => solver.puzzle(*size, clues.parse()?),
    }?)
}
