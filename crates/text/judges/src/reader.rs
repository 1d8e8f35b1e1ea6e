//! Numbers and grids from a task's input. White space, commas and semicolons all part them.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use bezzel::formats::ParseError;
use bezzel::{Board, Square};

use crate::error::Result;

/// The largest board that can be counted or listed.
const LARGEST_SIZE: u32 = 64;

/// The most queens on one board, as in any file that Bezzel reads.
const MOST_QUEENS: u32 = 10_000_000;

/// A cursor over a text, or over one of its lines.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    text: &'a str,
    unread: Range<usize>,
}

/// What a grid writes for a square.
#[derive(Clone, Copy)]
pub(crate) struct Legend {
    pub(crate) free: char,
    pub(crate) blocked: char,
}

fn is_separator(c: char) -> bool {
    c.is_ascii_whitespace() || matches!(c, ',' | ';')
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let text = text.trim_end();
        Self { text, unread: 0..text.len() }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.unread.clone()]
    }

    /// Moves past separators, and returns all that follows them.
    pub(crate) fn peek(&mut self) -> &'a str {
        let rest = self.rest().trim_start_matches(is_separator);
        self.unread.start = self.unread.end - rest.len();
        rest
    }

    pub(crate) fn at_end(&self) -> bool {
        self.clone().peek().is_empty()
    }

    /// Takes the rest of the next line that holds more than separators.
    pub(crate) fn line(&mut self, what: impl Display) -> Result<Self> {
        loop {
            let start = self.unread.start;
            let Some(line) = self.rest().split_inclusive('\n').next() else {
                return Err(self.expected(what).into());
            };
            self.unread.start += line.len();
            let line = Self { text: self.text, unread: start..start + line.trim_end().len() };
            if !line.at_end() {
                return Ok(line);
            }
        }
    }

    /// As [`only_size`](Self::only_size), but past `n =` and whatever leads up to it, if the line
    /// has that.
    pub(crate) fn assigned_size(&mut self) -> Result<Board> {
        let line = self.peek().lines().next().unwrap_or_default();
        if let Some((before, _)) = line.split_once('=')
            && before.trim_end().ends_with(['n', 'N'])
        {
            self.unread.start += before.len() + 1;
        }
        self.only_size()
    }

    /// An integer within `range`, which messages call `what`.
    pub(crate) fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let rest = self.peek();
        let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest);
        let after = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
        // A grid may start right after its size, and a bracket may follow a terminator.
        let ends = after.chars().next().is_none_or(|c| is_separator(c) || ")]}".contains(c));
        if after.len() == unsigned.len() || !(ends || after.starts_with("..")) {
            return Err(self.expected(format_args!("{what} as a whole number")).into());
        }
        let span = self.unread.start..self.unread.end - after.len();
        self.unread.start = span.end;
        let value = self.text[span.clone()].parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| {
            let (first, last) = range.into_inner();
            let message = format!("{what} is outside the limits of {first} to {last}");
            ParseError::new(self.text, span, message).into()
        })
    }

    /// The side of a board that is to be searched.
    pub(crate) fn size(&mut self) -> Result<u32> {
        self.number("the size", 0..=LARGEST_SIZE)
    }

    /// The side of any board.
    pub(crate) fn side(&mut self, what: &str) -> Result<u32> {
        self.number(what, 0..=Board::MAX_SIDE)
    }

    /// A size that ends the input, as an empty board.
    pub(crate) fn only_size(&mut self) -> Result<Board> {
        let size = self.size()?;
        self.finish("the size")?;
        Ok(Board::new(size)?)
    }

    /// A square of `board`, whose row and column count from `first`.
    pub(crate) fn square(&mut self, first: u32, board: &Board) -> Result<Square> {
        self.peek();
        let start = self.unread.start;
        let row = self.number("a row", i64::MIN..=i64::MAX)?;
        let column = self.number("a column", i64::MIN..=i64::MAX)?;
        let (rows, columns) = (board.rows(), board.columns());
        let index = |written: i64, lines: u32| {
            u32::try_from(written).ok()?.checked_sub(first).filter(|&index| index < lines)
        };
        if let (Some(row), Some(column)) = (index(row, rows), index(column, columns)) {
            return Ok(Square::new(row, column));
        }
        let message = format!("row {row}, column {column} is off the {rows}x{columns} board");
        let error = ParseError::new(self.text, start..self.unread.start, message);
        Err(error.with_help(format!("rows and columns count from {first} here")).into())
    }

    /// A number of queens and their squares, which end the input, placed on `board`.
    pub(crate) fn queens(&mut self, first: u32, mut board: Board) -> Result<Board> {
        let count = self.number("the number of queens", 0..=MOST_QUEENS)?;
        for queen in 1..=count {
            if self.at_end() {
                return Err(self.expected(format_args!("queen {queen} of {count}")).into());
            }
            board.place(self.square(first, &board)?)?;
        }
        self.finish(format_args!("the {count} queens"))?;
        Ok(board)
    }

    /// The next character, as whether it blocks a square.
    pub(crate) fn cell(&mut self, Legend { free, blocked }: Legend) -> Result<bool> {
        let Some(cell) = self.peek().chars().next().filter(|&c| c == free || c == blocked) else {
            let what = format!("`{free}` for a free square or `{blocked}` for a blocked one");
            return Err(self.expected(what).into());
        };
        self.unread.start += cell.len_utf8();
        Ok(cell == blocked)
    }

    /// The cells of this line. Spreadsheets put them in quotes.
    pub(crate) fn cells(mut self, legend: Legend) -> Result<Vec<bool>> {
        let mut cells = Vec::new();
        loop {
            let rest = self.rest();
            let next = rest.trim_start_matches(|c| is_separator(c) || c == '"');
            if next.is_empty() {
                return Ok(cells);
            }
            let gap = &rest[..rest.len() - next.len()];
            self.unread.start += gap.len();
            let has_empty_field = match cells[..] {
                [] => gap.contains([',', ';']),
                _ => gap.matches([',', ';', '\t']).count() > 1,
            };
            if has_empty_field {
                let error = self.error_ahead("an empty cell comes before this square");
                return Err(error.with_help("write every square, free ones too").into());
            }
            cells.push(self.cell(legend)?);
        }
    }

    /// A grid with a row on each line.
    pub(crate) fn grid(&mut self, legend: Legend, rows: u32, columns: u32) -> Result<Board> {
        let mut board = Board::rectangle(rows, columns)?;
        for row in (0..rows).take_while(|_| columns > 0) {
            let line = self.line(format_args!("row {} of {rows}", row + 1))?;
            let cells = line.clone().cells(legend)?;
            if cells.len() != columns as usize {
                let (row, found) = (row + 1, cells.len());
                let message = format!("row {row} has {found} squares, but should have {columns}");
                return Err(ParseError::new(self.text, line.unread, message).into());
            }
            for (column, _) in (0..).zip(cells).filter(|&(_, blocked)| blocked) {
                board.block(Square::new(row, column))?;
            }
        }
        Ok(board)
    }

    /// Checks that nothing is left after `what`.
    pub(crate) fn finish(&self, what: impl Display) -> Result {
        if self.at_end() {
            return Ok(());
        }
        Err(self.expected(format_args!("nothing after {what}")).into())
    }

    /// A fault at the next word, which is not `what` it should be.
    pub(crate) fn expected(&self, what: impl Display) -> ParseError {
        let found = match self.next_word().1 {
            "" if self.text.is_empty() => "an empty input".to_owned(),
            "" if self.unread.end < self.text.len() => "the end of the line".to_owned(),
            "" => "the end of the input".to_owned(),
            word => format!("`{word:.20}`"),
        };
        self.error_ahead(format_args!("expected {what}, found {found}"))
    }

    fn error_ahead(&self, message: impl Display) -> ParseError {
        let (start, word) = self.next_word();
        ParseError::new(self.text, start..start + word.len(), message)
    }

    fn next_word(&self) -> (usize, &'a str) {
        let rest = self.clone().peek();
        (self.unread.end - rest.len(), rest.split(is_separator).next().unwrap_or_default())
    }
}
