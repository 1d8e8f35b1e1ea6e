//! The position of a search: which cells are *alive*, that is, may still get a queen. It counts each
//! line's live cells, and keeps a stack of removed cells (a trail) for undo. Each change is
//! propagated: a line that needs a queen and has one cell left gets it.
//!
//! A family of lines is *tight* when it has only as many live lines as there are queens to place,
//! so that each must get one. Rows and columns are tight on the usual board. Diagonals are on a
//! torus, and can become so where many are excluded.

use fastrand::Rng;

use super::problem::{Cell, FAMILIES, Line, Problem};

/// The queens cannot all be placed: too few rows, columns or diagonals of one direction still have
/// a cell.
pub(crate) struct DeadEnd;

/// A point in the search that can be returned to.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    removed: usize,
    placed: usize,
    live_lines: [u32; FAMILIES],
}

/// A stack with room for all that can ever be on it and one more, so that a loop can write an item
/// first and decide whether to keep it without a branch.
#[derive(Clone)]
struct Stack {
    items: Vec<u32>,
    len: usize,
}

impl Stack {
    fn new(most: usize) -> Self {
        Self { items: vec![0; most + 1], len: 0 }
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len])
    }
}

#[derive(Clone)]
pub(crate) struct Counters<'a> {
    pub(super) problem: &'a Problem,
    pub(super) placed: Vec<Cell>,
    /// For each line, its live cells.
    pub(super) counts: Vec<u32>,
    /// For each line, 1 plus how often it has caused a dead end.
    pub(super) failures: Vec<f32>,
    pub(super) alive: Vec<bool>,
    live_lines: [u32; FAMILIES],
    removed: Stack,
    /// Lines of tight families that have come down to one cell.
    singles: Stack,
    /// Where diagonals are plentiful they never run short, and counting them only costs time.
    counts_diagonals: bool,
}

