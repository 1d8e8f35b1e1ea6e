//! Where a listing's solutions come from: the search row by row, line weights, or both in turn.
//!
//! Row-by-row search is far faster where solutions are plentiful, and the search with line weights
//! where they are scarce, as at the start of a large board. Each gets time in proportion to how
//! fast it has been finding solutions. Below, they are called "the rows" and "the weights".

use bezzel_lines::weights::{Completion, InOrder, MAX_SEARCHED_SIDE, suits_rules};
use bezzel_runtime::board::require_side;
use bezzel_runtime::clock::CpuTimer;
use bezzel_runtime::{Board, Chunk, Error, Job, Placement, error, unique};
use bezzel_shapes::Goal;

use crate::listing::request::Request;
use crate::listing::roomy::RoomySearch;
use crate::listing::rows::RowSearch;

/// With fewer queens to place, the search row by row is never long without a solution.
const WEIGHTED_FROM_QUEENS: usize = 19;

/// Until they deliver, the rows get this share of the time that the weights get.
const ROWS_SHARE_AT_FIRST: f64 = 1.0 / 16.0;

/// Row-by-row search runs alone at first. With up to this many queens to place, it gets long enough
/// to find the first solutions of an empty board. With more it gets a short start, which only
/// spares an easy board the setup of the weights.
const LONG_START_TO_QUEENS: usize = 27;
const LONG_START_SECONDS: f64 = 15e-3;
const SHORT_START_SECONDS: f64 = 0.5e-3;

/// A skip of up to this many solutions lists and discards them. A longer one counts them, which
/// only row-by-row search can do.
const NEAR: u128 = 100_000;

/// The longest skip on a board where nothing can count. It takes seconds, or far longer.
const FURTHEST_UNCOUNTED: u128 = 1_000;

fn missing(board: &Board) -> usize {
    (board.queens() as usize).saturating_sub(board.placed().len())
}

fn may_suit_weights(board: &Board) -> bool {
    missing(board) >= WEIGHTED_FROM_QUEENS && suits_rules(board)
}

/// Whether the first solution of `board` is likelier to come from the weights than from the rows.
///
/// # Errors
///
/// If the board is too large, or the job is cancelled or times out.
#[cfg(feature = "proofs")]
pub(crate) fn suits_weights(board: &Board, job: &Job) -> Result<bool, Error> {
    Ok(may_suit_weights(board)
        && missing(board) > LONG_START_TO_QUEENS
        && Completion::new(board, job.clone())?.is_some_and(|whole| whole.suits_search()))
}

#[derive(Clone, Copy)]
struct Pace {
    seconds: f64,
    solutions: f64,
    /// Whether the last solution came from the other source, and this one has not been told.
    is_behind: bool,
}

impl Pace {
    /// The two searches compete for time, and the one with the lower claim runs next. A claim is
    /// the time that a search has had, divided by its solutions per second. So over time each
    /// search gets a share that is in proportion to how fast it finds solutions.
    fn claim(self) -> f64 {
        self.seconds * self.seconds / self.solutions
    }
}

struct Weights {
    request: Request,
    /// Made on first use, since most listings end before the weights get a turn.
    order: Option<InOrder>,
}

/// The searches, of which at least one is present.
pub(crate) struct Source {
    rows: Option<RowSearch>,
    weights: Option<Box<Weights>>,
    /// It runs alone, on a board that is too wide for the rows.
    roomy: Option<Box<RoomySearch>>,
    /// The pace of row-by-row search, and then that of the search with line weights.
    paces: [Pace; 2],
    last: Placement,
    /// Cancelling this stops the search, and leaves the caller's control as it is.
    pub(crate) job: Job,
}

