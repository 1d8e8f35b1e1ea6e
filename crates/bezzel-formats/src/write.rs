//! Answers as text and pictures.

mod grid;
mod svg;

use std::io::{self, Write};

use bezzel_runtime::{Board, Placement, SafeSquares, Square};

pub use grid::grid;
pub use svg::svg;

/// The longest side that is drawn as a grid.
pub const MAX_GRID_SIDE: u32 = 10_000;

/// The longest side that is drawn as SVG.
pub const MAX_SVG_SIDE: u32 = 1_000;

/// How a line of columns is punctuated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Punctuation {
    /// `2 4 1 3`
    Spaces,
    /// `[2,4,1,3]`
    Json,
}

/// Writes each row's column counted from 1, or 0 for an empty row, as one line.
///
/// # Errors
///
/// If `out` fails.
pub fn columns(
    out: &mut impl Write,
    columns: impl Iterator<Item = Option<u32>>,
    punctuation: Punctuation,
) -> io::Result<()> {
    let (open, between, close): (&[u8], _, &[u8]) = match punctuation {
        Punctuation::Spaces => (b"", b' ', b"\n"),
        Punctuation::Json => (b"[", b',', b"]\n"),
    };
    out.write_all(open)?;
    let mut digits = itoa::Buffer::new();
    for (row, column) in columns.enumerate() {
        if row > 0 {
            out.write_all(&[between])?;
        }
        // Listings are nearly all short numbers, and a copy of fixed length is much quicker.
        match column.map_or(0, |column| column + 1) {
            number @ 0..10 => out.write_all(&[b'0' + number as u8])?,
            number @ 10..100 => {
                out.write_all(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10])?
            }
            number => out.write_all(digits.format(number).as_bytes())?,
        }
    }
    out.write_all(close)
}

/// A board with something to show on it.
#[derive(Clone, Copy, Debug)]
pub enum Picture<'a> {
    /// A solution's queens.
    Solution(&'a Board, &'a Placement),
    /// The placed queens, and which squares they leave safe.
    Safe(&'a Board, &'a SafeSquares),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Free,
    Safe,
    Attacked,
    Blocked,
    Queen,
}

impl<'a> Picture<'a> {
    fn board(self) -> &'a Board {
        let (Self::Solution(board, _) | Self::Safe(board, _)) = self;
        board
    }

    /// What each square shows, row by row.
    fn marks(self) -> impl Iterator<Item = (Square, Mark)> + 'a {
        let board = self.board();
        let queens: Vec<Square> = match self {
            Self::Solution(_, placement) => placement.queens().collect(),
            Self::Safe(..) => board.placed().collect(),
        };
        let mut queens = queens.into_iter().peekable();
        let squares = (0..board.rows())
            .flat_map(|row| (0..board.columns()).map(move |column| Square::new(row, column)));
        squares.map(move |square| {
            let mark = match self {
                _ if queens.next_if_eq(&square).is_some() => Mark::Queen,
                _ if !board.allows(square) => Mark::Blocked,
                Self::Solution(..) => Mark::Free,
                Self::Safe(_, safe) if safe.contains(square) => Mark::Safe,
                Self::Safe(..) => Mark::Attacked,
            };
            (square, mark)
        })
    }
}
