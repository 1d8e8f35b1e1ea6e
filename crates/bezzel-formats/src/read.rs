//! Boards and placements from text.

mod asp;
mod grid;
mod keyed;
mod placements;

use bezzel_runtime::{Board, Diagonal};

use crate::scanner::is_separator;
use crate::{ParseError, Scanner, Text};
pub use grid::{Legend, sized_grid, square_grid};
pub use placements::{Claim, partial_placement, placements};

/// The most queens, blocked squares or diagonals in a file.
pub const MAX_ITEMS: usize = 10_000_000;

/// A way to write a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Rows of characters.
    Grid(Legend),
    /// Rows, columns, a number of queens and their squares.
    P2105,
    /// The parameter files of CSPLib problems 79 and 80.
    Param,
    /// The facts of the ASP competitions.
    Asp,
    /// What PyCSP3 writes.
    Json,
}

impl Format {
    /// Each format with the name that `--from` takes.
    pub const NAMED: [(&str, Self); 7] = [
        ("grid", Self::Grid(Legend::Plain)),
        ("p1562", Self::Grid(Legend::StarIsFree)),
        ("cses", Self::Grid(Legend::StarIsBlocked)),
        ("p2105", Self::P2105),
        ("param", Self::Param),
        ("asp", Self::Asp),
        ("json", Self::Json),
    ];

    /// The format that `text` is in, where that can be told safely.
    fn of(text: &Text) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(text);
        let (first, word) = (scanner.peek(), scanner.word().value);
        let named = first.is_some_and(|byte| byte.is_ascii_alphabetic());
        Ok(match (first, word.as_str(), scanner.peek()) {
            (Some(b'{'), ..) => Self::Json,
            (Some(b'%'), ..) => Self::Asp,
            (_, _, Some(b'(')) if named => Self::Asp,
            (Some(b'$'), ..) | (_, "language" | "letting", _) | (_, _, Some(b'=')) => Self::Param,
            _ if text
                .as_str()
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'-' || is_separator(byte)) =>
            {
                Self::P2105
            }
            _ => match text.as_str().find('*') {
                None => Self::Grid(Legend::Plain),
                Some(star) => {
                    let help = "use `--from p1562` if `*` is allowed and `.` forbidden, \
                                or `--from cses` if `.` is free and `*` forbidden";
                    return Err(scanner
                        .error(star..star + 1, "judges disagree on what `*` means")
                        .help(help));
                }
            },
        })
    }

    fn shape(self) -> &'static str {
        match self {
            Self::Grid(legend) => legend.shape(),
            Self::P2105 => "a `p2105` file is `rows columns K`, then K pairs `row column`",
            Self::Param => {
                "a `param` file is like `letting n = 8` and `letting blocks = [[1,2],[3,4]]`"
            }
            Self::Asp => "an `asp` file is like `board(8). block(1,2).`",
            Self::Json => r#"a `json` file is like {"n": 8, "blocks": [[0,1],[2,3]]}"#,
        }
    }
}

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardFile {
    /// The board, with none of the diagonals excluded yet.
    pub board: Board,
    /// The excluded diagonals in the file's order. Each crosses the board.
    pub diagonals: Vec<Diagonal>,
    /// What the reader should be told about how the file was understood.
    pub note: Option<&'static str>,
}

impl From<Board> for BoardFile {
    fn from(board: Board) -> Self {
        Self { board, diagonals: Vec::new(), note: None }
    }
}

/// Reads a board in `format`, or in the format that the text shows.
///
/// # Errors
///
/// The first fault in the text.
pub fn board(text: &Text, format: Option<Format>) -> Result<BoardFile, ParseError> {
    let mut scanner = Scanner::new(text);
    if scanner.clone().at_end() {
        return Err(scanner.expected("a board"));
    }
    let format = format.map_or_else(|| Format::of(text), Ok)?;
    match format {
        Format::Grid(legend) => grid::board(&mut scanner, legend),
        Format::P2105 => queen_list(&mut scanner).map(BoardFile::from),
        Format::Param => keyed::param(scanner),
        Format::Asp => asp::board(scanner).map(BoardFile::from),
        Format::Json => keyed::json(scanner),
    }
    .map_err(|error| error.help(format.shape()))
}

fn queen_list(scanner: &mut Scanner<'_>) -> Result<Board, ParseError> {
    let (rows, columns) =
        (scanner.side("the number of rows")?, scanner.side("the number of columns")?);
    let mut board = rectangle(rows.value, columns.value);
    let queens = scanner.number::<u64>("the number of queens")?;
    within_limit(queens.value, "queens").map_err(|message| scanner.blame(&queens, message))?;
    for read in 0..queens.value {
        if scanner.at_end() {
            return Err(scanner.expected(format_args!("queen {} of {}", read + 1, queens.value)));
        }
        let square = scanner.square(1, &board)?;
        board.place(square).expect(ON_BOARD);
    }
    scanner.finish(&format!("the {} queens", queens.value))?;
    Ok(board)
}

const ON_BOARD: &str = "the square was checked as it was read";

/// For sides that [`Scanner::side`] gave, or that count characters of a file.
fn rectangle(rows: u32, columns: u32) -> Board {
    Board::rectangle(rows, columns).expect("the sides are within the limit")
}

fn within_limit(count: u64, items: &str) -> Result<(), String> {
    if count > MAX_ITEMS as u64 {
        return Err(format!("the file is past the limit of {MAX_ITEMS} {items}"));
    }
    Ok(())
}