impl Source {
    /// Without the line weights, which cannot tell a solution's rank.
    pub(crate) fn by_rows(request: &Request, job: &Job) -> Result<Self, Error> {
        let job = job.step(1.0);
        let rows =
            request.method.map(|method| RowSearch::new(request, method, &job)).transpose()?;
        let pace = |solutions| Pace { seconds: 0.0, solutions, is_behind: false };
        let paces = [pace(ROWS_SHARE_AT_FIRST.powi(2)), pace(1.0)];
        Ok(Self { rows, weights: None, roomy: None, paces, last: Placement::default(), job })
    }

    pub(crate) fn new(request: &Request, job: &Job) -> Result<Self, Error> {
        let (board, mut source) = (&request.board, Self::by_rows(request, job)?);
        require_side(board, MAX_SEARCHED_SIDE, "listing")?;
        let roomy = source.rows.is_none().then(|| RoomySearch::new(request, None)).flatten();
        if let Some(roomy) = roomy.filter(RoomySearch::is_sure) {
            source.roomy = Some(Box::new(roomy));
        } else if request.takes_help() && may_suit_weights(board) || source.rows.is_none() {
            let is_long = missing(board) <= LONG_START_TO_QUEENS;
            let start = if is_long { LONG_START_SECONDS } else { SHORT_START_SECONDS };
            source.paces[1].seconds = start / ROWS_SHARE_AT_FIRST;
            source.weights = Some(Box::new(Weights { request: request.clone(), order: None }));
        }
        Ok(source)
    }

    /// Whether it pays to search on while solutions are handed over.
    pub(crate) fn has_threads(&self) -> bool {
        !self.is_weights_turn() && self.rows.as_ref().is_some_and(RowSearch::has_threads)
    }

    fn is_weights_turn(&self) -> bool {
        let [rows, weights] = self.paces.map(Pace::claim);
        self.weights.is_some() && (self.rows.is_none() || weights < rows)
    }

    /// Skips some of the solutions before `goal` by counting them, and returns how many it skipped.
    /// `start` is the rank of the next solution.
    pub(crate) fn leap(&mut self, goal: Goal<'_>, start: u128) -> Result<u128, Error> {
        let distance = match goal {
            Goal::Rank(goal) => goal.saturating_sub(start),
            Goal::Solution(_) => u128::MAX,
        };
        let Some(rows) = &mut self.rows else { return self.leap_when_wide(start, distance) };
        if self.weights.is_some() && distance <= NEAR {
            return rows.leap(Goal::Rank(start), start);
        }
        if std::mem::take(&mut self.paces[0].is_behind) {
            rows.skip_past(&self.last);
        }
        let passed = rows.leap(goal, start)?;
        if passed > 0 {
            // A count gives a rank but no solution, so the search with line weights cannot be told
            // where to resume.
            self.drop_weights();
        }
        Ok(passed)
    }

    fn leap_when_wide(&mut self, start: u128, distance: u128) -> Result<u128, Error> {
        if let Some(weights) = self.weights.as_ref().filter(|_| distance > FURTHEST_UNCOUNTED) {
            let roomy = RoomySearch::new(&weights.request, (start > 0).then(|| self.last.clone()));
            self.roomy = Some(roomy.map(Box::new).ok_or_else(|| {
                error::past_limit(format!(
                    "past a side of 64, a skip of over {FURTHEST_UNCOUNTED} takes boards with at \
                     most half as many queens as the shorter side, or with few left to place. The \
                     piece must be a queen: on a torus, or with any leaps"
                ))
            })?);
            self.drop_weights();
        }
        match &mut self.roomy {
            Some(roomy) if distance > 0 => roomy.skip(distance, &self.job).map(|()| distance),
            _ => Ok(0),
        }
    }

    fn drop_weights(&mut self) {
        self.weights = None;
        self.rows.iter_mut().for_each(|rows| rows.is_brief = false);
        self.job.set_prefix(None);
    }

    /// The next solutions, which may be none yet. Returns `None` at the end.
    pub(crate) fn advance(&mut self) -> Result<Option<Vec<Chunk>>, Error> {
        match &mut self.roomy {
            Some(roomy) => roomy.advance(&self.job),
            None => self.advance_by(self.is_weights_turn()),
        }
    }

