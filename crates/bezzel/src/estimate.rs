//! Estimates of a count, of its cost, and of a heat map.

use std::time::Duration;

use bezzel_lines::weights::{MAX_SIDE, Sampled, suits_rules};
use bezzel_runtime::board::{require_no_regions, require_side};
use bezzel_runtime::clock::CpuTimer;
use bezzel_runtime::{Job, error};
use bezzel_split::Split;

use crate::choice::{Choice, Method};
use crate::{Board, Counter, Engine, Error, Grid, UnsupportedKind, simd};

/// The share of the effort that goes to timing the count, where it can be timed.
const TIMING_SHARE: f64 = 0.8;

/// A count that takes less than this share of the effort is done outright.
const EXACT_SHARE: f64 = 0.02;

/// The try at a refutation is as for a job this many times as long as the effort, at most.
const REFUTED_JOB_EFFORTS: f64 = 10.0;

/// The same for a heat map, which takes no effort as an argument.
const HEAT_EFFORT: Duration = Duration::from_secs(5);

/// An estimate of a count and of what it takes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The expected number of solutions, or infinity if that is past the range of an `f64`. It is 0
    /// only if the board is proved to have none.
    pub count: f64,
    /// The standard error of `count`, which is 0 if the solutions were counted outright. It is
    /// infinity if too few samples reached a solution to tell. More effort cures that.
    pub standard_error: f64,
    /// The logarithm of the expected number to base 10, which is in range at any size.
    pub log10_count: f64,
    /// The standard error as a share of the expected number, or infinity if it is unknown.
    pub relative_error: f64,
    /// The expected processor time of the full count on this machine, over all threads. It is
    /// infinity where no engine could do the count. On a GPU, it is the time by the clock with one
    /// thread to feed it, and means nothing unless it `is_timed`.
    pub cpu_seconds: f64,
    /// Whether `cpu_seconds` comes from timing some of the real work. If the effort was too short
    /// for that, it is a model's guess, which may be off several times.
    pub is_timed: bool,
    /// The expected memory of each thread of a count by [`Engine::Split`], and otherwise 0.
    pub bytes_per_thread: u64,
}

/// What some of the real work has shown.
#[derive(Clone, Copy, Default)]
struct Timing {
    is_timed: bool,
    cpu_seconds: f64,
    bytes_per_thread: u64,
    /// Where that was all of the work.
    count: Option<u128>,
}

impl Estimate {
    fn exact(count: u128, timing: Timing) -> Self {
        let sampled = Sampled { log10: (count as f64).log10(), relative_error: 0.0 };
        Self { count: count as f64, ..Self::sampled(sampled, timing) }
    }

    fn sampled(Sampled { log10, relative_error }: Sampled, timing: Timing) -> Self {
        Self {
            count: 10f64.powf(log10),
            standard_error: 10f64.powf(log10 + relative_error.log10()),
            log10_count: log10,
            relative_error,
            cpu_seconds: timing.cpu_seconds,
            is_timed: timing.is_timed,
            bytes_per_thread: timing.bytes_per_thread,
        }
    }
}

impl Counter {
    /// Estimates the count from a random sample, and its cost from some of the real work, in about
    /// `effort` of processor time or less. Half a minute suits any size, and a side of 1,000 takes
    /// some seconds at least. The threads do not change what a seed and an effort give.
    ///
    /// ```
    /// use std::time::Duration;
    /// use bezzel::{Board, Counter};
    ///
    /// let estimate = Counter::new().estimate(&Board::new(100)?, 1, Duration::from_millis(200))?;
    /// assert_eq!(estimate.log10_count.floor(), 117.0);
    /// # Ok::<(), bezzel::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a side is over 1,000, no sample reaches a solution, or the work is cancelled or times
    /// out. Also if [`unique`](Self::unique) or a symmetry is set, or an engine is named, unless
    /// that is the split and takes the board.
    pub fn estimate(&self, board: &Board, seed: u64, effort: Duration) -> Result<Estimate, Error> {
        let job = &self.job.start()?;
        if self.starts_refuted(board, effort, job)? {
            let timing = Timing { is_timed: true, ..Timing::default() };
            return Ok(Estimate::exact(0, timing));
        }
        let timing = self.time(board, seed, effort, &job.step(TIMING_SHARE))?;
        if let Some(count) = timing.count {
            job.advance(1.0);
            return Ok(Estimate::exact(count, timing));
        }
        // The sample's size must not depend on the clock, so that a seed always gives the same.
        let is_countable = timing.cpu_seconds.is_finite();
        let effort = part(effort, if is_countable { 1.0 - TIMING_SHARE } else { 1.0 });
        let rest = job.step(1.0 - job.control.progress());
        // Line weights guide a sample poorly on a torus, or past the lines of a ride.
        if !suits_rules(board)
            && let Ok(Choice { method: Method::Pruning(pruning), .. }) = self.choose(board, job)
            && let Some(sampled) = pruning.sample(seed, effort, &rest)?
        {
            return Ok(Estimate::sampled(sampled, timing));
        }
        require_no_regions(board, "an estimate that meets no solution")?;
        let sampled = bezzel_lines::weights::sample(board, seed, effort, &rest)?;
        Ok(sampled.map_or(Estimate::exact(0, timing), |sampled| Estimate::sampled(sampled, timing)))
    }

