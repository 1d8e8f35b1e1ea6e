//! Solutions in lexicographic order, and their places in it.

use std::ops::ControlFlow;

use bezzel_fixed::built_in;
use bezzel_runtime::board::longest_side;
use bezzel_runtime::masks::Masks;
use bezzel_runtime::{Job, error, masks, unique};
use bezzel_simd::Isa;

use crate::choice::{Choice, lists_sooner_by_pruning};
use crate::engine::Task;
use crate::listing::{self, Method, Rejection, Request};
use crate::options::job_options;
use crate::{Board, Chunk, Counter, Engine, Error, Listing, Placement, Square};

/// About how many times faster a count is with vector instructions.
const VECTOR_GAIN: f64 = 4.0;

/// Options for listing, ranking and sampling. [`Board::solutions`] is a plain iterator, which is
/// slower and can stall on a sparse board.
///
/// ```
/// use bezzel::{Board, Lister};
///
/// let board = Board::new(14)?;
/// let last = Lister::new().skip(365_595).solutions(&board)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(last[0].to_string(), "14 12 10 8 3 5 2 11 1 6 13 9 7 4");
/// assert_eq!(Lister::new().ranks(&board, &last)?, [365_595]);
/// # Ok::<(), bezzel::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Lister {
    pub(crate) engine: Engine,
    pub(crate) unique: bool,
    pub(crate) skip: u128,
    pub(crate) job: Job,
}

impl Lister {
    /// The most solutions that one call of [`sample`](Self::sample) draws.
    pub const MAX_SAMPLES: usize = 10_000_000;

    /// Every solution, by the fastest engine on all cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this engine and no other.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Of solutions that are rotations or reflections of each other, takes only the first. This
    /// takes the same boards as [`Counter::unique`].
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Leaves out the first solutions of [`solutions`](Self::solutions) and [`visit`](Self::visit).
    /// A long skip counts them, which is much faster than listing them. That is not possible for
    /// [`unique`](Self::unique) solutions.
    pub fn skip(self, skip: u128) -> Self {
        Self { skip, ..self }
    }

    job_options!();

    /// The solutions in lexicographic order. No work is done until one is asked for, but a
    /// [`timeout`](Self::timeout) counts from this call.
    ///
    /// [`Engine::Auto`] takes sides up to 128, or 64 for unique solutions. It finds the first
    /// solutions of a large board with line weights, and tells
    /// [`Control::prefix`](crate::Control::prefix) how far it is.
    ///
    /// # Errors
    ///
    /// If the engine cannot take the board.
    pub fn solutions(&self, board: &Board) -> Result<Listing, Error> {
        let is_wide = longest_side(board) > masks::MAX_SIDE;
        let request = match is_wide && self.engine == Engine::Auto && !self.unique {
            true => self.request_with(board, None),
            false => self.request(board)?,
        };
        listing::listing(&request, self.skip, &self.job.start()?)
    }

    /// Calls `visitor` on this thread for each solution in lexicographic order, until it breaks.
    /// This is faster than the iterator: it does not allocate for each solution, and other threads
    /// search meanwhile.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use bezzel::{Board, Lister};
    ///
    /// let first = Lister::new().visit(&Board::new(6)?, |found| ControlFlow::Break(found.to_string()))?;
    /// assert_eq!(first.break_value().as_deref(), Some("2 4 6 1 3 5"));
    /// # Ok::<(), bezzel::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the engine cannot take the board, the skip is out of reach, or the listing is cancelled
    /// or times out.
    pub fn visit<B>(
        &self,
        board: &Board,
        mut visitor: impl FnMut(&Placement) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        let mut solution = Placement::default();
        self.visit_chunks(board, |chunk| {
            chunk.iter().try_for_each(|columns| {
                bezzel_runtime::placement::refill(&mut solution, columns);
                visitor(&solution)
            })
        })
    }

