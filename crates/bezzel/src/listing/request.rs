//! What to list, and with which engines.

use bezzel_fixed::Solver;
use bezzel_shapes::Few;

use crate::{Board, Counter, Engine};

/// How the solutions of one piece are found.
#[derive(Clone, Copy)]
pub(crate) enum Method {
    /// Bitmask backtracking with the size at run time.
    Generic,
    /// The code that the macro generated for the board's size.
    Generated(&'static Solver),
    /// The exact solver, whose solutions are then sorted.
    Pruning,
}

/// A board to list, with the engines that were chosen for it.
#[derive(Clone)]
pub(crate) struct Request {
    /// The board.
    pub(crate) board: Board,
    /// Whether only the first of each solution's rotations and reflections is wanted.
    pub(crate) unique: bool,
    /// How to go row by row. It is `None` for a board that is too wide for bitmasks, which leaves
    /// only the line weights.
    pub(crate) method: Option<Method>,
    /// For ranks and samples, about how long one core takes to count a piece as large as the board.
    pub(crate) count_seconds: Option<f64>,
    /// Counts the pieces that a skip passes over, and tries to refute them.
    pub(crate) counter: Counter,
}

/// Cutting and counting pieces takes this long for each goal: if every row has a queen, and if not.
const GOAL_SECONDS: [f64; 2] = [0.4e-3, 20e-3];

/// With very many goals, all solutions are listed, which takes at most so many times a count.
const LISTING_SLOWDOWN: f64 = 100.0;

impl Request {
    /// At most about how long `bezzel_shapes::seek` takes, which uses no symmetry.
    pub(crate) fn seek_seconds(&self) -> f64 {
        Few::new(&self.board).map_or(f64::INFINITY, |few| 3.0 * few.expected_seconds())
    }

    /// About how long it takes to reach so many `goals` by counting pieces.
    fn pieces_seconds(&self, goals: usize) -> f64 {
        let has_empty_rows = self.board.queens() < self.board.rows();
        4.0 * self.count_seconds.unwrap_or(0.0)
            + GOAL_SECONDS[usize::from(has_empty_rows)] * goals as f64
    }

    pub(crate) fn suits_seek(&self, goals: usize) -> bool {
        let is_free = self.takes_help() && !self.unique && self.board.queens() < self.board.rows();
        is_free && self.seek_seconds() < self.pieces_seconds(goals)
    }

    /// About how long it takes to reach so many `goals`, by the quickest of the ways.
    pub(crate) fn seconds_for(&self, goals: usize) -> f64 {
        let by_listing = self.count_seconds.unwrap_or(0.0) * LISTING_SLOWDOWN;
        self.pieces_seconds(goals).min(self.seek_seconds()).min(by_listing) + 0.5e-6 * goals as f64
    }

    /// Whether other engines may help, such as the line weights.
    pub(crate) fn takes_help(&self) -> bool {
        self.counter.engine == Engine::Auto
    }
}
