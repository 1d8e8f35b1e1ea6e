//! Answers, on standard output.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use bezzel::Board;
use bezzel::formats::Picture;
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

pub(crate) fn answer_text(text: impl AsRef<[u8]>) -> Outcome {
    answer(|out| Ok(out.write_all(text.as_ref())?))
}

/// Whether what was `printed` got to its reader. A closed pipe is no failure here, since it must not
/// hide a verdict.
pub(crate) fn arrived<T>(printed: Result<T, impl Into<Failure>>) -> Result<bool, Failure> {
    match printed.map_err(Into::into) {
        Err(failure) if !failure.is_closed_pipe() => Err(failure),
        printed => Ok(printed.is_ok()),
    }
}

/// Whether standard output is a terminal that takes colour, and `NO_COLOR` is not set.
pub(crate) fn wants_colour() -> bool {
    // Making the stream turns on a Windows console's escape codes, and tells if it has none.
    anstream::stdout().current_choice() == anstream::ColorChoice::AlwaysAnsi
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
    /// Refuses a board that is too large to draw.
    pub(crate) fn require_fit(self, board: &Board) -> Result<(), Failure> {
        let (name, limit) = match self {
            Self::Columns | Self::Json => return Ok(()),
            Self::Grid => ("grid", Picture::MAX_GRID_SIDE),
            Self::Svg => ("svg", Picture::MAX_SVG_SIDE),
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
            picture.write_svg(out)
        } else if wants_colour() {
            picture.write_ansi(out)
        } else {
            picture.write_grid(out)
        }
    }
}
