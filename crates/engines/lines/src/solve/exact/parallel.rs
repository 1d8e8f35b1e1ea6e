//! The search on several threads, by work stealing: a thread that has work gives its largest
//! untried branch to one that has none.

use std::ops::ControlFlow;
use std::sync::Mutex;

use bezzel_runtime::pool::Queue;
use bezzel_runtime::{Error, Job};

use super::lanes::Found;
use super::search::{Backtracker, Branch, Verdict};

/// A thread reports its progress, and checks whether others need work, after this many dead ends.
const SLICE: u64 = 1000;

/// A subtree that some thread is to search.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) path: Vec<Branch>,
    /// Its share of the job's progress.
    pub(super) share: f64,
    /// In a count, the orbit whose solutions it finds.
    pub(super) orbit: usize,
}

/// Runs `search` until it has a solution or a proof.
pub(crate) fn decide(mut search: Backtracker<'_>, job: &Job) -> Result<Verdict, Error> {
    if job.thread_count() == 1 {
        return search.run(u64::MAX, job);
    }
    search.return_to_root();
    visit(&search, &job.step(0.0), |_| ControlFlow::Break(()))
}

/// Gives `take` the solutions of `search`, which must be at its root, until it breaks.
pub(super) fn visit(
    search: &Backtracker<'_>,
    job: &Job,
    take: impl Fn(Found<'_>) -> ControlFlow<()> + Sync,
) -> Result<Verdict, Error> {
    let seeds = Mutex::new(search.rng.clone());
    let verdicts = job.share([Part { path: Vec::new(), share: 1.0, orbit: 0 }], |queue| {
        let mut search = search.clone();
        search.rng = seeds.lock().map_or(search.rng, |mut seeds| seeds.fork());
        // One thread may find a solution just as another times out. Errors are therefore returned
        // as values, so that the solution can win below.
        Ok::<_, Error>(work(&mut search, queue, job, |_, _| {}, |_, found| take(found)))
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

/// Searches each part that it takes from `queue`, once `prepare` has seen its orbit. Returns `Open`
/// unless `take` breaks.
pub(super) fn work<'a>(
    search: &mut Backtracker<'a>,
    queue: &mut Queue<'_, Part>,
    job: &Job,
    prepare: impl Fn(&mut Backtracker<'a>, usize),
    mut take: impl FnMut(usize, Found<'_>) -> ControlFlow<()>,
) -> Result<Verdict, Error> {
    let root = search.state.mark();
    while let Some(Part { mut path, mut share, orbit }) = queue.next() {
        prepare(search, orbit);
        search.reroot(root, &path);
        let mut left = share;
        while !queue.is_closed() {
            let verdict = search.visit(SLICE, job, &mut |found| take(orbit, found))?;
            let now =
                if verdict == Verdict::Open { share * (1.0 - search.share_done()) } else { 0.0 };
            job.advance((left - now).max(0.0));
            left = left.min(now);
            match verdict {
                Verdict::Refuted => break,
                Verdict::Open => {}
                found => return Ok(found),
            }
            if queue.is_wanted()
                && let Some(([given, kept], [given_share, kept_share])) = search.split()
            {
                queue.give(Part {
                    path: [&path[..], &given].concat(),
                    share: share * given_share,
                    orbit,
                });
                path.extend(kept);
                (left, share) = (left - share * given_share, share * kept_share);
            }
        }
    }
    Ok(Verdict::Open)
}
