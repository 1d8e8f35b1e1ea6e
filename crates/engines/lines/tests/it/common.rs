//! Random boards.

#[path = "../../../../core/runtime/tests/support/boards.rs"]
mod boards;

use bezzel_runtime::{Board, Job};
use bezzel_simd::Isa;
use fastrand::Rng;

pub(crate) fn job(isa: Isa, threads: usize) -> Job {
    Job::default().with_isa(isa).with_threads(threads)
}

/// With sides a little below `side`. New pieces may have far more solutions, and get smaller boards.
pub(crate) fn any_board(side: u32, rng: &mut Rng) -> Board {
    let rules = boards::any_rules(rng);
    let side = if boards::USUAL_RULES.contains(&rules) { side + 1 } else { side.min(8) };
    boards::board_under(rules, side.saturating_sub(2)..=side, rng)
}
