//! The ways to write boards and placements, and the hints that name another way to read a file.

use std::fmt;

use bezzel_runtime::names;

/// A way to write a board. `Display` and `FromStr` use names such as `ones-free`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardFormat {
    /// A row a line: `.` is free, `#` or `x` blocked, and `Q` a queen.
    Grid,
    /// A grid in which `*` is allowed and `.` forbidden.
    P1562,
    /// A grid in which `.` is free and `*` forbidden.
    Cses,
    /// Rows, columns, a number of queens and their squares.
    P2105,
    /// The parameter files of CSPLib problems 79 and 80, in Essence′ or as MiniZinc data.
    Param,
    /// The facts of the ASP competitions, such as `board(8). block(1,2).`
    Asp,
    /// An object such as `{"n": 8, "blocks": [[0,1]]}`, whose squares count from 0.
    Json,
    /// One placement, such as `3 0 0 0`, whose queens the board places.
    Placement,
    /// A chess position of queens alone, in Forsyth-Edwards notation.
    Fen,
    /// A grid in which 1 is free and 0 blocked.
    OnesFree,
    /// A grid in which 1 is blocked and 0 free.
    OnesBlocked,
    /// A grid of letters or numbers, which name the regions.
    Regions,
}

names!("Every format.", BoardFormat {
    Grid = "grid", P1562 = "p1562", Cses = "cses", P2105 = "p2105", Param = "param", Asp = "asp",
    Json = "json", Placement = "placement", Fen = "fen", OnesFree = "ones-free",
    OnesBlocked = "ones-blocked", Regions = "regions",
});

impl BoardFormat {
    /// What a file in this format is like.
    pub(crate) fn shape(self) -> &'static str {
        match self {
            Self::Grid => "a row is a line: `.` is free, `#` or `x` blocked, and `Q` a queen",
            Self::P1562 => "a row is a line: `*` is allowed and `.` forbidden",
            Self::Cses => "a row is a line: `.` is free and `*` forbidden",
            Self::P2105 => "the file is `rows columns K`, then K pairs `row column`",
            Self::Param => "the file is like `letting n = 8` and `letting blocks = [[1,2],[3,4]]`",
            Self::Asp => "the file is like `board(8). block(1,2).`",
            Self::Json => r#"the file is like {"n": 8, "blocks": [[0,1],[2,3]]}"#,
            Self::Placement => "the file is the column of each row's queen, or 0 for an empty row",
            Self::Fen => "the file is a chess position, like `8/8/8/8/8/8/8/Q7`",
            Self::OnesFree => "a row is a line: 1 is free and 0 blocked",
            Self::OnesBlocked => "a row is a line: 1 is blocked and 0 free",
            Self::Regions => "a row is a line, with a letter or number for each square's region",
        }
    }
}

/// The number of the first row and column in a file. `Display` and `FromStr` use `0` and `1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    /// They count from 0, and −1 is an empty row.
    Zero,
    /// They count from 1, and 0 is an empty row.
    One,
}

names!(Base { Zero = "0", One = "1" });

/// What a flat list of numbers is. `Display` and `FromStr` use the names in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// The column of each row's queen.
    Columns,
    /// The size, and then those columns.
    Sized,
    /// The row and the column of each queen in turn.
    Pairs,
    /// One row of a grid, with 1 for a queen and 0 for the rest.
    Matrix,
    /// A SAT solver's model: signed variables that end with 0. The variables are the squares, row
    /// by row from 1, and any after those are ignored.
    Dimacs,
}

names!("Every notation.", Notation {
    Columns = "columns", Sized = "sized", Pairs = "pairs", Matrix = "matrix", Dimacs = "dimacs",
});

/// What a file must hold to pass. `Display` and `FromStr` use the names in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Expect {
    /// A solution if there is one, no placement that is invalid, and no total that is wrong.
    #[default]
    One,
    /// Every solution once, and again nothing invalid or wrong.
    All,
    /// The right total.
    Count,
}

names!("Every expectation.", Expect { One = "one", All = "all", Count = "count" });

/// An option that would read a file in another way. `Display` says when that way is the right one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hint {
    /// Name this format for the board.
    Format(BoardFormat),
    /// Give the board that the placements are for.
    Board,
    /// Count rows and columns from this.
    Base(Base),
    /// Name this notation for the placements.
    Notation(Notation),
    /// No option, but a change to the file: part its grids by blank lines.
    BlankLines,
    /// Give a pattern for the lines to ignore.
    Ignore,
    /// Give the board that a table of values is for.
    Shape,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Format(format) => format.shape(),
            Self::Board => "the board is not square, or has constraints",
            Self::Shape => "the table may have labels",
            Self::BlankLines => "several grids lack a blank line between them",
            Self::Ignore => "the line is no part of the answer",
            Self::Base(Base::Zero) => "columns count from 0",
            Self::Base(Base::One) => "columns count from 1",
            Self::Notation(Notation::Columns) => "each line is the column of each row's queen",
            Self::Notation(Notation::Sized) => "each line starts with its size",
            Self::Notation(Notation::Pairs) => "each line is row, column, row, column and so on",
            Self::Notation(Notation::Dimacs) => "the numbers are a SAT solver's model",
            Self::Notation(Notation::Matrix) => "each line is a row, with 1 for a queen",
        })
    }
}
