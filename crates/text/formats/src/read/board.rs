//! A board in any format.

use bezzel_runtime::Board;

use super::comments::{ASP_BLOCK, C_BLOCK, without_blocks};
use super::file::{BoardFile, MAX_BYTES, within};
use super::lines::{Shape, lines};
use super::{asp, detect, grid, keyed, queens, regions};
use crate::error::blame;
use crate::{BoardFormat, Hint, ParseError, decode};

/// The board in `file`, whose format is told from its content.
///
/// # Errors
///
/// The first fault in the file. One that is ambiguous needs a [`BoardReader`] with its format.
pub fn read_board(file: impl AsRef<[u8]>) -> Result<Board, ParseError> {
    Ok(BoardReader::new().read(file)?.board)
}

/// Options for reading a board.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct BoardReader {
    format: Option<BoardFormat>,
    first_diagonals: Option<usize>,
}

impl BoardReader {
    /// The largest file, in bytes.
    pub const MAX_BYTES: u64 = MAX_BYTES;

    /// Tells the format from the content, where that is safe.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format and no other.
    pub fn format(self, format: BoardFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Of the file's excluded diagonals, uses the first `count` at most.
    pub fn first_diagonals(self, count: usize) -> Self {
        Self { first_diagonals: Some(count), ..self }
    }

    /// Reads the board in `file`.
    ///
    /// # Errors
    ///
    /// The first fault in the file.
    pub fn read(&self, file: impl AsRef<[u8]>) -> Result<BoardFile, ParseError> {
        let text = decode(within(file.as_ref(), Self::MAX_BYTES)?);
        let text = without_blocks(&text, C_BLOCK);
        let first = text.lines().find(|line| !line.starts_with('c')).unwrap_or_default();
        if first.starts_with("p cnf") {
            return Err(blame(&text, first, "this is a SAT formula in DIMACS cnf, not a board"));
        }
        match self.format.is_none().then(|| regions::detect(&text)).flatten() {
            Some(rows)
                if let Ok(file) = self.read_detected(&text)
                    && file.board.rows() >= rows =>
            {
                Ok(file)
            }
            Some(_) => self.read_as(&text, BoardFormat::Regions),
            None => self.read_detected(&text),
        }
    }

    fn read_detected(&self, text: &str) -> Result<BoardFile, ParseError> {
        let facts = without_blocks(text, ASP_BLOCK);
        let is_asp = || facts != text && detect::format(&facts) == BoardFormat::Asp;
        let format = match self.format {
            Some(format) => format,
            None if is_asp() => BoardFormat::Asp,
            None => detect::format(text),
        };
        let file = self.read_as(if format == BoardFormat::Asp { &facts } else { text }, format);
        let explain = |error| detect::explain(error, format);
        match (self.format, format) {
            (None, BoardFormat::P2105 | BoardFormat::Placement) => {
                self.with_other_readings(text, format, file.map_err(explain))
            }
            (None, _) => file.map_err(explain),
            _ => file.map(|it| if it.hints.is_empty() { it } else { BoardFile::new(it.board) }),
        }
    }

    fn read_as(&self, text: &str, format: BoardFormat) -> Result<BoardFile, ParseError> {
        let diagonals = self.first_diagonals.unwrap_or(usize::MAX);
        let scanner = || detect::below_titles(text);
        match format {
            BoardFormat::P2105 => queens::counted(scanner()).map(BoardFile::new),
            BoardFormat::Param => keyed::param(scanner(), diagonals),
            BoardFormat::Json => keyed::json(scanner(), diagonals),
            BoardFormat::Asp => asp::board(scanner()).map(BoardFile::new),
            BoardFormat::Placement if draws_blocked_squares(text) => {
                grid::board(text, BoardFormat::Grid)
            }
            BoardFormat::Placement | BoardFormat::Fen => queens::placement(text),
            BoardFormat::Regions => regions::board(text, text).map(BoardFile::new),
            _ => grid::board(text, format),
        }
        .map_err(|error| error.with_help(format.shape()))
    }

    /// Numbers can be a board in several ways. They then need their format named.
    fn with_other_readings(
        &self,
        text: &str,
        format: BoardFormat,
        file: Result<BoardFile, ParseError>,
    ) -> Result<BoardFile, ParseError> {
        let read = |format| self.read_as(text, format).ok().map(|file| file.board);
        // Only the line of its size has other digits, so a long list is not read again.
        let mut numbers = lines(text).filter(|line| line.shape.is_data()).skip(1);
        let has_bits = !numbers.any(|line| line.content.contains(|c| matches!(c, '2'..='9')));
        let is_matrix =
            has_bits && read(BoardFormat::OnesFree).is_some_and(|board| board.rows() > 1);
        let is_placement = |board: Board| board.placed().len() > 0 && board.conflict().is_none();
        let mut others = Vec::new();
        if is_matrix {
            others.extend([BoardFormat::OnesFree, BoardFormat::OnesBlocked]);
        }
        if (is_matrix || format == BoardFormat::P2105)
            && read(BoardFormat::Placement).is_some_and(is_placement)
        {
            others.push(BoardFormat::Placement);
        }
        let message = match &file {
            _ if others.is_empty() => return file,
            Ok(_) if format == BoardFormat::P2105 => {
                others.insert(0, format);
                "these numbers make a board in more than one way"
            }
            _ if is_matrix => "in a grid of 0 and 1, a 1 may be a free square or a blocked one",
            _ => "these numbers are no list of queens, but may be a placement",
        };
        let first = lines(text).find(|line| line.shape.is_data()).map_or(text, |line| line.content);
        Err(blame(text, first, message).ambiguous(others.into_iter().map(Hint::Format)))
    }
}

/// Whether a placement is a grid with more on it than queens, which the board must keep.
fn draws_blocked_squares(text: &str) -> bool {
    let rows = lines(text).filter(|line| line.shape == Shape::Cells);
    let has = |symbols: &[char]| rows.clone().any(|row| row.content.contains(symbols));
    has(&['#']) || has(&['x', 'X']) && has(&['q', 'Q'])
}
