//! Counts a few queens on a large board. It backtracks over all but the last two, from the top row
//! down, and the [`Free`] squares give the number of ways to add those.

use bezzel_runtime::board::{is_unconstrained, longest_side, wide};
use bezzel_runtime::tree::free_share;
use bezzel_runtime::{Board, Error, Job, Moves, Square, error};

use crate::free::{Free, Tally};

/// Removing one square and putting it back, and the further time for each direction of a leap.
const SQUARE_SECONDS: f64 = 7e-9;
const LEAP_SECONDS: f64 = 2.25e-9;

/// A thread reports its progress, and sees whether to stop, after it has put back this many squares.
const SQUARES_A_REPORT: usize = 100_000;

/// The `few` engine, made ready for one board.
#[derive(Debug)]
pub struct Few {
    /// It has no more rows than columns.
    board: Board,
    /// How many queens are still to be placed, or `None` if it is plain that they cannot be.
    missing: Option<u32>,
}

impl Few {
    /// The longest side, unless the board is empty and has at most two queens.
    ///
    /// No count can overflow. Each node of the search adds under 10²⁰, so that would take 10¹⁸ nodes.
    pub const MAX_SIDE: u32 = 10_000;

    /// The rules that it [`takes`](Self::takes), in words.
    pub const SCOPE: &str = "only a queen's moves: on a torus, or with any leaps";

    /// Whether it can count pieces that move so. [`seek`](crate::seek) takes the same.
    pub fn takes(moves: &Moves) -> bool {
        moves.has_diagonals() && !moves.has_rides() && !(moves.wraps && moves.has_others())
    }

    /// Prepares to count `board`.
    ///
    /// # Errors
    ///
    /// If it is too large, or the engine does not take the rules.
    pub fn new(board: &Board) -> Result<Self, Error> {
        if !Self::takes(board.moves()) {
            return Err(error::unfit_engine(format!("the `few` engine takes {}", Self::SCOPE)));
        }
        bezzel_runtime::board::require_no_regions(board, "the `few` engine")?;
        let (rows, columns, most) = (board.rows(), board.columns(), Self::MAX_SIDE);
        if longest_side(board) > most && !has_formula(board) {
            return Err(error::past_limit(format!(
                "counting takes sides up to {most}, not {rows}x{columns}, except for one or two \
                 queens on an empty board"
            )));
        }
        let fits = board.queens() <= rows.min(columns) && board.conflict().is_none();
        let missing = board.queens().checked_sub(board.placed().len() as u32).filter(|_| fits);
        Ok(Self { board: wide(board).into_owned(), missing })
    }

    /// Roughly how long the count takes on one core. It is infinite past the range of a float.
    pub fn expected_seconds(&self) -> f64 {
        let board = &self.board;
        let Some(missing) = self.missing.filter(|_| !has_formula(board)) else { return 0.0 };
        let (placed, columns) = (board.placed().len(), f64::from(board.columns()));
        let (rows, area) = (f64::from(board.rows()), f64::from(board.rows()) * columns);
        let closed = board.blocked().len() as f64 + board.excluded().len() as f64 * rows / 2.0;
        let (open, empty_rows) = ((1.0 - closed / area).max(0.01), rows - placed as f64);
        // The ways to choose rows for the queens so far that leave room for the rest, times the
        // ways to put a queen in each. All of them make a node.
        let (mut nodes, mut squares) = (1.0 / f64::from(self.first_row_symmetry()), area);
        for queen in 1..missing.saturating_sub(1) {
            let free = free_share(board.moves(), board.columns(), placed + queen as usize - 1);
            let choices = (empty_rows - f64::from(missing - queen)) / f64::from(queen);
            nodes *= choices * columns * open * free;
            // A queen has three lines through the rows below it, and its own row is scanned too.
            let rows_below = rows / f64::from(queen + 1) + f64::from(missing - queen);
            squares += nodes * (3.0 * rows_below + 2.0 / (open * free).max(1e-9));
        }
        let leaps = board.moves().others().iter().flat_map(|other| other.directions()).count();
        squares * (SQUARE_SECONDS + LEAP_SECONDS * leaps as f64)
    }

