//! Counting into a run directory.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::{Backend, Summer};
use bezzel_runtime::clock::CpuTimer;
use bezzel_runtime::{Board, Error, Job};

use crate::runs::error::Fault;
use crate::runs::journal::Journal;
use crate::runs::layout::Layout;
use crate::runs::ledger::Ledger;
use crate::runs::manifest::Manifest;
use crate::runs::record::Record;
use crate::runs::store::Store;
use crate::runs::{Run, RunError, Shard, Status, Unit, board};

/// Counts and stores the units of `run`'s shard that have no record. If there are any, it first
/// calls `is_refuted`, which may prove that the board has no solution. If it does, those units are
/// recorded with the sum 0 and not counted.
///
/// # Errors
///
/// If the directory holds another run, a record cannot be stored, two records disagree, or the job
/// is stopped.
pub fn count(
    run: &Run,
    board: &Board,
    backend: &Arc<dyn Backend>,
    job: &Job,
    is_refuted: impl FnOnce() -> Result<bool, Error>,
) -> Result<Status, RunError> {
    let store = Store::start(&run.directory, &board::canonical(board)?, run.scheme)?;
    let (manifest, shard, mut ledger) = (&store.manifest, run.shard, store.ledger()?);
    let units = || shard.stripes(&manifest.layout).flatten().map(Unit);
    if units().any(|unit| ledger.lacks(unit)) {
        let mut journal = Journal::open(&store.directory, &shard.name())?;
        if is_refuted()? {
            let zero = |unit| Record { unit, sum: 0, time: Duration::ZERO }.line(manifest);
            let missing = units().filter(|&unit| ledger.lacks(unit));
            journal.append_all(missing.take_while(|_| job.checkpoint().is_ok()).map(zero))?;
            job.checkpoint()?;
        } else {
            count_missing(manifest, &ledger, shard, backend, &mut journal, job)?;
        }
        journal.close()?;
        // Free the old ledger first, so that two large ones are never in memory together.
        drop(ledger);
        ledger = store.ledger()?;
        if units().any(|unit| ledger.lacks(unit)) {
            return Err(Fault::Lost(store.directory).into());
        }
    }
    job.advance(1.0);
    Ok(Status::new(ledger, store)?)
}

fn count_missing(
    manifest: &Manifest,
    ledger: &Ledger,
    shard: Shard,
    backend: &Arc<dyn Backend>,
    journal: &mut Journal,
    job: &Job,
) -> Result<(), Fault> {
    let layout = &Layout::new(&manifest.board, manifest.scheme, backend)?;
    let journal = Mutex::new(journal);
    let share_of_run = layout.shares();
    let report = |unit| job.advance(share_of_run(unit) * shard.count() as f64);
    let finished = ledger.finished().map(|(unit, _)| unit);
    finished.filter(|&unit| shard.holds(layout, unit)).for_each(report);

    let counted = job.share(shard.stripes(layout), |stripes| {
        let mut summer = Summer::new(job);
        for unit in stripes.flatten().map(Unit).filter(|&unit| ledger.lacks(unit)) {
            let ((class, region), started) = (layout.locate(unit), CpuTimer::start());
            let sum = summer.sum(class, &region)?;
            let line = Record { unit, sum, time: started.elapsed() }.line(manifest);
            journal.lock().unwrap_or_else(PoisonError::into_inner).append(line)?;
            report(unit);
        }
        Ok(())
    });
    counted.map(drop)
}
