//! A placement as a file states it, before anyone knows whether it is a solution.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use bezzel_runtime::{Board, Placement, Square, Violation};

use crate::error::{blame, offset};
use crate::{Base, Hint, Notation, ParseError};

/// Trying a list as pairs takes a sort, so a longer one is tried only if its numbers are small.
const SHORT_LIST: usize = 1_000;

/// Queens that a file claims to be a solution.
#[derive(Clone, Debug, Default)]
pub struct Claim<'a> {
    /// How many rows were given.
    pub rows: u32,
    /// How many columns, if the form says.
    pub columns: Option<u32>,
    /// The first queen that lies outside the board, from 1. The claim then holds no queens.
    pub outlier: Option<usize>,
    /// A column for each row, as written, and the number of the first column.
    by_row: (&'a [i32], i32),
    /// Or else the squares, in order.
    squares: Vec<Square>,
    /// The part of the file that it was read from.
    pub(super) source: &'a str,
    /// The numbers that it was read from, if any.
    pub(super) list: Option<List<'a>>,
}

/// Finds the lines of a text's claims. If they come in order, that takes one pass in all.
#[derive(Debug)]
pub struct ClaimLines<'a> {
    text: &'a str,
    /// The offset that was asked for last, and its line.
    last: Mutex<(usize, usize)>,
}

impl<'a> ClaimLines<'a> {
    /// For the claims that are read from `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text, last: Mutex::new((0, 1)) }
    }

    /// The line where `claim` starts, from 1.
    pub fn of(&self, claim: &Claim<'_>) -> usize {
        self.at(offset(self.text, claim.source))
    }

    pub(super) fn at(&self, start: usize) -> usize {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let (from, line) = if last.0 <= start { *last } else { (0, 1) };
        *last = (start, line + self.text[from..start].matches('\n').count());
        last.1
    }
}

/// Numbers as a file writes them, and one way to read them.
#[derive(Clone, Copy, Debug)]
pub(super) struct List<'a> {
    pub(super) numbers: &'a [i32],
    pub(super) notation: Notation,
    pub(super) base: Base,
    /// If the file itself marks the numbers as pairs, the least side of their board.
    pub(super) side: Option<u32>,
    pub(super) board: Option<&'a Board>,
    pub(super) source: &'a str,
}

impl<'a> Claim<'a> {
    /// From the sides of a board, and its queens in order.
    pub(super) fn drawn(
        ([rows, columns], squares): ([u32; 2], Vec<Square>),
        source: &'a str,
    ) -> Self {
        Self { rows, columns: Some(columns), squares, source, ..Self::default() }
    }

    /// The queens in order. Several may share a row.
    pub fn queens(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        self.queens_by_row().chain(self.squares.iter().copied())
    }

    fn queens_by_row(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        let (numbers, first) = self.by_row;
        let queen = move |(row, &number): (usize, &i32)| {
            (number >= first).then(|| Square::new(row as u32, (number - first) as u32))
        };
        numbers.iter().enumerate().filter_map(queen)
    }

    /// Whether the queens solve `board`, whatever the claim's own size.
    ///
    /// # Errors
    ///
    /// The first reason why they do not.
    pub fn check(&self, board: &Board) -> Result<(), Violation> {
        // A list may have 10⁸ queens, and is checked faster without the chain of `queens`.
        match self.squares.is_empty() {
            true => board.check(self.queens_by_row()),
            false => board.check(self.queens()),
        }
    }

    /// Whether it has as many columns as rows, if it says.
    pub fn is_square(&self) -> bool {
        self.columns.is_none_or(|columns| columns == self.rows)
    }

    /// What it claims if columns count from 0, unless it is no list of columns.
    pub fn counted_from_0(&self) -> Option<Self> {
        let list = self.list.filter(|list| list.notation != Notation::Pairs)?;
        List { base: Base::Zero, ..list }.read().ok()
    }

    /// What the same numbers claim under other options, with the hints that name those options.
    pub fn other_readings(&self) -> impl Iterator<Item = (Vec<Hint>, Self)> {
        self.list.into_iter().flat_map(List::other_readings)
    }

