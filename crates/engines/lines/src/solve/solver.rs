//! The order in which the methods of solving are tried.

use std::collections::BTreeMap;

use crate::proof::{Case, Region};
use bezzel_runtime::board::{full_square, require_side};
use bezzel_runtime::{Board, Error, Job, error};
use fastrand::Rng;

use crate::solve::construct::{Construction, is_ruled_out_on_torus};
use crate::solve::exact::{self, Problem};
use crate::solve::frame::Frame;
use crate::solve::local;
use crate::solve::solution::{Solution, Stored};

/// With this many free rows times free columns or fewer, the exact solver goes first.
const SMALL_AREA: u64 = 128 * 128;

/// The longest side that can be solved.
pub const MAX_SIDE: u32 = 100_000_000;

/// Finds a solution of `board`, or proves that there is none. A `seed` asks for a random one.
///
/// # Errors
///
/// If the board is past a limit, or the job is stopped.
pub fn solve(board: &Board, seed: Option<u64>, job: &Job) -> Result<Option<Solution>, Error> {
    solve_in(board, seed, &Case::default(), job)
}

/// The same, as a part of a proof in which `case` stands for the board. If there is no solution, it
/// refutes that. A job that writes a proof must have one thread.
///
/// # Errors
///
/// As for [`solve`].
pub fn solve_in(
    board: &Board,
    seed: Option<u64>,
    case: &Case,
    job: &Job,
) -> Result<Option<Solution>, Error> {
    require_side(board, MAX_SIDE, "solving")?;
    let Some(solution) = find(board, seed, case, job)?.map(Solution) else {
        case.refute();
        return Ok(None);
    };
    let checked = board.check(solution.queens());
    checked.map_err(|fault| error::self_check(format!("a solution is wrong: {fault}")))?;
    Ok(Some(solution))
}

fn find(board: &Board, seed: Option<u64>, case: &Case, job: &Job) -> Result<Option<Stored>, Error> {
    if board.queens() > board.rows().min(board.columns()) || board.conflict().is_some() {
        case.focus_on(Region::Whole);
        return Ok(None);
    }
    if full_square(board).is_some_and(|size| is_ruled_out_on_torus(board.moves(), size)) {
        case.focus_on(Region::Whole);
        case.apply_polya();
        return Ok(None);
    }
    let rng = &mut Rng::with_seed(seed.unwrap_or(0));
    let free = |lines: u32| u64::from(lines) - board.placed().len() as u64;
    let small = free(board.rows()) * free(board.columns()) <= SMALL_AREA;
    if let Some(construction) = Construction::new(board, seed.map(|_| &mut *rng)) {
        return Ok(Some(Stored::Formula(construction)));
    }
    if !small && let Some(found) = search_locally(Frame::new(board), rng, job)? {
        return Ok(Some(found));
    }

    let mut frame = Frame::new(board);
    let Some(problem) = Problem::whole(&frame, job)? else {
        return solve_tightest_lines(&frame, case, rng, job);
    };
    case.focus_on(Region::Whole);
    let Some(queens) =
        exact::solve(&problem, Some(board).filter(|it| it.regions().is_none()), case, rng, job)?
    else {
        return Ok(None);
    };
    queens.into_iter().for_each(|queen| frame.put(queen));
    Ok(Some(Stored::Columns(frame.columns)))
}

/// For a board too large to search whole. If its most blocked rows alone cannot all get a queen, or
/// its most blocked columns, that is a proof. If they can, local search adds the rest.
fn solve_tightest_lines(
    frame: &Frame<'_>,
    case: &Case,
    rng: &mut Rng,
    job: &Job,
) -> Result<Option<Stored>, Error> {
    let (rows, columns): (Vec<u32>, _) = (frame.free_rows().collect(), frame.free_columns());
    let tight_rows =
        most_blocked(frame.board.blocked().map(|square| square.row), &rows, columns.len());
    let tight_columns =
        most_blocked(frame.board.blocked().map(|square| square.column), &columns, rows.len());
    let parts = [
        (&tight_rows, &columns, Region::Rows(&tight_rows), rows.len()),
        (&rows, &tight_columns, Region::Columns(&tight_columns), columns.len()),
    ];
    for (rows, columns, region, _) in
        parts.into_iter().filter(|&(.., lines)| lines == frame.missing())
    {
        let queens = rows.len().min(columns.len());
        let Some(problem) = Problem::new(frame, rows, columns, queens, job)? else { continue };
        case.focus_on(region);
        let Some(queens) = exact::solve(&problem, None, case, rng, job)? else { return Ok(None) };
        let mut started = frame.clone();
        queens.into_iter().for_each(|queen| started.put(queen));
        if let Some(found) = search_locally(started, rng, job)? {
            return Ok(Some(found));
        }
    }
    Err(error::past_limit(format!(
        "local search found no solution, and the board is past the exact solver's limit of {} \
         open squares, or fewer if the piece has many moves",
        Problem::MAX_CELLS
    )))
}

fn search_locally(mut frame: Frame<'_>, rng: &mut Rng, job: &Job) -> Result<Option<Stored>, Error> {
    let swaps = frame.missing().saturating_mul(50).saturating_add(2_000_000);
    Ok(local::complete(&mut frame, swaps, rng, job)?.then_some(Stored::Columns(frame.columns)))
}

/// The `free` lines that `blocked` names most often, sorted, and few enough for the exact solver
/// when each is `length` long.
fn most_blocked(blocked: impl Iterator<Item = u32>, free: &[u32], length: usize) -> Vec<u32> {
    let mut counts = BTreeMap::new();
    blocked
        .filter(|line| free.binary_search(line).is_ok())
        .for_each(|line| *counts.entry(line).or_insert(0u32) += 1);
    let mut lines: Vec<u32> = counts.keys().copied().collect();
    lines.sort_by_key(|line| std::cmp::Reverse(counts[line]));
    lines.truncate((Problem::MAX_CELLS / 10 / length.max(1)).max(4));
    lines.sort_unstable();
    lines
}
