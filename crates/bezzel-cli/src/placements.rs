//! The FILE of placements that `check` and `rank` take, and the options that go with it.

use std::io::{self, Write};
use std::path::PathBuf;

use bezzel::Board;
use bezzel::formats::{Base, CheckError, Checker, Missing, Notation, Report};
use clap::Args;

use crate::board::BoardOptions;
use crate::choices::{Timeout, one_of};
use crate::failure::{Failure, Outcome, Status};
use crate::hints::advice;
use crate::input::{Input, is_stdin};
use crate::messages::{note, remark};
use crate::output::{Out, arrived};
use crate::progress;

/// The note on skipped lines names so many runs of them.
const MOST_RUNS: usize = 10;

/// A longer missing solution would only flood the terminal.
const MOST_ROWS_SHOWN: usize = 200;

#[derive(Args)]
pub(crate) struct PlacementArgs {
    /// Placements as columns, squares, grids or JSON [default: standard input]
    file: Option<PathBuf>,

    /// The board that they should solve [default: the empty square board of each placement's size]
    #[arg(long)]
    board: Option<PathBuf>,

    /// The number of the first column [default: decided from the file]
    #[arg(long, value_parser = one_of(&[Base::Zero, Base::One]))]
    base: Option<Base>,

    /// What a line of numbers is: each row's column, n and then those, a row and a column for each
    /// queen, one row with 1 for a queen, or a SAT solver's model
    #[arg(long, value_parser = one_of(Notation::ALL))]
    notation: Option<Notation>,

    #[command(flatten)]
    ignore: Ignore,

    #[command(flatten)]
    timeout: Timeout,

    #[command(flatten)]
    options: BoardOptions,
}

#[derive(Args)]
pub(crate) struct Ignore {
    /// Lines that match are not part of the answer; repeats
    #[arg(long = "ignore", value_name = "REGEX", allow_hyphen_values = true)]
    patterns: Vec<String>,
}

impl Ignore {
    /// Gives each pattern to the method `ignore` of `builder`.
    pub(crate) fn apply<T>(
        &self,
        builder: T,
        ignore: impl Fn(T, &str) -> Result<T, bezzel::Error>,
    ) -> Result<T, Failure> {
        let builder = self.patterns.iter().try_fold(builder, |builder, it| ignore(builder, it));
        builder.map_err(|error| Failure::usage(format!("`--ignore`: {error}")))
    }
}

impl PlacementArgs {
    /// Gives `judge` the file, and `checker` with these options.
    pub(crate) fn judge<T>(
        &self,
        checker: Checker<'static>,
        judge: impl FnOnce(Checker<'_>, &[u8]) -> Result<T, CheckError>,
    ) -> Result<T, Failure> {
        if self.board.is_some() && is_stdin(self.board.as_deref()) && is_stdin(self.file.as_deref())
        {
            return Err(Failure::usage(
                "the board and the placements cannot both be standard input; put one in a file",
            ));
        }
        let board = self.board.as_deref().map(|board| self.options.load(board)).transpose()?;
        let constrain = |board: &mut Board| self.options.constrain(board);
        let checker = match &board {
            Some(board) => checker.board(board),
            None => self.options.require_one_board(0).map(|()| checker.constraints(&constrain))?,
        };
        // With fewer queens, lines of 0 and 1 may well be placements.
        let notation = self.notation.or(self.options.sets_queens().then_some(Notation::Columns));
        let checker = notation.into_iter().fold(checker, Checker::notation);
        let checker = self.base.into_iter().fold(checker, Checker::base);
        let checker = self.ignore.apply(checker, Checker::ignore)?.timeout(self.timeout.limit());
        let input = Input::read(self.file.as_deref(), Checker::MAX_BYTES)?;
        progress::show(|control| input.parse(|file| Ok(judge(checker.control(control), file)?)))
    }
}

/// Tells the rest of `report` once its lines are `printed`. A closed pipe changes no verdict.
pub(crate) fn conclude(report: &Report, mut out: Out, printed: io::Result<()>) -> Outcome {
    if arrived(printed.and_then(|()| out.flush()))? {
        if !report.skipped.is_empty() {
            note(skipping(&report.skipped));
        }
        report.rectangle.into_iter().for_each(tell_rectangle);
        report.hints.iter().map(advice).for_each(note);
        report.wrong_total.iter().for_each(remark);
        report.missing.iter().for_each(tell_missing);
    }
    Ok(Status::verdict(report.passed()))
}

fn tell_rectangle(line: usize) {
    note(format_args!(
        "the grid at line {line} is not square; `--board` gives the shape to expect"
    ));
}

/// The note on skipped `lines`, which are ascending.
pub(crate) fn skipping(lines: &[usize]) -> String {
    let name = |run: &[usize]| match run {
        [first, .., last] => format!("lines {first}-{last}"),
        _ => format!("line {}", run[0]),
    };
    let mut runs = lines.chunk_by(|a, b| a + 1 == *b);
    let named = Vec::from_iter(runs.by_ref().take(MOST_RUNS).map(name)).join(", ");
    match runs.map(<[usize]>::len).sum() {
        0 => format!("skipped what is no placement on {named}"),
        more => format!("skipped what is no placement on {named} and {more} more"),
    }
}

fn tell_missing(Missing { count, first, is_first, .. }: &Missing) {
    let how_many = match count {
        Some(1) => "1 solution is missing".to_owned(),
        Some(count) => format!("{count} solutions are missing"),
        None => {
            "solutions are missing, and `bezzel count` would take long to say how many".to_owned()
        }
    };
    match is_first {
        true => remark(format_args!("{how_many}; the first is {first}")),
        false if first.rows() <= MOST_ROWS_SHOWN => {
            remark(format_args!("{how_many}; one is {first}"))
        }
        false => remark(how_many),
    }
}
