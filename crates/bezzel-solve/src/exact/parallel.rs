//! The search on several threads. A thread that has work gives a branch to one that has none.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use bezzel_runtime::Threads;

use super::search::{Search, Step, Verdict};
use super::state::State;
use crate::limit::{Limit, Stop};

/// The dead ends between two looks at the other threads: about a millisecond.
const SLICE: u64 = 1000;

struct Pool {
    /// The steps to each branch that no thread has.
    branches: Vec<Vec<Step>>,
    /// How many threads have a branch.
    busy: usize,
    /// A thread has found a solution or been stopped.
    over: bool,
}

struct Shared {
    pool: Mutex<Pool>,
    changed: Condvar,
    threads: usize,
}

/// Runs `search` until it has a solution or a proof.
pub(crate) fn decide(
    mut search: Search<impl State>,
    threads: Threads,
    limit: Limit<'_>,
) -> Result<Verdict, Stop> {
    let count = threads.count();
    if count == 1 {
        return search.run(u64::MAX, limit);
    }
    search.return_to_root();
    let pool = Mutex::new(Pool { branches: vec![Vec::new()], busy: 0, over: false });
    let shared = Shared { pool, changed: Condvar::new(), threads: count };
    let mut seeds = search.rng.clone();
    let verdicts = threads.share(std::iter::repeat_with(|| seeds.fork()), |rngs| {
        let mut search = search.clone();
        search.rng = rngs.next().unwrap_or(search.rng);
        let verdict = shared.work(&mut search, limit);
        shared.lock().over = true;
        shared.changed.notify_all();
        Ok::<_, Stop>(verdict)
    })?;
    let mut overall = Ok(Verdict::Refuted);
    for verdict in verdicts {
        match verdict {
            Ok(Verdict::Found(_)) => return verdict,
            Err(_) => overall = verdict,
            Ok(Verdict::Refuted | Verdict::Open) => {}
        }
    }
    overall
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns `Open` if there is nothing left for this thread to do.
    fn work(&self, search: &mut Search<impl State>, limit: Limit<'_>) -> Result<Verdict, Stop> {
        let root = search.state.mark();
        while let Some(mut steps) = self.take_branch() {
            search.reroot(root, &steps);
            loop {
                match search.run(SLICE, limit)? {
                    Verdict::Refuted => break,
                    Verdict::Open => {}
                    found => return Ok(found),
                }
                let mut pool = self.lock();
                if pool.over {
                    return Ok(Verdict::Open);
                }
                if pool.busy + pool.branches.len() < self.threads
                    && let Some([given, kept]) = search.split()
                {
                    pool.branches.push([&steps[..], &given].concat());
                    steps.extend(kept);
                    self.changed.notify_one();
                }
            }
            self.lock().busy -= 1;
        }
        Ok(Verdict::Open)
    }

    fn take_branch(&self) -> Option<Vec<Step>> {
        let waiting = |pool: &mut Pool| !pool.over && pool.branches.is_empty() && pool.busy > 0;
        let mut pool =
            self.changed.wait_while(self.lock(), waiting).unwrap_or_else(PoisonError::into_inner);
        let branch = pool.branches.pop().filter(|_| !pool.over)?;
        pool.busy += 1;
        Some(branch)
    }
}
