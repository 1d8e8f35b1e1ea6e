//! Joins runs that were kept in separate directories.

use std::path::{Path, PathBuf};

use crate::journal::Journal;
use crate::{Damage, Ledger, Run, RunError, record};

/// Copies to the run in `into`, which is started if need be, the units that only `sources` have.
/// Returns its ledger, and the damage that was seen in any of the directories.
///
/// # Errors
///
/// If the runs are of different problems or two records disagree. Nothing is copied then.
pub fn merge(into: &Path, sources: &[PathBuf]) -> Result<(Ledger, Option<Damage>), RunError> {
    let model = Run::open(sources.first().map_or(into, PathBuf::as_path))?;
    let (manifest, problem) = (&model.manifest, model.problem());
    let mut files = Vec::new();
    for source in sources {
        Run::find(source, problem)?.ok_or_else(|| RunError::NoRun(source.clone()))?;
        files.extend(record::files(source)?);
    }
    let run = Run::start(into, problem)?;
    let everything = [record::files(into)?, files.clone()].concat();
    let damage = Ledger::read(manifest, everything)?.damage().cloned();

    let (mut ledger, mut journal) = (run.ledger()?, Journal::open(into, "merged")?);
    record::scan(manifest, &files, |_, record| match record {
        Some(record) if ledger.insert(record).is_none() => journal.append(record.line(manifest)),
        _ => Ok(()),
    })?;
    journal.close()?;
    drop(ledger);
    Ok((run.ledger()?, damage))
}
