//! `bezzel count`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bezzel::{Board, Counter, Engine, Forecast, Simd};
use bezzel_runs::{Machine, Problem, Run, Shard};
use clap::Args;
use serde_json::json;

use super::run::units_missing;
use crate::board::BoardArgs;
use crate::choices::{EngineChoice, thread_count};
use crate::failure::{Outcome, Status};
use crate::output::{PlainOrJson, answer_line, duration, note, warn};
use crate::progress;

const ESTIMATE_EFFORT: Duration = Duration::from_secs(25);

/// Losing a count this long hurts, so the user hears at the start how to keep it. The forecast is
/// rough, so this errs on the early side of ten minutes.
const LONG_COUNT_SECONDS: f64 = 450.0;

#[derive(Args)]
#[command(after_help = "Examples:
  bezzel count 18
  bezzel count 8 --place 1,1 --block 2,5
  bezzel count board.txt --from p1562
  bezzel count 26 --estimate
  bezzel count 24 --run q24
  bezzel count 26 --run q26 --shard 3/100")]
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

    /// Store the work in this directory as it is done; the same command resumes
    #[arg(long, value_name = "DIR", conflicts_with = "estimate")]
    run: Option<PathBuf>,

    /// Do only the Ith of K equal parts of the run
    #[arg(long, value_name = "I/K", requires = "run")]
    shard: Option<Shard>,

    #[command(flatten)]
    board: BoardArgs,
}

impl Count {
    pub(crate) fn run(self, simd: Simd) -> Outcome {
        let (board, threads) = (self.board.load_problem()?, self.threads.unwrap_or(0));
        let counter = Counter::new()
            .engine(self.engine.into())
            .threads(threads)
            .unique(self.unique)
            .simd(simd);
        match &self.run {
            Some(directory) => {
                counter.split_only("a run", &board)?;
                self.count_into(directory, &board, Machine::new(simd.isa(), threads))
            }
            None if self.estimate => self.estimate(counter, &board),
            None => self.count(counter, &board),
        }
    }

    fn count(&self, counter: Counter, board: &Board) -> Outcome {
        let started = Instant::now();
        let Forecast { engine, instruction_set, threads, rough_seconds, .. } =
            counter.forecast(board)?;
        if rough_seconds > LONG_COUNT_SECONDS {
            let advice = match counter.split_only("a run", board) {
                Ok(_) => "add `--run DIR` to store the work as it goes, so that it can resume",
                Err(_) => "`--run DIR` stores only plain counts by the `split` engine",
            };
            let time = duration(rough_seconds);
            note(format_args!("this may take {time}, and starts over if it is stopped; {advice}"));
        }
        let count = progress::show(|control| counter.control(control).count(board))?;
        self.print(count, (engine, instruction_set, threads), started)
    }

    fn count_into(&self, directory: &Path, board: &Board, machine: Machine) -> Outcome {
        let started = Instant::now();
        let run = Run::start(directory, &Problem::new(board)?)?;
        let (ledger, shard) = (run.ledger()?, self.shard.unwrap_or(Shard::ALL));
        if let Some(damage) = ledger.damage() {
            warn(format_args!("{damage}; a unit with no good record is counted again"));
        }
        let ledger = progress::show(|control| run.count(ledger, shard, machine, control))?;
        let how = (Engine::Split, machine.instruction_set(), machine.threads());
        match ledger.total()? {
            Some(total) => self.print(total, how, started),
            None if shard == Shard::ALL => Err(units_missing(&ledger)),
            None => Ok(Status::Answered),
        }
    }

    fn print(&self, count: u128, how: (Engine, &str, usize), started: Instant) -> Outcome {
        let (engine, instruction_set, threads) = how;
        match self.format {
            PlainOrJson::Plain => answer_line(count),
            PlainOrJson::Json => answer_line(json!({
                "count": count.to_string(),
                "engine": engine.to_string(),
                "instruction_set": instruction_set,
                "threads": threads,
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
