//! `bezzel count`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bezzel::runs::{Run, Scheme, Shard};
use bezzel::{Board, Counter, Device, Engine, Simd, Symmetry};
use clap::Args;
use serde_json::json;

use crate::board::{BoardArgs, Series, Varying};
use crate::choices::{DeviceChoice, ENGINES, JobOptions, configured, described, positive_seconds};
use crate::failure::{Failure, Outcome, Status};
use crate::messages::{duration, note};
use crate::output::{PlainOrJson, answer_line};
use crate::run_report::warn_of_damage;
use crate::{estimate, progress};

/// A count that is forecast to take this long gets a warning that says how to make it resumable.
/// The aim is ten minutes, less a margin because the forecast is rough.
const LONG_COUNT_SECONDS: f64 = 450.0;

/// The warning waits this long. By then most boards with no solution have been answered, and need
/// none.
const WARNING_DELAY: Duration = Duration::from_millis(400);

#[derive(Args)]
#[command(after_help = "Examples:
  bezzel count 18
  bezzel count 8 --place 1,1 --block 2,5
  bezzel count board.txt --from p1562
  bezzel count 1..16                 Each size in turn, as an OEIS b-file
  bezzel count 8 --queens 0..8       Each number of queens in turn
  bezzel count 20 --symmetry half-turn
  bezzel count 26 --estimate
  bezzel count 22 --device gpu
  bezzel count 24 --run q24
  bezzel count 26 --run q26 --shard 3/100")]
pub(crate) struct Count {
    /// The engine to use; a named one never gives way to another
    #[arg(long, default_value_t, value_parser = described(ENGINES))]
    engine: Engine,

    #[command(flatten)]
    job: JobOptions,

    #[command(flatten)]
    device: DeviceChoice,

    /// Count rotations and reflections of a solution as one
    #[arg(long)]
    unique: bool,

    /// Count only the solutions that this turn of the board leaves unchanged
    #[arg(long, value_name = "TURN", value_parser = described([
        (Symmetry::HalfTurn, "By 180 degrees"),
        (Symmetry::QuarterTurn, "By 90 degrees"),
    ]))]
    symmetry: Option<Symmetry>,

    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: PlainOrJson,

    /// Estimate the count, its time and its memory, for sides up to 1,000
    #[arg(long)]
    estimate: bool,

    /// The seed of the estimate's sample [default: 0]
    #[arg(long, value_name = "S", requires = "estimate")]
    seed: Option<u64>,

    /// About how much processor time the estimate may take
    #[arg(long, default_value = "25", value_parser = positive_seconds, requires = "estimate")]
    seconds: Duration,

    /// Store the work in this directory as it is done; the same command resumes
    #[arg(long, value_name = "DIR", conflicts_with = "estimate")]
    run: Option<PathBuf>,

    /// Do only the Ith of K equal parts of the run
    #[arg(long, value_name = "I/K", requires = "run")]
    shard: Option<Shard>,

    /// How a new run divides its work: 2 is faster on empty boards of even size from 22 to 30
    /// [default: the directory's, or the faster]
    #[arg(long, value_name = "1|2", requires = "run")]
    scheme: Option<Scheme>,

    #[command(flatten)]
    board: BoardArgs,
}

impl Count {
    pub(crate) fn run(self, simd: Simd) -> Outcome {
        let counter = configured!(Counter::new(), self.job, simd).device(self.device.find()?);
        let counter = counter.engine(self.engine).unique(self.unique).symmetry(self.symmetry);
        if let Some(series) = self.board.load_series()? {
            return self.count_each(&counter, series);
        }
        let board = self.board.load_problem()?;
        match &self.run {
            Some(directory) => self.count_into(directory, counter, &board),
            None if self.estimate => estimate::print(
                counter,
                self.device.device,
                &board,
                (self.seed.unwrap_or(0), self.seconds),
                self.format,
            ),
            None => self.count(&counter, &board, None),
        }
    }

    fn count_each(
        &self,
        counter: &Counter,
        Series { varying, numbers, board }: Series<'_>,
    ) -> Outcome {
        if self.estimate || self.run.is_some() {
            return Err(Failure::usage(
                "`--estimate` and `--run` take one board, not a range of sizes or queens",
            ));
        }
        // Check the boards first, so that an error does not come only after the earlier counts. Past
        // the first hundred, any that is refused means that the last is too.
        for number in numbers.clone().take(100).chain([*numbers.end()]) {
            counter.forecast(&board(number)?)?;
        }
        let started = Instant::now();
        for number in numbers {
            let counter = counter.clone().timeout(self.job.timeout.left(started));
            self.count(&counter, &board(number)?, Some((varying, number)))?;
        }
        Ok(Status::Answered)
    }

    /// A line of a range is printed with its `label`.
    fn count(&self, counter: &Counter, board: &Board, label: Option<(Varying, u32)>) -> Outcome {
        let started = Instant::now();
        let count = || progress::show(|control| counter.clone().control(control).count(board));
        let warn = |wait: &dyn Fn(Duration) -> bool| {
            let forecast = wait(WARNING_DELAY).then(|| counter.forecast(board).ok()).flatten();
            let Some(forecast) = forecast.filter(|it| it.rough_seconds > LONG_COUNT_SECONDS) else {
                return;
            };
            let advice = if forecast.engine != Engine::Split || self.unique {
                "`--run DIR` stores only plain counts by the `split` engine"
            } else {
                "add `--run DIR` to store the work as it goes, so that it can resume"
            };
            // The forecast knows only the processor.
            let is_known = self.device.device == Device::Cpu;
            let time = if is_known { duration(forecast.rough_seconds) } else { "long".to_owned() };
            note(format_args!("this may take {time}, and starts over if it is stopped; {advice}"));
        };
        self.print(progress::beside(warn, count)?, label, counter, board, started)
    }

    fn count_into(&self, directory: &Path, counter: Counter, board: &Board) -> Outcome {
        let started = Instant::now();
        let run = Run::new(directory).shard(self.shard.unwrap_or(Shard::ALL)).scheme(self.scheme);
        let status =
            progress::show(|control| counter.clone().control(control).count_into(board, &run))?;
        warn_of_damage(&status);
        let Some(total) = status.total() else { return Ok(Status::Answered) };
        self.print(total, None, &counter.engine(Engine::Split), board, started)
    }

    fn print(
        &self,
        count: u128,
        label: Option<(Varying, u32)>,
        counter: &Counter,
        board: &Board,
        started: Instant,
    ) -> Outcome {
        if self.format == PlainOrJson::Plain {
            return answer_line(
                label.map_or(count.to_string(), |(_, number)| format!("{number} {count}")),
            );
        }
        let (seconds, how) = (started.elapsed().as_secs_f64(), counter.forecast(board)?);
        let mut object = json!({
            "count": count.to_string(),
            "engine": how.engine.to_string(),
            "instruction_set": how.instruction_set,
            "threads": how.threads,
            "seconds": seconds,
            "device": self.device.device.to_string(),
        });
        match label {
            Some((Varying::Size, size)) => object["n"] = size.into(),
            Some((Varying::Queens, queens)) => object["queens"] = queens.into(),
            None => {}
        }
        answer_line(object)
    }
}
