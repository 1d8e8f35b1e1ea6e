//! `bezzel solve`.

use std::path::PathBuf;

use bezzel::formats::{Picture, write_columns, write_json};
use bezzel::{Simd, Solver};
use clap::Args;

use crate::board::BoardArgs;
use crate::choices::{JobOptions, configured};
use crate::failure::{Outcome, Status};
use crate::messages::remark;
use crate::output::{SolutionFormat, answer};
use crate::{progress, proof};

#[derive(Args)]
#[command(after_help = "Exits with 1 if there is no solution, and with 3 if the time runs out.

Examples:
  bezzel solve 8 --place 1,1 --format grid
  bezzel solve 1000000 --seed 1
  bezzel solve board.param --timeout 60
  bezzel solve 6 --rules toroidal --proof six; veripb six.opb six.pbp")]
pub(crate) struct Solve {
    /// Find a random solution; on one thread, the same seed gives the same one
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    job: JobOptions,

    /// Write STEM.opb and STEM.pbp, a proof of the answer that VeriPB checks; this uses one thread
    #[arg(long, value_name = "STEM")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    force: proof::Force,

    /// How to print the solution
    #[arg(long, value_enum, default_value_t)]
    format: SolutionFormat,

    #[command(flatten)]
    board: BoardArgs,
}

impl Solve {
    pub(crate) fn run(self, simd: Simd) -> Outcome {
        let board = self.board.load_problem()?;
        self.format.require_fit(&board)?;
        let solver = configured!(Solver::new(), self.job, simd);
        let solver = self.seed.into_iter().fold(solver, Solver::seed);
        let outcome = match &self.proof {
            Some(stem) => proof::write(stem, &self.force, &self.board, |control, to| {
                solver.control(control).prove(&board, to)
            })?,
            None => progress::show(|control| solver.control(control).solve(&board))?,
        };
        match outcome {
            bezzel::Outcome::Found(solution) => answer(|out| {
                Ok(match self.format {
                    SolutionFormat::Columns => write_columns(out, solution.columns()),
                    SolutionFormat::Json => write_json(out, solution.columns()),
                    _ => self.format.draw(out, Picture::solution(&board, &solution.to_placement())),
                }?)
            }),
            bezzel::Outcome::Impossible => {
                remark("no solution");
                Ok(Status::Negative)
            }
            bezzel::Outcome::Undecided => {
                let unproved = if self.proof.is_some() { ", and no proof was written" } else { "" };
                remark(format_args!("undecided: the time ran out{unproved}"));
                Ok(Status::TimedOut)
            }
        }
    }
}
