//! Pictures as rows of characters.

use std::io::{self, Write};

use bezzel_runtime::Square;

use super::canvas;
use super::picture::{Mark, Picture};

impl Picture<'_> {
    /// Writes a row a line: `Q` for a queen, `#` for a blocked square, `x` for an attacked one and
    /// `.` for the rest. It writes a square at a time, so `out` should be buffered. A board that has
    /// only regions is written as their names.
    ///
    /// # Errors
    ///
    /// If `out` fails, or a side is over [`MAX_GRID_SIDE`](Self::MAX_GRID_SIDE).
    pub fn write_grid(self, mut out: impl Write) -> io::Result<()> {
        if let Some(regions) =
            self.board.regions().filter(|_| self.marks().all(|it| it.1 == Mark::Free))
        {
            return writeln!(out, "{regions}");
        }
        self.rows(out, |out, _, mark| out.write_all(&[symbol(mark)]))
    }

    /// As [`write_grid`](Self::write_grid), but as a chessboard in a terminal's ANSI colours.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn write_ansi(self, out: impl Write) -> io::Result<()> {
        self.rows(out, |out, square, mark| {
            // Numbers in the 256-colour palette, for a light and a dark square.
            let (ink, papers) = match mark {
                Mark::Found => ("1;38;5;16", [223, 180]),
                Mark::Given => ("1;38;5;124", [223, 180]),
                Mark::Free | Mark::Attacked => ("38;5;137", [223, 180]),
                Mark::Safe => ("38;5;22", [151, 114]),
                Mark::Blocked => ("38;5;250", [241, 239]),
            };
            if let (Some(([red, green, blue], [right, below])), Some(regions)) =
                (self.region(square), self.board.regions())
            {
                // A bar at the right and an underline are all the borders that a terminal has.
                let (paper, name) =
                    (16 + 36 * red + 6 * green + blue, regions.name(regions.of(square)));
                let (bar, underline) =
                    (if right { '▕' } else { ' ' }, if below { ";4" } else { "" });
                let (weight, text) = match mark {
                    Mark::Found | Mark::Given => ("1", "♛".to_owned()),
                    Mark::Blocked | Mark::Attacked => ("22", char::from(symbol(mark)).to_string()),
                    Mark::Free | Mark::Safe => ("22", name.to_lowercase()),
                };
                return write!(
                    out,
                    "\x1b[{weight};38;5;16;48;5;{paper}{underline}m{text:>2.2}{bar}\x1b[0m"
                );
            }
            let paper = papers[((square.row + square.column) % 2) as usize];
            write!(out, "\x1b[{ink};48;5;{paper}m{} \x1b[0m", char::from(symbol(mark)))
        })
    }

    fn rows<W: Write>(
        self,
        mut out: W,
        paint: impl Fn(&mut W, Square, Mark) -> io::Result<()>,
    ) -> io::Result<()> {
        canvas::require_fit(self.board.rows().max(self.board.columns()), Self::MAX_GRID_SIDE)?;
        self.marks().try_for_each(|(square, mark)| {
            paint(&mut out, square, mark)?;
            if square.column + 1 == self.board.columns() { out.write_all(b"\n") } else { Ok(()) }
        })
    }
}

fn symbol(mark: Mark) -> u8 {
    match mark {
        Mark::Free | Mark::Safe => b'.',
        Mark::Attacked => b'x',
        Mark::Blocked => b'#',
        Mark::Given | Mark::Found => b'Q',
    }
}
