//! Checking queens against a board, in time linear in their number.

use std::collections::HashSet;

use crate::{Attack, Board, Square, board, rules};

/// Why some queens are not a solution of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// A queen is outside the board.
    #[error("the queen at {0} is off the board")]
    OffBoard(Square),
    /// A queen is on a blocked square or an excluded diagonal.
    #[error("the queen at {0} stands on a blocked square")]
    Blocked(Square),
    /// Two queens attack each other.
    #[error("the queens at {0} and {1} {2}")]
    Attack(Square, Square, Attack),
    /// A queen that the board places is not there.
    #[error("the placed queen at {0} is missing")]
    Missing(Square),
    /// There are too few or too many queens.
    #[error("expected {expected} queens, found {found}")]
    #[non_exhaustive]
    QueenCount {
        /// How many the board takes.
        expected: u32,
        /// How many there are.
        found: usize,
    },
    /// The board takes another number of queens than it has regions.
    #[error("each of the {0} regions needs a queen, and the board takes {1}")]
    RegionCount(u32, u32),
}

impl Board {
    /// Checks that `queens` are a solution. It takes linear time if they come in order of rows.
    ///
    /// # Errors
    ///
    /// The first reason, from the top of the board, why they are not.
    pub fn check(&self, queens: impl Iterator<Item = Square> + Clone) -> Result<(), Violation> {
        if queens.clone().is_sorted() {
            return self.check_sorted(queens);
        }
        let mut sorted: Vec<Square> = queens.collect();
        sorted.sort_unstable();
        self.check_sorted(sorted.iter().copied())
    }

    /// Why the placed queens alone rule out every solution, if they do.
    pub fn conflict(&self) -> Option<Violation> {
        let (expected, found) = (self.queens(), self.placed().len());
        let too_many = found > expected as usize;
        self.check_peace(self.placed(), found)
            .err()
            .or(too_many.then_some(Violation::QueenCount { expected, found }))
    }

    fn check_sorted(&self, queens: impl Iterator<Item = Square> + Clone) -> Result<(), Violation> {
        let (expected, found) = (self.queens(), queens.clone().count());
        self.check_peace(queens.clone(), found)?;
        let mut rest = queens;
        if let Some(missing) =
            self.placed().find(|&placed| rest.find(|&queen| queen >= placed) != Some(placed))
        {
            return Err(Violation::Missing(missing));
        }
        if found != expected as usize {
            return Err(Violation::QueenCount { expected, found });
        }
        Ok(())
    }

    /// Checks that each of `count` sorted queens may stand where it does.
    fn check_peace(
        &self,
        queens: impl Iterator<Item = Square> + Clone,
        count: usize,
    ) -> Result<(), Violation> {
        let (moves, columns, mut used_regions) = (self.moves(), self.columns(), 0u32);
        if let Some(regions) = self.regions().filter(|it| it.side() != self.queens()) {
            return Err(Violation::RegionCount(regions.side(), self.queens()));
        }
        let mut taken = TakenLines::new(self.rows() as usize + columns as usize, count);
        let has_closed_squares = self.blocked().len() + self.excluded().len() > 0;
        // With a queen a row at most, other moves reach only the last few queens. On a torus they
        // reach the first few too.
        let reached = moves.rows_reached() as usize;
        let (mut near, kept) = (Vec::new(), if moves.wraps { reached } else { 0 });
        let mut oldest = kept;
        for queen in queens.clone() {
            if !self.contains(queen) {
                return Err(Violation::OffBoard(queen));
            }
            if has_closed_squares && !self.allows(queen) {
                return Err(Violation::Blocked(queen));
            }
            let attack_from = |earlier: Square| {
                let attack = board::attack(self, earlier, queen)?;
                Some(Violation::Attack(earlier, queen, attack))
            };
            let is_reached =
                |&near: &Square| moves.other_attack(rules::step(near, queen), columns).is_some();
            let mut lines = rules::lines(moves, queen, columns).into_iter().enumerate();
            let region = self.regions().map_or(0, |regions| 1 << regions.of(queen));
            let attacked = !lines.all(|line| taken.insert(line))
                || near.iter().any(is_reached)
                || used_regions & region != 0;
            used_regions |= region;
            if attacked && let Some(violation) = queens.clone().find_map(attack_from) {
                return Err(violation);
            }
            if near.len() < kept.saturating_add(reached) {
                near.push(queen);
            } else if reached > 0 {
                near[oldest] = queen;
                oldest = if oldest + 1 < near.len() { oldest + 1 } else { kept };
            }
        }
        Ok(())
    }
}

/// The set of lines that hold a queen. It is a bitset over all lines, unless the queens are very
/// few for the board's size.
enum TakenLines {
    /// The words of each kind of line in turn, and how many each has.
    Dense(Vec<u64>, usize),
    Sparse(HashSet<(usize, u32)>),
}

impl TakenLines {
    fn new(lines: usize, queens: usize) -> Self {
        let words = lines.div_ceil(64);
        if words <= 2 * queens {
            Self::Dense(vec![0; 4 * words], words)
        } else {
            Self::Sparse(HashSet::new())
        }
    }

    /// Returns whether the line was free.
    #[inline]
    fn insert(&mut self, (kind, number): (usize, u32)) -> bool {
        match self {
            Self::Dense(bits, words) => {
                let (word, bit) =
                    (&mut bits[kind * *words + number as usize / 64], 1 << (number % 64));
                let free = *word & bit == 0;
                *word |= bit;
                free
            }
            Self::Sparse(set) => set.insert((kind, number)),
        }
    }
}
