//! The problem to be solved.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::rules::{self, Reach};
use crate::{Attack, Diagonal, Error, Moves, Regions, Rules, Square, error, square};

/// The rules of a board with regions, unless others are set.
pub const RULES_OF_REGIONS: Rules = Rules(Moves::ROOK.leap(1, 1));

/// A board with its constraints: blocked squares, placed queens, excluded diagonals, regions, the rules
/// and the number of queens.
///
/// It stores only the constraints, as sorted sets, so it is quick to build and edit, and a side of
/// 10⁹ costs nothing. Each engine converts it to a form that is faster to search.
///
/// Constraints may contradict each other: such a board has no solution, and
/// [`conflict`](Self::conflict) says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: u32,
    columns: u32,
    rules: Rules,
    queens: u32,
    blocked: BTreeSet<Square>,
    placed: BTreeSet<Square>,
    excluded: BTreeSet<Diagonal>,
    regions: Option<Arc<Regions>>,
}

impl Board {
    /// The longest side that a board can have.
    pub const MAX_SIDE: u32 = square::MAX_SIDE;

    /// The empty square board for `size` queens.
    ///
    /// # Errors
    ///
    /// If `size` is over [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(size: u32) -> Result<Self, Error> {
        Self::rectangle(size, size)
    }

    /// An empty rectangle, for as many queens as its shorter side is long.
    ///
    /// # Errors
    ///
    /// If a side is over [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn rectangle(rows: u32, columns: u32) -> Result<Self, Error> {
        let side = rows.max(columns);
        if side > Self::MAX_SIDE {
            return Err(Error::SideTooLong { side });
        }
        Ok(Self {
            rows,
            columns,
            rules: Rules::Classic,
            queens: rows.min(columns),
            blocked: BTreeSet::new(),
            placed: BTreeSet::new(),
            excluded: BTreeSet::new(),
            regions: None,
        })
    }

    /// The board of these `regions`. Its rules start as `rook + king`, so that no two queens touch.
    pub fn with_regions(regions: Regions) -> Self {
        let empty = Self::new(regions.side()).expect("regions have a short side");
        Self { rules: RULES_OF_REGIONS, regions: Some(Arc::new(regions)), ..empty }
    }

    /// Keeps queens off `square`. Attacks still pass through it.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn block(&mut self, square: Square) -> Result<&mut Self, Error> {
        self.blocked.insert(on_board(self, square)?);
        Ok(self)
    }

    /// Puts a queen on `square`, which every solution keeps. Doing so twice changes nothing.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn place(&mut self, square: Square) -> Result<&mut Self, Error> {
        self.placed.insert(on_board(self, square)?);
        Ok(self)
    }

    /// Takes the placed queen off `square`, if there is one.
    pub fn lift(&mut self, square: Square) -> &mut Self {
        self.placed.remove(&square);
        self
    }

    /// Keeps queens off every square of `diagonal`.
    ///
    /// # Errors
    ///
    /// If the diagonal crosses no square of the board.
    pub fn exclude(&mut self, diagonal: Diagonal) -> Result<&mut Self, Error> {
        let (rows, columns) = (i64::from(self.rows), i64::from(self.columns));
        let in_range = match diagonal {
            Diagonal::Rising(sum) => (0..rows + columns - 1).contains(&sum),
            Diagonal::Falling(difference) => (1 - columns..rows).contains(&difference),
        };
        if !in_range || rows * columns == 0 {
            return Err(Error::DiagonalOffBoard { diagonal });
        }
        self.excluded.insert(diagonal);
        Ok(self)
    }

    /// Changes how queens attack.
    ///
    /// # Errors
    ///
    /// For a torus that is not square, or for a side over 1,000 if the piece rides in other
    /// directions than a queen.
    pub fn set_rules(&mut self, rules: Rules) -> Result<&mut Self, Error> {
        rules.0.require_shape(self.rows, self.columns).map_err(error::unfit_board)?;
        if rules.0.has_rides() {
            require_side(self, Moves::MAX_RIDDEN_SIDE, &format!("`{rules}`"))?;
        }
        self.rules = rules;
        Ok(self)
    }

    /// Sets how many queens a solution has, placed ones included.
    pub fn set_queens(&mut self, queens: u32) -> &mut Self {
        self.queens = queens;
        self
    }

    /// The height.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The width.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// How queens attack.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same, as the engines ask about it.
    #[doc(hidden)]
    #[inline]
    pub fn moves(&self) -> &Moves {
        &self.rules.0
    }

    /// How many queens a solution has, placed ones included.
    pub fn queens(&self) -> u32 {
        self.queens
    }

    /// The blocked squares, in order.
    pub fn blocked(&self) -> impl ExactSizeIterator<Item = Square> + Clone + '_ {
        self.blocked.iter().copied()
    }

    /// The placed queens, in order.
    pub fn placed(&self) -> impl ExactSizeIterator<Item = Square> + Clone + '_ {
        self.placed.iter().copied()
    }

    /// The excluded diagonals, in order.
    pub fn excluded(&self) -> impl ExactSizeIterator<Item = Diagonal> + Clone + '_ {
        self.excluded.iter().copied()
    }

    /// The regions, if it has any.
    pub fn regions(&self) -> Option<&Regions> {
        self.regions.as_deref()
    }

    /// Whether `square` is on the board, is not blocked and lies on no excluded diagonal.
    pub fn allows(&self, square: Square) -> bool {
        self.contains(square)
            && !self.blocked.contains(&square)
            && !square.diagonals().iter().any(|diagonal| self.excluded.contains(diagonal))
    }

    pub(crate) fn contains(&self, square: Square) -> bool {
        square.row < self.rows && square.column < self.columns
    }
}

