//! How many solutions use each square.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use bezzel_runtime::board::{full_square, is_unconstrained};
use bezzel_runtime::masks::Masks;
use bezzel_runtime::tree::expected_nodes;
use bezzel_runtime::{Job, error, generic};
use bezzel_split::{Heat, Split};

use crate::choice::{Choice, pruning_seconds};
use crate::engine::Task;
use crate::{Board, Counter, Engine, Error, Grid, Lister, Square, simd};

/// Listing a board takes about this many times as long as counting it by backtracking, without
/// the mirror symmetry and with each solution to hand over.
const LISTING_COST: f64 = 5.0;

/// The time of a count for each square is forecast from about this many of them.
const SAMPLED_SQUARES: usize = 7;

/// A way to make the map.
enum Way {
    /// List the solutions, and add up their queens.
    Listing,
    /// For each square, count the board with a queen placed there.
    Counts,
    Split(Box<Heat>),
}

impl Counter {
    /// For each square, how many solutions of `board` have a queen there.
    ///
    /// ```
    /// let heat = bezzel::Counter::new().heat(&bezzel::Board::new(8)?)?;
    /// assert_eq!(heat.iter_rows().next(), Some(&[4, 8, 16, 18, 18, 16, 8, 4][..]));
    /// # Ok::<(), bezzel::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the engine cannot take the board, [`unique`](Self::unique) or a symmetry is set, the
    /// counts would take one core over a year, or the work is cancelled or times out.
    pub fn heat(&self, board: &Board) -> Result<Grid<u128>, Error> {
        if self.unique || self.symmetry.is_some() {
            return Err(error::unfit_options("a heat map is of all solutions"));
        }
        self.device.require_cpu("a heat map")?;
        self.engine.require(Task::Count, board)?;
        let job = &self.job.start()?;
        let (way, seconds) = self.quickest_way(board, job)?;
        let map = if self.refutes(board, seconds, job)? {
            Grid::from_fn(board.rows(), board.columns(), |_| 0)
        } else {
            error::require_within_reach("the exact heat map of this board", seconds)?;
            match way {
                Way::Listing => self.tally(board, job),
                Way::Counts => self.count_each_square(board, job),
                Way::Split(split) => split.count(&simd::checked(job, seconds)),
            }?
        };
        job.advance(1.0);
        Ok(map)
    }

    /// The way that the engine allows or that is expected to be quickest, with its time on one core.
    fn quickest_way(&self, board: &Board, job: &Job) -> Result<(Way, f64), Error> {
        let masks = &Masks::without_regions(board)?;
        let nodes: f64 = expected_nodes(masks).iter().sum();
        let listing = || {
            let counting = Choice::backtracking(self.engine, board, self.job.isa)?;
            // Only n queens on n × n can be listed in batches.
            let is_plain = full_square(board).is_none() && counting.engine() == Engine::Generic;
            let seconds = if is_plain { nodes * generic::NODE_SECONDS } else { counting.seconds };
            let may_prune = matches!(self.engine, Engine::Auto | Engine::Pruning);
            let pruning = if may_prune { pruning_seconds(masks) } else { f64::INFINITY };
            Ok((Way::Listing, LISTING_COST * seconds.min(pruning)))
        };
        let counts = || {
            let squares = distinct_squares(board);
            let sample = squares.iter().step_by(squares.len() / SAMPLED_SQUARES + 1);
            let seconds_of =
                |&square: &Square| Ok(self.choose(board.clone().place(square)?, job)?.seconds);
            let seconds = sample.clone().map(seconds_of).sum::<Result<f64, Error>>()?;
            Ok((Way::Counts, seconds * squares.len() as f64 / sample.len().max(1) as f64))
        };
        let split = || {
            let split = Box::new(Heat::new(board)?);
            let seconds = split.expected_seconds();
            Ok((Way::Split(split), seconds))
        };
        let quicker = |a: (Way, f64), b: (Way, f64)| if b.1 < a.1 { b } else { a };
        match self.engine {
            _ if board.regions().is_some() => counts(),
            Engine::Split => split(),
            Engine::Batched | Engine::Few => counts(),
            Engine::Auto if Split::takes(board) => Ok(quicker(listing()?, split()?)),
            Engine::Auto => Ok(quicker(listing()?, counts()?)),
            _ => listing(),
        }
    }

    fn count_each_square(&self, board: &Board, job: &Job) -> Result<Grid<u128>, Error> {
        let (squares, mut counts) = (distinct_squares(board), BTreeMap::new());
        for &square in &squares {
            let step = job.step(1.0 / squares.len() as f64);
            counts.insert(square, self.count_in(board.clone().place(square)?, None, &step)?);
        }
        let count = |square| counts[&representative(board, square)];
        Ok(Grid::from_fn(board.rows(), board.columns(), count))
    }

    fn tally(&self, board: &Board, job: &Job) -> Result<Grid<u128>, Error> {
        let columns = board.columns();
        let mut counts = vec![0u128; (board.rows() * columns) as usize];
        let index = |Square { row, column }| (row * columns + column) as usize;
        let _ = Lister::within(job).engine(self.engine).visit(board, |solution| {
            solution.queens().for_each(|queen| counts[index(queen)] += 1);
            ControlFlow::<()>::Continue(())
        })?;
        Ok(Grid::from_fn(board.rows(), columns, |square| counts[index(square)]))
    }
}

/// One of each set of squares that the symmetry of `board` gives the same count.
fn distinct_squares(board: &Board) -> Vec<Square> {
    let in_row = |row| (0..board.columns()).map(move |column| Square::new(row, column));
    let squares = (0..board.rows()).flat_map(in_row);
    squares.filter(|&square| representative(board, square) == square).collect()
}

/// The first square that has the count of `square` by symmetry. Only that of an empty board is used.
fn representative(board: &Board, square: Square) -> Square {
    if !is_unconstrained(board) {
        return square;
    }
    let (rows, columns) = (board.rows(), board.columns());
    let row = square.row.min(rows - 1 - square.row);
    let column = square.column.min(columns - 1 - square.column);
    match board.moves() {
        moves if moves.wraps => Square::new(0, 0),
        moves if !moves.has_mirror() => {
            square.min(Square::new(rows - 1 - square.row, columns - 1 - square.column))
        }
        _ if rows == columns => Square::new(row.min(column), row.max(column)),
        _ => Square::new(row, column),
    }
}
