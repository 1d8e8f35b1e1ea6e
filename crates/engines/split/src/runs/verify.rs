//! Checks the stored sums by counting units again, and the total against what else is known.
//!
//! Backtracking is far slower than the join, too slow for a whole unit of a large board.
//! So the join counts the unit again in small parts, which must add up to the record, and
//! backtracking then checks as many parts as there is time for, also those that the join skipped.

use std::sync::Arc;
use std::time::Duration;

use crate::{Audit, Backend, Summer};
use bezzel_runtime::board::is_unconstrained;
use bezzel_runtime::clock::Instant;
use bezzel_runtime::turns::{self, Symmetry};
use bezzel_runtime::{Job, error, published_count};
use fastrand::Rng;

use crate::runs::error::Fault;
use crate::runs::layout::Layout;
use crate::runs::ledger::Ledger;
use crate::runs::manifest::Manifest;
use crate::runs::store::Store;
use crate::runs::{Run, RunError, Status, Unit, record};

/// Counting the solutions with half-turn symmetry takes about a second at this size, and three
/// times as long for each size above it.
const HALF_TURN_SECOND_AT: i32 = 25;

/// Which units to count again.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The random seed for the order in which units and their parts are taken.
    pub seed: u64,
    /// About how long to go on. At least one unit and one part of it are always checked.
    pub effort: Duration,
    /// If this is not empty, exactly these units are checked, however long that takes.
    pub only: Vec<u64>,
}

/// The checks that a run has passed. Its total is checked only if no unit is missing.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// What the records say. No two of them disagree.
    pub status: Status,
    /// How many units the join counted again, each to its stored sum.
    pub recounted: u64,
    /// How many of those backtracking also counted whole.
    pub wholly_backtracked: u64,
    /// How many of those backtracking counted some parts of.
    pub partly_backtracked: u64,
    /// The number of solutions with half-turn symmetry, if they were counted. The total equals it
    /// modulo 8.
    pub half_turn_solutions: Option<u128>,
    /// Whether a count of this board is published. If so, the total equals it.
    pub is_published: bool,
}

