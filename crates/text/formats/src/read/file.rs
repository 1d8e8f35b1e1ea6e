//! What every reader of a board gives, and the limits that it keeps to.

use bezzel_runtime::Board;

use crate::{Hint, ParseError, ParseErrorKind};

/// The largest file of a board or of values, in bytes.
pub(super) const MAX_BYTES: u64 = 256 << 20;

/// The most queens, blocked squares or diagonals in a board's file.
const MAX_ITEMS: u64 = 10_000_000;

/// Why a square that a reader puts on the board cannot be refused.
pub(super) const ON_BOARD: &str = "the square was checked as it was read";

/// A board, and what there is to say of how its file was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardFile {
    /// The board.
    pub board: Board,
    /// How many excluded diagonals the file lists, whether or not they were used.
    pub diagonals: usize,
    /// How the file was read, where its author may have meant something else.
    pub note: Option<String>,
    /// The options that would read it in that other way.
    pub hints: Vec<Hint>,
}

impl BoardFile {
    pub(super) fn new(board: Board) -> Self {
        Self { board, diagonals: 0, note: None, hints: Vec::new() }
    }

    pub(super) fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }
}

pub(super) fn within(file: &[u8], most_bytes: u64) -> Result<&[u8], ParseError> {
    if file.len() as u64 > most_bytes {
        let message = format!("the file is past the limit of {most_bytes} bytes");
        return Err(ParseError::new("", 0..0, message).with_kind(ParseErrorKind::Limit));
    }
    Ok(file)
}

/// For sides that were checked as they were read, or that count characters of a file.
pub(super) fn rectangle(rows: u32, columns: u32) -> Board {
    Board::rectangle(rows, columns).expect("the sides are within the limit")
}

/// Refuses too many `items`, at the place that `blame` gives.
pub(super) fn within_limit(
    count: u64,
    items: &str,
    blame: impl FnOnce(String) -> ParseError,
) -> Result<(), ParseError> {
    if count > MAX_ITEMS {
        let message = format!("the file is past the limit of {MAX_ITEMS} {items}");
        return Err(blame(message).with_kind(ParseErrorKind::Limit));
    }
    Ok(())
}
