//! One grid as a rectangle of symbols, and which of them are queens.

use std::collections::BTreeMap;

use bezzel_runtime::Square;

use super::row::Row;
use super::spacing::{Spacing, is_free};
use crate::ParseError;
use crate::error::blame;

pub(super) struct Drawing<'a> {
    text: &'a str,
    pub(super) rows: &'a [Row<'a>],
    spacing: Spacing,
    pub(super) height: u32,
    pub(super) width: u32,
}

impl<'a> Drawing<'a> {
    /// Fails unless `rows` make a rectangle, and one of this `size` if that is given.
    pub(super) fn new(
        text: &'a str,
        rows: &'a [Row<'a>],
        spacing: Spacing,
        size: Option<[usize; 2]>,
    ) -> Result<Self, ParseError> {
        let [height, width] = size.unwrap_or_else(|| [rows.len(), spacing.width(rows[0].text)]);
        spacing.require_no_holes(text, rows)?;
        for (row, number) in rows.iter().zip(1..) {
            let message = match spacing.width(row.text) {
                _ if number > height => format!("expected nothing after row {height}"),
                found if found == width => continue,
                found => format!("row {number} has {found} squares, but should have {width}"),
            };
            return Err(blame(text, row.text, message));
        }
        if rows.len() < height && width > 0 {
            let last = rows.last().map_or(text, |row| row.text).trim_end();
            let message = format_args!("expected row {} of {height}", rows.len() + 1);
            return Err(blame(text, &last[last.len()..], message));
        }
        Ok(Self { text, rows, spacing, height: height as u32, width: width as u32 })
    }

    /// Each square, with its symbol in lower case (a space for a blank one) and its text.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Square, char, &'a str)> {
        self.rows.iter().zip(0..).flat_map(move |(row, number)| {
            let cells = self.spacing.cells(row.text).zip(0..);
            cells.map(move |(cell, column)| {
                (Square::new(number, column), self.spacing.symbol(cell), cell)
            })
        })
    }

    /// The queens of a placement, in order. `Q` is always one. With no `Q`, they are the rarer of
    /// two symbols, unless that is a free square, `#`, or an `x` or 0 that is not once in each row.
    pub(super) fn queens(&self) -> Result<Vec<Square>, ParseError> {
        let is_known = |symbol| is_free(symbol) || matches!(symbol, ' ' | '#' | 'x' | 'q');
        let (mut queens, mut is_plain) = (Vec::new(), true);
        self.cells().for_each(|(square, symbol, _)| match symbol {
            'q' => queens.push(square),
            _ => is_plain &= is_known(symbol),
        });
        if is_plain && !queens.is_empty() {
            return Ok(queens);
        }

        let mut tally = BTreeMap::new();
        for (_, symbol, written) in self.cells() {
            tally.entry(symbol).or_insert((0, written)).0 += 1;
        }
        let by_rarity = |(&symbol, &(count, _)): (&char, &(u32, _))| (count, symbol != '1', symbol);
        let candidates = tally.iter().map(by_rarity).filter(|&(.., it)| it == 'x' || !is_known(it));
        if let (Some((.., queen)), true, ..=2) = (candidates.min(), queens.is_empty(), tally.len())
        {
            let squares = |of| self.cells().filter(move |cell| cell.1 == of).map(|cell| cell.0);
            let is_once_a_row = squares(queen).map(|queen| queen.row).eq(0..self.height);
            return Ok(match queen {
                _ if is_once_a_row && tally.len() == 2 => squares(queen).collect(),
                '0' | '1' => squares('1').collect(),
                _ if queen != 'x' && tally.len() == 2 => squares(queen).collect(),
                _ => queens,
            });
        }
        // Beside `Q`, an unknown symbol is the free square only if it fills the grid.
        let has_free = queens.is_empty() || tally.keys().any(|&symbol| is_free(symbol));
        let strays = tally
            .iter()
            .filter(|&(&it, &(count, _))| !is_known(it) && (has_free || count < self.height));
        match strays.map(|(_, &(_, written))| written).min_by_key(|written| written.as_ptr()) {
            Some(written) => Err(not_a_square(self.text, written)),
            None => Ok(queens),
        }
    }
}

pub(super) fn not_a_square(text: &str, written: &str) -> ParseError {
    blame(text, written, format_args!("`{written:.20}` is not a square"))
}
