//! Standard output for answers, and standard error for the rest.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use bezzel::Board;
use bezzel_formats::write::{self, MAX_GRID_SIDE, MAX_SVG_SIDE, Picture, Punctuation};
use clap::ValueEnum;

use crate::failure::{Failure, Outcome, Status};

pub(crate) type Out = BufWriter<Stdout>;

pub(crate) fn stdout() -> Out {
    BufWriter::with_capacity(1 << 16, io::stdout())
}

/// Lets `write` print the answer, and makes sure that it arrives.
pub(crate) fn answer(write: impl FnOnce(&mut Out) -> Result<(), Failure>) -> Outcome {
    let mut out = stdout();
    write(&mut out)?;
    out.flush()?;
    Ok(Status::Answered)
}

pub(crate) fn answer_line(line: impl Display) -> Outcome {
    answer(|out| Ok(writeln!(out, "{line}")?))
}

/// Unlike `eprintln!`, this does not panic if standard error is closed.
pub(crate) fn remark(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub(crate) fn note(text: impl Display) {
    remark(format_args!("note: {text}"));
}

pub(crate) fn warn(text: impl Display) {
    remark(format_args!("warning: {text}"));
}

/// Whether standard output is a terminal that takes colour, and `NO_COLOR` is not set.
pub(crate) fn wants_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// A time in the largest unit that suits it, such as `3.5 hours`.
pub(crate) fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3_600.0, "hours"), (60.0, "minutes")];
    let (length, unit) =
        UNITS.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "seconds"));
    match seconds / length {
        amount @ ..10.0 => format!("{amount:.1} {unit}"),
        amount @ ..1e6 => format!("{amount:.0} {unit}"),
        amount => format!("{amount:.0e} {unit}"),
    }
}

/// How a count or a report is written.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum PlainOrJson {
    /// Text
    #[default]
    Plain,
    /// One object, in which an exact count is a string
    Json,
}

/// How solutions are written.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum SolutionFormat {
    /// The column of each row's queen, or 0 for an empty row
    #[default]
    Columns,
    /// A row on each line, with Q for a queen and # for a blocked square
    Grid,
    /// The columns as an array on each line
    Json,
    /// A picture
    Svg,
}

impl SolutionFormat {
    /// For the formats that are a line of numbers.
    pub(crate) fn punctuation(self) -> Option<Punctuation> {
        match self {
            Self::Columns => Some(Punctuation::Spaces),
            Self::Json => Some(Punctuation::Json),
            Self::Grid | Self::Svg => None,
        }
    }

    /// Refuses a board that is too large to draw.
    pub(crate) fn require_fit(self, board: &Board) -> Result<(), Failure> {
        let (name, limit) = match self {
            Self::Columns | Self::Json => return Ok(()),
            Self::Grid => ("grid", MAX_GRID_SIDE),
            Self::Svg => ("svg", MAX_SVG_SIDE),
        };
        if board.rows().max(board.columns()) > limit {
            return Err(Failure::usage(format!(
                "`--format {name}` draws sides up to {limit}; use a format of numbers for this board"
            )));
        }
        Ok(())
    }

    /// Draws one picture as a grid or as SVG.
    pub(crate) fn draw(self, out: &mut impl Write, picture: Picture<'_>) -> io::Result<()> {
        if self == Self::Svg {
            write::svg(out, &[picture])
        } else {
            write::grid(out, picture, wants_colour())
        }
    }
}
