//! Predicts a count's time, and its result, from random paths down the real search.

use std::ops::ControlFlow;
use std::time::Duration;

use bezzel_runtime::{Error, Job};
use bezzel_simd::Isa;
use fastrand::Rng;

use super::count::Pruning;
use super::search::DEAD_END_SECONDS;
use crate::weights::{POPULATIONS, Sampled, combine};

/// The probes of a forecast end in subtrees of about this many nodes.
const PROBED_NODES: u64 = 1000;

/// They take this share of the time that they forecast, but at most so many dead ends.
const PROBING_SHARE: f64 = 0.01;
const MOST_PROBING: f64 = 20_000.0;

/// Each orbit's search is smaller than the last. Once so many in a row have had under this share of
/// the work, the rest are not probed.
const SLIGHT_ORBITS: u32 = 3;
const SLIGHT_SHARE: f64 = 0.01;

/// Probes overrate a search that may leave rows empty.
const EMPTY_ROWS_SCALE: f64 = 0.7;

/// A few subtrees hold many of the solutions, and a sample that misses them has too small a spread. On
/// a torus they are too rare to show at all. These are fitted to published counts.
const ERROR_PER_SPREAD: f64 = 2.0;
const LEAST_ERROR_ON_TORUS: f64 = 0.3;

/// How many times longer the search takes without vector instructions.
const PORTABLE_SLOWDOWN: f64 = 3.0;

impl Pruning {
    /// Estimates the orbits' costs in rounds, each with twice the probes of the last.
    pub(super) fn probe(&self, rival: f64, job: &Job) -> Result<Vec<f64>, Error> {
        let mut costs = vec![1.0; self.orbits.len()];
        let Some(mut search) = self.search() else { return Ok(costs) };
        search.subtree_nodes = PROBED_NODES;
        let root = search.state.mark();
        for probes in (1..12).map(|round| 1 << round) {
            let (mut total, mut slight) = (0.0, 0);
            for (orbit, cost) in costs.iter_mut().enumerate() {
                job.checkpoint()?;
                search.earlier = self.orbits.earlier(orbit);
                search.reroot(root, &self.orbits.path(orbit));
                let (start, mut sum) = (search.state.mark(), 0.0);
                for _ in 0..if search.exhausted { 0 } else { probes } {
                    search.reroot(start, &[]);
                    let mut found = 0.0;
                    let [seconds, siblings] = search.probe(job, &mut |_| {
                        found += 1.0;
                        ControlFlow::Continue(())
                    })?;
                    sum += (seconds + siblings * found * self.orbits.solution_seconds())
                        / DEAD_END_SECONDS;
                }
                // The mean over all rounds, in which this one has half the probes.
                *cost +=
                    (1.0 + sum / f64::from(probes) - *cost) / if probes == 2 { 1.0 } else { 2.0 };
                total += *cost;
                slight = if *cost < SLIGHT_SHARE * total { slight + 1 } else { 0 };
                if slight == SLIGHT_ORBITS {
                    break;
                }
            }
            let allowed = PROBING_SHARE * total.min(rival / DEAD_END_SECONDS);
            if 2.0 * search.dead_ends as f64 > allowed.min(MOST_PROBING) {
                break;
            }
        }
        Ok(costs)
    }

    /// Roughly how long the count takes on one core.
    pub fn expected_seconds(&self, isa: Isa) -> f64 {
        let slowdown = if isa == Isa::PORTABLE { PORTABLE_SLOWDOWN } else { 1.0 };
        let has_empty_rows = self.problem.families[0].len() > self.problem.queens as usize;
        let scale = if has_empty_rows { EMPTY_ROWS_SCALE } else { 1.0 };
        self.costs.iter().sum::<f64>() * DEAD_END_SECONDS * slowdown * scale
    }

    /// Estimates the count in about `effort` of processor time, unless no probe meets a solution.
    /// The threads and the instruction set do not change the result.
    ///
    /// # Errors
    ///
    /// If the job is stopped.
    pub fn sample(&self, seed: u64, effort: Duration, job: &Job) -> Result<Option<Sampled>, Error> {
        let Some(search) = self.search() else { return Ok(None) };
        let budget = (effort.as_secs_f64() / DEAD_END_SECONDS) as u64 / POPULATIONS as u64;
        let (mut seeds, all) = (Rng::with_seed(seed), self.costs.iter().sum::<f64>());
        let logs = job.map((0..POPULATIONS).map(|_| seeds.fork()), |rng| {
            let (mut search, mut memory, mut sum, mut probes) =
                (search.clone(), Vec::new(), 0.0, 0.0);
            let root = search.state.mark();
            search.rng = rng;
            while search.dead_ends <= budget {
                job.checkpoint()?;
                // An orbit is drawn by its cost, and what it finds is scaled by that chance.
                let mut left = search.rng.f64() * all;
                let is_drawn = |cost: &f64| {
                    left -= cost;
                    left < 0.0
                };
                let orbit = self.costs.iter().position(is_drawn).unwrap_or(0);
                search.earlier = self.orbits.earlier(orbit);
                search.reroot(root, &self.orbits.path(orbit));
                let mut found = 0.0;
                let [_, siblings] = search.probe(job, &mut |solution| {
                    let patterns = self.orbits.patterns_in(orbit, solution, &mut memory);
                    found += if patterns > 0 { 1.0 / patterns as f64 } else { 0.0 };
                    ControlFlow::Continue(())
                })?;
                let size = self.orbits.size(orbit, self.problem.squares.len()) as f64;
                sum += found * size * siblings * all / self.costs[orbit];
                probes += 1.0;
            }
            job.advance(1.0 / POPULATIONS as f64);
            Ok(f64::ln(sum / probes))
        })?;
        let least = if self.wraps { LEAST_ERROR_ON_TORUS } else { 0.0 };
        Ok(combine(&logs).map(|sampled| Sampled {
            relative_error: least.max(ERROR_PER_SPREAD * sampled.relative_error),
            ..sampled
        }))
    }
}
