//! How far a run has come.

use crate::{Ledger, Run};

/// From this share on, the pace of the finished units says more than the model does.
const MEASURED_FROM: f64 = 1e-4;

/// A forecast for a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status {
    /// The share of the work that is done, from 0 to 1. Units differ in cost, so it is a guess.
    pub share_done: f64,
    /// The time that the rest should take, over all threads.
    pub cpu_seconds_left: f64,
}

impl Run {
    /// The forecast from the units in `ledger` and the times that they took.
    pub fn status(&self, ledger: &Ledger) -> Status {
        if ledger.done() == ledger.units() {
            return Status { share_done: 1.0, cpu_seconds_left: 0.0 };
        }
        let scheme = &self.manifest.scheme;
        let share = scheme.shares();
        let share_done = ledger.finished().fold(0.0, |sum, (unit, _)| sum + share(unit)).min(1.0);
        let whole = if share_done < MEASURED_FROM {
            scheme.expected_seconds()
        } else {
            ledger.cpu_seconds() / share_done
        };
        Status { share_done, cpu_seconds_left: whole * (1.0 - share_done) }
    }
}
