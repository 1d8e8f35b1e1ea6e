//! Counts by the search, with all the symmetry of the board.

use std::ops::ControlFlow;

use bezzel_runtime::symmetry::Image;
use bezzel_runtime::turns::Symmetry;
use bezzel_runtime::{Board, Error, Job, error};
use fastrand::Rng;

use super::lanes::Found;
use super::orbits::Orbits;
use super::parallel::{self, Part};
use super::problem::Problem;
use super::search::Backtracker;
use super::turned;
use crate::solve::frame::Frame;

/// The `pruning` engine, made ready to count one board of up to 64 × 64.
pub struct Pruning {
    pub(super) problem: Problem,
    pub(super) orbits: Orbits,
    pub(super) wraps: bool,
    /// How many solutions each of the problem's stands for, apart from the orbits.
    copies: u128,
    /// The expected dead ends of each orbit's search.
    pub(super) costs: Vec<f64>,
}

impl Pruning {
    /// Prepares to count the solutions of `board`, or those that `turn` leaves unchanged. Its
    /// forecast is brief even beside a `rival` that would take so many seconds.
    ///
    /// # Errors
    ///
    /// If the turn does not fit the board, or the job is stopped.
    pub fn new(
        board: &Board,
        turn: Option<Symmetry>,
        rival: f64,
        job: &Job,
    ) -> Result<Self, Error> {
        let images: Vec<Image> = turn.map(turned::images).unwrap_or_default();
        let (problem, copies) = match turn {
            Some(turn) => turned::problem(board, turn, job)?,
            None if board.conflict().is_some() => {
                (Problem::over(board, Vec::new(), 0, &[], job)?, 0)
            }
            None => {
                (Problem::whole(&Frame::new(board), job)?.expect("it is far below the limit"), 1)
            }
        };
        // Where a cell has a twin, or comes twice in a solution, its mirror image is not worth it.
        let orbits = if problem.is_paired || copies == 0 || board.regions().is_some() {
            Orbits::None
        } else {
            Orbits::new(board, &problem, &images)
        };
        let mut engine =
            Self { problem, orbits, wraps: board.moves().wraps, copies, costs: Vec::new() };
        engine.costs = engine.probe(rival, job)?;
        Ok(engine)
    }

    /// The search at its root, unless that is a dead end.
    pub(super) fn search(&self) -> Option<Backtracker<'_>> {
        let mut search = Backtracker::new(&self.problem, Rng::with_seed(0));
        search.first_patience = f64::INFINITY;
        (!search.exhausted).then_some(search)
    }

    /// Counts the solutions.
    ///
    /// # Errors
    ///
    /// If the job is stopped, or the count fails its own check.
    pub fn count(&self, job: &Job) -> Result<u128, Error> {
        let Some(search) = self.search() else { return Ok(0) };
        let (orbits, total) = (&self.orbits, self.costs.iter().sum::<f64>());
        let part = |(orbit, cost)| Part { path: orbits.path(orbit), share: cost / total, orbit };
        // For each orbit, the solutions by how many of its patterns they have.
        let tallies = job.share(self.costs.iter().enumerate().map(part), |queue| {
            let (mut tally, mut memory) = (vec![Vec::new(); orbits.len()], Vec::new());
            let take = |orbit: usize, found: Found<'_>| {
                let (patterns, tally) =
                    (orbits.patterns_in(orbit, found, &mut memory), &mut tally[orbit]);
                tally.resize(tally.len().max(patterns + 1), 0u64);
                tally[patterns] += 1;
                ControlFlow::Continue(())
            };
            parallel::work(
                &mut search.clone(),
                queue,
                job,
                |search, orbit| search.earlier = orbits.earlier(orbit),
                take,
            )?;
            Ok::<_, Error>(tally)
        })?;
        let mut count = 0;
        for orbit in 0..orbits.len() {
            let size = orbits.size(orbit, self.problem.squares.len()) as u128;
            for patterns in 1..tallies.iter().map(|it| it[orbit].len()).max().unwrap_or(0) {
                let found: u64 = tallies.iter().filter_map(|it| it[orbit].get(patterns)).sum();
                // Each term is itself a number of solutions, so a lost one would show here.
                let (all, patterns) = (size * u128::from(found), patterns as u128);
                if !all.is_multiple_of(patterns) {
                    return Err(error::self_check("the solutions of an orbit are no whole number"));
                }
                count += all / patterns;
            }
        }
        Ok(count * self.copies)
    }
}
