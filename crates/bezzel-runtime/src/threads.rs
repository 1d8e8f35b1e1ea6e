//! Sharing work among threads.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use crate::Error;

/// How many threads a job may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threads(usize);

impl Threads {
    /// The calling thread alone.
    pub const ONE: Self = Self(1);

    /// Far above any machine, and far below what would exhaust one.
    pub const MAX: usize = 4096;

    /// `count` threads, or one for each core if it is 0, as it is by default.
    pub fn new(count: usize) -> Self {
        Self(count)
    }

    /// Fails if there are more than [`MAX`](Self::MAX).
    pub fn check(self) -> Result<(), Error> {
        if self.0 > Self::MAX {
            return Err(Error::unsupported(format!(
                "{} threads are past the limit of {}",
                self.0,
                Self::MAX
            )));
        }
        Ok(())
    }

    /// The number of threads.
    pub fn count(self) -> usize {
        match self.0 {
            0 => std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            count => count.min(Self::MAX),
        }
    }

    /// Runs `work` once on every thread. Each takes what it can from the same `jobs`, and none
    /// gets a further job once one has failed.
    ///
    /// # Errors
    ///
    /// A failure of `work`, or of starting the threads.
    pub fn share<Job, Output: Send, Failure: From<Error> + Send>(
        self,
        jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(&mut dyn Iterator<Item = Job>) -> Result<Output, Failure> + Sync,
    ) -> Result<Vec<Output>, Failure> {
        let jobs = Mutex::new(Some(jobs.fuse()));
        let lock = || jobs.lock().unwrap_or_else(PoisonError::into_inner);
        let run = || {
            work(&mut std::iter::from_fn(|| lock().as_mut()?.next()))
                .inspect_err(|_| *lock() = None)
        };
        self.check()?;
        match self.count() {
            1 => Ok(vec![run()?]),
            count => {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
                pool.map_err(Error::threads)?.broadcast(|_| run()).into_iter().collect()
            }
        }
    }
}
