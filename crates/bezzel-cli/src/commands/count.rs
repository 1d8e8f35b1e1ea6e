//! `bezzel count`.

use std::time::{Duration, Instant};

use bezzel::{Board, Counter, Simd};
use clap::{Args, ValueEnum};
use serde_json::json;

use crate::board::BoardArgs;
use crate::choices::{EngineChoice, thread_count};
use crate::failure::Outcome;
use crate::output::{answer_line, duration};
use crate::progress;

const ESTIMATE_EFFORT: Duration = Duration::from_secs(28);

#[derive(Args)]
#[command(after_help = "Examples:
  bezzel count 18
  bezzel count 8 --place 1,1 --block 2,5
  bezzel count board.txt --from p1562
  bezzel count 26 --estimate")]
pub(crate) struct Count {
    /// The engine to use; a named one never gives way to another
    #[arg(long, value_enum, default_value_t)]
    engine: EngineChoice,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "T", value_parser = thread_count())]
    threads: Option<usize>,

    /// Count rotations and reflections of a solution as one
    #[arg(long)]
    unique: bool,

    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: PlainOrJson,

    /// Estimate the count, its time and its memory from half a minute of the work
    #[arg(long)]
    estimate: bool,

    /// The seed of the estimate's sample [default: 0]
    #[arg(long, value_name = "S", requires = "estimate")]
    seed: Option<u64>,

    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum PlainOrJson {
    /// Text
    #[default]
    Plain,
    /// One object, in which an exact count is a string
    Json,
}

impl Count {
    pub(crate) fn run(self, simd: Simd) -> Outcome {
        let board = self.board.load_problem()?;
        let counter = Counter::new()
            .engine(self.engine.into())
            .threads(self.threads.unwrap_or(0))
            .unique(self.unique)
            .simd(simd);
        if self.estimate { self.estimate(counter, &board) } else { self.count(counter, &board) }
    }

    fn count(&self, counter: Counter, board: &Board) -> Outcome {
        let started = Instant::now();
        let forecast = counter.forecast(board)?;
        let count = progress::show(|control| counter.control(control).count(board))?;
        match self.format {
            PlainOrJson::Plain => answer_line(count),
            PlainOrJson::Json => answer_line(json!({
                "count": count.to_string(),
                "engine": forecast.engine.to_string(),
                "instruction_set": forecast.instruction_set,
                "threads": forecast.threads,
                "seconds": started.elapsed().as_secs_f64(),
            })),
        }
    }

    fn estimate(&self, counter: Counter, board: &Board) -> Outcome {
        let seed = self.seed.unwrap_or(0);
        let estimate = progress::show(|control| {
            counter.control(control).estimate(board, seed, ESTIMATE_EFFORT)
        })?;
        match self.format {
            PlainOrJson::Plain => answer_line(format_args!(
                "Estimate from a random sample, not an exact count\n\
                 solutions  about {:.3e}, standard error {:.1e}\n\
                 CPU time   about {}\n\
                 memory     about {} MB a thread",
                estimate.count,
                estimate.standard_error,
                duration(estimate.cpu_seconds),
                estimate.bytes_per_thread.div_ceil(1_000_000),
            )),
            PlainOrJson::Json => answer_line(json!({
                "estimate": estimate.count,
                "standard_error": estimate.standard_error,
                "cpu_seconds": estimate.cpu_seconds,
                "bytes_per_thread": estimate.bytes_per_thread,
                "seed": seed,
            })),
        }
    }
}
