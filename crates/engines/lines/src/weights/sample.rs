//! Estimates a count by sequential Monte Carlo.
//!
//! A population of partial boards grows a row at a time. Each board picks its next square at
//! random, and carries an *importance* that corrects for the bias of that choice. The product of
//! the rows' mean importances is an unbiased estimate of the count, and independent populations
//! give its standard error.

mod plan;
mod population;

use std::f64::consts::LN_10;
use std::time::Duration;

use bezzel_runtime::board::{require_side, wide};
use bezzel_runtime::{Board, Error, Job, error};
use bezzel_simd::with_simd;
use fastrand::Rng;

use crate::weights::layout::MAX_SIDE;
use crate::weights::spread::Spread;
use plan::Plan;
use population::Population;

/// With fewer populations than the least, their spread would be a poor measure of the error.
pub(crate) const POPULATIONS: usize = 64;
const LEAST_POPULATIONS: usize = 32;

/// This many boards in all give an error of about 1% at a side of 100.
const MOST_BOARDS: usize = 1 << 20;

/// What a board takes in a row, and for each sixteen columns more. They turn an effort into a
/// number of boards, which the machine's speed must not change.
const ROW_SECONDS: f64 = 50e-9;
const BLOCK_SECONDS: f64 = 5e-9;

/// The same for each step of a ride.
const STEP_SECONDS: f64 = 1.5e-9;

/// Past this side, a ride has so many steps that even the least sample takes too long.
const MAX_SAMPLED_RIDE_SIDE: u32 = 200;

/// What rounding may add to the relative error, for each row.
const ROUNDING: f64 = 1e-6;

/// A larger relative error means that a few populations make up most of the estimate. Where others
/// found nothing at all, the true count was then up to 25 such errors higher, so none is claimed.
const LARGEST_CLAIMED_ERROR: f64 = 0.25;

/// An estimate of a count that is not 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampled {
    /// The logarithm of the estimate, to base 10.
    pub log10: f64,
    /// The standard error, as a share of the estimate. It is infinite if the sample cannot tell.
    pub relative_error: f64,
}

/// Estimates the solutions of `board` in about `effort` of processor time, or returns `None` if the
/// bound proves that there are none. The threads and the instruction set do not change the result.
///
/// # Errors
///
/// If a side is over [`MAX_SIDE`], no sample reaches a solution, or the work is
/// cancelled.
pub fn sample(
    board: &Board,
    seed: u64,
    effort: Duration,
    job: &Job,
) -> Result<Option<Sampled>, Error> {
    require_side(board, MAX_SIDE, "an estimate")?;
    let has_rides = board.moves().has_rides();
    if has_rides {
        require_side(
            board,
            MAX_SAMPLED_RIDE_SIDE,
            &format!("an estimate for `{}`", board.rules()),
        )?;
    }
    // Rows that may stay empty add to the variance, and spare columns do not.
    let Some(spread) = Spread::new(&wide(board), job)? else { return Ok(None) };
    let plan = Plan::new(&spread);
    let rows = plan.stages.len().max(1);
    let riding = if has_rides { plan.steps.len() as f64 * STEP_SECONDS } else { 0.0 };
    let board_seconds = rows as f64 * (ROW_SECONDS + plan.blocks as f64 * BLOCK_SECONDS + riding);
    let boards = ((effort.as_secs_f64() / board_seconds) as usize).min(MOST_BOARDS);
    // A population that is small for its rows gives a skewed estimate, whose error looks too low.
    let size = (boards / POPULATIONS).max(64 + rows / 2);
    let populations = (boards / size).clamp(LEAST_POPULATIONS, POPULATIONS);

    let mut seeds = Rng::with_seed(seed);
    let logs = job.map((0..populations).map(|_| seeds.fork()), |rng| {
        let population =
            Population { plan: &plan, size, rng, job, share: 1.0 / populations as f64 };
        with_simd!(job.isa, |simd| population.grow(simd))
    })?;
    let mut sampled = combine(&logs).ok_or_else(|| {
        error::past_limit(format!(
            "none of {} samples reached a solution, so there is no estimate. The board may still \
             have many: solving it tells whether it has any",
            size * populations
        ))
    })?;
    // Where there are only a handful of solutions, every sample may miss the same one.
    let one_solution = 10f64.powf(-sampled.log10);
    sampled.relative_error = sampled.relative_error.max(one_solution).max(ROUNDING * rows as f64);
    Ok(Some(sampled))
}

/// The mean of estimates that are given as natural logarithms, unless all are 0.
pub(crate) fn combine(logs: &[f64]) -> Option<Sampled> {
    let top = logs.iter().copied().filter(|log| log.is_finite()).reduce(f64::max)?;
    let (values, count) = (logs.iter().map(|log| (log - top).exp()), logs.len() as f64);
    let mean = values.clone().sum::<f64>() / count;
    let squares: f64 = values.map(|value| (value / mean - 1.0).powi(2)).sum();
    let spread = (squares / count / (count - 1.0)).sqrt();
    // The estimates are skewed, so a sample that misses the rare large ones has both a low mean and
    // a low spread. The second-order term makes up for that.
    let is_unknown = spread > LARGEST_CLAIMED_ERROR && logs.iter().any(|log| !log.is_finite());
    let relative_error = if is_unknown { f64::INFINITY } else { spread * (1.0 + spread) };
    Some(Sampled { log10: (top + mean.ln()) / LN_10, relative_error })
}
