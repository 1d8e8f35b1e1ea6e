//! A grid of letters or numbers that name regions, by lines or as a JSON list of rows.

use std::borrow::Cow;
use std::collections::BTreeSet;

use bezzel_runtime::{Board, Regions};

use super::comments::is_comment;
use crate::ParseError;
use crate::error::{blame, nothing, offset};

/// A longer file is no grid of regions, and is not even looked at as one.
const MOST_BYTES: usize = 1 << 20;

/// From this side on, a grid of regions is told from other files.
const LEAST_DETECTED: usize = 4;

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || ",;|\"'[]".contains(c))
        .filter(|word| !word.is_empty())
}

/// A letter in capitals, or a whole number, which a spreadsheet may write as `1.0` or `1E+00`.
fn name(word: &str) -> Option<Cow<'_, str>> {
    match word.as_bytes() {
        [b'A'..=b'Z' | b'0'..=b'9'] => Some(word.into()),
        [b'a'..=b'z'] => Some(word.to_ascii_uppercase().into()),
        _ => {
            let number = word.parse::<f64>().ok()?;
            (number.fract() == 0.0 && number >= 0.0).then(|| number.abs().to_string().into())
        }
    }
}

/// The names in a row, unless it has other words or signs.
fn cells(row: &str) -> Option<Vec<Cow<'_, str>>> {
    match Vec::from_iter(words(row))[..] {
        [word] => word.split_inclusive(|_| true).map(name).collect(),
        ref words => words.iter().copied().map(name).collect(),
    }
}

/// The text of each row, and of the titles above them.
fn rows(text: &str) -> Vec<&str> {
    let has_words = |row: &&str| words(row).next().is_some();
    let lines = text.lines().filter(|line| !is_comment(line));
    // In a list, brackets end the rows, wherever its lines break.
    let start = lines.clone().find(|line| line.trim_start().starts_with('['));
    let list = start.and_then(|line| text.get(offset(text, line)..text.rfind(']')?));
    let rows = match list {
        Some(list) => Vec::from_iter(list.split(']').filter(has_words)),
        None => lines.filter(has_words).collect(),
    };
    if rows.len() == 1 { words(rows[0]).collect() } else { rows }
}

/// How many names the most rows have.
fn usual_width(rows: &[&str]) -> usize {
    let mut widths = Vec::from_iter(rows.iter().filter_map(|row| Some(cells(row)?.len())));
    widths.sort_unstable();
    widths.chunk_by(usize::eq).max_by_key(|same| same.len()).map_or(0, |same| same[0])
}

/// Whether `text` looks like regions, faulty or not. If so, another reading wins if its board has this
/// many rows. One with fewer would have skipped most of the letters as titles.
pub(super) fn detect(text: &str) -> Option<u32> {
    let rows = rows(Some(text).filter(|text| text.len() <= MOST_BYTES)?);
    let width = usual_width(&rows);
    let grid = Vec::from_iter(rows.iter().rev().take(width + 1).map_while(|row| cells(row)));
    let names = BTreeSet::from_iter(grid.iter().filter(|row| 2 * row.len() > width).flatten());
    let has_letters = grid.first()?.iter().any(|name| name.starts_with(char::is_alphabetic));
    // Rows in which no number comes twice are placements.
    let repeats = grid.iter().any(|row| BTreeSet::from_iter(row).len() < row.len());
    let is_like =
        width.min(grid.len()) >= LEAST_DETECTED && names.len() >= LEAST_DETECTED.min(width - 1);
    let is_drawing = names.iter().all(|name| ["Q", "X", "O"].contains(&name.as_ref()));
    (is_like && !is_drawing && (has_letters || repeats && rows.len().abs_diff(width) <= 3))
        .then_some(if has_letters { grid.len().div_ceil(2) as u32 } else { 0 })
}

/// Reads the regions in `part`, which is a part of `text`.
pub(super) fn board(text: &str, part: &str) -> Result<Board, ParseError> {
    let all = rows(part);
    let width = usual_width(&all);
    let last_rows = all.iter().rev().take(width).flat_map(|row| cells(row));
    let names = BTreeSet::from_iter(last_rows.flatten());
    // A line above the grid is a title, unless it could be one more row, with a region of its own.
    let could_be_row = |cells: Vec<_>| {
        cells.len() + 1 >= width && BTreeSet::from_iter(cells).difference(&names).count() <= 1
    };
    let titles = all.iter().enumerate().take_while(|&(index, row)| {
        if index + width < all.len() {
            !cells(row).is_some_and(could_be_row)
        } else {
            cells(row).is_none() && ![1, width].contains(&words(row).count())
        }
    });
    let (rows, mut grid) = (&all[titles.count()..], Vec::new());
    for (&row, number) in rows.iter().zip(1..) {
        let fault = |message: String| blame(text, row.trim(), message);
        let cells = cells(row)
            .ok_or_else(|| fault(format!("row {number} has more than letters or numbers in it")))?;
        if cells.len() != width {
            return Err(fault(format!(
                "row {number} has {} squares, and most rows have {width}",
                cells.len()
            )));
        }
        grid.push(cells);
    }
    let first = rows.first().ok_or_else(|| nothing(text, "a board"))?;
    Regions::from_rows(grid)
        .map(Board::with_regions)
        .map_err(|error| blame(text, first.trim(), error))
}
