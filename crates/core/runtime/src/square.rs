//! Places on a board.

use std::fmt;

/// The longest side of a board.
pub(crate) const MAX_SIDE: u32 = 1_000_000_000;

/// A square, with rows and columns counted from 0 at the top left.
///
/// Squares sort by row, then column. Like all text for people, its `Display` counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The row, from 0 at the top.
    pub row: u32,
    /// The column, from 0 at the left.
    pub column: u32,
}

impl Square {
    /// The square in `row` and `column`.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    pub(crate) fn sum(self) -> i64 {
        i64::from(self.row) + i64::from(self.column)
    }

    pub(crate) fn difference(self) -> i64 {
        i64::from(self.row) - i64::from(self.column)
    }

    pub(crate) fn diagonals(self) -> [Diagonal; 2] {
        [Diagonal::Rising(self.sum()), Diagonal::Falling(self.difference())]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", u64::from(self.row) + 1, u64::from(self.column) + 1)
    }
}

/// A diagonal from edge to edge. It does not wrap, whatever the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Diagonal {
    /// The squares with this value of row + column, shaped like `/`.
    Rising(i64),
    /// The squares with this value of row − column, shaped like `\`.
    Falling(i64),
}

/// The square in which `diagonal` crosses `row`, on a board with no right edge.
pub fn crossing(diagonal: Diagonal, row: u32) -> Option<Square> {
    let column = match diagonal {
        Diagonal::Rising(sum) => sum - i64::from(row),
        Diagonal::Falling(difference) => i64::from(row) - difference,
    };
    Some(Square::new(row, column.try_into().ok()?))
}
