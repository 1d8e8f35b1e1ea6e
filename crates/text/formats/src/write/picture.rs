//! What each square of a drawing shows.

use bezzel_runtime::{Board, Placement, SafeSquares, Square};

use super::{attacks, canvas};

/// A board with something to show on it, to be written as a grid or as SVG.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    pub(super) board: &'a Board,
    pub(super) subject: Subject<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Subject<'a> {
    Board,
    Solution(&'a Placement),
    Safe(&'a SafeSquares),
    Attacks(&'a [Square]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Free,
    Safe,
    Attacked,
    Blocked,
    /// A queen that the board places.
    Given,
    /// Any other queen.
    Found,
}

/// The colours of regions, in turn. Each is from a terminal's palette of 256, and is given as its
/// levels of red, green and blue, from 0 to 5.
#[rustfmt::skip]
const REGION_COLOURS: [[u8; 3]; 16] = [
    [5, 3, 2], [2, 4, 5], [3, 5, 3], [5, 5, 2], [4, 3, 5], [4, 4, 4], [5, 2, 3], [1, 4, 3],
    [5, 4, 0], [2, 2, 5], [3, 3, 1], [5, 4, 5], [3, 5, 5], [4, 2, 1], [2, 4, 0], [3, 2, 3],
];

impl<'a> Picture<'a> {
    /// The colour of the region of `square`, and whether another begins to its right and below it.
    pub(super) fn region(
        self,
        square @ Square { row, column }: Square,
    ) -> Option<([u8; 3], [bool; 2])> {
        let regions = self.board.regions()?;
        let (region, side) = (regions.of(square), regions.side());
        let differs = |at: Square| at.row < side && at.column < side && regions.of(at) != region;
        let borders = [Square::new(row, column + 1), Square::new(row + 1, column)].map(differs);
        Some((REGION_COLOURS[region as usize % REGION_COLOURS.len()], borders))
    }

    /// The longest side that is drawn as a grid.
    pub const MAX_GRID_SIDE: u32 = 10_000;

    /// The longest side that is drawn as SVG.
    pub const MAX_SVG_SIDE: u32 = canvas::MAX_SIDE;

    /// `board` alone, with its blocked squares and placed queens. Queens that rule out every
    /// solution are marked as by [`attacks`](Self::attacks).
    pub fn board(board: &'a Board) -> Self {
        Self { board, subject: Subject::Board }
    }

    /// The queens of `solution` on `board`.
    pub fn solution(board: &'a Board, solution: &'a Placement) -> Self {
        Self { board, subject: Subject::Solution(solution) }
    }

    /// The placed queens of `board`, and the squares that they leave `safe`.
    pub fn safe(board: &'a Board, safe: &'a SafeSquares) -> Self {
        Self { board, subject: Subject::Safe(safe) }
    }

    /// Any `queens` on `board`, to show why they are no solution. As SVG, it has a line between
    /// queens that attack each other, a ring round one on a blocked square, and a pale copy of each
    /// placed queen that is missing.
    pub fn attacks(board: &'a Board, queens: &'a [Square]) -> Self {
        Self { board, subject: Subject::Attacks(queens) }
    }

    /// The queens to draw: those on the board, in order, and each once.
    pub(super) fn queens(self) -> Vec<Square> {
        let queens = match self.subject {
            Subject::Solution(solution) => solution.queens().collect(),
            Subject::Attacks(queens) => queens.to_vec(),
            Subject::Board | Subject::Safe(_) => self.board.placed().collect(),
        };
        attacks::on_board(self.board, queens)
    }

    /// What each square shows, row by row.
    pub(super) fn marks(self) -> impl Iterator<Item = (Square, Mark)> + 'a {
        let Self { board, subject } = self;
        let mut queens = self.queens().into_iter().peekable();
        let mut given = board.placed().peekable();
        let squares = (0..board.rows())
            .flat_map(|row| (0..board.columns()).map(move |column| Square::new(row, column)));
        squares.map(move |square| {
            let has_queen = queens.next_if_eq(&square).is_some();
            let is_given = given.next_if_eq(&square).is_some();
            let mark = match subject {
                _ if has_queen && is_given => Mark::Given,
                _ if has_queen => Mark::Found,
                _ if !board.allows(square) => Mark::Blocked,
                Subject::Safe(safe) if safe.contains(square) => Mark::Safe,
                Subject::Safe(_) => Mark::Attacked,
                _ => Mark::Free,
            };
            (square, mark)
        })
    }
}
