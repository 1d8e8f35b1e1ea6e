//! Makes puzzles with regions, which deduction solves.
//!
//! It starts from a solution in which each queen is a region, and all other squares are closed. It
//! hands one square after another to a neighbouring region, unless deduction then no longer solves
//! the board. So the solution stays the only one. Where a square can go nowhere, it takes back some of
//! the last moves, and deals with that square sooner the next time.

use bezzel_runtime::{Board, Error, Job, Regions, Square, error, names};
use fastrand::Rng;

use crate::deduce::{Finding, Reasoner};

/// It gives up after this many dead ends, since some rules have no puzzle of some difficulty.
const MOST_DEAD_ENDS: u32 = 3000;

/// While the puzzle is too easy, it takes the hardest of so many moves.
const MOVES_COMPARED: usize = 4;

/// The hardest step of deduction that a puzzle with regions needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Each step looks at one line.
    Easy,
    /// Some lines of one kind use up as many of another.
    #[default]
    Medium,
    /// A queen must be tried, and its consequences followed.
    Hard,
}

names!("Every difficulty.", Difficulty { Easy = "easy", Medium = "medium", Hard = "hard" });

struct Growth {
    reasoner: Reasoner,
    side: u32,
    level: u8,
    regions: Vec<Option<u32>>,
    sizes: Vec<u32>,
    /// The squares in the order that they got their regions, each with the grade that followed.
    moves: Vec<(u32, Grade)>,
    /// For each square, the regions that it may not join.
    refused: Vec<u32>,
    urgency: Vec<f32>,
}

/// The hardest level that a board needs, and the sum of the cubes of all its steps' levels.
type Grade = (u8, u32);

impl Growth {
    fn assign(&mut self, square: u32, region: Option<u32>) {
        self.reasoner.assign(square, region);
        let before = std::mem::replace(&mut self.regions[square as usize], region);
        before.iter().for_each(|&it| self.sizes[it as usize] -= 1);
        region.iter().for_each(|&it| self.sizes[it as usize] += 1);
    }

    /// `None` if deduction does not solve the board.
    fn grade(&self) -> Option<Grade> {
        let (mut known, mut grade) = (self.reasoner.start(), (0, 0));
        loop {
            let finding = self.reasoner.find(&known, self.level, false);
            let Some(level) = finding.level() else {
                return matches!(finding, Finding::Solved).then_some(grade);
            };
            self.reasoner.apply(&mut known, &finding);
            grade = (grade.0.max(level), grade.1 + u32::from(level).pow(3));
        }
    }

    fn neighbours(&self, at: u32) -> impl Iterator<Item = u32> + Clone + use<> {
        let (side, column) = (self.side, at % self.side);
        let across = [(column > 0).then(|| at - 1), (column + 1 < side).then_some(at + 1)];
        [at.checked_sub(side), Some(at + side).filter(|&it| it < side * side)]
            .into_iter()
            .chain(across)
            .flatten()
    }

