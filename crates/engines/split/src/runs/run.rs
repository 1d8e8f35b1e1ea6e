//! The public handle to a run directory.

use std::path::PathBuf;

use bezzel_runtime::Board;

use crate::runs::board;
use crate::runs::manifest::Manifest;
use crate::runs::store::Store;
use crate::runs::{RunError, Scheme, Shard, Status};

/// Where a count is stored, and which share of it this process does. Making one touches no file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Run {
    pub(crate) directory: PathBuf,
    pub(crate) shard: Shard,
    pub(crate) scheme: Option<Scheme>,
}

impl Run {
    /// The whole run in `directory`, which need not exist yet.
    pub fn new(directory: impl Into<PathBuf>) -> Self {
        Self { directory: directory.into(), shard: Shard::ALL, scheme: None }
    }

    /// Counts only the units of `shard`. The status, merging and verifying still cover the whole
    /// run.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Sets the scheme of a new run, and refuses to count or merge into a run that has a different
    /// one. By default an existing run keeps its scheme, and a new one gets
    /// [`Scheme::fastest_for`] its board.
    pub fn scheme(self, scheme: impl Into<Option<Scheme>>) -> Self {
        Self { scheme: scheme.into(), ..self }
    }

    /// Reads every record.
    ///
    /// # Errors
    ///
    /// If there is no run, it cannot be read, or its records contradict each other.
    pub fn status(&self) -> Result<Status, RunError> {
        let store = Store::open(&self.directory)?;
        Ok(Status::new(store.ledger()?, store)?)
    }

    /// Checks that `board` can be counted here, and changes nothing. Returns the scheme of the run
    /// that the directory holds already, if it holds one.
    ///
    /// # Errors
    ///
    /// If no run takes this board, or the directory holds another run or cannot be read.
    pub fn check(&self, board: &Board) -> Result<Option<Scheme>, RunError> {
        let board = board::canonical(board)?;
        Manifest::new(board.clone(), self.scheme.unwrap_or(Scheme::fastest_for(&board)))?;
        let store = Store::recall(&self.directory, &board, self.scheme)?;
        Ok(store.map(|store| store.manifest.scheme))
    }
}