    /// Counts the solutions.
    ///
    /// # Errors
    ///
    /// If the job is stopped.
    pub fn count(&self, job: &Job) -> Result<u128, Error> {
        let Some(missing) = self.missing else { return Ok(0) };
        if has_formula(&self.board) {
            return Ok(Tally::of_empty(&self.board).ways(missing));
        }
        let whole = Free::new(&self.board, job)?;
        if missing <= 2 {
            return Ok(whole.tally.ways(missing));
        }
        let firsts = row_shares(0, whole.rows(), missing, 1.0).flat_map(|(row, share)| {
            let columns: Vec<u32> = whole.in_row(row).filter(|&at| self.copies(at) > 0).collect();
            let share = share / columns.len() as f64;
            columns.into_iter().map(move |column| (Square::new(row, column), share))
        });
        let sums = job.share(firsts, |firsts| {
            let mut search = Search { free: whole.clone(), job, undone: 0, unreported: 0.0 };
            let (mut removed_rows, mut sum) = (0, 0);
            for (queen, share) in firsts {
                // The queens come in order, so the rows above are never needed again.
                while removed_rows <= queen.row {
                    search.free.remove_row(removed_rows);
                    search.free.forget();
                    removed_rows += 1;
                }
                sum +=
                    u128::from(self.copies(queen.column)) * search.with(queen, missing, share)?;
            }
            Ok::<_, Error>(sum)
        })?;
        Ok(sums.into_iter().sum())
    }

    /// Into how many equal parts symmetry divides the solutions, by the column of their top queen.
    fn first_row_symmetry(&self) -> u32 {
        match self.board.moves().wraps {
            _ if !is_unconstrained(&self.board) => 1,
            true => self.board.columns(),
            false => 2,
        }
    }

    /// How many columns of the top queen this one stands for. It is 0 if another stands for it.
    fn copies(&self, column: u32) -> u32 {
        let mirrored = self.board.columns() - 1 - column;
        match self.first_row_symmetry() {
            1 => 1,
            2 => u32::from(column <= mirrored) + u32::from(column < mirrored),
            all => all * u32::from(column == 0),
        }
    }
}

fn has_formula(board: &Board) -> bool {
    is_unconstrained(board) && board.queens() <= 2
}

/// The rows from `first` on that can hold the top one of `missing` queens, each with its part of
/// the `share` of the work that they make up.
fn row_shares(
    first: u32,
    rows: u32,
    missing: u32,
    mut share: f64,
) -> impl Iterator<Item = (u32, f64)> {
    (first..(rows + 1).saturating_sub(missing)).map(move |row| {
        // The work is like that of choosing one row fewer, since the last queen costs nothing.
        let own = share * f64::from(missing - 1) / f64::from(rows - row - 1);
        share -= own;
        (row, own)
    })
}

/// One thread's search.
struct Search<'a> {
    free: Free,
    job: &'a Job,
    /// The squares that were put back, and the share of the job that was done, since the last report.
    undone: usize,
    unreported: f64,
}

impl Search<'_> {
    /// The ways to place `missing` queens, at least three, of which `queen` is the top one. Its row
    /// and those above must have been removed.
    fn with(&mut self, queen: Square, missing: u32, share: f64) -> Result<u128, Error> {
        let (mark, mut ways) = (self.free.mark(), 0);
        self.free.remove_attacked(queen, queen.row + 1);
        if missing == 3 {
            ways = self.free.tally.ways(2);
            self.unreported += share;
        } else {
            for (row, share) in row_shares(queen.row + 1, self.free.rows(), missing - 1, share) {
                let columns: Vec<u32> = self.free.in_row(row).collect();
                self.free.remove_row(row);
                self.unreported += if columns.is_empty() { share } else { 0.0 };
                self.undone += self.free.columns() as usize / 4;
                for &column in &columns {
                    let share = share / columns.len() as f64;
                    ways += self.with(Square::new(row, column), missing - 1, share)?;
                }
            }
        }
        self.undone += 1 + self.free.undo(mark);
        if self.undone >= SQUARES_A_REPORT {
            self.job.advance(std::mem::take(&mut self.unreported));
            self.job.checkpoint()?;
            self.undone = 0;
        }
        Ok(ways)
    }
}
