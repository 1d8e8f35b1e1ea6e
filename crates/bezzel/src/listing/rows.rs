//! Works through the pieces of a listing, on several threads.

mod leap;

use bezzel_lines::solve::{few_solutions, refute};
use bezzel_runtime::agenda::{Agenda, FIRST_NODES, MOST_NODES, Piece};
use bezzel_runtime::board::with_regions_of;
use bezzel_runtime::clock::Instant;
use bezzel_runtime::masks::{MAX_SIDE, Masks};
use bezzel_runtime::{Board, Chunk, Error, Job, Placement, generic, unique};

use crate::listing::request::{Method, Request};

/// A *round* is the set of pieces that one call of `advance` lists. It has at least
/// `PIECES_A_THREAD` for each thread, so that the threads finish together, but at most
/// `MOST_PIECES`, so that memory stays bounded.
const PIECES_A_THREAD: usize = 8;
const MOST_PIECES: usize = 256;

/// Rounds grow until they take about this long, or have this many solutions. Much shorter ones
/// would gain little from threads, since the system can take milliseconds to move one to a free
/// core.
const ROUND_SECONDS: f64 = 30e-3;
const ROUND_SOLUTIONS: usize = 1 << 19;

/// A listing that has taken this long is likely to go on, so that threads pay.
const THREADS_PAY_FROM: f64 = 5e-3;

/// Near the bottom rows of a large board, the model of the search tree predicts far too many nodes.
/// So while pieces finish within `QUICK_SECONDS`, their size may grow up to `MOST_QUICK_NODES`,
/// which is still brief if the model turns out to be right.
const QUICK_SECONDS: f64 = 200e-6;
const MOST_QUICK_NODES: f64 = 1e8;

/// The most solutions of the first pieces that the pruning search lists.
const FIRST_HELD: usize = 500;

pub(crate) struct RowSearch {
    agenda: Agenda,
    method: Method,
    request: Request,
    job: Job,
    /// The size of the next pieces, in predicted search nodes.
    nodes: f64,
    /// How many of them make a round on several threads.
    round: usize,
    /// How long it has searched in all, and since the last solution.
    seconds: f64,
    barren_seconds: f64,
    /// Whether `try_refutation` has yet to run.
    is_untried: bool,
    /// How many solutions the model expected in the pieces so far, and how many they had.
    expected: f64,
    found: f64,
    /// Whether each step must end soon, since another source waits for its turn.
    pub(crate) is_brief: bool,
}

impl RowSearch {
    pub(crate) fn new(request: &Request, method: Method, job: &Job) -> Result<Self, Error> {
        let mut masks = Masks::without_regions(&request.board)?;
        if request.unique {
            unique::narrow(&mut masks);
        }
        Ok(Self {
            agenda: Agenda::new(masks),
            method,
            request: request.clone(),
            job: job.clone(),
            nodes: FIRST_NODES,
            round: 0,
            seconds: 0.0,
            barren_seconds: 0.0,
            is_untried: true,
            expected: 0.0,
            found: 0.0,
            is_brief: false,
        })
    }

    /// Whether the listing has grown long enough for more threads, and may have them. The pruning
    /// search takes one piece at a time, and shares that among its threads.
    pub(crate) fn has_threads(&self) -> bool {
        !matches!(self.method, Method::Pruning)
            && self.seconds >= THREADS_PAY_FROM
            && self.job.thread_count() > 1
    }

    /// The next solutions, which may be none yet. Returns `None` at the end.
    pub(crate) fn advance(&mut self) -> Result<Option<Vec<Chunk>>, Error> {
        let (threads, most) = if self.has_threads() {
            let threads = self.job.thread_count().min(MOST_PIECES);
            (threads, self.round.max(threads * PIECES_A_THREAD).min(MOST_PIECES))
        } else {
            (1, 1)
        };
        let mut pieces = Vec::new();
        while pieces.len() < most
            && let Some(piece) = self.next_piece()?
        {
            pieces.push(piece);
        }
        if pieces.is_empty() {
            self.job.advance(1.0);
            return Ok(None);
        }
        let started = Instant::now();
        let collected = self.job.with_threads(threads).map(pieces.iter(), |it| self.collect(it))?;
        // A piece with too many solutions for a chunk goes back, and so do all after it.
        let chunks: Vec<Chunk> = collected.into_iter().map_while(|chunk| chunk).collect();

        let seconds = started.elapsed().as_secs_f64();
        self.seconds += seconds;
        let solutions: usize = chunks.iter().map(Chunk::len).sum();
        self.barren_seconds = if solutions == 0 { self.barren_seconds + seconds } else { 0.0 };
        let is_short = seconds < ROUND_SECONDS && solutions < ROUND_SOLUTIONS;
        self.round = if is_short { 2 * chunks.len() } else { chunks.len() * 3 / 4 };

        let mut unfinished = pieces.split_off(chunks.len()).into_iter();
        for (piece, chunk) in pieces.iter().zip(&chunks) {
            self.record(piece, chunk.len() as f64);
            self.job.advance(piece.share);
        }
        let is_quick = seconds < QUICK_SECONDS * (pieces.len() / threads).max(1) as f64;
        self.nodes = if is_quick { 2.0 * self.nodes } else { self.nodes / 2.0 }
            .clamp(MOST_NODES.min(2.0 * self.nodes), MOST_QUICK_NODES);
        if let Some(overfull) = unfinished.next() {
            unfinished.rev().for_each(|piece| self.agenda.put_back(piece));
            self.nodes = FIRST_NODES;
            self.agenda.scatter(overfull);
        }
        Ok(Some(chunks))
    }

