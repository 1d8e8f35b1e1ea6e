//! The bound: it tightens nodes and refutes them, sixteen at a time.
//!
//! `batch` loads one node into each SIMD lane. A *round* then has three steps: `scale` improves the
//! weights in floating point, `prove` rounds them to integers and draws conclusions, and `force`
//! places queens that have only one square left. After the last round, `choose` picks a square to
//! branch on. `record` writes what `prove` finds to a proof.

mod batch;
mod choose;
mod force;
mod prove;
mod record;
mod scale;
#[cfg(test)]
mod tests;

use bezzel_runtime::Error;
use bezzel_simd::{Floats, Mask, Simd, with_simd};

use crate::weights::budget::Budget;
use crate::weights::layout::Layout;
use crate::weights::node::Node;
use batch::Batch;
pub(crate) use batch::LANES;
use bezzel_runtime::Job;
use bezzel_runtime::bits::ones;
use force::Forcer;
use prove::Prover;
use record::Recorder;
use scale::Scaler;

/// The weights count as converged once a round changes the gap by fewer bits than this. In the
/// first rounds that test waits for momentum to build up.
const SETTLED: f32 = 0.003;
const FIRST_ROUNDS: u32 = 20;

/// What all nodes of one search share.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) budget: Option<&'a Budget>,
    pub(crate) job: &'a Job,
}

/// One thread's scratch memory for relaxing the nodes of one layout.
pub(crate) struct Bound(Box<dyn Relax + Send + Sync>);

impl Bound {
    pub(crate) fn new(layout: &Layout, job: &Job) -> Self {
        let lines = layout.lines();
        with_simd!(job.isa, |simd| Self(Box::new(Relaxer {
            batch: Batch::new(simd, lines),
            forcer: Forcer::new(lines),
            scaler: Scaler::new(simd, lines),
            prover: Prover::new(simd, lines),
            recorder: Recorder::default(),
            scores: vec![Floats::splat(simd, 0.0); lines],
        })))
    }

    /// Improves the weights of up to [`LANES`] nodes for at most `rounds` rounds. Returns a mask of
    /// the nodes that may still have a solution. Each of those is solved or has a square to branch
    /// on. The others are refuted, and their contents must not be used.
    pub(crate) fn relax(
        &mut self,
        task: Task<'_>,
        nodes: &mut [Node],
        rounds: u32,
    ) -> Result<Mask, Error> {
        let alive = self.0.relax(task, nodes, rounds)?;
        if nodes[0].case.is_logged() {
            let refuted = nodes.iter_mut().enumerate().filter(|(lane, _)| alive >> lane & 1 == 0);
            refuted.for_each(|(_, node)| std::mem::take(&mut node.case).refute());
        }
        Ok(alive)
    }

    /// Relaxes any number of nodes, and keeps those that may have a solution.
    pub(crate) fn sift(
        &mut self,
        task: Task<'_>,
        nodes: &mut Vec<Node>,
        rounds: u32,
    ) -> Result<(), Error> {
        let mut kept = 0;
        for start in (0..nodes.len()).step_by(LANES) {
            let end = nodes.len().min(start + LANES);
            for lane in ones(self.relax(task, &mut nodes[start..end], rounds)?) {
                nodes.swap(kept, start + lane);
                kept += 1;
            }
        }
        nodes.truncate(kept);
        Ok(())
    }
}

trait Relax {
    fn relax(&mut self, task: Task<'_>, nodes: &mut [Node], rounds: u32) -> Result<Mask, Error>;
}

struct Relaxer<S> {
    batch: Batch<S>,
    forcer: Forcer,
    scaler: Scaler<S>,
    prover: Prover<S>,
    recorder: Recorder,
    scores: Vec<Floats<S>>,
}

/// Compiles `body` for the instruction set, as a function of its own.
macro_rules! step {
    ($simd:expr, $body:expr) => {
        $simd.enter(
            #[inline(always)]
            || $body,
        )
    };
}

impl<S: Simd> Relax for Relaxer<S> {
    fn relax(&mut self, task: Task<'_>, nodes: &mut [Node], rounds: u32) -> Result<Mask, Error> {
        let Self { batch, forcer, scaler, prover, recorder, scores } = self;
        let is_logged = nodes[0].case.is_logged();
        let simd = batch.simd;
        let zero = Floats::splat(simd, 0.0);
        step!(simd, batch.load(task.layout, task.budget, nodes));
        forcer.reset();
        step!(simd, forcer.force(batch));
        // A streak is the rounds since the gap last rose, which is when momentum is dropped.
        let (mut entropy, mut streak) = (zero + f32::MAX, zero);
        for round in 1.. {
            task.job.checkpoint()?;
            batch.compact();
            let before = entropy;
            step!(simd, scaler.sweep(batch));
            if is_logged {
                recorder.look_before(batch);
            }
            entropy = step!(simd, prover.prove(batch));
            if is_logged {
                recorder.look_after(batch, task.layout);
            }
            if batch.alive != 0 {
                step!(simd, forcer.force(batch));
            }
            if is_logged {
                recorder.write(batch, prover, task.layout, nodes);
            }
            if batch.alive == 0 {
                return Ok(0);
            }
            if batch.has_budget {
                step!(simd, scaler.sharpen(batch, entropy));
            }
            let moving = step!(simd, {
                let starting = if round < FIRST_ROUNDS { streak.below(5.0) } else { 0 };
                (entropy - before).max(before - entropy).above(SETTLED) | starting
            });
            if round >= rounds || moving & batch.alive == 0 {
                break;
            }
            step!(simd, {
                streak = streak.only(!entropy.above(before), 0.0);
                scaler.extrapolate(batch, streak / (streak + 3.0));
                streak = streak + 1.0;
            });
        }
        let chosen = step!(simd, choose::choose(batch, &scaler.masses, scores));
        step!(simd, batch.store(task.layout, nodes));
        for lane in ones(batch.alive) {
            let node = &mut nodes[lane];
            node.summary.entropy = entropy.lanes[lane];
            let branch = usize::try_from(chosen.lanes[lane]).ok();
            node.summary.branch = branch.filter(|_| node.missing() > 0);
            if node.summary.branch.is_none() && !node.is_solved() {
                batch.alive &= !(1 << lane);
            }
        }
        Ok(batch.alive)
    }
}
