//! Every solution of a sparse board in order, where searching row by row would stall.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use bezzel_runtime::clock::Instant;
use bezzel_runtime::{Board, Chunk, Error, Job};
use fastrand::Rng;

use super::parallel;
use super::problem::Problem;
use super::search::{Backtracker, PROMISING_SHARE, Verdict};
use crate::solve::frame::Frame;

/// A search that has taken this long, and finds a solution while most of its tree remains, gives up.
/// The caller can then cut the board into pieces, and need not wait for all to list the first.
const PATIENCE: Duration = Duration::from_millis(5);

/// All solutions of a board of up to 64 × 64 in lexicographic order, or `None` if they are more than
/// `most` or too slow to collect. With `is_brief`, it gives up after a few milliseconds in any case.
///
/// # Errors
///
/// If the job is cancelled or times out.
pub fn few_solutions(
    board: &Board,
    most: usize,
    is_brief: bool,
    job: &Job,
) -> Result<Option<Chunk>, Error> {
    let (rows, job) = (board.rows() as usize, &job.step(0.0));
    if board.conflict().is_some() {
        return Ok(Some(Chunk::new(rows)));
    }
    let problem = Problem::whole(&Frame::new(board), job)?.expect("it is far below the limit");
    let search = Backtracker::new(&problem, Rng::with_seed(0));
    if search.exhausted {
        return Ok(Some(Chunk::new(rows)));
    }
    // Solutions come in no order. Each is kept as its columns from 1, which sort as it does.
    let (started, solutions) = (Instant::now(), Mutex::new(Vec::new()));
    let collect = |job: &Job| {
        parallel::visit(&search, job, |found| {
            let mut numbers = [0u8; 64];
            for queen in board.placed().chain(found.cells().map(|it| problem.squares[it as usize]))
            {
                numbers[queen.row as usize] = queen.column as u8 + 1;
            }
            let mut solutions = solutions.lock().unwrap_or_else(PoisonError::into_inner);
            solutions.push(numbers);
            let is_slow =
                || job.control.progress() < PROMISING_SHARE && started.elapsed() > PATIENCE;
            match solutions.len() {
                1 => ControlFlow::Continue(()),
                found if found > most || is_slow() => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        })
    };
    let verdict = if is_brief { job.within(PATIENCE, collect)? } else { Some(collect(job)?) };
    Ok((verdict == Some(Verdict::Refuted)).then(|| {
        let mut solutions = solutions.into_inner().unwrap_or_else(PoisonError::into_inner);
        solutions.sort_unstable();
        let mut chunk = Chunk::new(rows);
        for numbers in &solutions {
            chunk.push(numbers[..rows].iter().map(|&number| u32::from(number).checked_sub(1)));
        }
        chunk
    }))
}
