//! Lists and skips by plain backtracking, on a board that is too wide for bitmasks.

use bezzel_runtime::{Board, Chunk, Error, Job, Placement, error};
use bezzel_shapes::{Few, Goal, seek};

use crate::listing::request::Request;

/// How many solutions are listed at a time.
const CHUNK: u128 = 2_048;

/// If the queens have room, skipping takes this long for each solution at most.
const PASSING_SECONDS: f64 = 3e-9;

pub(crate) struct RoomySearch {
    board: Board,
    /// The last solution that was passed.
    last: Option<Placement>,
    is_over: bool,
    /// About how long it takes to skip all solutions.
    whole_seconds: f64,
}

impl RoomySearch {
    /// Starts after the solution `last`, unless the queens are so crowded that backtracking may never
    /// reach another, or [`seek`] does not take the rules.
    pub(crate) fn new(request: &Request, last: Option<Placement>) -> Option<Self> {
        let (board, whole_seconds) = (&request.board, request.seek_seconds());
        let has_room = 2 * board.queens() <= board.rows().min(board.columns());
        let search = || Self { board: board.clone(), last, is_over: false, whole_seconds };
        (Few::takes(board.moves()) && (has_room || whole_seconds < 1.0)).then(search)
    }

    /// Whether no pattern of closed squares can hold it up, so that it needs no other search.
    pub(crate) fn is_sure(&self) -> bool {
        let closed = self.board.blocked().len() + self.board.excluded().len();
        self.whole_seconds < 1.0 || closed < self.board.queens() as usize
    }

    pub(crate) fn skip(&mut self, solutions: u128, job: &Job) -> Result<(), Error> {
        let seconds = self.whole_seconds.min(PASSING_SECONDS * solutions as f64);
        error::require_within_reach("this place in the listing", seconds)?;
        self.find(solutions - 1..solutions, &job.step(1.0)).map(drop)
    }

    /// The next solutions. Returns `None` at the end.
    pub(crate) fn advance(&mut self, job: &Job) -> Result<Option<Vec<Chunk>>, Error> {
        let chunk = self.find(0..CHUNK, &job.step(0.0))?;
        Ok((!chunk.is_empty()).then(|| vec![chunk]))
    }

    fn find(&mut self, ranks: std::ops::Range<u128>, job: &Job) -> Result<Chunk, Error> {
        let (goals, mut chunk) =
            (Vec::from_iter(ranks.map(Goal::Rank)), Chunk::new(self.board.rows() as usize));
        if !self.is_over {
            let found = &mut |_, columns: &[_]| chunk.push(columns.iter().copied());
            seek(&self.board, self.last.as_ref(), &goals, job, found)?;
        }
        self.is_over = chunk.len() < goals.len();
        self.last = chunk.len().checked_sub(1).map(|last| chunk.columns(last).collect());
        Ok(chunk)
    }
}