    /// For each square, roughly the share of the solutions of `board` that have a queen there. It
    /// comes from line weights, with no count and no sample, so it has no standard error. All shares
    /// are 0 if a short try proves that there is no solution.
    ///
    /// ```
    /// let shares = bezzel::Counter::new().estimate_heat(&bezzel::Board::new(100)?)?;
    /// assert!(shares.iter_rows().all(|row| (row.iter().sum::<f64>() - 1.0).abs() < 1e-6));
    /// # Ok::<(), bezzel::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`estimate`](Self::estimate), but that it takes no sample.
    pub fn estimate_heat(&self, board: &Board) -> Result<Grid<f64>, Error> {
        self.device.require_cpu("a heat map")?;
        require_no_regions(board, "a rough heat map")?;
        let job = &self.job.start()?;
        if self.starts_refuted(board, HEAT_EFFORT, job)? {
            return Ok(Grid::from_fn(board.rows(), board.columns(), |_| 0.0));
        }
        bezzel_lines::weights::shares(board, job)
    }

    /// Checks the options of an estimate, and has a short try at proving that there is no solution.
    fn starts_refuted(&self, board: &Board, effort: Duration, job: &Job) -> Result<bool, Error> {
        if self.engine != Engine::Auto || self.unique || self.symmetry.is_some() {
            self.require_split("an estimate", board)?;
        }
        require_side(board, MAX_SIDE, "an estimate")?;
        let spared =
            self.rough_seconds(board, job)?.min(REFUTED_JOB_EFFORTS * effort.as_secs_f64());
        self.refutes(board, spared, job)
    }

    fn rough_seconds(&self, board: &Board, job: &Job) -> Result<f64, Error> {
        match self.choose(board, job) {
            Err(Error::Unsupported { kind: UnsupportedKind::Limit, .. }) => Ok(f64::INFINITY),
            choice => Ok(choice?.seconds),
        }
    }

    /// Does some of the real count, to see what all of it would take.
    fn time(&self, board: &Board, seed: u64, effort: Duration, job: &Job) -> Result<Timing, Error> {
        let (guess, time) = (self.rough_seconds(board, job)?, part(effort, TIMING_SHARE));
        if !Split::takes(board) && error::require_within_reach("the count", guess).is_err() {
            return Ok(Timing { cpu_seconds: f64::INFINITY, ..Timing::default() });
        }
        let (engine, mut bytes_per_thread) = (self.choose(board, job)?.engine(), 0);
        let (measured, count) = if Split::takes(board) && engine != Engine::Pruning {
            let split = Split::new(board, &self.device.backend(job)?)?;
            bytes_per_thread = split.bytes_per_thread();
            let is_quick = guess < EXACT_SHARE * effort.as_secs_f64();
            let count = is_quick.then(|| self.count_in(board, None, &job.step(0.0))).transpose()?;
            (split.measure(seed, time, &simd::checked(job, f64::INFINITY))?, count)
        } else {
            // Count on one thread until the time is up, and scale by the share that is done. That
            // share is small, so it is scaled for the progress bar too.
            let trial = job.step((guess / time.as_secs_f64()).max(1.0)).with_threads(1);
            let (counter, timer) = (self.clone().engine(engine), CpuTimer::start());
            let count = trial.within(time, |trial| counter.count_in(board, None, trial))?;
            (Some(timer.seconds() / trial.control.progress()).filter(|it| it.is_finite()), count)
        };
        let (is_timed, cpu_seconds) = (measured.is_some(), measured.unwrap_or(guess));
        Ok(Timing { is_timed, cpu_seconds, bytes_per_thread, count })
    }
}

fn part(effort: Duration, share: f64) -> Duration {
    Duration::try_from_secs_f64(effort.as_secs_f64() * share).unwrap_or(effort)
}
