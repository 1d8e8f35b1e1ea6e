//! Finding one solution.

use bezzel_runtime::Job;
use bezzel_runtime::board::RULES_OF_REGIONS;

use crate::options::job_options;
use crate::{Board, Clues, Difficulty, Error, Outcome, Rules};

/// Options for finding one solution or the best one, and for making puzzles.
///
/// ```
/// use bezzel::{Board, Outcome, Solver, Square};
///
/// let mut board = Board::new(1000)?;
/// board.place(Square::new(0, 0))?;
/// let Outcome::Found(solution) = Solver::new().seed(1).solve(&board)? else { unreachable!() };
/// assert_eq!(solution.queens().count(), 1000);
///
/// assert!(matches!(Solver::new().solve(&Board::new(3)?)?, Outcome::Impossible));
/// # Ok::<(), bezzel::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    pub(crate) seed: Option<u64>,
    difficulty: Difficulty,
    pub(crate) job: Job,
}

impl Solver {
    /// The longest side that can be solved.
    pub const MAX_SIDE: u32 = bezzel_lines::solve::MAX_SIDE;

    /// No time limit, and all cores for a hard board.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for a random solution, though not a uniformly random one. On one thread, the same seed
    /// gives the same one, though a later release may give another.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// How hard a puzzle with [`Clues::Regions`] is. The default is medium.
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
    }

    job_options!();

    /// Finds a solution of `board`, or proves that there is none.
    ///
    /// # Errors
    ///
    /// If a side is over [`MAX_SIDE`](Self::MAX_SIDE), the work is cancelled, or the board has over
    /// ten million open squares and neither local search nor its most blocked lines decide it.
    ///
    /// A time-out is no error: the answer is then [`Outcome::Undecided`].
    pub fn solve(&self, board: &Board) -> Result<Outcome, Error> {
        match bezzel_lines::solve::solve(board, self.seed, &self.job.start()?) {
            Err(Error::TimedOut) => Ok(Outcome::Undecided),
            found => Ok(found?.map_or(Outcome::Impossible, Outcome::Found)),
        }
    }

    /// Makes a square board that has exactly one solution, and would have more without any one of
    /// its clues. The [`seed`](Self::seed), 0 by default, decides which, whatever the threads. With
    /// regions, the rules are `rook + king`.
    ///
    /// ```
    /// use bezzel::{Clues, Solver};
    ///
    /// let puzzle = Solver::new().seed(7).puzzle(8, Clues::Blocks)?;
    /// assert_eq!(bezzel::count(&puzzle)?, 1);
    /// # Ok::<(), bezzel::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `size` is not from 4 to 40, or from 6 to 15 for regions, or the work is cancelled or times out.
    pub fn puzzle(&self, size: u32, clues: Clues) -> Result<Board, Error> {
        self.puzzle_under(
            if clues == Clues::Regions { RULES_OF_REGIONS } else { Rules::Classic },
            size,
            clues,
        )
    }

    /// As [`puzzle`](Self::puzzle), under any `rules`.
    ///
    /// # Errors
    ///
    /// As for [`puzzle`](Self::puzzle), or if the empty board has no solution under these rules.
    pub fn puzzle_under(&self, rules: Rules, size: u32, clues: Clues) -> Result<Board, Error> {
        bezzel_lines::solve::puzzle(
            size,
            rules,
            clues,
            self.difficulty,
            self.seed.unwrap_or(0),
            &self.job.start()?,
        )
    }
}
