//! Compares the solutions that a file holds with those that the engines find.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Mutex, PoisonError};

use bezzel_runtime::{Job, error};

use super::verdict::{Fault, Missing};
use crate::{Board, Counter, Error, Lister, Placement, Square};

/// On a board with a longer side, the first solution in order may take minutes to find.
const LONGEST_SIDE_TO_LIST: u32 = 40;

/// How many random solutions are tried in the search for one that a file lacks.
const SEEDS: u64 = 8;

/// The counts that were made: the board, whether of its unique solutions, and the result.
pub(super) type Counts = Mutex<Vec<(Board, bool, u128)>>;

/// The searches that judging needs, as parts of one job.
pub(super) struct Searches<'a> {
    pub(super) job: Job,
    pub(super) counts: &'a Counts,
}

impl Searches<'_> {
    /// The count, if it is forecast to take `within` so many seconds. With no such bound, one that
    /// is out of reach is an error.
    pub(super) fn count(
        &self,
        board: &Board,
        unique: bool,
        within: f64,
    ) -> Result<Option<u128>, Error> {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(.., count)) = counts.iter().find(|it| (&it.0, it.1) == (board, unique)) {
            return Ok(Some(count));
        }
        let counter = Counter { unique, job: self.job.clone(), ..Counter::new() };
        match counter.forecast(board).map(|forecast| forecast.rough_seconds) {
            Err(Error::Unsupported { .. }) if unique || within.is_finite() => return Ok(None),
            Ok(seconds) if seconds > within => return Ok(None),
            seconds => error::require_within_reach("checking a total", seconds?)?,
        }
        Ok(Some(counts.push_mut((board.clone(), unique, counter.count(board)?)).2))
    }

    pub(super) fn is_solvable(&self, board: &Board) -> Result<bool, Error> {
        match bezzel_lines::solve::solve(board, None, &self.job) {
            Err(Error::Unsupported { .. }) => Ok(true),
            found => Ok(found?.is_some()),
        }
    }
}

/// The distinct solutions of a file, each with the number of the placement where it first stands.
#[derive(Default)]
pub(super) struct Seen(HashMap<Box<[u8]>, u64>);

impl Seen {
    /// Records a solution as placement `number`. Returns the fault if it is a repeat.
    pub(super) fn add(
        &mut self,
        board: &Board,
        queens: impl Iterator<Item = Square>,
        number: u64,
    ) -> Option<Fault> {
        let earlier = *self.0.entry(key(board, queens)).or_insert(number);
        (earlier != number).then_some(Fault::Repeat { earlier })
    }

    pub(super) fn count(&self) -> u64 {
        self.0.len() as u64
    }

    /// The solutions of `board` that were not seen, given their `total` if that is known.
    pub(super) fn missing(
        &self,
        board: &Board,
        total: Option<u128>,
        Searches { job, .. }: &Searches<'_>,
    ) -> Result<Option<Missing>, Error> {
        let is_new = |solution: &Placement| !self.0.contains_key(&key(board, solution.queens()));
        if total.is_none() && board.rows().max(board.columns()) > LONGEST_SIDE_TO_LIST {
            // Users' own seeds tend to be small.
            for seed in u64::MAX - SEEDS..u64::MAX {
                let found = bezzel_lines::solve::solve(board, Some(seed), job)?;
                let Some(first) = found.map(|it| it.to_placement()) else { return Ok(None) };
                if is_new(&first) {
                    return Ok(Some(Missing { count: None, first, is_first: false }));
                }
            }
        }
        let count = total.map(|total| total - self.0.len() as u128);
        let until_new = |it: &Placement| if is_new(it) { Break(it.clone()) } else { Continue(()) };
        let first = Lister::within(job).visit(board, until_new)?.break_value();
        Ok(first.map(|first| Missing { count, first, is_first: true }))
    }
}

/// A solution in as few bytes as its board allows, since a file may hold millions.
fn key(board: &Board, queens: impl Iterator<Item = Square>) -> Box<[u8]> {
    let bytes = if board.rows().max(board.columns()) <= 256 { 1 } else { 4 };
    let fills_every_row = board.queens() == board.rows();
    let mut key = Vec::with_capacity(board.queens() as usize * bytes);
    let mut push = |number: &u32| key.extend(number.to_le_bytes().into_iter().take(bytes));
    queens.for_each(|at| [at.row, at.column][fills_every_row.into()..].iter().for_each(&mut push));
    key.into()
}