    /// Skips all solutions up to and including `solution`, which must not have been passed yet.
    pub(crate) fn skip_past(&mut self, solution: &Placement) {
        while let Some(piece) = self.agenda.take() {
            let holds = piece.holds(solution);
            if holds && piece.exceeds(-1.0) {
                self.agenda.halve(piece);
                continue;
            }
            self.job.advance(piece.share);
            if holds {
                return;
            }
        }
    }

    /// On the first call, tries briefly to prove that the board has no solution, and empties the
    /// agenda if so.
    fn try_refutation(&mut self) -> Result<(), Error> {
        if std::mem::take(&mut self.is_untried)
            && let Some(whole) = self.agenda.take()
            && !self.request.counter.refutes(
                &self.request.board,
                whole.nodes * self.node_seconds(),
                &self.job,
            )?
        {
            self.agenda.put_back(whole);
        }
        Ok(())
    }

    /// A piece as a board. Its masks lack the regions.
    fn board_of(&self, masks: &Masks) -> Result<Board, Error> {
        Ok(with_regions_of(&self.request.board, masks.to_board()?))
    }

    fn is_own_mirror_image(&self, piece: &Piece) -> bool {
        self.request.board.regions().is_none() && piece.masks.is_own_mirror_image()
    }

    fn node_seconds(&self) -> f64 {
        match self.method {
            Method::Generic | Method::Pruning => generic::NODE_SECONDS,
            Method::Generated(solver) => solver.node_seconds(self.job.isa),
        }
    }

    fn record(&mut self, piece: &Piece, solutions: f64) {
        self.expected += piece.solutions;
        self.found += solutions;
    }

    /// The next piece that is small enough to list. Row-by-row search can spend practically for
    /// ever below a prefix that has no completion. So while no solution comes, it tries to prove
    /// large pieces empty before it cuts them, and allows more time for that the longer it has
    /// waited.
    fn next_piece(&mut self) -> Result<Option<Piece>, Error> {
        while let Some(piece) = self.agenda.take() {
            self.job.checkpoint()?;
            if matches!(self.method, Method::Pruning) || !piece.exceeds(self.nodes) {
                return Ok(Some(piece));
            }
            let seconds = (piece.nodes * self.node_seconds()).min(self.barren_seconds);
            if !self.is_brief
                && refute::is_worth_a_try(seconds)
                && self.request.counter.refutes(
                    &self.board_of(&piece.masks)?,
                    seconds,
                    &self.job,
                )?
            {
                self.job.advance(piece.share);
            } else {
                self.agenda.halve(piece);
            }
        }
        Ok(None)
    }

    /// The solutions of `piece` that are wanted, or `None` if it has too many to hold.
    fn collect(&self, piece: &Piece) -> Result<Option<Chunk>, Error> {
        self.job.checkpoint()?;
        let chunk = match self.method {
            Method::Generic => piece.collect(),
            Method::Generated(solver) => solver.collect(self.job.isa, &piece.masks.open),
            Method::Pruning => {
                // What a piece finds before it gives up is lost, so that is little at first.
                let most =
                    (self.found as usize).clamp(FIRST_HELD, Chunk::capacity(MAX_SIDE as usize));
                let job = if self.is_brief { &self.job.with_threads(1) } else { &self.job };
                few_solutions(&self.board_of(&piece.masks)?, most, self.is_brief, job)?
            }
        };
        Ok(if self.request.unique {
            chunk.map(|chunk| chunk.filtered(|it| unique::is_first(it, &piece.masks.moves)))
        } else {
            chunk
        })
    }
}