    /// The queens by row, unless two share a row.
    pub fn to_placement(&self) -> Option<Placement> {
        let mut queens = self.queens().peekable();
        let placement = (0..self.rows)
            .map(|row| queens.next_if(|it| it.row == row).map(|it| it.column))
            .collect();
        queens.next().is_none().then_some(placement)
    }

    /// Whether it holds a 0 or a −1, as a list that counts from 0 may.
    pub fn has_0(&self) -> bool {
        self.list.is_some_and(|list| list.numbers.iter().any(|&it| it == 0 || it == -1))
    }

    /// Whether its numbers would need a wider board than the square that was assumed.
    pub fn is_too_wide(&self) -> bool {
        let is_wide =
            |list: List<'_>| list.board.is_none() && list.numbers.iter().all(|&it| it >= 0);
        self.outlier.is_some() && self.list.is_some_and(is_wide)
    }

    pub(super) fn blame(&self, text: &str, message: impl Display) -> ParseError {
        blame(text, self.source, message)
    }
}

impl<'a> List<'a> {
    /// As [`Claim::other_readings`].
    pub(super) fn other_readings(self) -> impl Iterator<Item = (Vec<Hint>, Claim<'a>)> {
        let length = self.numbers.len();
        let are_small = move || self.numbers.iter().all(|&number| number as usize <= length / 2);
        let may_be = move |notation| {
            self.side.is_none()
                && (notation != Notation::Pairs || length <= SHORT_LIST || are_small())
        };
        let others = [Notation::Columns, Notation::Sized, Notation::Pairs].into_iter();
        let others = others.filter(move |&it| it != self.notation && may_be(it));
        let notations = [self.notation].into_iter().chain(others);
        let ways = notations.flat_map(|it| [(it, Base::One), (it, Base::Zero)]);
        ways.filter_map(move |(notation, base)| {
            let mut hints = Vec::from_iter((base != self.base).then_some(Hint::Base(base)));
            if notation != self.notation {
                hints.insert(0, Hint::Notation(notation));
            }
            let other = Some(Self { notation, base, ..self }).filter(|_| !hints.is_empty())?;
            Some((hints, other.read().ok()?))
        })
    }

    /// Fails with a message if the count of numbers does not fit the notation.
    pub(super) fn read(self) -> Result<Claim<'a>, String> {
        let first = i32::from(self.base == Base::One);
        let claim = Claim { source: self.source, list: Some(self), ..Claim::default() };
        let numbers = match (self.notation, self.numbers) {
            (Notation::Sized, [size, rest @ ..]) if *size as usize == rest.len() => rest,
            (Notation::Sized, all) => {
                let size = all.len().saturating_sub(1);
                return Err(format!("expected the size {size}, as that many columns follow"));
            }
            (_, all) => all,
        };
        let (least, most) = numbers
            .iter()
            .fold((first, first - 1), |(least, most), &it| (least.min(it), most.max(it)));
        // The index of the first number that is below `low`, or past so many `lines`.
        let outside = |low: i32, lines: u32| {
            let is_outside = |&number: &i32| {
                number < low || i64::from(number) >= i64::from(first) + i64::from(lines)
            };
            [least, most].iter().any(is_outside).then(|| numbers.iter().position(is_outside))?
        };
        if self.notation != Notation::Pairs {
            // The number before the first column stands for an empty row.
            let rows = numbers.len() as u32;
            let outlier =
                outside(first - 1, self.board.map_or(rows, Board::columns)).map(|index| index + 1);
            let by_row = (if outlier.is_some() { &[] } else { numbers }, first);
            return Ok(Claim { rows, outlier, by_row, ..claim });
        }
        let (pairs, []) = numbers.as_chunks::<2>() else {
            return Err("the last row has no column".into());
        };
        let outlier = outside(first, Board::MAX_SIDE).map(|index| index / 2 + 1);
        let square =
            |&[row, column]: &[i32; 2]| Square::new((row - first) as u32, (column - first) as u32);
        let mut squares: Vec<Square> =
            pairs.iter().filter(|_| outlier.is_none()).map(square).collect();
        squares.sort_unstable();
        let reach = if outlier.is_some() { 0 } else { (most + 1 - first) as u32 };
        let side = reach.max(self.side.unwrap_or(0)).max(pairs.len() as u32);
        Ok(Claim { rows: self.board.map_or(side, Board::rows), outlier, squares, ..claim })
    }
}
