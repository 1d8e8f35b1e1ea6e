//! `bezzel list`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use bezzel::{Board, Counter, Engine, Lister, Simd};
use clap::Args;

use crate::board::BoardArgs;
use crate::choices::{ENGINES, JobOptions, configured, described};
use crate::failure::{Failure, Outcome};
use crate::output::SolutionFormat;
use crate::solutions::{self, LARGEST_SHEET, Printer};
use crate::{proof, signals};

/// The most solutions in one SVG picture if there is no `--limit`.
const SHEET: u64 = 100;

#[derive(Args)]
#[command(after_help = "Examples:
  bezzel list 8 --limit 3
  bezzel list 18 --skip 500000000 --limit 1
  bezzel list 36 --limit 1 --proof first && veripb first.opb first.pbp
  bezzel list 6 --format grid
  bezzel list 8 --unique --format svg > twelve.svg")]
pub(crate) struct List {
    /// The engine to use; a named one never gives way to another
    #[arg(long, default_value_t, value_parser = described(ENGINES.into_iter().filter(can_list)))]
    engine: Engine,

    /// Print K solutions at most
    #[arg(long, value_name = "K")]
    limit: Option<u64>,

    /// Leave out the first K solutions
    #[arg(long, value_name = "K", default_value_t = 0)]
    skip: u128,

    /// With `--limit 1`, write STEM.opb and STEM.pbp: a proof that no solution comes earlier
    #[arg(long, value_name = "STEM")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    force: proof::Force,

    #[command(flatten)]
    job: JobOptions,

    /// Of the rotations and reflections of a solution, list only the first
    #[arg(long)]
    unique: bool,

    /// How to print the solutions
    #[arg(long, value_enum, default_value_t)]
    format: SolutionFormat,

    #[command(flatten)]
    board: BoardArgs,
}

fn can_list((engine, _): &(Engine, &str)) -> bool {
    matches!(engine, Engine::Auto | Engine::Generic | Engine::Generated | Engine::Pruning)
}

impl List {
    pub(crate) fn run(self, simd: Simd) -> Outcome {
        let board = self.board.load_problem()?;
        let lister = configured!(Lister::new(), self.job, simd);
        let lister = lister.engine(self.engine).unique(self.unique).skip(self.skip);
        if let Some(stem) = &self.proof {
            return self.prove(lister, &board, stem);
        }
        if self.limit.is_some_and(|limit| is_brief(&board, limit)) {
            let list = |printer: &mut Printer<'_>| self.print(&lister, &board, printer);
            return Printer::run(&board, self.format, &mut || {}, list);
        }
        signals::install();
        solutions::stream(&board, self.format, |control, printer| {
            self.print(&lister.control(control), &board, printer)
        })
    }

    fn prove(&self, lister: Lister, board: &Board, stem: &Path) -> Outcome {
        if self.limit != Some(1) || self.skip != 0 {
            return Err(Failure::usage(
                "`--proof` is about the first solution, so it needs `--limit 1` and no `--skip`",
            ));
        }
        let first = proof::write(stem, &self.force, &self.board, |control, to| {
            lister.control(control).prove_first(board, to)
        })?;
        Printer::run(board, self.format, &mut || {}, |printer| {
            Ok(first.iter().try_for_each(|first| printer.print(first.columns()))?)
        })
    }

    fn print(&self, lister: &Lister, board: &Board, printer: &mut Printer) -> Result<(), Failure> {
        let mut left = self.limit.unwrap_or(u64::MAX);
        let most = if self.limit.is_some() { LARGEST_SHEET } else { SHEET };
        if self.format == SolutionFormat::Svg {
            left = left.min(most + 1);
        }
        if left == 0 {
            // This does no work, but still refuses what cannot be listed.
            return Ok(lister.solutions(board).map(drop)?);
        }
        let flow = lister.visit_chunks(board, |chunk| {
            let wanted = chunk.take(left.try_into().unwrap_or(usize::MAX));
            left -= wanted.len() as u64;
            match printer.print_chunk(wanted) {
                Ok(()) if left > 0 => ControlFlow::Continue(()),
                result => ControlFlow::Break(result),
            }
        })?;
        if printer.solutions_on_sheet() > most {
            return Err(Failure::usage(format!(
                "there are over {most} solutions; say how many to draw with `--limit`, up to {LARGEST_SHEET}"
            )));
        }
        Ok(flow.break_value().unwrap_or(Ok(()))?)
    }
}

/// Whether the listing is sure to be over at once, even if it has to search the whole board. It
/// then needs no thread for signals or for the progress bar.
fn is_brief(board: &Board, limit: u64) -> bool {
    let slowest = Counter::new().engine(Engine::Generic).simd(Simd::Portable).threads(1);
    limit <= 10 && slowest.forecast(board).is_ok_and(|forecast| forecast.rough_seconds < 0.1)
}
