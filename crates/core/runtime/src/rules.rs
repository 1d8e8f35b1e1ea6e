//! The rules as users see them, and what they mean for the squares of a board.

use std::fmt;
use std::str::FromStr;

pub use bezzel_rules::{Attack, Moves, Step};

use crate::{Error, Square, error};

/// How a queen attacks. Any rules can be parsed from terms that are joined by `+`:
///
/// ```
/// # use bezzel_runtime::{Board, Rules};
/// let mut board = Board::new(10)?;
/// board.set_rules("queen + nightrider".parse()?)?;
/// assert_eq!(board.rules().to_string(), "queen + ride(1,2)");
/// assert_eq!("Rook + ride(1,1) + leap(2,1)".parse(), Ok(Rules::Superqueens));
/// # Ok::<(), bezzel_runtime::Error>(())
/// ```
///
/// | Term | Attacks |
/// |---|---|
/// | `rook` | Along rows and columns. All rules must include it |
/// | `rising`, `falling` | Along diagonals shaped like `/`, or like `\` |
/// | `queen`, `classic` | `rook + rising + falling` |
/// | `leap(a,b)` | The squares that are a rows and b columns away, or b rows and a columns |
/// | `ride(a,b)` | Every multiple of those steps. Nothing stops an attack |
/// | `knight`, `king`, `nightrider` | `leap(1,2)`, `leap(1,1)` and `ride(1,2)` |
/// | `torus` | Every move wraps around the edges. The board must be square |
/// | `toroidal`; `superqueens`, `amazon` | `queen + torus`; `queen + knight` |
///
/// Steps go up to 15, and there may be 8 leaps and rides beyond a queen's moves. Rules that attack
/// the same squares by the same moves are equal, and print alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules(pub(crate) Moves);

// They are named like the variants of an enum, since they serve as such in patterns.
#[allow(non_upper_case_globals)]
impl Rules {
    /// Along rows, columns and diagonals. This is the default.
    pub const Classic: Self = Self(Moves::QUEEN);
    /// Diagonals wrap around the edges. The board must be square.
    pub const Toroidal: Self = Self(Moves::QUEEN.torus());
    /// A queen also moves as a knight.
    pub const Superqueens: Self = Self(Moves::QUEEN.leap(1, 2));
}

impl Default for Rules {
    fn default() -> Self {
        Self::Classic
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(|fault| error::invalid_value(fault.expected, &fault.found))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

/// How queens on two squares of a board this wide attack each other, if they do.
#[inline]
pub fn attack(moves: &Moves, a: Square, b: Square, columns: u32) -> Option<Attack> {
    moves.attack(step(a, b), columns)
}

/// The way `from` one square of a board `to` another.
#[inline]
pub fn step(from: Square, to: Square) -> Step {
    Step { down: to.row as i32 - from.row as i32, across: to.column as i32 - from.column as i32 }
}

/// The row, the column, the rising and the falling diagonal through `square`, each as a number
/// below rows + columns.
///
/// The column stands in for a diagonal that the piece lacks. So under all rules, each of the four
/// lines holds one queen at most, and a search by lines needs no case for such a piece.
#[inline]
pub fn lines(moves: &Moves, square: Square, columns: u32) -> [u32; 4] {
    let Square { row, column } = square;
    let (mut rising, mut falling) = (row + column, row + (columns - 1 - column));
    if moves.wraps || !moves.has_diagonals() {
        let wrapped = |line| if moves.wraps { line % columns } else { line };
        rising = if moves.rising { wrapped(rising) } else { column };
        falling = if moves.falling { wrapped(falling) } else { column };
    }
    [row, column, rising, falling]
}

/// Which of the four [`lines`] are no stand-ins, each with how queens on it attack.
pub fn families(moves: &Moves) -> impl Iterator<Item = (usize, Attack)> + Clone + use<> {
    let has = [true, true, moves.rising, moves.falling];
    let all = [Attack::Row, Attack::Column, Attack::RisingDiagonal, Attack::FallingDiagonal];
    all.into_iter().enumerate().filter(move |&(family, _)| has[family])
}

/// What a piece attacks off its four [`lines`], on a board of one shape.
#[derive(Clone, Debug)]
pub struct Reach {
    /// From [`Moves::other_steps`].
    pub steps: Vec<Step>,
    rows: u32,
    columns: u32,
}

impl Reach {
    /// For `moves` on a board of this shape.
    pub fn new(moves: &Moves, rows: u32, columns: u32) -> Self {
        Self { steps: moves.other_steps(rows, columns), rows, columns }
    }

    /// The squares that `queen` attacks so, in order and each once.
    #[inline]
    pub fn from(&self, queen: Square) -> impl DoubleEndedIterator<Item = Square> + Clone {
        let squares = self.steps.iter().map(move |&step| stepped(queen, step));
        squares.filter(|square| square.row < self.rows && square.column < self.columns)
    }
}

/// Where `step` leads from `square`. Above or left of the board, the number wraps around, and so is
/// too large for any board.
#[inline]
pub fn stepped(Square { row, column }: Square, step: Step) -> Square {
    Square::new(row.wrapping_add_signed(step.down), column.wrapping_add_signed(step.across))
}
