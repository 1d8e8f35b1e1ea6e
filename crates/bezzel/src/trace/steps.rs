//! A search as an iterator, with its totals.

use std::iter::FusedIterator;
use std::sync::Arc;

use bezzel_lines::deduce::{Deduction, Knowledge, Reasoner};
use bezzel_runtime::board::require_side;
use bezzel_runtime::{Board, Error, Job};

use crate::trace::backtracking::Backtracking;
use crate::trace::min_conflicts::{MinConflicts, attackers};
use crate::trace::position::Position;
use crate::trace::{Event, Method, Reason, Step};

/// The longest side that can be traced.
pub(super) const MAX_SIDE: u32 = 1_000;

/// What to trace. The methods of `Tracer` document these.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Options {
    pub(super) method: Method,
    pub(super) first: bool,
    pub(super) limit: Option<u64>,
    pub(super) seed: u64,
}

/// The totals of a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many steps it took.
    pub steps: u64,
    /// How many solutions it found.
    pub solutions: u64,
    /// How many times it put a queen down.
    pub placed: u64,
    /// How many squares it tested one by one, which only [`Method::Arrays`] does.
    pub tested: u64,
    /// How many times it moved a queen, which only [`Method::MinConflicts`] does.
    pub moves: u64,
    /// How many times it put down its first queen, its second, and so on. They add up to `placed`.
    pub by_depth: Vec<u64>,
    /// Whether the limit on steps ended the search before it was done.
    pub is_cut_short: bool,
}

/// A lazy iterator over the steps of a search. A clone goes on from the same place, so clones taken
/// now and then let a viewer go back.
#[derive(Clone, Debug)]
pub struct Trace {
    options: Options,
    position: Position,
    /// It is `None` on a board that leaves nothing to search.
    search: Option<Search>,
    last: Option<Event>,
    summary: Summary,
}

#[derive(Clone, Debug)]
enum Search {
    Complete(Backtracking),
    Local(MinConflicts),
    /// With the step that it took last.
    Deduction(Arc<Reasoner>, Knowledge, Option<Deduction>),
}

/// Starts a search of `board`. It fails if a side is over [`MAX_SIDE`].
pub(super) fn trace(board: &Board, options: Options) -> Result<Trace, Error> {
    require_side(board, MAX_SIDE, "tracing")?;
    // Such a board has no steps, and its placed queens could overflow the counts of a position.
    let is_hopeless = board.conflict().is_some() || board.queens() > board.rows();
    let nothing = Board::new(0)?;
    let (position, empty) = Position::new(if is_hopeless { &nothing } else { board });
    let summary = Summary { by_depth: vec![0; position.missing()], ..Summary::default() };
    let search = match options.method {
        _ if is_hopeless => None,
        Method::MinConflicts => {
            MinConflicts::new(options.seed, &position, empty).map(Search::Local)
        }
        Method::Deduction => {
            let reasoner = Reasoner::new(board)?;
            let known = reasoner.start();
            Some(Search::Deduction(Arc::new(reasoner), known, None))
        }
        method => Some(Search::Complete(Backtracking::new(method, &position, empty))),
    };
    Ok(Trace { options, position, search, last: None, summary })
}

/// Runs `trace` to its end. It fails if the job is stopped.
pub(super) fn summary(mut trace: Trace, job: &Job) -> Result<Summary, Error> {
    while trace.advance().is_some() {
        match trace.search {
            Some(Search::Deduction(..)) => job.checkpoint(),
            _ => job.check_rarely(trace.summary.steps as usize),
        }?;
        if let Some(Search::Complete(search)) = &trace.search
            && trace.summary.steps.is_multiple_of(1 << 16)
        {
            job.advance_to(search.progress(trace.position.board.columns()));
        }
    }
    Ok(trace.summary)
}

impl Trace {
    /// Takes one step, like [`next`](Iterator::next), but gives only its event. That is several
    /// times as fast, and [`step`](Self::step) can still give the rest.
    pub fn advance(&mut self) -> Option<Event> {
        let Options { method, first, limit, .. } = self.options;
        if self.summary.solutions > 0 && (first || method == Method::MinConflicts) {
            return None;
        }
        if limit == Some(self.summary.steps) {
            // Only one more step can tell whether the search ends here anyway.
            let mut rest =
                Self { options: Options { limit: None, ..self.options }, ..self.clone() };
            self.summary.is_cut_short = rest.advance().is_some();
            return None;
        }
        let event = match self.search.as_mut()? {
            Search::Complete(search) => search.advance(&mut self.position)?,
            Search::Local(search) => search.advance(&mut self.position),
            Search::Deduction(.., Some(Deduction { level: 0, .. })) => return None,
            Search::Deduction(reasoner, known, last) => {
                let step = last.insert(reasoner.step(&self.position.board, known));
                match (step.level, step.squares.first()) {
                    (1, Some(&queen)) => {
                        self.position.put(queen, &[]);
                        Event::Place(queen)
                    }
                    (_, Some(&square)) => Event::Reject(square),
                    _ if self.position.missing() == 0 => Event::Solution,
                    _ => Event::Stuck,
                }
            }
        };
        let summary = &mut self.summary;
        match event {
            Event::Place(_) => {
                summary.placed += 1;
                summary.tested += u64::from(method == Method::Arrays);
                summary.by_depth[self.position.queens.len() - 1] += 1;
            }
            Event::Reject(_) => summary.tested += u64::from(method == Method::Arrays),
            Event::Move(..) => summary.moves += 1,
            Event::Solution => summary.solutions += 1,
            Event::Remove(_) | Event::Stuck => {}
        }
        summary.steps += 1;
        self.last = Some(event);
        self.last
    }

    /// The step that was taken last, if any was.
    pub fn step(&self) -> Option<Step> {
        let (event, position) = (self.last?, &self.position);
        let (ending, next_row, deduction) = match self.search.as_ref()? {
            Search::Complete(search) => (search.ending, search.row(), None),
            Search::Local(_) => (Reason::Stuck, None, None),
            Search::Deduction(.., last) => (Reason::Deduced, None, last.clone()),
        };
        let (queens, board) = (position.queens.clone(), position.board.clone());
        let step = Step {
            event,
            reason: None,
            queens,
            next_row,
            deduction,
            method: self.options.method,
            board,
        };
        let reason = match event {
            _ if step.deduction.is_some() => Some(ending),
            Event::Remove(_) | Event::Stuck => Some(ending),
            Event::Reject(square) => Some(step.objection(square)),
            Event::Move(from, to) => {
                Some(Reason::Attackers(attackers(position, from), attackers(position, to)))
            }
            Event::Place(_) | Event::Solution => None,
        };
        Some(Step { reason, ..step })
    }

    /// The totals of the steps so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }
}

impl Iterator for Trace {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Step> {
        (0..=skipped).try_for_each(|_| self.advance().map(drop))?;
        self.step()
    }
}

impl FusedIterator for Trace {}
