//! Pictures as rows of characters.

use std::io::{self, Write};

use super::{Mark, Picture};

/// Writes `Q` for a queen, `#` for a blocked square, `x` for an attacked one and `.` for the rest.
/// With `colour` it draws a chessboard for a terminal.
///
/// # Errors
///
/// If `out` fails.
pub fn grid(out: &mut impl Write, picture: Picture<'_>, colour: bool) -> io::Result<()> {
    for (square, mark) in picture.marks() {
        let symbol = match mark {
            Mark::Free | Mark::Safe => b'.',
            Mark::Attacked => b'x',
            Mark::Blocked => b'#',
            Mark::Queen => b'Q',
        };
        if colour {
            // Numbers in the 256-colour palette, for a light and a dark square.
            let (ink, papers) = match mark {
                Mark::Queen => ("1;38;5;16", [223, 180]),
                Mark::Free | Mark::Attacked => ("38;5;137", [223, 180]),
                Mark::Safe => ("38;5;22", [151, 114]),
                Mark::Blocked => ("38;5;250", [241, 239]),
            };
            let paper = papers[((square.row + square.column) % 2) as usize];
            write!(out, "\x1b[{ink};48;5;{paper}m{} \x1b[0m", char::from(symbol))?;
        } else {
            out.write_all(&[symbol])?;
        }
        if square.column + 1 == picture.board().columns() {
            out.write_all(b"\n")?;
        }
    }
    Ok(())
}
