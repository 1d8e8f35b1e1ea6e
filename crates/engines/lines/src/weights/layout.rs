//! The open squares of a board, and the lines through them.

use std::ops::Range;

use crate::proof::Family;
use bezzel_runtime::rules::{self, Reach};
use bezzel_runtime::{Board, Square, board};

/// The longest side for the bound and for estimates. A round of the bound then takes 150 MB.
pub const MAX_SIDE: u32 = 1000;

/// The longest side for first and best solutions.
pub const MAX_SEARCHED_SIDE: u32 = 128;

/// A row, a column or a diagonal, numbered across the whole board.
pub(crate) type Line = u16;

/// An open square's place in [`Layout::squares`].
pub(crate) type SquareId = usize;

/// Each square lies on one line of each family, and lists its lines in this order.
pub(crate) const ROWS: usize = 0;
pub(crate) const COLUMNS: usize = 1;
pub(crate) const RISING: usize = 2;
pub(crate) const FALLING: usize = 3;

/// The squares that a board's placed queens leave open. Every node of a search shares it.
///
/// It is a flat array with each open square's four line numbers, which index the weights directly.
/// That makes it the fastest form for the bound, which passes over all open squares many times and
/// sums along their lines. `Board` and `Masks` would have to work out the lines each time. Unlike
/// the exact search's `Problem`, it keeps no list of squares for each line, since the bound needs
/// none.
pub(crate) struct Layout {
    pub(crate) board: Board,
    pub(crate) reach: Reach,
    /// The lines through each square that is allowed and not attacked, by row and then column.
    pub(crate) squares: Vec<[Line; 4]>,
    /// Where each family's lines start, and where the last one's end.
    starts: [Line; 5],
}

impl Layout {
    /// `board` has no side over [`MAX_SIDE`].
    pub(crate) fn new(board: &Board) -> Self {
        let (rows, columns) = (board.rows(), board.columns());
        assert!(rows.max(columns) <= MAX_SIDE, "the sums of the bound could overflow");
        let diagonals = rows + columns;
        let starts = [0, rows, diagonals, 2 * diagonals, 3 * diagonals];
        let (reach, starts) = (board::reach(board), starts.map(|at| at as Line));
        let mut layout = Self { board: board.clone(), reach, squares: Vec::new(), starts };

        let mut taken = vec![false; layout.lines()];
        let mut closed = vec![false; (rows * columns) as usize];
        let reached = board.placed().flat_map(|queen| layout.reach.from(queen));
        for square in board.blocked().chain(reached) {
            closed[(square.row * columns + square.column) as usize] = true;
        }
        for line in board.placed().flat_map(|queen| layout.lines_through(queen)) {
            taken[usize::from(line)] = true;
        }
        for (index, _) in (0..).zip(closed).filter(|(_, closed)| !closed) {
            let square = Square::new(index / columns, index % columns);
            let lines = layout.lines_through(square);
            if lines.iter().all(|&line| !taken[usize::from(line)])
                && (board.excluded().len() == 0 || board.allows(square))
            {
                layout.squares.push(lines);
            }
        }
        layout
    }

    /// How many lines there are.
    pub(crate) fn lines(&self) -> usize {
        self.family(FALLING).end.into()
    }

    pub(crate) fn family(&self, family: usize) -> Range<Line> {
        self.starts[family]..self.starts[family + 1]
    }

    pub(crate) fn lines_through(&self, square: Square) -> [Line; 4] {
        let numbers = rules::lines(self.board.moves(), square, self.board.columns());
        std::array::from_fn(|family| self.starts[family] + numbers[family] as Line)
    }

    pub(crate) fn in_proof(&self, line: Line) -> crate::proof::Line {
        let family = self.starts[COLUMNS..=FALLING].partition_point(|&start| start <= line);
        crate::proof::Line {
            family: Family::ALL[family],
            number: (line - self.starts[family]).into(),
        }
    }

    pub(crate) fn square(&self, id: SquareId) -> Square {
        let lines = self.squares[id];
        Square::new(lines[ROWS].into(), (lines[COLUMNS] - self.starts[COLUMNS]).into())
    }

    pub(crate) fn find(&self, square: Square) -> Option<SquareId> {
        self.squares.binary_search(&self.lines_through(square)).ok()
    }

    pub(crate) fn row(&self, row: Line) -> Range<SquareId> {
        let start = |row| self.squares.partition_point(|lines| lines[ROWS] < row);
        start(row)..start(row + 1)
    }
}
