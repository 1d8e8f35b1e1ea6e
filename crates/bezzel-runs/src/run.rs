//! Opening a run directory, and counting into it.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use bezzel_runtime::{Control, Threads};
use bezzel_simd::Isa;
use bezzel_split::Summer;

use crate::journal::Journal;
use crate::manifest::Manifest;
use crate::record::{self, Record};
use crate::{Ledger, Problem, RunError, Shard, Unit};

/// A run directory.
#[derive(Debug)]
pub struct Run {
    pub(crate) directory: PathBuf,
    pub(crate) manifest: Manifest,
}

/// What to work with. None of it changes a unit's sum.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    isa: Isa,
    pub(crate) threads: Threads,
}

impl Machine {
    /// `threads` is 0 for one on each core.
    pub fn new(isa: Isa, threads: usize) -> Self {
        Self { isa, threads: Threads::new(threads) }
    }

    /// The name of the instruction set.
    pub fn instruction_set(self) -> &'static str {
        self.isa.name()
    }

    /// How many threads run.
    pub fn threads(self) -> usize {
        self.threads.count()
    }

    pub(crate) fn summer(self, control: &Control) -> Summer<'_> {
        Summer::new(self.isa, control)
    }
}

impl Run {
    /// The run in `directory`.
    ///
    /// # Errors
    ///
    /// If there is none, or its manifest is damaged or of an unknown version.
    pub fn open(directory: &Path) -> Result<Self, RunError> {
        let manifest = Manifest::read(directory)?;
        let manifest = manifest.ok_or_else(|| RunError::NoRun(directory.to_owned()))?;
        Ok(Self { directory: directory.to_owned(), manifest })
    }

    /// The run of `problem` in `directory`, if that holds any run.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open), and if the run is of another problem.
    pub fn find(directory: &Path, problem: &Problem) -> Result<Option<Self>, RunError> {
        match Self::open(directory) {
            Err(RunError::NoRun(_)) => Ok(None),
            Ok(run) if run.problem() != problem => Err(RunError::OtherBoard {
                directory: directory.to_owned(),
                found: run.problem().to_string(),
                wanted: problem.to_string(),
            }),
            run => run.map(Some),
        }
    }

    /// The run of `problem` in `directory`, which is started if need be.
    ///
    /// # Errors
    ///
    /// As [`find`](Self::find), and if the directory cannot be written.
    pub fn start(directory: &Path, problem: &Problem) -> Result<Self, RunError> {
        if let Some(run) = Self::find(directory, problem)? {
            return Ok(run);
        }
        std::fs::create_dir_all(directory).map_err(RunError::io("create", directory))?;
        Manifest::new(problem.clone())?.write(directory)?;
        Self::find(directory, problem)?.ok_or_else(|| RunError::NoRun(directory.to_owned()))
    }

    /// What the run counts.
    pub fn problem(&self) -> &Problem {
        &self.manifest.problem
    }

    /// Reads every record.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or two records disagree.
    pub fn ledger(&self) -> Result<Ledger, RunError> {
        Ledger::read(&self.manifest, record::files(&self.directory)?)
    }

    /// Counts and stores the units of `shard` that `ledger` lacks. Returns the ledger as it then
    /// stands, with what other processes have added.
    ///
    /// # Errors
    ///
    /// If a record cannot be stored, two disagree, or `control` cancels the count.
    pub fn count(
        &self,
        ledger: Ledger,
        shard: Shard,
        machine: Machine,
        control: &Control,
    ) -> Result<Ledger, RunError> {
        let scheme = &self.manifest.scheme;
        let is_missing = |unit: &Unit| ledger.sum(*unit).is_none();
        let own = || shard.stripes(scheme).flatten().map(Unit);
        if !own().any(|unit| is_missing(&unit)) {
            return Ok(ledger);
        }
        let share_of_run = scheme.shares();
        let share = |unit| share_of_run(unit) * shard.count() as f64;
        for (unit, _) in ledger.finished().filter(|&(unit, _)| shard.holds(scheme, unit)) {
            control.advance(share(unit));
        }

        let journal = Mutex::new(Journal::open(&self.directory, &shard.name())?);
        machine.threads.share(shard.stripes(scheme), |stripes| {
            let mut summer = machine.summer(control);
            for unit in stripes.flatten().map(Unit).filter(is_missing) {
                let ((part, region), started) = (scheme.locate(unit), Instant::now());
                let sum = summer.sum(part, &region, |_, _| {})?;
                let line = Record { unit, sum, time: started.elapsed() }.line(&self.manifest);
                journal.lock().unwrap_or_else(PoisonError::into_inner).append(line)?;
                control.advance(share(unit));
            }
            Ok::<_, RunError>(())
        })?;
        journal.into_inner().unwrap_or_else(PoisonError::into_inner).close()?;
        // A large ledger should not be held twice.
        drop(ledger);
        self.ledger()
    }
}
