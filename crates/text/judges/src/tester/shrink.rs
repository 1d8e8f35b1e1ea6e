//! Finding a smaller input on which a program fails in the same way.

use std::mem::discriminant;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::report::Failure;
use super::trial::{Trial, Tried};
use crate::case::{Case, runs};
use crate::draw::{Aim, QUICK_SIDE};
use crate::error::Result;

/// How long shrinking may go on.
const PATIENCE: Duration = Duration::from_secs(20);

/// The same when the failure is a time-out. It is shorter, since every successful step of shrinking
/// then costs the whole time limit.
const PATIENCE_WITH_TIME_OUTS: Duration = Duration::from_secs(3);

/// How many new random inputs are tried for each smaller board size.
const DRAWS_PER_SIDE: usize = 50;

struct Shrinker<'a> {
    trial: Trial<'a>,
    cases: Vec<Case>,
    failure: Failure,
    deadline: Instant,
}

/// The failure on the smallest input that can be found in a short time.
pub(super) fn smallest(
    trial: Trial<'_>,
    cases: Vec<Case>,
    failure: Failure,
    seeds: Rng,
) -> Result<Failure> {
    let timed_out = failure.verdict.is_time_out();
    let deadline = Instant::now() + if timed_out { PATIENCE_WITH_TIME_OUTS } else { PATIENCE };
    let mut shrinker = Shrinker { trial, cases, failure, deadline };
    // Keep CRLF only if the failure needs it, so that the report does not blame it wrongly.
    let sent_crlf = std::mem::take(&mut shrinker.trial.sends_crlf);
    shrinker.trial.sends_crlf = sent_crlf && !shrinker.attempt(shrinker.cases.clone())?;
    shrinker.drop_cases()?;
    shrinker.redraw(seeds)?;
    while shrinker.drop_cases()? | shrinker.simplify_cases()? {}
    Ok(shrinker.failure)
}

impl Shrinker<'_> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Runs the program on `cases`. If it fails with the same kind of verdict as before, they
    /// become the smallest known input, and this returns true.
    fn attempt(&mut self, cases: Vec<Case>) -> Result<bool> {
        if cases.is_empty() || !self.has_time() {
            return Ok(false);
        }
        let kind = discriminant(&self.failure.verdict);
        match self.trial.run(&cases)? {
            Tried::Failed(failure) if discriminant(&failure.verdict) == kind => {
                (self.cases, self.failure) = (cases, failure);
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Removes as many whole cases from the input as it can. Returns whether it removed any.
    fn drop_cases(&mut self) -> Result<bool> {
        let before = self.cases.len();
        let mut next = 0;
        while let Some(run) = runs(self.cases.len()).nth(next).filter(|_| self.has_time()) {
            let kept = [&self.cases[..run.start], &self.cases[run.end..]].concat();
            next += usize::from(!self.attempt(kept)?);
        }
        Ok(self.cases.len() < before)
    }

    /// Looks for the same failure on new random boards of smaller sizes. This works better than
    /// cutting the failing board down: removing a row and a column changes all of a board's
    /// solutions, so the failure seldom survives that.
    fn redraw(&mut self, mut seeds: Rng) -> Result {
        let judge = self.trial.judge;
        let failing_side = self.cases.iter().map(Case::side).max().unwrap_or(0);
        for side in *judge.task.sides.start()..failing_side.min(QUICK_SIDE + 1) {
            for _ in 0..DRAWS_PER_SIDE {
                if self.attempt(judge.cases(seeds.u64(..), Aim::Side(side)))? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Applies the task's own shrinking steps to each case. Returns whether any succeeded.
    fn simplify_cases(&mut self) -> Result<bool> {
        let (task, mut changed) = (self.trial.judge.task, false);
        for index in 0..self.cases.len() {
            if !self.has_time() {
                break;
            }
            // After a success, go on from the same place in the list of steps. The earlier ones
            // have just failed, so they are not retried until the next call.
            let (mut simpler, mut step) = (task.simpler(&self.cases[index]), 0);
            while step < simpler.len() && self.has_time() {
                let mut cases = self.cases.clone();
                cases[index] = simpler[step].clone();
                match self.attempt(cases)? {
                    true => (simpler, changed) = (task.simpler(&self.cases[index]), true),
                    false => step += 1,
                }
            }
        }
        Ok(changed)
    }
}
