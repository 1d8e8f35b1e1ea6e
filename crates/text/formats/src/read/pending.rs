//! The parts of placements that take several lines, while they are collected.

use super::sheet::Sheet;

/// The rows that have come since the last placement.
#[derive(Default)]
pub(super) struct Grids<'a> {
    pub(super) sheet: Sheet<'a>,
    /// How many hold symbols since the last blank line, and the last that does.
    pub(super) written: Option<(usize, &'a str)>,
    /// The size that stands above them.
    pub(super) size: Option<[usize; 2]>,
}

/// How a line writes its square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// `(1, 3)` or `queen(1,3).`, which can only be a square.
    #[default]
    Marked,
    /// `1 3`, which could also be a placement of two rows.
    Bare,
    /// `Row 1: column 3`, which could also be a line of a log.
    Worded,
    /// `c8`, as a file and a rank.
    Chess,
}

/// The squares that have come since the last placement.
#[derive(Default)]
pub(super) struct Squares<'a> {
    pub(super) form: Form,
    pub(super) pairs: Vec<[i32; 2]>,
    pub(super) lines: Vec<&'a str>,
    pub(super) since_blank: usize,
    /// The least side of their board, from atoms such as `board(8)`.
    pub(super) side: u32,
    /// A line of the last placement that was read from worded lines.
    pub(super) last_worded: Option<&'a str>,
}