impl<'a> Counters<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let (cells, lines) = (problem.squares.len(), problem.lines());
        let mut live_lines = problem.families.each_ref().map(|family| family.len() as u32);
        let counts_diagonals =
            problem.is_own[2..].contains(&true) && problem.spare_diagonals() <= problem.queens / 4;
        if !counts_diagonals {
            live_lines[2..].fill(u32::MAX);
        }
        Self {
            problem,
            placed: Vec::new(),
            counts: (0..lines as Line).map(|line| problem.on_line.get(line).len() as u32).collect(),
            failures: vec![1.0; lines],
            alive: vec![true; cells],
            live_lines,
            removed: Stack::new(cells),
            singles: Stack::new(lines),
            counts_diagonals,
        }
    }

    #[inline]
    pub(super) fn is_tight(&self, family: usize) -> bool {
        self.live_lines[family] == self.missing()
    }

    /// The live cell number `before` of `line`, counted from 0. The loop is branch-free.
    #[inline]
    fn live_cell(&self, line: Line, before: u32) -> Cell {
        let cells = self.problem.on_line.get(line);
        let (mut seen, mut index) = (0, 0);
        for &cell in cells {
            seen += u32::from(self.alive[cell as usize]);
            index += usize::from(seen <= before);
        }
        cells[index]
    }

    /// The line to branch on: the one with the lowest ratio of live cells to dead ends caused (the dom/wdeg heuristic). It
    /// is taken from the tight families, or from the rows if none is tight.
    fn best_line(&self) -> Line {
        let Self { problem, counts, failures, .. } = self;
        let any_tight = (0..FAMILIES).any(|family| self.is_tight(family));
        let families = (0..FAMILIES)
            .filter(|&family| if any_tight { self.is_tight(family) } else { family == 0 });
        let best_of = |family: usize| {
            let lines = problem.families[family].clone();
            // Positive floats sort as their bits do, and integers have a maximum with no branch.
            let key = |((line, &count), failures): ((usize, &u32), &f32)| {
                let score = (failures / count as f32).to_bits();
                u64::from(if count == 0 { 0 } else { score }) << 32 | line as u64
            };
            lines
                .clone()
                .zip(&counts[lines.clone()])
                .zip(&failures[lines])
                .map(key)
                .fold(0, u64::max)
        };
        families.map(best_of).fold(0, u64::max) as Line
    }

    /// Roughly the chance that the line of [`choose`](Self::choose) gets no queen. It is 0 exactly if
    /// that line needs one.
    pub(super) fn chance_of_empty_row(&self) -> f64 {
        match self.tight_families().contains(&true) {
            true => 0.0,
            false => 1.0 - f64::from(self.missing()) / f64::from(self.live_lines[0]),
        }
    }

    fn tight_families(&self) -> [bool; FAMILIES] {
        std::array::from_fn(|family| self.is_tight(family))
    }

    fn propagate(&mut self) -> Result<(), DeadEnd> {
        while let Some(line) = self.singles.pop().filter(|_| self.missing() > 0) {
            if self.counts[line as usize] == 1 {
                self.put(self.live_cell(line, 0))?;
            }
        }
        Ok(())
    }

    fn put(&mut self, queen: Cell) -> Result<(), DeadEnd> {
        let (problem, first, tight) = (self.problem, self.removed.len, self.tight_families());
        for line in problem.lines_of[queen as usize] {
            self.remove_all(problem.on_line.get(line));
        }
        for &line in problem.further_lines(queen) {
            self.remove_all(problem.on_line.get(line));
        }
        self.remove_all(problem.leaps(queen));
        self.placed.push(queen);
        self.account(first, tight, Some(queen))
    }

    #[inline]
    fn remove_all(&mut self, cells: &[Cell]) {
        let (removed, mut len) = (&mut self.removed.items[..], self.removed.len);
        for &cell in cells {
            removed[len] = cell;
            len += usize::from(std::mem::take(&mut self.alive[cell as usize]));
        }
        self.removed.len = len;
    }

    /// Updates the line counts for the cells on the trail from index `first` on. `queen` is the
    /// queen that removed them, if any. At a dead end, a line that lost its last cell is charged
    /// with the failure.
    #[inline]
    fn account(
        &mut self,
        first: usize,
        tight: [bool; FAMILIES],
        queen: Option<Cell>,
    ) -> Result<(), DeadEnd> {
        self.account_pair::<0>(first, tight);
        if self.counts_diagonals {
            self.account_pair::<2>(first, tight);
        }
        let missing = self.missing();
        if self.live_lines.iter().all(|&live| live >= missing) {
            return Ok(());
        }
        let (lines_of, removed) =
            (&self.problem.lines_of, &self.removed.items[first..self.removed.len]);
        for family in (0..FAMILIES).filter(|&family| self.live_lines[family] < missing) {
            let filled = queen.map(|queen| lines_of[queen as usize][family]);
            let mut lines = removed.iter().map(|&cell| lines_of[cell as usize][family]);
            if let Some(line) =
                lines.find(|&line| self.counts[line as usize] == 0 && Some(line) != filled)
            {
                self.failures[line as usize] += 1.0;
            }
        }
        Err(DeadEnd)
    }

    /// Updates the counts for the families `FIRST` and `FIRST + 1`, and queues tight lines that are
    /// down to one cell.
    #[inline]
    fn account_pair<const FIRST: usize>(&mut self, first: usize, tight: [bool; FAMILIES]) {
        let (counts, singles) = (&mut self.counts[..], &mut self.singles.items[..]);
        let (mut waiting, mut died) = (self.singles.len, [0; 2]);
        for &cell in &self.removed.items[first..self.removed.len] {
            let lines = self.problem.lines_of[cell as usize];
            for (family, died) in (FIRST..).zip(&mut died) {
                let count = counts[lines[family] as usize] - 1;
                counts[lines[family] as usize] = count;
                *died += u32::from(count == 0);
                singles[waiting] = lines[family];
                waiting += usize::from(tight[family] & (count == 1));
            }
        }
        self.singles.len = waiting;
        if FIRST == 0 && self.problem.is_paired {
            died = [died[0] + died[1]; 2];
        }
        self.live_lines[FIRST] -= died[0];
        self.live_lines[FIRST + 1] -= died[1];
    }

    #[inline]
    pub(super) fn missing(&self) -> u32 {
        self.problem.queens - ((self.placed.len() as u32) << u32::from(self.problem.is_paired))
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { removed: self.removed.len, placed: self.placed.len(), live_lines: self.live_lines }
    }

    /// Marks that were made after `mark` become void.
    pub(super) fn undo(&mut self, mark: Mark) {
        for &cell in &self.removed.items[mark.removed..self.removed.len] {
            self.alive[cell as usize] = true;
            let [row, column, rising, falling] = self.problem.lines_of[cell as usize];
            self.counts[row as usize] += 1;
            self.counts[column as usize] += 1;
            if self.counts_diagonals {
                self.counts[rising as usize] += 1;
                self.counts[falling as usize] += 1;
            }
        }
        self.removed.len = mark.removed;
        self.placed.truncate(mark.placed);
        self.live_lines = mark.live_lines;
        self.singles.len = 0;
    }

    /// Propagates at the root, before any choice is made.
    pub(super) fn start(&mut self) -> Result<(), DeadEnd> {
        if self.live_lines.iter().any(|&live| live < self.missing()) {
            return Err(DeadEnd);
        }
        for family in 0..FAMILIES {
            for line in self.problem.families[family].clone() {
                self.singles.items[self.singles.len] = line as Line;
                self.singles.len += usize::from(self.is_tight(family) && self.counts[line] == 1);
            }
        }
        self.propagate()
    }

    /// Puts a queen on a live cell while one is missing, and draws the consequences.
    pub(super) fn place(&mut self, cell: Cell) -> Result<(), DeadEnd> {
        self.put(cell)?;
        self.propagate()
    }

    /// Keeps queens off a cell, and draws the consequences.
    pub(super) fn forbid(&mut self, cell: Cell) -> Result<(), DeadEnd> {
        let first = self.removed.len;
        self.remove_all(&[cell]);
        self.account(first, self.tight_families(), None)?;
        self.propagate()
    }

    /// A cell to branch on, and how many live cells its line has. The cell is random: in a fixed
    /// order, the first queens crowd a corner and the search stalls.
    pub(super) fn choose(&self, rng: &mut Rng) -> (Cell, u32) {
        let line = self.best_line();
        let choices = self.counts[line as usize];
        (self.live_cell(line, rng.u32(..choices)), choices)
    }
}
