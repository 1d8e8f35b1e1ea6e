//! `bezzel trace`.

use std::io::{self, Write};
use std::time::Instant;

use bezzel::trace::{Event, Method, Step, Summary, Tracer};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use crate::board::BoardArgs;
use crate::choices::{Timeout, one_of};
use crate::failure::{Outcome, Status};
use crate::messages::note;
use crate::output::{answer, answer_line};
use crate::progress;

/// The limit on steps where none is given, unless only the totals of a search that ends are wanted.
const USUAL_LIMIT: u64 = 10_000;

#[derive(Clone, Copy, Default, ValueEnum)]
enum TraceFormat {
    /// A line for each step, indented by depth, with its reason
    #[default]
    Plain,
    /// An object on each line
    Json,
}

#[derive(Args)]
#[command(after_help = "Methods:
  arrays         Row by row, testing every square from the left
  bitmasks       Row by row, visiting only the free squares. Masks have column 1 at the left
  look-ahead     The same, but it backs up as soon as any later row has no free square
  fewest-first   As look-ahead, always in the row with the fewest free squares
  min-conflicts  From a random start, moves an attacked queen to its row's least attacked square
  deduction      As a person would: with no guess, and a reason for each step

Examples:
  bezzel trace 4 --method arrays --first
  bezzel trace 6 --block 1,2 --limit 20
  bezzel trace 12 --method fewest-first --summary")]
pub(crate) struct Trace {
    /// The search
    #[arg(long, value_name = "M", default_value_t, value_parser = one_of(Method::ALL))]
    method: Method,

    /// Stop at the first solution
    #[arg(long)]
    first: bool,

    /// Stop after this many steps [default: 10000, but none for the summary of a search that backtracks]
    #[arg(long, value_name = "STEPS")]
    limit: Option<u64>,

    /// The random seed of min-conflicts
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Print only the totals
    #[arg(long)]
    summary: bool,

    /// How to print the steps or the totals
    #[arg(long, value_enum, default_value_t)]
    format: TraceFormat,

    #[command(flatten)]
    timeout: Timeout,

    #[command(flatten)]
    board: BoardArgs,
}

impl Trace {
    pub(crate) fn run(self) -> Outcome {
        let board = self.board.load_problem()?;
        let is_endless = !self.summary || self.method == Method::MinConflicts;
        let limit = self.limit.or(is_endless.then_some(USUAL_LIMIT));
        let tracer = Tracer::new().method(self.method).first(self.first).seed(self.seed);
        let tracer = limit.into_iter().fold(tracer, Tracer::limit).timeout(self.timeout.limit());
        let summary = if self.summary {
            let summary = progress::show(|control| tracer.control(control).summary(&board))?;
            match self.format {
                TraceFormat::Plain => answer(|out| Ok(write_summary(out, &summary, self.method)?)),
                TraceFormat::Json => answer_line(summary_json(&summary)),
            }?;
            summary
        } else {
            let (mut steps, started) = (tracer.steps(&board)?, Instant::now());
            answer(|out| {
                steps.try_for_each(|step| match self.format {
                    _ if self.timeout.left(started).is_zero() => {
                        Err(bezzel::Error::TimedOut.into())
                    }
                    TraceFormat::Plain => Ok(writeln!(out, "{step}")?),
                    TraceFormat::Json => Ok(writeln!(out, "{}", step_json(&step))?),
                })
            })?;
            steps.summary().clone()
        };
        if summary.is_cut_short && (self.summary || self.limit.is_none()) {
            note(format_args!("stopped after {} steps; `--limit` sets how many", summary.steps));
        } else if summary.steps == 0 && !summary.is_cut_short && board.conflict().is_none() {
            note("there is no solution: too few rows have a free square for the search to start");
        }
        Ok(Status::Answered)
    }
}

fn step_json(step: &Step) -> Value {
    let mut object = match step.event.square() {
        Some(_) if let (Event::Reject(_), Some(deduction)) = (step.event, &step.deduction) => {
            let squares = deduction.squares.iter().map(|at| json!([at.row + 1, at.column + 1]));
            json!({ "event": step.event.name(), "squares": Value::from_iter(squares) })
        }
        Some(at) => {
            json!({ "event": step.event.name(), "row": at.row + 1, "column": at.column + 1 })
        }
        None if step.event == Event::Stuck => json!({ "event": step.event.name() }),
        None => {
            let number = |column: Option<u32>| column.map_or(0, |column| column + 1);
            let columns: Vec<_> = step.placement().columns().map(number).collect();
            json!({ "event": step.event.name(), "columns": columns })
        }
    };
    if let Event::Move(from, _) = step.event {
        object["from"] = (from.column + 1).into();
    }
    if let Some(deduction) = &step.deduction {
        object["level"] = deduction.level.into();
    }
    if let Some(reason) = step.why() {
        object["reason"] = reason.into();
    }
    object
}

fn summary_json(summary: &Summary) -> Value {
    let Summary { solutions, placed, tested, moves, by_depth, is_cut_short, .. } = summary;
    json!({
        "solutions": solutions, "placed": placed, "tested": tested, "moves": moves,
        "by_depth": by_depth, "cut_short": is_cut_short,
    })
}

fn write_summary(out: &mut impl Write, summary: &Summary, method: Method) -> io::Result<()> {
    writeln!(out, "solutions: {}\nqueens placed: {}", summary.solutions, summary.placed)?;
    match method {
        Method::MinConflicts => return writeln!(out, "moves: {}", summary.moves),
        Method::Arrays => writeln!(out, "squares tested: {}", summary.tested)?,
        _ => {}
    }
    let counts: String = summary.by_depth.iter().map(|count| format!(" {count}")).collect();
    writeln!(out, "placed at each depth:{counts}")
}
