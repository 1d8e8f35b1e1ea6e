//! One step of a search, and its explanation.

use std::fmt;
use std::sync::Arc;

use bezzel_runtime::{Attack, Board, Placement, Square, board, rules};

use crate::trace::{Deduction, Method};

/// The deepest indentation. Past it, a line would be mostly spaces.
const MOST_INDENTS: usize = 32;

/// What a search does in one step. `Display` writes it as in `place (2,3)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// It puts a queen on this square.
    Place(Square),
    /// It takes the queen off this square.
    Remove(Square),
    /// It tests this square, and finds that no queen may stand there. `Arrays` does this, and so does
    /// `Deduction`, for which it is the first of [`Deduction::squares`].
    Reject(Square),
    /// It moves a queen from the first square to the second. Only `MinConflicts` does this.
    Move(Square, Square),
    /// The queens on the board are a solution.
    Solution,
    /// Deduction has found a line with no square, or has no step left.
    Stuck,
}

/// Why a square is rejected, or a queen is removed or moved. `Display` says it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The square is blocked, or lies on an excluded diagonal.
    Blocked,
    /// The queen on this square attacks it.
    Attacked(Square, Attack),
    /// This row needs a queen, and has no free square.
    NoFreeSquare(u32),
    /// Fewer rows have a free square than there are queens to place.
    TooFewRows,
    /// Every way to go on has been tried.
    Exhausted,
    /// The queen completed a solution, and the search goes on to the next.
    Solved,
    /// So many queens attacked the queen before its move, and so many do after it.
    Attackers(u32, u32),
    /// The local search is stuck, and clears the board to start again.
    Stuck,
    /// [`Step::deduction`] has the reason.
    Deduced,
}

/// An [`Event`], with the board as it stands afterwards. `Display` writes the line that
/// `bezzel trace` prints for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What happened.
    pub event: Event,
    /// Why, for every event but the `Place` and `Solution` of a search.
    pub reason: Option<Reason>,
    /// The search's queens, in the order that they were put down. Their number is the depth. The
    /// board's own placed queens are not among them.
    pub queens: Vec<Square>,
    /// The row in which a backtracking search looks for a square next. It is `None` if the search
    /// is at a solution, or has seen by looking ahead that it must back up.
    pub next_row: Option<u32>,
    /// For [`Method::Deduction`], the whole argument.
    pub deduction: Option<Deduction>,
    pub(crate) method: Method,
    pub(crate) board: Arc<Board>,
}

/// A set of the columns of one row. `Display` writes a binary digit for each column, in the order
/// of the board: the first column, which programs keep in the lowest bit, is at the left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mask(Vec<bool>);

/// What a bitmask search knows about one row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Masks {
    /// The squares that a queen attacks along its column.
    pub columns: Mask,
    /// Those attacked along a diagonal shaped like `\`.
    pub falling: Mask,
    /// Those attacked along a diagonal shaped like `/`.
    pub rising: Mask,
    /// Those that are blocked, in a queen's region, or attacked by another move, such as a knight's.
    pub closed: Mask,
    /// Those that are in none of the other masks.
    pub free: Mask,
}

impl Event {
    /// `place`, `remove`, `reject`, `move`, `solution` or `stuck`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Place(_) => "place",
            Self::Remove(_) => "remove",
            Self::Reject(_) => "reject",
            Self::Move(..) => "move",
            Self::Solution => "solution",
            Self::Stuck => "stuck",
        }
    }

    /// Its square, which for a move is the one that the queen goes to.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::Place(at) | Self::Remove(at) | Self::Reject(at) | Self::Move(_, at) => Some(at),
            Self::Solution | Self::Stuck => None,
        }
    }
}

impl Mask {
    /// Whether `column`, counted from 0, is in the set.
    pub fn contains(&self, column: u32) -> bool {
        self.0.get(column as usize) == Some(&true)
    }
}

impl Step {
    /// The reason in words, if there is one.
    pub fn why(&self) -> Option<String> {
        self.deduction.as_ref().map(|it| it.reason.clone()).or(self.reason.map(|it| it.to_string()))
    }

    /// All queens on the board, its own placed ones too. At [`Event::Solution`], it is the solution.
    pub fn placement(&self) -> Placement {
        let mut columns = vec![None; self.board.rows() as usize];
        for queen in self.board.placed().chain(self.queens.iter().copied()) {
            columns[queen.row as usize] = Some(queen.column);
        }
        columns.into_iter().collect()
    }

