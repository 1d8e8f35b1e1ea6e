//! The top of the search: depth first, with restarts. Each step puts a queen on a cell, or else
//! forbids the cell. It hands each subtree to [`Lanes`] as soon as that is small enough.

use std::ops::ControlFlow;

use crate::proof::{Case, Trail};
use bezzel_runtime::{Error, Job, Square};
use fastrand::Rng;

use super::counters::{Counters, DeadEnd, Mark};
use super::lanes::{Found, Lanes, Stop, Take};
use super::problem::{Cell, FAMILIES, Problem};
use super::triples::Earlier;

/// What a dead end of this search takes, with the steps that lead to it. Work in lanes is counted
/// in dead ends too, so that budgets need no clock, and a seed always gives the same solution.
pub(super) const DEAD_END_SECONDS: f64 = 1e-6;

/// What placing one queen takes: in any case, and for each square of each of its lines.
const STEP_SECONDS: f64 = 0.1e-6;
const LINE_CELL_SECONDS: f64 = 6e-9;

/// Subtrees of about this many nodes outweigh the making of their tables, and are still brief
/// enough for progress, restarts and the sharing of work.
pub(super) const SUBTREE_NODES: u64 = 50_000;

/// The number of dead ends before the first restart.
const FIRST_PATIENCE: f64 = 20.0;

/// Once this share of the tree is searched, finishing it is likely to be quicker than starting
/// again.
pub(super) const PROMISING_SHARE: f64 = 0.01;

/// What a search has shown.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Found(Vec<Square>),
    Refuted,
    /// The budget ran out.
    Open,
}

/// One step down the tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    pub(super) cell: Cell,
    pub(super) has_queen: bool,
}

#[derive(Clone)]
struct Decision {
    step: Branch,
    before: Mark,
    /// The share of the subtree that has a queen on the cell, if a line's cells cost the same.
    share: f64,
}

#[derive(Clone)]
pub(crate) struct Backtracker<'a> {
    pub(super) state: Counters<'a>,
    lanes: Lanes,
    /// The size of subtree to aim at, or 0 for no use of lanes.
    pub(super) subtree_nodes: u64,
    /// A subtree with up to this many queens missing goes to the lanes. It follows what they meet.
    most_missing: u32,
    /// Where a count has no need of a queen, since symmetry covers it.
    pub(super) earlier: Option<Earlier<'a>>,
    pub(super) rng: Rng,
    /// The steps since the root, which is where [`reroot`](Self::reroot) was last called.
    path: Vec<Decision>,
    /// Whether the node at the end of the path is finished with.
    pub(super) exhausted: bool,
    pub(super) dead_ends: u64,
    /// The value of `dead_ends` at the last restart, and how many more are allowed before the next.
    try_started: u64,
    patience: f64,
    /// What `patience` starts at below each root. A count makes it infinite.
    pub(super) first_patience: f64,
    /// The chosen queens of the path, as a proof knows them.
    trail: Option<Trail>,
}

impl<'a> Backtracker<'a> {
    pub(crate) fn new(problem: &'a Problem, rng: Rng) -> Self {
        let mut state = Counters::new(problem);
        let exhausted = state.start().is_err();
        Self {
            state,
            lanes: Lanes::default(),
            subtree_nodes: SUBTREE_NODES,
            most_missing: 6,
            earlier: None,
            rng,
            path: Vec::new(),
            exhausted,
            dead_ends: 0,
            try_started: 0,
            patience: FIRST_PATIENCE,
            first_patience: FIRST_PATIENCE,
            trail: None,
        }
    }

    /// Writes the search to the proof of `case`, if that has one. It must then stay on one thread,
    /// and end at its first solution. Lanes keep no path that could be written, so it uses none.
    pub(crate) fn logged_in(self, case: &Case) -> Self {
        Self { trail: Trail::new(case), ..self }
    }

    /// Searches on to the first solution, for about `budget` more dead ends.
    pub(crate) fn run(&mut self, budget: u64, job: &Job) -> Result<Verdict, Error> {
        self.visit(budget, job, &mut |_| ControlFlow::Break(()))
    }

