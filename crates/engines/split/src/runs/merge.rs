//! Joins runs that were kept in separate directories.

use std::path::{Path, PathBuf};

use crate::runs::error::Fault;
use crate::runs::journal::Journal;
use crate::runs::ledger::Ledger;
use crate::runs::store::Store;
use crate::runs::{Run, RunError, Status, record};

impl Run {
    /// Copies in the records that the runs in `sources` have and this one lacks, and starts this
    /// run if need be. The status reports damaged records in any of the directories.
    ///
    /// # Errors
    ///
    /// If a file cannot be read or written. Or, with nothing copied, if the runs are of different
    /// boards or schemes, or two records disagree.
    pub fn merge(
        &self,
        sources: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Status, RunError> {
        let sources: Vec<PathBuf> = sources.into_iter().map(|path| path.as_ref().into()).collect();
        let (into, scheme) = (self.directory.as_path(), self.scheme);
        let model = Store::open(sources.first().map_or(into, PathBuf::as_path))?;
        let (manifest, board) = (&model.manifest, &model.manifest.board);
        let (scheme, mut files) = (scheme.or(Some(manifest.scheme)), Vec::new());
        for source in &sources {
            Store::find(source, board, scheme)?.ok_or_else(|| Fault::NoRun(source.clone()))?;
            files.extend(record::files(source)?);
        }
        let store = Store::start(into, board, scheme)?;
        let everything = [record::files(into)?, files.clone()].concat();
        let damage = Ledger::read(manifest, everything)?.damage;

        let (mut ledger, mut journal) = (store.ledger()?, Journal::open(into, "merged")?);
        record::scan(manifest, &files, |_, record| match record {
            Some(record) if ledger.insert(record).is_none() => {
                journal.append(record.line(manifest))
            }
            _ => Ok(()),
        })?;
        journal.close()?;
        drop(ledger);
        let mut ledger = store.ledger()?;
        ledger.damage = damage;
        Ok(Status::new(ledger, store)?)
    }
}
