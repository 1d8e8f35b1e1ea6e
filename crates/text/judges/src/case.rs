//! One test case of a generated input, with helpers to print it and to shrink it. An input holds
//! one or more cases.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;

use bezzel::{Board, Square};

use crate::reader::Legend;

/// The data of one case. All tasks share this type, and each uses only the fields that it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    /// The placed queens or the blocked squares, depending on the task. They are all different, and
    /// in the order of the input.
    pub(crate) squares: Vec<Square>,
    /// Any other numbers in the case, such as the values of squares. Each is at least 1.
    pub(crate) numbers: Vec<u32>,
}

impl Case {
    /// A case with these `squares`, leaving out any repeats.
    pub(crate) fn rectangle(
        rows: u32,
        columns: u32,
        squares: impl IntoIterator<Item = Square>,
    ) -> Self {
        let mut seen = BTreeSet::new();
        let squares = squares.into_iter().filter(|&square| seen.insert(square)).collect();
        Self { rows, columns, squares, numbers: Vec::new() }
    }

    pub(crate) fn square(side: u32, squares: impl IntoIterator<Item = Square>) -> Self {
        Self::rectangle(side, side, squares)
    }

    /// A case on the 8 × 8 board that consists only of `numbers`.
    pub(crate) fn of_numbers(numbers: Vec<u32>) -> Self {
        Self { numbers, ..Self::square(8, []) }
    }

    pub(crate) fn side(&self) -> u32 {
        self.rows.max(self.columns)
    }

    /// The board with a queen on each of the squares.
    pub(crate) fn with_queens(&self) -> Result<Board, bezzel::Error> {
        let mut board = Board::rectangle(self.rows, self.columns)?;
        self.squares.iter().try_for_each(|&queen| board.place(queen).map(drop))?;
        Ok(board)
    }

    /// The board as text, one row on each line, with the case's squares blocked and `gap` between
    /// the cells.
    pub(crate) fn grid(&self, Legend { free, blocked }: Legend, gap: &str) -> String {
        let cell = |square| if self.squares.contains(&square) { blocked } else { free };
        let cells = |row| (0..self.columns).map(move |column| cell(Square::new(row, column)));
        lines((0..self.rows).map(|row| joined(cells(row), gap)))
    }

    /// A line for each square, with its row and column counted from `first`.
    pub(crate) fn pairs(&self, first: u32) -> String {
        lines(self.squares.iter().map(|at| format!("{} {}", at.row + first, at.column + first)))
    }

    /// Copies of this case with some squares removed. Each keeps at least `fewest` squares.
    pub(crate) fn fewer_squares(&self, fewest: usize) -> Vec<Self> {
        let without = |run: Range<usize>| {
            let mut case = self.clone();
            case.squares.drain(run);
            case
        };
        let count = self.squares.len();
        runs(count).filter(|run| count - run.len() >= fewest).map(without).collect()
    }

    /// Copies of this square case with some rows and equally many columns removed. Each has a side
    /// of at least `smallest`.
    pub(crate) fn smaller_boards(&self, smallest: u32) -> Vec<Self> {
        let mut boards = Vec::new();
        for rows in cuts(self.rows, smallest) {
            let as_wide = cuts(self.columns, smallest).filter(|cut| cut.len() == rows.len());
            boards.extend(as_wide.map(|columns| self.without(&rows, &columns)));
        }
        boards
    }

    /// Copies of this case with either some rows or some columns removed.
    pub(crate) fn smaller_rectangles(&self) -> Vec<Self> {
        let lower = cuts(self.rows, 1).map(|rows| self.without(&rows, &(0..0)));
        let narrower = cuts(self.columns, 1).map(|columns| self.without(&(0..0), &columns));
        lower.chain(narrower).collect()
    }

    /// Copies of this case with some numbers set to 1, or with one number lowered.
    pub(crate) fn smaller_numbers(&self) -> Vec<Self> {
        let changed = |run: Range<usize>, value: u32| {
            let mut case = self.clone();
            case.numbers[run].fill(value);
            case
        };
        let ones = runs(self.numbers.len()).map(|run| changed(run, 1));
        let lowered = self.numbers.iter().enumerate().flat_map(|(index, &number)| {
            halves(number as usize - 1).map(move |by| changed(index..index + 1, number - by as u32))
        });
        ones.chain(lowered).filter(|case| case != self).collect()
    }

    /// This case with `rows` and `columns` removed, and the remaining ones renumbered. A square
    /// that was in a removed row or column moves to a neighbouring one.
    fn without(&self, rows: &Range<u32>, columns: &Range<u32>) -> Self {
        let (height, width) = (self.rows - rows.len() as u32, self.columns - columns.len() as u32);
        let closed = |line: u32, cut: &Range<u32>, left: u32| {
            (line - (line.clamp(cut.start, cut.end) - cut.start)).min(left - 1)
        };
        let moved = |at: &Square| {
            Square::new(closed(at.row, rows, height), closed(at.column, columns, width))
        };
        Self::rectangle(height, width, self.squares.iter().map(moved))
    }
}

/// `whole`, its half, its quarter and so on, down to 1.
fn halves(whole: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(whole), |part| Some(part / 2)).take_while(|&part| part > 0)
}

/// Ranges of a list of `count` items for shrinking to try removing, the longest first: the whole
/// list, each half, each quarter, and finally each single item.
pub(crate) fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    halves(count).flat_map(move |length| {
        (0..count).step_by(length).map(move |start| start..count.min(start + length))
    })
}

/// Ranges of rows or columns for shrinking to try removing from a board with this `side`. They lie
/// at either edge or in the middle, and leave at least `smallest`.
fn cuts(side: u32, smallest: u32) -> impl Iterator<Item = Range<u32>> {
    halves(side.saturating_sub(smallest) as usize).flat_map(move |width| {
        let left = side - width as u32;
        [left, 0, left / 2].map(|start| start..start + width as u32)
    })
}

pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, gap: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(gap)
}

pub(crate) fn lines(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| format!("{item}\n")).collect()
}