/// Counts a `sample` of the units of `run` again, and checks its total.
///
/// # Errors
///
/// If the run cannot be read, a check fails, or the job is stopped.
pub fn verify(
    run: &Run,
    sample: &Sample,
    backend: &Arc<dyn Backend>,
    job: &Job,
) -> Result<Report, RunError> {
    let store = Store::open(&run.directory)?;
    let ledger = store.ledger()?;
    let depths = recount(&store.manifest, &ledger, sample, backend, job)?;
    let with = |wanted| depths.iter().filter(|&&depth| depth == wanted).count() as u64;
    let mut report = Report {
        status: Status::new(ledger, store)?,
        recounted: depths.len() as u64,
        wholly_backtracked: with(Backtracked::Wholly),
        partly_backtracked: with(Backtracked::Partly),
        half_turn_solutions: None,
        is_published: false,
    };
    check_total(&mut report, sample.effort, job)?;
    job.advance(1.0);
    Ok(report)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Backtracked {
    Not,
    Partly,
    Wholly,
}

/// For each unit that was counted again, how much of it backtracking checked.
fn recount(
    manifest: &Manifest,
    ledger: &Ledger,
    sample: &Sample,
    backend: &Arc<dyn Backend>,
    job: &Job,
) -> Result<Vec<Backtracked>, Fault> {
    let layout = &Layout::new(&manifest.board, manifest.scheme, backend)?;
    let mut units: Vec<Unit> = sample.only.iter().copied().map(Unit).collect();
    if let Some(unit) = units.iter().find(|&&unit| ledger.lacks(unit)) {
        return Err(error::unfit_options(format!("unit {unit} has no record to check")).into());
    }
    if units.is_empty() {
        units.extend(ledger.finished().map(|(unit, _)| unit));
        Rng::with_seed(sample.seed).shuffle(&mut units);
    }
    let (started, effort) = (Instant::now(), sample.effort);
    let is_due = |index: usize, until: Duration| {
        index == 0 || !sample.only.is_empty() || started.elapsed() < until
    };
    let units = units.into_iter().enumerate().take_while(|&(index, _)| is_due(index, effort));
    let depths = job.share(units, |units| {
        let (mut summer, mut depths) = (Summer::new(job), Vec::new());
        for (index, unit) in units {
            // In the second half of the time, skip backtracking, so as to recount more units.
            let (backtracks, (planned, region)) = (is_due(index, effort / 2), layout.locate(unit));
            let audit = Audit::new(&mut summer, planned, &region)?;
            let counted = audit.sum();
            if let Some(stored) = ledger.sum(unit).filter(|&stored| stored != counted) {
                let place = record::find(manifest, &ledger.files, unit)?;
                return Err(Fault::WrongRecord { unit, stored, place, counted });
            }
            depths.push(if !backtracks {
                Backtracked::Not
            } else if audit.backtrack(unit, sample.seed, effort / 4, job)? {
                Backtracked::Wholly
            } else {
                Backtracked::Partly
            });
            job.advance_to(started.elapsed().div_duration_f64(effort));
        }
        Ok(depths)
    })?;
    Ok(depths.concat())
}

/// Checks the total of an empty board, in about `effort` at most, and notes how in `report`.
fn check_total(report: &mut Report, effort: Duration, job: &Job) -> Result<(), Fault> {
    let board = &report.status.store.manifest.board;
    let Some(total) = report.status.total().filter(|_| is_unconstrained(board)) else {
        return Ok(());
    };
    let size = board.rows();
    let wrong = |reason| Fault::Implausible(format!("the total {total} is wrong: {reason}"));
    let seconds = 3f64.powi(size as i32 - HALF_TURN_SECOND_AT) / job.thread_count() as f64;
    if size >= 2 && seconds <= effort.as_secs_f64().max(1.0) {
        // A solution without this symmetry has eight distinct images, so those add a multiple of 8.
        let symmetric = turns::count(board, Symmetry::HalfTurn, &job.step(0.0))?;
        if symmetric % 8 != total % 8 {
            return Err(wrong(format!(
                "modulo 8 it should equal the {symmetric} solutions that a half turn keeps"
            )));
        }
        report.half_turn_solutions = Some(symmetric);
    }
    if let Some(published) = published_count(size) {
        if published != total {
            return Err(wrong(format!("the published count is {published}")));
        }
        report.is_published = true;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Class, OnPart, Quote, Region, Worker, cpu};
    use bezzel_runtime::{Board, Error};

    use super::*;
    use crate::runs::{RunErrorKind, Scheme};

    /// The processor's back end with a fault that every recount repeats. It leaves out the layer of
    /// one Ro, as a wrong bound would, or else gives each part there a sum that is too large.
    #[derive(Clone, Copy, Debug)]
    struct Faulty {
        skips: bool,
    }

    impl Backend for Faulty {
        fn quote(&self, class: &Class) -> Quote {
            cpu::backend().quote(class)
        }

        fn prepare(&self, class: &Class) -> Box<dyn Worker> {
            Box::new(FaultyWorker(*self, cpu::backend().prepare(class)))
        }
    }

    struct FaultyWorker(Faulty, Box<dyn Worker>);

    impl Worker for FaultyWorker {
        fn load(&mut self, tile: &Region, job: &Job) -> Result<(), Error> {
            self.1.load(tile, job)
        }

        fn sum_layer(&mut self, ro: usize, job: &Job, on_part: OnPart<'_>) -> Result<(), Error> {
            match (ro, self.0.skips) {
                (1, true) => Ok(()),
                (1, false) => self.1.sum_layer(ro, job, &mut |part, sum| on_part(part, 2 * sum)),
                _ => self.1.sum_layer(ro, job, on_part),
            }
        }
    }

    #[test]
    fn backtracking_finds_a_fault_that_the_join_repeats() {
        let (board, job) = (Board::new(12).unwrap(), &Job::default());
        let sample = &Sample { seed: 0, effort: Duration::from_secs(3600), only: Vec::new() };
        for (&scheme, skips) in Scheme::ALL.iter().flat_map(|it| [(it, false), (it, true)]) {
            let directory = tempfile::tempdir().unwrap();
            let run = Run::new(directory.path()).scheme(scheme);
            let backend: Arc<dyn Backend> = Arc::new(Faulty { skips });
            // The wrong total may be refused, but by then the records are stored.
            let _ = crate::runs::count(&run, &board, &backend, job, || Ok(false));
            let fault = verify(&run, sample, &backend, job).unwrap_err();
            assert!(
                matches!(fault.kind(), RunErrorKind::Count(Error::SelfCheck { .. })),
                "{fault}"
            );
            assert!(fault.to_string().contains("backtracking gives"), "{fault}");
        }
    }
}