    /// The masks of `row`. If the search has a queen there, they are those from which it chose that
    /// queen, so they leave out the queens that came later.
    pub fn masks(&self, row: u32) -> Masks {
        let width = self.board.columns();
        let closed = (0..width).map(|at| !self.board.allows(Square::new(row, at))).collect();
        let none = || vec![false; width as usize];
        let mut masks = [none(), none(), none(), closed];
        let (moves, reach) = (self.board.moves(), board::reach(&self.board));
        let first = |queen: Square| {
            reach.steps.partition_point(|it| it.down < row as i32 - queen.row as i32)
        };
        for queen in self.queens_before(row).filter(|_| row < self.board.rows()) {
            let down = i64::from(row) - i64::from(queen.row);
            let lines = [(true, 0), (moves.falling, down), (moves.rising, -down)];
            for (mask, (_, across)) in masks.iter_mut().zip(lines).filter(|(_, (has, _))| *has) {
                let column = i64::from(queen.column) + across;
                let column = if moves.wraps { column.rem_euclid(width.into()) } else { column };
                mask.get_mut(column as usize).into_iter().for_each(|is_set| *is_set = true);
            }
            let others = reach.steps[first(queen)..].iter().map(|&it| rules::stepped(queen, it));
            for square in
                others.take_while(|square| square.row == row).filter(|it| it.column < width)
            {
                masks[3][square.column as usize] = true;
            }
            for square in board::held_by_region(&self.board, queen).filter(|it| it.row == row) {
                masks[3][square.column as usize] = true;
            }
        }
        let free = (0..width as usize).map(|at| masks.iter().all(|mask| !mask[at])).collect();
        let [columns, falling, rising, closed] = masks.map(Mask);
        Masks { columns, falling, rising, closed, free: Mask(free) }
    }

    fn queens_before(&self, row: u32) -> impl Iterator<Item = Square> {
        let earlier = self.queens.iter().copied().take_while(move |queen| queen.row != row);
        self.board.placed().filter(move |queen| queen.row != row).chain(earlier)
    }

    /// Why no queen may stand on `square`, which is not free.
    pub(crate) fn objection(&self, square: Square) -> Reason {
        let attacker = self.queens_before(square.row).find_map(|queen| {
            let attack = board::attack(&self.board, queen, square)?;
            Some(Reason::Attacked(queen, attack))
        });
        attacker.filter(|_| self.board.allows(square)).unwrap_or(Reason::Blocked)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Deduction { level, squares, reason, .. }) = &self.deduction {
            let squares: String = squares.iter().map(|square| format!(" {square}")).collect();
            return match self.event {
                Event::Solution => write!(f, "solution: {}", self.placement()),
                Event::Stuck => write!(f, "stuck: {reason}"),
                event => write!(f, "{}{squares}: {reason} (level {level})", event.name()),
            };
        }
        let depth = match self.event {
            _ if self.method == Method::MinConflicts => 0,
            Event::Place(_) => self.queens.len() - 1,
            _ => self.queens.len(),
        };
        let start = format!("{}{}", "  ".repeat(depth.min(MOST_INDENTS)), self.event);
        match (self.event, self.reason, self.next_row) {
            (_, Some(reason), _) => write!(f, "{start}: {reason}"),
            (Event::Solution, ..) => write!(f, "{start}: {}", self.placement()),
            (.., Some(row)) if self.method == Method::Bitmasks => {
                // The masks of all depths start in one column, so that their shifts can be seen.
                let corner = Square::new(self.board.rows() - 1, self.board.columns() - 1);
                let indents = (self.board.queens() as usize).saturating_sub(2).min(MOST_INDENTS);
                let width = 2 * indents + Event::Place(corner).to_string().len();
                let digits = self.board.rows().to_string().len();
                write!(f, "{start:width$}  row {:digits$}: {}", row + 1, self.masks(row))
            }
            _ => f.write_str(&start),
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        match self {
            Self::Place(square) | Self::Remove(square) | Self::Reject(square) => {
                write!(f, " {square}")
            }
            Self::Move(from, to) => write!(f, " {from} to {to}"),
            Self::Solution | Self::Stuck => Ok(()),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blocked => f.write_str("it is blocked"),
            Self::Attacked(queen, attack) => write!(f, "it and the queen at {queen} {attack}"),
            Self::NoFreeSquare(row) => write!(f, "row {} has no free square", u64::from(*row) + 1),
            Self::TooFewRows => f.write_str("too few rows have a free square"),
            Self::Exhausted => f.write_str("every way on has been tried"),
            Self::Solved => f.write_str("on to the next solution"),
            Self::Attackers(before, after) => {
                write!(f, "its attackers go from {before} to {after}")
            }
            Self::Deduced => f.write_str("it follows by deduction"),
            Self::Stuck => f.write_str("stuck, so it starts again"),
        }
    }
}

impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&is_set| f.write_str(if is_set { "1" } else { "0" }))
    }
}

/// Names each mask, but leaves out `closed` if it is empty.
impl fmt::Display for Masks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { columns, falling, rising, closed, free } = self;
        write!(f, "columns {columns} falling {falling} rising {rising}")?;
        if closed.0.contains(&true) {
            write!(f, " closed {closed}")?;
        }
        write!(f, " free {free}")
    }
}
