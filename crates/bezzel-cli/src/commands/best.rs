//! `bezzel best`.

use std::io::Write;
use std::path::PathBuf;

use bezzel::formats::{BoardReader, Picture, read_values, write_columns};
use bezzel::{Board, Grid, Placement, Simd, Solver};
use clap::Args;
use serde_json::json;

use crate::board::BoardOptions;
use crate::choices::{JobOptions, configured};
use crate::failure::{Failure, Outcome, Status};
use crate::input::{Input, is_stdin};
use crate::messages::{note, remark};
use crate::output::{SolutionFormat, answer};
use crate::progress;

#[derive(Args)]
#[command(
    after_help = "Prints the sum, then the solution. Exits with 1 if there is no solution, and with 3 if the time runs out; it then tells the best so far.

Examples:
  bezzel best values.csv
  bezzel best values.csv --smallest --place 1,1 --format grid
  bezzel best values.csv --board board.txt --timeout 60"
)]
pub(crate) struct Best {
    /// A file with a row of integers on each line, or - for standard input
    values: PathBuf,

    /// A board of the same shape, as a file or a size [default: the empty one]
    #[arg(long, value_name = "BOARD")]
    board: Option<PathBuf>,

    /// Find the smallest sum, and not the largest
    #[arg(long)]
    smallest: bool,

    #[command(flatten)]
    job: JobOptions,

    /// How to print the solution
    #[arg(long, value_enum, default_value_t)]
    format: SolutionFormat,

    #[command(flatten)]
    options: BoardOptions,
}

impl Best {
    pub(crate) fn run(self, simd: Simd) -> Outcome {
        let (values, board) = self.load()?;
        let solver = configured!(Solver::new(), self.job, simd);
        let find = if self.smallest { Solver::smallest } else { Solver::largest };
        match progress::show(|control| find(&solver.control(control), &board, &values))? {
            bezzel::Best::Proved { value, solution } => self.print(&board, value, &solution),
            bezzel::Best::Impossible => {
                let cause = board.conflict().map(|conflict| format!(": {conflict}"));
                remark(format_args!("no solution{}", cause.unwrap_or_default()));
                Ok(Status::Negative)
            }
            bezzel::Best::Undecided { so_far, bound } => {
                remark("undecided: the time ran out");
                match so_far {
                    Some((value, solution)) => {
                        remark(format_args!("best so far: {value}\n{solution}"))
                    }
                    None => remark("no solution so far"),
                }
                let side = if self.smallest { "below" } else { "above" };
                remark(format_args!("bound: no sum is {side} {bound}"));
                Ok(Status::TimedOut)
            }
        }
    }

    fn load(&self) -> Result<(Grid<i64>, Board), Failure> {
        if is_stdin(Some(&self.values))
            && self.board.as_deref().is_some_and(|board| is_stdin(Some(board)))
        {
            return Err(Failure::usage("the values and the board cannot both be standard input"));
        }
        let input = Input::read(Some(&self.values), BoardReader::MAX_BYTES)?;
        let board = self.board.as_deref().map(|board| self.options.load(board)).transpose()?;
        let file = input.parse(|file| Ok(read_values(file, board.as_ref())?))?;
        file.note.iter().for_each(note);
        let size = PathBuf::from(format!("{}x{}", file.values.rows(), file.values.columns()));
        Ok((file.values, board.map_or_else(|| self.options.load(&size), Ok)?))
    }

    fn print(&self, board: &Board, value: i128, solution: &Placement) -> Outcome {
        answer(|out| {
            if self.format == SolutionFormat::Json {
                let columns: Vec<u32> =
                    solution.columns().map(|at| at.map_or(0, |at| at + 1)).collect();
                // A sum may be past the 64 bits that `json!` takes.
                return Ok(writeln!(out, r#"{{"value":{value},"columns":{}}}"#, json!(columns))?);
            }
            match self.format {
                SolutionFormat::Svg => note(format_args!("the sum is {value}")),
                _ => writeln!(out, "{value}")?,
            }
            Ok(match self.format {
                SolutionFormat::Columns => write_columns(out, solution.columns()),
                _ => self.format.draw(out, Picture::solution(board, solution)),
            }?)
        })
    }
}
