//! `bezzel run`, and what its subcommands share.

mod merge;
mod slurm;
mod status;
mod verify;

use std::ops::Range;

use bezzel::Simd;
use bezzel_runs::Ledger;
use clap::Subcommand;

use crate::failure::{Failure, Outcome, Status};

#[derive(Subcommand)]
pub(crate) enum RunCommand {
    /// Show the share that is done, the time left and what is missing
    Status(status::ShowStatus),
    /// Copy the finished units of other directories into one
    Merge(merge::Merge),
    /// Check the records, count a sample of them again, and check the total
    Verify(verify::Verify),
    /// Print a job-array script for Slurm's sbatch
    Slurm(slurm::Slurm),
}

impl RunCommand {
    pub(crate) fn run(self, simd: Simd) -> Outcome {
        match self {
            Self::Status(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Verify(command) => command.run(simd),
            Self::Slurm(command) => command.run(simd),
        }
    }
}

/// The first few ranges of missing units, such as `3, 7-12, ...`.
fn missing_ranges(ledger: &Ledger) -> String {
    const SHOWN: usize = 8;
    let text = |(index, Range { start, end })| match end - start {
        _ if index == SHOWN => "...".to_owned(),
        1 => format!("{start}"),
        _ => format!("{start}-{}", end - 1),
    };
    ledger.missing().enumerate().take(SHOWN + 1).map(text).collect::<Vec<_>>().join(", ")
}

pub(super) fn units_missing(ledger: &Ledger) -> Failure {
    let (units, ranges) = (ledger.units(), missing_ranges(ledger));
    let missing = units - ledger.done();
    let message = format!(
        "the run still lacks {missing} of its {units} units ({ranges}); `count --run` does them"
    );
    Failure::Message(Status::UnitsMissing, message)
}
