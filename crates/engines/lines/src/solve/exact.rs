//! The exact search, which always takes the line with the fewest squares next. It solves boards of
//! any width, and as the `pruning` engine it counts and lists.
//!
//! `problem` lists the open squares, called *cells*. `search` backtracks over them, and `counters`
//! does its forward checking. That is only the top of the tree: `lanes` searches each small subtree
//! with vectors. `parallel` adds threads, and `weighted` the LP bound for a hard board.
//!
//! `enumerate` collects all solutions, and `count` counts them. A count searches only a part of the
//! tree, by the symmetry in `orbits` and `triples`. `turned` is the problem of symmetric solutions,
//! and `forecast` predicts a count.

mod count;
mod counters;
mod enumerate;
mod forecast;
mod lanes;
mod orbits;
mod parallel;
mod problem;
mod search;
mod triples;
mod turned;
mod weighted;

use crate::proof::Case;
use bezzel_runtime::{Board, Error, Job, Square};
use fastrand::Rng;

pub use count::Pruning;
pub use enumerate::few_solutions;
pub(crate) use problem::Problem;
use search::{Backtracker, SUBTREE_NODES, Verdict};

/// Most boards are decided within this many dead ends, before threads or tables would be ready. The
/// lanes take no part yet, since their choices are not random.
const WARM_UP: u64 = 1000;

/// The queens that a solution adds, or `None` if there is none. If `problem` covers a whole board,
/// and not just some of its lines, pass that board as `whole` so that line weights can help.
pub(crate) fn solve(
    problem: &Problem,
    whole: Option<&Board>,
    case: &Case,
    rng: &mut Rng,
    job: &Job,
) -> Result<Option<Vec<Square>>, Error> {
    let mut search = Backtracker::new(problem, rng.fork()).logged_in(case);
    search.subtree_nodes = 0;
    let mut verdict = search.run(WARM_UP, job)?;
    if verdict == Verdict::Open {
        // Diagonals that are about to run short end a search early, which lanes do not see.
        if !(1..=problem.queens / 10).contains(&problem.spare_diagonals()) {
            search.subtree_nodes = SUBTREE_NODES;
        }
        verdict = weighted::decide(search, whole, case, job)?;
    }
    Ok(if let Verdict::Found(queens) = verdict { Some(queens) } else { None })
}
