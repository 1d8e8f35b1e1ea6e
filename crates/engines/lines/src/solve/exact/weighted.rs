//! A hard board, with the help of the bound from line weights.

use crate::proof::Case;
use crate::weights::{Completion, MAX_SIDE, suits_rules};
use bezzel_runtime::board::longest_side;
use bezzel_runtime::{Board, Error, Job};

use super::parallel;
use super::search::{Backtracker, Verdict};

/// The plain search runs alone for this many dead ends first, which takes some tens of
/// milliseconds.
const HEAD_START: u64 = 20_000;

/// After that, the plain search gets this many dead ends for each batch of the search with line
/// weights, or about a fifth of the time. Turns are measured in work and not by the clock, so that
/// the same seed always gives the same solution.
const DEAD_ENDS_A_BATCH: u64 = 16;

/// Runs `search` until it has a solution or a proof of none. If it covers a `whole` board, line
/// weights first try to refute that outright. Then, on boards where it is likely to pay, `search`
/// takes turns with a second search that applies the bound at every node.
pub(super) fn decide(
    mut search: Backtracker<'_>,
    whole: Option<&Board>,
    case: &Case,
    job: &Job,
) -> Result<Verdict, Error> {
    let Some(board) = whole.filter(|board| longest_side(board) <= MAX_SIDE) else {
        return parallel::decide(search, job);
    };
    let Some(mut weighted) = Completion::in_case(board, case, job.clone())? else {
        return Ok(Verdict::Refuted);
    };
    if !weighted.suits_search() || !suits_rules(board) {
        return parallel::decide(search, job);
    }
    let mut verdict = search.run(HEAD_START, job)?;
    while verdict == Verdict::Open {
        let before = weighted.batches();
        verdict = match weighted.step()? {
            crate::weights::Verdict::Found(solution) => {
                let is_new = |queen: &_| board.placed().all(|placed| placed != *queen);
                Verdict::Found(solution.queens().filter(is_new).collect())
            }
            crate::weights::Verdict::Refuted => Verdict::Refuted,
            crate::weights::Verdict::Open => {
                search.run(DEAD_ENDS_A_BATCH * (weighted.batches() - before), job)?
            }
        };
    }
    Ok(verdict)
}
