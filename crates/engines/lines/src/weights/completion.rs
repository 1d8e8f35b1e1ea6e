//! Whether a board has a solution.

use std::slice;

use crate::proof::Case;
use bezzel_runtime::board::require_side;
use bezzel_runtime::{Board, Error, Job};

use crate::weights::bound::Task;
use crate::weights::hunt::{Hunt, Verdict};
use crate::weights::layout::{Layout, MAX_SEARCHED_SIDE, MAX_SIDE};
use crate::weights::node::Node;
use crate::weights::search::BatchSearch;

/// The root's weights are improved for as long as they move, but for no more rounds than this.
const MOST_ROUNDS: u32 = 2000;

/// Whether the bound may pay at every node under these rules. On a torus every line needs a queen, so
/// it prunes little more than propagation does. And it knows nothing of the lines of a ride, or of regions.
pub fn suits_rules(board: &Board) -> bool {
    !board.moves().wraps && !board.moves().has_rides() && board.regions().is_none()
}

/// A search for one solution with the bound at every node, which the caller runs step by step.
pub struct Completion {
    layout: Layout,
    job: Job,
    search: BatchSearch,
    hunt: Hunt,
    suits_search: bool,
}

impl Completion {
    /// Applies the bound to the whole of `board`. Returns `None` if that refutes it.
    ///
    /// # Errors
    ///
    /// If a side is over [`MAX_SIDE`], or the work is cancelled or times out.
    pub fn new(board: &Board, job: Job) -> Result<Option<Self>, Error> {
        Self::in_case(board, &Case::default(), job)
    }

    /// The same, as a part of a proof in which `case` stands for the board.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn in_case(board: &Board, case: &Case, job: Job) -> Result<Option<Self>, Error> {
        require_side(board, MAX_SIDE, "the bound")?;
        let layout = Layout::new(board);
        let Some(mut root) = Node::root(&layout) else { return Ok(None) };
        root.case = case.clone();
        let mut search = BatchSearch::new(&layout, &job);
        let task = Task { layout: &layout, budget: None, job: &job };
        if search.bound.relax(task, slice::from_mut(&mut root), MOST_ROUNDS)? == 0 {
            return Ok(None);
        }
        let suits_search = root.room() > 0.0 && root.missing() <= MAX_SEARCHED_SIDE as i32;
        Ok(Some(Self { layout, job, search, hunt: Hunt::new(vec![root]), suits_search }))
    }

    /// Whether the bound is likely to pay at every node. It does not on a sparse board, where
    /// forced queens prune nearly as much for far less.
    pub fn suits_search(&self) -> bool {
        self.suits_search
    }

    /// How many batches of sixteen nodes it has searched so far. With several threads, it is about
    /// the number for each of them.
    pub fn batches(&self) -> u64 {
        self.search.batches
    }

    /// Takes a step of a complete search.
    ///
    /// # Errors
    ///
    /// If the job is cancelled or times out. The search must not be used after that.
    pub fn step(&mut self) -> Result<Verdict, Error> {
        let task = Task { layout: &self.layout, budget: None, job: &self.job };
        self.hunt.step(&mut self.search, task)
    }
}