    /// As [`visit`](Self::visit), with as many solutions at a time as are ready. This is the fastest
    /// way to print them, and shows when to flush, since the next chunk may be slow to come.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let mut count = 0;
    /// let _ = bezzel::Lister::new().visit_chunks(&bezzel::Board::new(8)?, |chunk| {
    ///     count += chunk.iter().filter_map(|mut columns| columns.next()?).filter(|&it| it == 0).count();
    ///     ControlFlow::<()>::Continue(())
    /// })?;
    /// assert_eq!(count, 4);
    /// # Ok::<(), bezzel::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`visit`](Self::visit).
    pub fn visit_chunks<B>(
        &self,
        board: &Board,
        mut visitor: impl FnMut(Chunk<'_>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        listing::visit(self.solutions(board)?, |stored| visitor(Chunk::new(stored)))
    }

    /// For each of `solutions`, how many solutions of `board` come before it. They share their
    /// counts, so one call is much faster than many.
    ///
    /// # Errors
    ///
    /// If one is not in the listing, the engine cannot take the board, the counts would take one
    /// core over a year, or the work is cancelled or times out.
    pub fn ranks(&self, board: &Board, solutions: &[Placement]) -> Result<Vec<u128>, Error> {
        listing::ranks(&self.timed_request(board)?, solutions, &self.job.start()?)
    }

    /// Draws `count` solutions, each independently and exactly uniformly, or none if `board` has
    /// none. The same seed gives the same solutions on any number of threads, though a later
    /// release may give others.
    ///
    /// ```
    /// use bezzel::{Board, Lister};
    ///
    /// let board = Board::new(12)?;
    /// let drawn = Lister::new().sample(&board, 100, 1)?;
    /// assert!(drawn.iter().all(|solution| board.check(solution.queens()).is_ok()));
    /// # Ok::<(), bezzel::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the engine cannot take the board, `count` is over [`MAX_SAMPLES`](Self::MAX_SAMPLES),
    /// counting the board would take one core over a year, or the work is cancelled or times out.
    pub fn sample(&self, board: &Board, count: usize, seed: u64) -> Result<Vec<Placement>, Error> {
        let mut drawn = Vec::new();
        let _ = self.visit_sample(board, count, seed, |solution| {
            drawn.push(solution.clone());
            ControlFlow::<()>::Continue(())
        })?;
        Ok(drawn)
    }

    /// Calls `visitor` with each solution that [`sample`](Self::sample) would return, until it
    /// breaks. It holds about 100 MB of them at most, whatever the `count`.
    ///
    /// # Errors
    ///
    /// As for [`sample`](Self::sample).
    pub fn visit_sample<B>(
        &self,
        board: &Board,
        count: usize,
        seed: u64,
        visitor: impl FnMut(&Placement) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        if count > Self::MAX_SAMPLES {
            let limit = Self::MAX_SAMPLES;
            return Err(error::past_limit(format!(
                "{count} samples are past the limit of {limit}"
            )));
        }
        let (request, job) = (self.timed_request(board)?, self.job.start()?);
        let each = request.seconds_for(count) / count as f64;
        if request.takes_help()
            && !self.unique
            && let Some(sampler) = Rejection::within(board, each)
        {
            return sampler.sample(count, seed, &job, visitor);
        }
        let purpose = Some("a uniform sample of this board");
        let total = self.counter().unique(self.unique).count_in(board, purpose, &job.step(0.1))?;
        listing::sample(&request, (count, total), seed, &job.step(0.9), visitor)
    }

    /// A lister that works as a part of `job`.
    pub(crate) fn within(job: &Job) -> Self {
        Self { job: job.clone(), ..Self::new() }
    }

    fn counter(&self) -> Counter {
        Counter { engine: self.engine, job: self.job.clone(), ..Counter::new() }
    }

    /// For a listing that goes row by row.
    fn request(&self, board: &Board) -> Result<Request, Error> {
        self.engine.require(Task::List, board)?;
        if self.unique {
            unique::require(board)?;
        }
        let masks = &Masks::without_regions(board)?;
        let method = match self.engine {
            Engine::Pruning => Method::Pruning,
            Engine::Auto if board.regions().is_some() || lists_sooner_by_pruning(masks) => {
                Method::Pruning
            }
            Engine::Generic => Method::Generic,
            _ => built_in::solver(board).map_or(Method::Generic, Method::Generated),
        };
        Ok(self.request_with(board, Some(method)))
    }

    /// The same for ranks and samples, which choose their method by the time of a count.
    fn timed_request(&self, board: &Board) -> Result<Request, Error> {
        // A piece has none of the board's symmetry. The forecast must not depend on the processor,
        // or a seed would give other samples on another machine.
        let (request, mut piece) = (self.request(board)?, board.clone());
        let _ = piece.block(Square::new(0, 1));
        let count_seconds =
            Choice::new(self.engine, &piece, &Job::default().with_isa(Isa::PORTABLE))?.seconds
                / VECTOR_GAIN;
        Ok(Request { count_seconds: Some(count_seconds), ..request })
    }

    fn request_with(&self, board: &Board, method: Option<Method>) -> Request {
        Request {
            board: board.clone(),
            unique: self.unique,
            method,
            count_seconds: None,
            counter: self.counter(),
        }
    }
}
