//! The eight turns and reflections of a board.

use crate::Square;

/// One of them, as what it does to a square's row and column.
#[derive(Clone, Copy)]
pub(crate) struct Image {
    /// Whether they first change places.
    pub(crate) transposes: bool,
    /// Whether the row then counts from the bottom, and whether the column counts from the right.
    pub(crate) flips: [bool; 2],
}

impl Image {
    pub(crate) fn of(self, square: Square, rows: u32, columns: u32) -> Square {
        let Square { row, column } = square;
        let (row, column) = if self.transposes { (column, row) } else { (row, column) };
        let flipped = |flips, line, lines: u32| if flips { lines - 1 - line } else { line };
        Square::new(flipped(self.flips[0], row, rows), flipped(self.flips[1], column, columns))
    }

    /// Whether it turns rising diagonals into falling ones.
    pub(crate) fn mirrors(self) -> bool {
        self.flips[0] != self.flips[1]
    }
}