    fn advance_by(&mut self, weights: bool) -> Result<Option<Vec<Chunk>>, Error> {
        // Processor time, since a busy machine would distort the clock.
        let (started, turn) = (CpuTimer::start(), usize::from(weights));
        let is_behind = std::mem::take(&mut self.paces[turn].is_behind);
        let chunks = match &mut self.rows {
            Some(rows) if !weights => {
                if is_behind {
                    rows.skip_past(&self.last);
                }
                rows.is_brief = self.weights.is_some();
                rows.advance()?
            }
            _ => self.advance_weights(is_behind)?,
        };
        self.paces[turn].seconds += started.seconds();
        let Some(chunks) = chunks else {
            self.job.advance(1.0);
            return Ok(None);
        };
        if let Some(chunk) = chunks.iter().rfind(|chunk| !chunk.is_empty()) {
            self.last = chunk.columns(chunk.len() - 1).collect();
            self.paces[turn].solutions += chunks.iter().map(Chunk::len).sum::<usize>() as f64;
            self.paces[1 - turn].is_behind = true;
        }
        Ok(Some(chunks))
    }

    fn advance_weights(&mut self, is_behind: bool) -> Result<Option<Vec<Chunk>>, Error> {
        let Some(Weights { request, order }) = self.weights.as_deref_mut() else {
            return Ok(Some(Vec::new()));
        };
        let (board, job) = (&request.board, &self.job);
        let order = match order {
            Some(order) => order,
            None => {
                let Some(whole) = Completion::new(board, job.clone())? else { return Ok(None) };
                if self.rows.is_none() && request.counter.refutes(board, f64::INFINITY, job)? {
                    return Ok(None);
                }
                if self.rows.is_some() && !whole.suits_search() {
                    self.drop_weights();
                    return Ok(Some(Vec::new()));
                }
                order.insert(InOrder::new(board, job.clone())?)
            }
        };
        if is_behind {
            order.skip_past(&self.last);
        }
        let Some(found) = order.advance()? else { return Ok(None) };
        self.job.set_prefix(Some(order.prefix()));
        let mut chunk = Chunk::new(board.rows() as usize);
        let wanted =
            found.iter().filter(|found| !request.unique || unique::is_first(found, board.moves()));
        wanted.for_each(|found| chunk.push(found.columns()));
        Ok(Some(vec![chunk]))
    }
}

#[test]
fn the_sources_can_take_turns_anywhere() {
    use bezzel_runtime::{Rules, Square};

    let mut rng = fastrand::Rng::with_seed(15);
    for _ in 0..12 {
        let (rows, columns) = (rng.u32(20..=22), rng.u32(20..=22));
        let mut board = Board::rectangle(rows, columns).unwrap();
        board.set_rules([Rules::Classic, Rules::Superqueens][rng.usize(..2)]).unwrap();
        board.set_queens(rng.u32(19..=20));
        for _ in 0..rng.u32(..150) {
            board.block(Square::new(rng.u32(..rows), rng.u32(..columns))).unwrap();
        }
        let request = Request {
            board: board.clone(),
            unique: false,
            method: Some(crate::listing::Method::Generic),
            count_seconds: None,
            counter: crate::Counter::new(),
        };
        let mut source = Source::new(&request, &Job::default().with_threads(1)).unwrap();
        let mut found: Vec<Placement> = Vec::new();
        for turn in 0..6 {
            let before = found.len();
            while found.len() == before {
                for chunk in source.advance_by(turn % 2 == 0).unwrap().unwrap() {
                    found.extend((0..chunk.len()).map(|index| chunk.columns(index).collect()));
                }
            }
        }
        assert!(board.solutions().unwrap().take(found.len()).eq(found), "{board:?}");
    }
}
