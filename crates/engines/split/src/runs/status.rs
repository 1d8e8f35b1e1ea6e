//! How far a run has come.

use std::ops::Range;

use bezzel_runtime::Board;

use crate::runs::error::Fault;
use crate::runs::ledger::Ledger;
use crate::runs::store::Store;
use crate::runs::{Damage, Scheme};

/// Once this fraction of the work is done, forecasts use the measured times and not the model's.
const MEASURED_FROM: f64 = 1e-4;

/// A run as its files stood when they were read.
#[derive(Debug)]
pub struct Status {
    pub(crate) store: Store,
    ledger: Ledger,
    total: Option<u128>,
}

impl Status {
    pub(crate) fn new(ledger: Ledger, store: Store) -> Result<Self, Fault> {
        let total = ledger.total(&store.manifest.layout.split)?;
        Ok(Self { total, store, ledger })
    }

    /// The number of solutions, unless a unit is missing.
    pub fn total(&self) -> Option<u128> {
        self.total
    }

    /// The board, with every constraint as blocked squares.
    pub fn board(&self) -> &Board {
        &self.store.manifest.board
    }

    /// How the run divides its work.
    pub fn scheme(&self) -> Scheme {
        self.store.manifest.scheme
    }

    /// How many units the run has.
    pub fn units(&self) -> u64 {
        self.ledger.units
    }

    /// How many of them have a record.
    pub fn units_done(&self) -> u64 {
        self.ledger.done
    }

    /// The ranges of units that have no record, in order.
    pub fn missing(&self) -> impl Iterator<Item = Range<u64>> {
        self.ledger.missing()
    }

    /// The records that were left out, if any were. Their units count as missing.
    pub fn damage(&self) -> Option<&Damage> {
        self.ledger.damage.as_ref()
    }

    /// The processor time that the finished units took.
    pub fn cpu_seconds(&self) -> f64 {
        self.ledger.seconds
    }

    /// The share of the work that is done, from 0 to 1. Units differ in cost, so it is a guess.
    pub fn share_done(&self) -> f64 {
        if self.total.is_some() {
            return 1.0;
        }
        let share = self.store.manifest.layout.shares();
        self.ledger.finished().fold(0.0, |sum, (unit, _)| sum + share(unit)).min(1.0)
    }

    /// A forecast of the processor time that the rest takes.
    pub fn cpu_seconds_left(&self) -> f64 {
        let done = self.share_done();
        let whole = if done < MEASURED_FROM {
            self.store.manifest.layout.split.expected_seconds()
        } else {
            self.cpu_seconds() / done
        };
        whole * (1.0 - done)
    }
}