    /// The same, but it goes on until `take` breaks. Restarts end with the first solution, since
    /// they would then find it again.
    pub(super) fn visit(
        &mut self,
        budget: u64,
        job: &Job,
        take: &mut Take<'_>,
    ) -> Result<Verdict, Error> {
        let (end, problem) = (self.dead_ends.saturating_add(budget), self.state.problem);
        let (has_found, mut last) = (std::cell::Cell::new(false), Vec::new());
        let take = &mut |found: Found<'_>| {
            has_found.set(true);
            take(found)
                .map_break(|()| last.extend(found.cells().map(|it| problem.squares[it as usize])))
        };
        for step in 1u64.. {
            if step.is_multiple_of(256) {
                job.checkpoint()?;
            }
            if has_found.get() {
                self.patience = f64::INFINITY;
            }
            if self.exhausted {
                if !self.backtrack() {
                    return Ok(Verdict::Refuted);
                }
            } else if self.state.missing() == 0 {
                self.exhausted = true;
                if take(Found::new(&self.state.placed)).is_break() {
                    break;
                }
            } else if self.dead_ends >= end {
                job.checkpoint()?;
                return Ok(Verdict::Open);
            } else if (self.dead_ends - self.try_started) as f64 >= self.patience {
                self.lose_patience();
            } else {
                match self.search_in_lanes(job, take) {
                    ControlFlow::Continue(()) => self.exhausted = true,
                    ControlFlow::Break(Stop::Spent) => self.descend(),
                    ControlFlow::Break(Stop::Taken) => break,
                    ControlFlow::Break(Stop::Failed(error)) => return Err(error),
                }
            }
            self.dead_ends += u64::from(self.exhausted);
        }
        Ok(Verdict::Found(last))
    }

    /// Searches all below this node if it is small enough, and learns from how large it was.
    fn search_in_lanes(&mut self, job: &Job, take: &mut Take<'_>) -> ControlFlow<Stop> {
        let (missing, aim) = (self.state.missing(), self.subtree_nodes);
        if missing > self.most_missing
            || aim == 0
            || self.trail.is_some()
            || !self.lanes.load(&self.state, self.earlier)
        {
            return ControlFlow::Break(Stop::Spent);
        }
        let flow = self.lanes.search(&self.state, 50 * aim, job, take);
        self.dead_ends +=
            ((self.lanes.table_seconds() + self.lanes.search_seconds()) / DEAD_END_SECONDS) as u64;
        if self.lanes.nodes > 5 * aim {
            self.most_missing = missing - 1;
        } else if self.lanes.nodes < aim / 5 && missing + 1 >= self.most_missing {
            self.most_missing = missing + 1 + u32::from(self.state.problem.is_paired);
        }
        flow
    }

    /// Knuth's estimate of the tree below the root: it goes down one random path, and takes each
    /// node for all its siblings. `take` gets the solutions below the last node. Returns the seconds
    /// that the whole tree would take, and how many nodes that last one stands for.
    pub(super) fn probe(&mut self, job: &Job, take: &mut Take<'_>) -> Result<[f64; 2], Error> {
        let problem = self.state.problem;
        // A step here goes through every line of its queen.
        let lines =
            FAMILIES + if problem.squares.is_empty() { 0 } else { problem.further_lines(0).len() };
        let length = problem.squares.len() / problem.families[0].len().max(1);
        let step_seconds = STEP_SECONDS + LINE_CELL_SECONDS * (lines * length) as f64;
        let (mut seconds, mut siblings, mut is_in_lanes) = (0.0, 1.0, false);
        while !self.exhausted && self.state.missing() > 0 {
            self.dead_ends += 1 + (step_seconds / DEAD_END_SECONDS) as u64;
            // The real search would be in the lanes for nearly all nodes that fit them.
            if !is_in_lanes && self.lanes.load(&self.state, None) {
                (seconds, is_in_lanes) = (seconds + siblings * self.lanes.table_seconds(), true);
            }
            match self.search_in_lanes(job, take) {
                ControlFlow::Continue(()) => {
                    return Ok([seconds + siblings * self.lanes.search_seconds(), siblings]);
                }
                ControlFlow::Break(Stop::Failed(error)) => return Err(error),
                ControlFlow::Break(_) => {}
            }
            let ((cell, choices), empty) =
                (self.state.choose(&mut self.rng), self.state.chance_of_empty_row());
            let before = self.state.placed.len();
            if self.rng.f64() < empty {
                let row = problem.on_line.get(problem.lines_of[cell as usize][0]);
                let mut steps = row.iter().map(|&cell| Branch { cell, has_queen: false });
                self.exhausted = steps.try_for_each(|step| self.assume(step)).is_err();
                siblings /= empty;
            } else {
                self.exhausted = self.place(cell).is_err();
                siblings *= f64::from(choices) / (1.0 - empty);
            }
            let queens = (self.state.placed.len() - before).max(1) as f64;
            seconds += siblings
                * queens
                * if is_in_lanes { self.lanes.node_seconds() } else { step_seconds };
        }
        if !self.exhausted {
            let _ = take(Found::new(&self.state.placed));
        }
        self.dead_ends += 1;
        Ok([seconds, siblings])
    }

    /// Restarts, since a poor early choice can trap the search on a solvable board. A restart also
    /// discards progress toward a proof of no solution, so it is skipped if that proof looks near.
    /// The allowance of dead ends grows without bound, so the search stays complete.
    fn lose_patience(&mut self) {
        let proof_is_near = self.share_done() > PROMISING_SHARE && self.patience > 1000.0;
        if !proof_is_near {
            self.try_started = self.dead_ends;
            self.return_to_root();
        }
        self.patience *= 1.2;
    }

    /// Undoes every choice. Cells that were ruled out before the first chosen queen stay forbidden,
    /// since that depended on no choice.
    pub(super) fn return_to_root(&mut self) {
        if let Some(first) = self.path.iter().find(|decision| decision.step.has_queen) {
            let kept = self.path.iter().take_while(|decision| !decision.step.has_queen).count();
            self.state.undo(first.before);
            self.path.truncate(kept);
            self.trail.iter_mut().for_each(Trail::restart);
            self.exhausted = false;
        }
    }

    /// Goes back to `mark`, takes `steps` from there, and makes that the root of a new search.
    pub(super) fn reroot(&mut self, mark: Mark, steps: &[Branch]) {
        self.state.undo(mark);
        self.path.clear();
        (self.try_started, self.patience) = (self.dead_ends, self.first_patience);
        self.exhausted = steps.iter().try_for_each(|&step| self.assume(step)).is_err();
    }

    /// Takes a step that propagation may have decided already.
    fn assume(&mut self, Branch { cell, has_queen }: Branch) -> Result<(), DeadEnd> {
        if self.state.alive[cell as usize] && self.state.missing() > 0 {
            return if has_queen { self.place(cell) } else { self.state.forbid(cell) };
        }
        if self.state.placed.contains(&cell) == has_queen { Ok(()) } else { Err(DeadEnd) }
    }

    fn place(&mut self, queen: Cell) -> Result<(), DeadEnd> {
        let (before, missing) = (self.state.placed.len(), self.state.missing());
        let placed = self.state.place(queen).and_then(|()| {
            let Some(earlier) = self.earlier else { return Ok(()) };
            (0..before).try_for_each(|index| {
                let mut thirds = earlier.thirds(self.state.placed[index], queen);
                thirds.try_for_each(|cell| self.assume(Branch { cell, has_queen: false }))
            })
        });
        // A dead end is the smallest of subtrees.
        self.most_missing += u32::from(placed.is_err() && missing > self.most_missing);
        placed
    }

    fn descend(&mut self) {
        let (cell, choices) = self.state.choose(&mut self.rng);
        let share = (1.0 - self.state.chance_of_empty_row()) / f64::from(choices);
        self.path.push(Decision {
            step: Branch { cell, has_queen: true },
            before: self.state.mark(),
            share,
        });
        if let Some(trail) = &mut self.trail {
            trail.guess(self.state.problem.squares[cell as usize]);
        }
        self.exhausted = self.place(cell).is_err();
    }

    /// Forbids the last cell that was given a queen. Returns false if there is none.
    fn backtrack(&mut self) -> bool {
        let Some(depth) = self.path.iter().rposition(|decision| decision.step.has_queen) else {
            return false;
        };
        self.path.truncate(depth + 1);
        self.trail.iter_mut().for_each(Trail::fail);
        let decision = &mut self.path[depth];
        decision.step.has_queen = false;
        self.state.undo(decision.before);
        self.exhausted = self.state.forbid(decision.step.cell).is_err();
        true
    }

    /// The share of the tree under the root that is finished.
    pub(super) fn share_done(&self) -> f64 {
        self.path.iter().rev().fold(0.0, |done, &Decision { step, share, .. }| {
            if step.has_queen { share * done } else { share + (1.0 - share) * done }
        })
    }

    /// For work stealing: gives away the largest unexplored branch, the one that forbids the first
    /// chosen queen. Returns the steps to that branch, and then the steps to the branch that this
    /// search keeps, which becomes its root. With them come their shares of the old root's tree.
    pub(super) fn split(&mut self) -> Option<([Vec<Branch>; 2], [f64; 2])> {
        let depth = self.path.iter().position(|decision| decision.step.has_queen)?;
        let rest = |decision: &Decision| 1.0 - decision.share;
        let both: f64 = self.path[..depth].iter().map(rest).product();
        let given_share = both * rest(&self.path[depth]);
        let kept: Vec<Branch> = self.path.drain(..=depth).map(|decision| decision.step).collect();
        let mut given = kept.clone();
        given[depth].has_queen = false;
        Some(([given, kept], [given_share, both - given_share]))
    }
}