    /// The moves that are not known to fail, the most wanted last. Single squares grow first, and
    /// then small regions and those that would stay compact.
    fn candidates(&self, rng: &mut Rng) -> Vec<(f32, u32, u32)> {
        let mut moves = Vec::new();
        for square in (0..self.side.pow(2)).filter(|&it| self.regions[it as usize].is_none()) {
            let near = self.neighbours(square).filter_map(|it| self.regions[it as usize]);
            let regions =
                near.clone().fold(0u32, |all, it| all | 1 << it) & !self.refused[square as usize];
            for region in bezzel_runtime::masks::ones(regions.into()) {
                let (size, touching) =
                    (self.sizes[region as usize], near.clone().filter(|&it| it == region).count());
                let want = if size == 1 {
                    100.0
                } else {
                    0.3 * touching as f32 - 0.25 * size as f32 / self.side as f32
                };
                if 3 * (size + 1) <= self.side.pow(2) {
                    moves.push((want + self.urgency[square as usize] + rng.f32(), square, region));
                }
            }
        }
        moves.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)).then(a.2.cmp(&b.2)));
        moves
    }

    /// Makes one move, and returns whether it could.
    fn grow(&mut self, rng: &mut Rng) -> bool {
        let is_easy = self.level > 2 && self.moves.last().is_none_or(|it| it.1.0 < self.level);
        let (has_single, mut fitting) = (self.sizes.contains(&1), Vec::new());
        for (_, square, region) in self.candidates(rng).into_iter().rev() {
            if has_single && self.sizes[region as usize] > 1
                || fitting.len() == if is_easy { MOVES_COMPARED } else { 1 }
            {
                break;
            }
            self.assign(square, Some(region));
            match self.grade() {
                Some(grade) => fitting.push((grade, square, region)),
                None => self.refused[square as usize] |= 1 << region,
            }
            self.assign(square, None);
        }
        let Some((grade, square, region)) = fitting.into_iter().rev().max_by_key(|it| it.0) else {
            return false;
        };
        self.assign(square, Some(region));
        self.moves.push((square, grade));
        true
    }

    /// Takes back a random share of the moves. Those that are left keep each region connected.
    fn retreat(&mut self, rng: &mut Rng) {
        for (urgency, region) in self.urgency.iter_mut().zip(&self.regions) {
            *urgency = 0.8 * *urgency + if region.is_none() { 1.0 } else { 0.0 };
        }
        for (square, _) in self.moves.split_off(rng.u32(..=self.moves.len() as u32) as usize) {
            self.assign(square, None);
        }
        self.refused.fill(0);
    }
}

/// A puzzle under the rules of the `empty` board, whose solution is one that `hide` gives.
pub(super) fn grow(
    empty: &Board,
    difficulty: Difficulty,
    hide: impl Fn(&mut Rng) -> Result<Vec<Square>, Error>,
    rng: &mut Rng,
    job: &Job,
) -> Result<Board, Error> {
    const DEAD_ENDS_A_START: u32 = 12;
    let (side, level, mut reasoner) = (empty.rows(), difficulty as u8 + 2, Reasoner::new(empty)?);
    reasoner.clear_for_regions();
    let area = side.pow(2) as usize;
    for start in 0..MOST_DEAD_ENDS / DEAD_ENDS_A_START {
        let (regions, sizes, refused, urgency) =
            (vec![None; area], vec![0; side as usize], vec![0; area], vec![0.0; area]);
        let mut growth = Growth {
            reasoner: reasoner.clone(),
            side,
            level,
            regions,
            sizes,
            moves: Vec::new(),
            refused,
            urgency,
        };
        hide(rng)?
            .iter()
            .for_each(|queen| growth.assign(queen.row * side + queen.column, Some(queen.row)));
        for dead_ends in start * DEAD_ENDS_A_START..(start + 1) * DEAD_ENDS_A_START {
            while growth.grow(rng) {
                job.checkpoint()?;
            }
            let is_hard_enough =
                level == 2 || growth.moves.last().is_some_and(|it| it.1.0 == level);
            if is_hard_enough && !growth.regions.contains(&None) && !growth.sizes.contains(&1) {
                // Letters go by first appearance, since the numbers would give away the queens' rows.
                let first = |region| growth.regions.iter().position(|it| *it == region);
                let letter = |region: &Option<u32>| {
                    char::from(
                        b'A' + (0..side).filter(|&it| first(Some(it)) < first(*region)).count()
                            as u8,
                    )
                };
                let regions = Regions::from_rows(
                    growth.regions.chunks(side as usize).map(|row| row.iter().map(letter)),
                )?;
                return Board::with_regions(regions).set_rules(empty.rules()).cloned();
            }
            // Failures bring success no nearer, so the time left is always that of the usual attempts.
            job.advance(
                (1.0 - job.control.progress()) / f64::from(dead_ends + 1 + side.pow(2) / 4),
            );
            growth.retreat(rng);
        }
    }
    Err(error::past_limit(format!(
        "no {difficulty} puzzle of size {side} was found under `{}`",
        empty.rules()
    )))
}
