//! The searches of the textbooks, one step at a time, for people to watch.
//!
//! ```
//! use bezzel::Board;
//! use bezzel::trace::{Event, Method, Tracer};
//!
//! let tracer = Tracer::new().method(Method::Arrays);
//! let mut steps = tracer.steps(&Board::new(4)?)?;
//! let second = steps.nth(1).expect("the search has many steps");
//! assert_eq!(second.to_string(), "  reject (2,1): it and the queen at (1,1) share a column");
//!
//! let solved = steps.find(|step| step.event == Event::Solution).expect("there are two");
//! assert_eq!(solved.placement(), "2 4 1 3".parse()?);
//!
//! assert_eq!(tracer.summary(&Board::new(8)?)?.tested, 15_720);
//! # Ok::<(), bezzel::Error>(())
//! ```
//!
//! These searches use no symmetry, so their numbers are the textbook's. A board's placed queens
//! stand from the start, and are no steps. To count or list quickly, use [`Counter`](crate::Counter)
//! or [`Lister`](crate::Lister).

// `backtracking` is the search behind four of the methods, and `min_conflicts` is the fifth. Both
// put queens on a `position`, which knows how many queens attack each square. They share no code
// with the engines, and so cost them nothing. Deduction is in `bezzel_lines`, whose puzzles need it.
mod backtracking;
mod method;
mod min_conflicts;
mod position;
mod step;
mod steps;

pub use bezzel_lines::deduce::{Deduction, Line};
use bezzel_runtime::Job;
pub use method::Method;
pub use step::{Event, Mask, Masks, Reason, Step};
use steps::Options;
pub use steps::{Summary, Trace};

use crate::options::stop_options;
use crate::{Board, Error};

/// Options for tracing a search. `control` and `timeout` apply to [`summary`](Self::summary) only,
/// since each single step is quick.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Tracer {
    options: Options,
    job: Job,
}

impl Tracer {
    /// The longest side that can be traced.
    pub const MAX_SIDE: u32 = steps::MAX_SIDE;

    /// The whole search of [`Method::Bitmasks`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the search.
    pub fn method(mut self, method: Method) -> Self {
        self.options.method = method;
        self
    }

    /// Stops at the first solution.
    pub fn first(mut self, first: bool) -> Self {
        self.options.first = first;
        self
    }

    /// Stops after this many steps. Without it, [`Method::MinConflicts`] never ends on a board that
    /// has no solution.
    pub fn limit(mut self, steps: u64) -> Self {
        self.options.limit = Some(steps);
        self
    }

    /// Sets the random seed of [`Method::MinConflicts`], which is 0 by default. A later release may
    /// take other steps for the same seed.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    stop_options!();

    /// The steps of a search of `board`, each taken only when it is asked for.
    ///
    /// # Errors
    ///
    /// If a side is over [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn steps(&self, board: &Board) -> Result<Trace, Error> {
        steps::trace(board, self.options)
    }

    /// Takes all the steps, and gives their totals.
    ///
    /// # Errors
    ///
    /// As for [`steps`](Self::steps), or if the work is cancelled or times out.
    pub fn summary(&self, board: &Board) -> Result<Summary, Error> {
        steps::summary(self.steps(board)?, &self.job.start()?)
    }
}