/// What a queen on `board` attacks off its row, its column and its diagonals.
pub fn reach(board: &Board) -> Reach {
    Reach::new(board.moves(), board.rows, board.columns)
}

/// Whether `board` has no blocked square, placed queen, excluded diagonal or regions.
pub fn is_unconstrained(board: &Board) -> bool {
    board.blocked.is_empty()
        && board.placed.is_empty()
        && board.excluded.is_empty()
        && board.regions.is_none()
}

/// How queens on two squares of `board` rule each other out, if they do.
#[inline]
pub fn attack(board: &Board, a: Square, b: Square) -> Option<Attack> {
    let in_region = || board.regions().filter(|it| it.of(a) == it.of(b)).map(|_| Attack::Region);
    rules::attack(board.moves(), a, b, board.columns).or_else(in_region)
}

/// The squares in the region of `queen` that only the region keeps another queen off.
pub fn held_by_region(board: &Board, queen: Square) -> impl Iterator<Item = Square> + Clone {
    let squares = board.regions().into_iter().flat_map(move |it| it.squares(it.of(queen)));
    squares.filter(move |&square| attack(board, queen, square) == Some(Attack::Region))
}

/// `part`, which was made from the squares of `whole`, with the regions of that too.
pub fn with_regions_of(whole: &Board, part: Board) -> Board {
    Board { regions: whole.regions.clone(), ..part }
}

/// Fails if `board` has regions. The message names the `work` that would overlook them.
pub fn require_no_regions(board: &Board, work: &str) -> Result<(), Error> {
    board
        .regions()
        .map_or(Ok(()), |_| Err(error::unfit_board(format!("{work} takes no board with regions"))))
}

/// The side, if `board` is square and a solution has a queen in every row.
pub fn full_square(board: &Board) -> Option<u32> {
    (board.rows == board.columns && board.queens == board.rows).then_some(board.rows)
}

/// The length of the longer side.
pub fn longest_side(board: &Board) -> u32 {
    board.rows.max(board.columns)
}

/// Fails if a side of `board` is over `most`. The message names the `work` that has this limit.
pub fn require_side(board: &Board, most: u32, work: &str) -> Result<(), Error> {
    let Board { rows, columns, .. } = board;
    if longest_side(board) <= most {
        return Ok(());
    }
    Err(error::past_limit(format!("{work} takes sides up to {most}, not {rows}x{columns}")))
}

/// `board` with its rows as columns. It has as many solutions under any rules. It must not be
/// square, and so has no regions.
fn transposed(board: &Board) -> Board {
    let flip = |square: Square| Square::new(square.column, square.row);
    let excluded = board.excluded().map(|diagonal| match diagonal {
        Diagonal::Rising(_) => diagonal,
        Diagonal::Falling(difference) => Diagonal::Falling(-difference),
    });
    Board {
        rows: board.columns,
        columns: board.rows,
        blocked: board.blocked().map(flip).collect(),
        placed: board.placed().map(flip).collect(),
        excluded: excluded.collect(),
        regions: None,
        ..*board
    }
}

/// `board`, transposed if it has more rows than columns. That is quicker to count row by row: rows
/// that may stay empty multiply the size of the search tree, and unused columns do not.
pub fn wide(board: &Board) -> Cow<'_, Board> {
    if board.rows > board.columns { Cow::Owned(transposed(board)) } else { Cow::Borrowed(board) }
}

/// Returns `square`, or fails if it is off `board`.
pub fn on_board(board: &Board, square: Square) -> Result<Square, Error> {
    if board.contains(square) {
        Ok(square)
    } else {
        Err(Error::SquareOffBoard { square, rows: board.rows, columns: board.columns })
    }
}
