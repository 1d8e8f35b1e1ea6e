//! `bezzel sample`.

use std::ops::ControlFlow;

use bezzel::{Lister, Simd};
use clap::Args;
use clap::builder::RangedU64ValueParser;

use crate::board::BoardArgs;
use crate::choices::{JobOptions, configured};
use crate::failure::{Failure, Outcome, Status};
use crate::output::SolutionFormat;
use crate::solutions::{self, LARGEST_SHEET};

const INSTEAD: &str =
    "`bezzel solve --seed S` gives a random solution of any size, though not a uniform one";

#[derive(Args)]
#[command(after_help = "Examples:
  bezzel sample 8 --format grid
  bezzel sample 16 --limit 1000 --seed 7")]
pub(crate) struct Sample {
    /// How many solutions to draw; each is drawn anew, so they may repeat
    #[arg(long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(..=Lister::MAX_SAMPLES as u64))]
    limit: usize,

    /// The random seed: the same one gives the same solutions, whatever the threads [default: another on each run]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    job: JobOptions,

    /// How to print the solutions
    #[arg(long, value_enum, default_value_t)]
    format: SolutionFormat,

    #[command(flatten)]
    board: BoardArgs,
}

impl Sample {
    pub(crate) fn run(self, simd: Simd) -> Outcome {
        let board = self.board.load_problem()?;
        if self.format == SolutionFormat::Svg && self.limit as u64 > LARGEST_SHEET {
            return Err(Failure::usage(format!("a sheet holds {LARGEST_SHEET} solutions at most")));
        }
        let lister = configured!(Lister::new(), self.job, simd);
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let mut is_empty = self.limit > 0;
        solutions::stream(&board, self.format, |control, printer| {
            let flow = lister.control(control).visit_sample(&board, self.limit, seed, |solution| {
                is_empty = false;
                let printed = printer.print(solution.columns());
                printed.map_or_else(ControlFlow::Break, ControlFlow::Continue)
            });
            let flow = flow.map_err(|error| Failure::past_limit(error, INSTEAD))?;
            flow.break_value().map_or(Ok(()), |error| Err(error.into()))
        })?;
        Ok(Status::verdict(!is_empty))
    }
}
