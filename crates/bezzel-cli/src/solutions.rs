//! Prints many solutions: as text while they are found, or as a *sheet*, one SVG picture of them
//! all.

use std::io::{self, IsTerminal, Write};

use bezzel::formats::{Picture, write_columns, write_json, write_sheet};
use bezzel::{Board, Chunk, Control, Placement};

use crate::failure::{Failure, Outcome, Status};
use crate::output::{self, Out, SolutionFormat};
use crate::progress;

/// The most solutions on a sheet, which is held in memory.
pub(crate) const LARGEST_SHEET: u64 = 100_000;

/// Prints solutions as text one after another, or as a sheet at the end.
pub(crate) struct Printer<'a> {
    out: Out,
    board: &'a Board,
    format: SolutionFormat,
    colour: bool,
    /// Is called before the first solution, and is gone after it.
    on_first: Option<&'a mut dyn FnMut()>,
    sheet: Vec<Placement>,
}

impl Printer<'_> {
    /// Lets `find` print, and makes sure that it all arrives.
    pub(crate) fn run(
        board: &Board,
        format: SolutionFormat,
        on_first: &mut dyn FnMut(),
        find: impl FnOnce(&mut Printer<'_>) -> Result<(), Failure>,
    ) -> Outcome {
        let (out, colour) = (output::stdout(), output::wants_colour());
        let sheet = Vec::new();
        let mut printer = Printer { out, board, format, colour, on_first: Some(on_first), sheet };
        find(&mut printer)?;
        let sheet = std::mem::take(&mut printer.sheet);
        let pictures = sheet.iter().map(|solution| Picture::solution(board, solution));
        write_sheet(printer.start(), &Vec::from_iter(pictures))?;
        printer.out.flush()?;
        Ok(Status::Answered)
    }

    pub(crate) fn solutions_on_sheet(&self) -> u64 {
        self.sheet.len() as u64
    }

    /// Where to write a solution.
    #[inline]
    fn start(&mut self) -> &mut Out {
        self.on_first.take().into_iter().for_each(|on_first| on_first());
        &mut self.out
    }

    /// Prints the solution that has these `columns` in its rows.
    #[inline]
    pub(crate) fn print(&mut self, columns: impl Iterator<Item = Option<u32>>) -> io::Result<()> {
        let Self { board, format, colour, .. } = *self;
        match format {
            SolutionFormat::Columns => write_columns(self.start(), columns),
            SolutionFormat::Json => write_json(self.start(), columns),
            SolutionFormat::Svg => {
                self.sheet.push(columns.collect());
                Ok(())
            }
            SolutionFormat::Grid => {
                let (is_first, out) = (self.on_first.is_some(), self.start());
                if !is_first {
                    writeln!(out)?;
                }
                let solution = columns.collect();
                let picture = Picture::solution(board, &solution);
                if colour { picture.write_ansi(out) } else { picture.write_grid(out) }
            }
        }
    }

    /// Prints the solutions of `chunk`, and shows them, since the next may be slow.
    pub(crate) fn print_chunk(&mut self, chunk: Chunk<'_>) -> io::Result<()> {
        match self.format {
            _ if chunk.is_empty() => Ok(()),
            SolutionFormat::Columns => chunk.write_columns(self.start()),
            SolutionFormat::Json => chunk.write_json(self.start()),
            _ => chunk.iter().try_for_each(|columns| self.print(columns)),
        }?;
        self.out.flush()
    }
}

/// Gives `find` a printer, and shows its progress.
pub(crate) fn stream(
    board: &Board,
    format: SolutionFormat,
    find: impl FnOnce(&Control, &mut Printer<'_>) -> Result<(), Failure>,
) -> Outcome {
    progress::show_until(|control, hide_bar| {
        // If solutions go to the terminal too, the bar would be drawn among them.
        let on_first = if io::stdout().is_terminal() { hide_bar } else { &mut || {} };
        Printer::run(board, format, on_first, |printer| find(control, printer))
    })
}
