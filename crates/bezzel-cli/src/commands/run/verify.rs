//! `bezzel run verify`.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use bezzel::Simd;
use bezzel::runs::{Damage, Report, Run, Verifier};
use clap::Args;

use crate::choices::{JobOptions, configured, positive_seconds};
use crate::failure::{Failure, Outcome, Status};
use crate::output::{answer_line, arrived};
use crate::progress;
use crate::run_report::{describe, total, warn_of_damage};

#[derive(Args)]
#[command(after_help = "Examples:
  bezzel run verify q24
  bezzel run verify q24 --seed 2 --seconds 3600")]
pub(crate) struct Verify {
    /// The run's directory
    #[arg(value_name = "DIR")]
    directory: PathBuf,

    /// The seed that picks the sample
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// About how long to spend on the sample, and again on the half-turn count
    #[arg(long, default_value = "20", value_parser = positive_seconds)]
    seconds: Duration,

    /// Check this unit in place of a sample; repeats
    #[arg(long)]
    unit: Vec<u64>,

    #[command(flatten)]
    job: JobOptions,
}

/// Prints a check that has passed. The exit code is the verdict, so a closed pipe must not end it.
fn report(check: &str, finding: impl Display) -> Result<(), Failure> {
    arrived(answer_line(format_args!("{check:<11} {finding}"))).map(drop)
}

impl Verify {
    pub(super) fn run(self, simd: Simd) -> Outcome {
        let verifier = configured!(Verifier::new(), self.job, simd);
        let verifier = verifier.seed(self.seed).effort(self.seconds).units(self.unit);
        let run = Run::new(self.directory);
        let audit = progress::show(|control| verifier.control(control).verify(&run))?;
        let Report { ref status, recounted, is_published, .. } = audit;
        let (whole, part) = (audit.wholly_backtracked, audit.partly_backtracked);
        let (board, units) = (status.board(), status.units());
        warn_of_damage(status);
        report("board", describe(board))?;
        let damaged = status.damage().map_or(0, Damage::records);
        report("checksums", format_args!("{damaged} damaged records, and no two disagree"))?;
        report("coverage", format_args!("{} of {units} units", status.units_done()))?;
        report("recount", format_args!("{recounted} units give their stored sums again"))?;
        let agreement = format!("agrees on {whole} of those in whole, and {part} in part");
        report("backtrack", agreement)?;

        let total = total(status)?;
        let half_turn = match audit.half_turn_solutions {
            Some(count) => format!("the total equals the {count} symmetric solutions modulo 8"),
            None if board.blocked().len() == 0 && board.rows() >= 2 => {
                "not checked; it needs more --seconds".to_owned()
            }
            None => "does not apply to this board".to_owned(),
        };
        report("half turn", half_turn)?;
        report("published", if is_published { "the total agrees" } else { "no value is known" })?;
        report("cannot see", blind_spots(units - recounted, units - whole, is_published))?;
        report("verified", total)?;
        Ok(Status::Answered)
    }
}

fn blind_spots(not_recounted: u64, not_backtracked: u64, is_published: bool) -> String {
    let mut spots = Vec::new();
    if not_recounted > 0 {
        spots.push(format!("a wrong sum in the {not_recounted} units that were not counted again"));
    }
    if not_backtracked > 0 {
        spots.push("a fault of the join in parts that were not backtracked".to_owned());
    }
    spots.push("a fault in the multiplicities, which both methods share".to_owned());
    let lead = if is_published { "errors that cancel in the total, from " } else { "" };
    format!("{lead}{}", spots.join(", or "))
}
