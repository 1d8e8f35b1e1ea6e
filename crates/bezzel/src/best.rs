//! The solution of the largest or smallest sum.

use bezzel_lines::weights::MAX_SEARCHED_SIDE;
use bezzel_runtime::board::{require_no_regions, require_side};
use bezzel_runtime::error;

use crate::{Board, Error, Grid, Placement, Solver, Square};

/// What [`Solver::largest`] or [`Solver::smallest`] found. A solution's value is the sum of the
/// values under its queens, placed ones included.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Best {
    /// No solution has a better value. Which of several such is given may vary.
    Proved {
        /// The value of `solution`.
        value: i128,
        /// A best solution.
        solution: Placement,
    },
    /// The board has no solution.
    Impossible,
    /// The time ran out.
    Undecided {
        /// The value of the best solution that was found, and that solution.
        so_far: Option<(i128, Placement)>,
        /// No solution has a better value than this.
        bound: i128,
    },
}

impl Solver {
    /// The solution of `board` whose queens stand on the largest sum of `values`, with a proof.
    ///
    /// ```
    /// use bezzel::{Best, Board, Grid, Solver};
    ///
    /// let values = Grid::from_fn(8, 8, |square| i64::from(square.row * square.column));
    /// let Best::Proved { value, .. } = Solver::new().largest(&Board::new(8)?, &values)? else {
    ///     unreachable!("the board has solutions, and there is no time limit")
    /// };
    /// assert_eq!(value, 110);
    /// # Ok::<(), bezzel::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `values` and `board` differ in shape, a side is over 128, or the work is cancelled. A
    /// time-out is no error: the answer is then [`Best::Undecided`].
    pub fn largest(&self, board: &Board, values: &Grid<i64>) -> Result<Best, Error> {
        self.best(board, values, 1)
    }

    /// As [`largest`](Self::largest), for the smallest sum.
    ///
    /// # Errors
    ///
    /// As for [`largest`](Self::largest).
    pub fn smallest(&self, board: &Board, values: &Grid<i64>) -> Result<Best, Error> {
        self.best(board, values, -1)
    }

    /// Makes `sign` times the sum largest.
    fn best(&self, board: &Board, values: &Grid<i64>, sign: i128) -> Result<Best, Error> {
        let (rows, columns) = (board.rows(), board.columns());
        if (values.rows(), values.columns()) != (rows, columns) {
            return Err(error::unfit_board(format!(
                "the values are {}x{}, and the board is {rows}x{columns}",
                values.rows(),
                values.columns()
            )));
        }
        require_side(board, MAX_SEARCHED_SIDE, "the search for a best solution")?;
        require_no_regions(board, "the search for a best solution")?;
        let job = &self.job.start()?;
        let value = |square: Square| sign * i128::from(values[square]);
        let start = match bezzel_lines::solve::solve(board, self.seed, job) {
            Ok(Some(solution)) => solution.to_placement(),
            Ok(None) => return Ok(Best::Impossible),
            Err(Error::TimedOut) => {
                let top = values.iter_rows().flatten().map(|&value| sign * i128::from(value)).max();
                let bound = sign * top.unwrap_or(0) * i128::from(board.queens());
                return Ok(Best::Undecided { so_far: None, bound });
            }
            Err(error) => return Err(error),
        };
        let best = bezzel_lines::weights::best(board, &value, start, job)?;
        let checked = board.check(best.solution.queens());
        checked.map_err(|fault| error::self_check(format!("a solution is wrong: {fault}")))?;
        let (value, bound, solution) = (sign * best.value, sign * best.bound, best.solution);
        Ok(if value == bound {
            Best::Proved { value, solution }
        } else {
            Best::Undecided { so_far: Some((value, solution)), bound }
        })
    }
}
