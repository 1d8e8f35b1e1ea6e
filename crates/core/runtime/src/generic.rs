//! Bitmask backtracking with the size at run time: the engine that checks the others.

use std::iter::FusedIterator;

use crate::masks::{MAX_SIDE, Masks, low_bits};
use crate::{Board, Error, Moves, Placement};

/// What a node of the search tree takes on one core, roughly.
pub const NODE_SECONDS: f64 = 7e-9;

/// What the queens above a row attack in it along lines. Bit `c` stands for column `c`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lines {
    columns: u64,
    falling: u64,
    rising: u64,
}

/// The rules, as operations on masks.
#[derive(Clone, Debug)]
pub(crate) struct Attacks {
    /// All columns for a falling or rising diagonal that the piece has, and otherwise none.
    falling: u64,
    rising: u64,
    /// On a torus, the last column, where the diagonals come back.
    edge: Option<u32>,
    /// For each distance in rows at which other moves attack, the columns that they reach from
    /// column 0. Those to its left are in the lower half of the number.
    others: Vec<(usize, u128)>,
}

impl Attacks {
    pub(crate) fn new(Masks { open, columns, moves, .. }: &Masks) -> Self {
        let steps = moves.other_steps(open.len() as u32, *columns);
        let below = steps.chunk_by(|a, b| a.down == b.down).filter(|steps| steps[0].down > 0);
        let others = below.map(|steps| {
            (steps[0].down as usize, steps.iter().map(|step| 1 << (64 + step.across)).sum())
        });
        let [falling, rising] =
            [moves.falling, moves.rising].map(|has| if has { low_bits(*columns) } else { 0 });
        let edge = columns.checked_sub(1).filter(|_| moves.wraps);
        Self { falling, rising, edge, others: others.collect() }
    }

    /// The attacked squares of a row, under `lines` and the queens of all rows `above` it.
    #[inline(always)]
    pub(crate) fn on(&self, lines: Lines, above: &[u64]) -> u64 {
        let mut attacked = lines.columns | lines.falling | lines.rising;
        for &(distance, reached) in &self.others {
            let Some(row) = above.len().checked_sub(distance) else { break };
            // A queen is one bit or none, so the product is a shift to its column, or 0.
            attacked |= (reached.wrapping_mul(above[row].into()) >> 64) as u64;
        }
        attacked
    }

    /// The lines of the next row, once this one holds `queen`: one bit, or none.
    #[inline(always)]
    pub(crate) fn below(&self, lines: Lines, queen: u64) -> Lines {
        let (falling, rising) = (lines.falling | queen, lines.rising | queen);
        let (falling, rising) = match self.edge {
            None => (falling << 1, rising >> 1),
            Some(edge) => (falling << 1 | falling >> edge, rising >> 1 | (rising & 1) << edge),
        };
        let columns = lines.columns | queen;
        Lines { columns, falling: falling & self.falling, rising: rising & self.rising }
    }
}

/// Counts the solutions, with no use of symmetry.
pub fn count(masks: &Masks) -> u128 {
    match masks.spare_rows() {
        Some(0) if masks.moves == Moves::QUEEN => count_classic(&masks.open, 0, 0, 0),
        Some(spare) => {
            let mut search = Search { masks, attacks: Attacks::new(masks), queens: [0; _] };
            masks.open.first().map_or(1, |&free| search.count(0, spare, Lines::default(), free))
        }
        None => 0,
    }
}

/// The usual case: classic rules and a queen in each of the `rows` that are left.
fn count_classic(rows: &[u64], columns: u64, falling: u64, rising: u64) -> u128 {
    let [open, below @ ..] = rows else { return 1 };
    let mut untried = open & !(columns | falling | rising);
    let mut solutions = 0;
    while untried != 0 {
        let queen = untried & untried.wrapping_neg();
        untried ^= queen;
        solutions +=
            count_classic(below, columns | queen, (falling | queen) << 1, (rising | queen) >> 1);
    }
    solutions
}

/// A count under any rules.
struct Search<'a> {
    masks: &'a Masks,
    attacks: Attacks,
    queens: [u64; MAX_SIDE as usize],
}

impl Search<'_> {
    /// The ways to go on with exactly `spare` of the rows from `row` on left empty. That row has
    /// these `free` squares.
    fn count(&mut self, row: usize, spare: u32, lines: Lines, free: u64) -> u128 {
        let (masks, mut solutions) = (self.masks, 0);
        if may_be_empty(masks, row, spare) {
            solutions += self.count_below(row, spare - 1, lines, 0);
        }
        let mut untried = if may_hold_queen(masks, row, spare) { free } else { 0 };
        let is_last_queen = row + spare as usize + 1 == masks.open.len();
        if is_last_queen {
            let rest_may_be_empty = masks.required >> row <= 1;
            return solutions
                + u128::from(if rest_may_be_empty { untried.count_ones() } else { 0 });
        }
        while untried != 0 {
            let queen = untried & untried.wrapping_neg();
            untried ^= queen;
            solutions += self.count_below(row, spare, lines, queen);
        }
        solutions
    }

    /// The same for the next row, once `row` holds `queen`: one bit, or none.
    #[inline(always)]
    fn count_below(&mut self, row: usize, spare: u32, lines: Lines, queen: u64) -> u128 {
        let Some(open) = self.masks.open.get(row + 1) else { return 1 };
        self.queens[row] = queen;
        let lines = self.attacks.below(lines, queen);
        let free = open & !self.attacks.on(lines, &self.queens[..=row]);
        if free == 0 && spare == 0 { 0 } else { self.count(row + 1, spare, lines, free) }
    }
}

fn may_be_empty(masks: &Masks, row: usize, spare: u32) -> bool {
    spare > 0 && masks.required >> row & 1 == 0
}

fn may_hold_queen(masks: &Masks, row: usize, spare: u32) -> bool {
    row + (spare as usize) < masks.open.len()
}

/// One row of a search that is under way.
#[derive(Clone, Debug)]
struct Frame {
    lines: Lines,
    spare: u32,
    empty_untried: bool,
    untried: u64,
}

/// A lazy iterator over the solutions of a board, in lexicographic order.
#[derive(Clone, Debug)]
pub struct Solutions {
    masks: Masks,
    attacks: Attacks,
    frames: Vec<Frame>,
    queens: Vec<u64>,
    /// A board with no rows has one solution, which no frame leads to.
    is_empty_solution_due: bool,
}

impl Board {
    /// The solutions in lexicographic order, each found only when it is asked for.
    ///
    /// # Errors
    ///
    /// If a side is over 64, or the board has regions, which `Lister` takes.
    pub fn solutions(&self) -> Result<Solutions, Error> {
        Ok(Solutions::new(Masks::new(self)?))
    }
}

impl Solutions {
    pub(crate) fn new(masks: Masks) -> Self {
        let (spare, rows) = (masks.spare_rows(), masks.open.len());
        let (frames, is_empty_solution_due) = (Vec::new(), rows == 0 && spare.is_some());
        let (attacks, queens) = (Attacks::new(&masks), vec![0; rows]);
        let mut solutions = Self { masks, attacks, frames, queens, is_empty_solution_due };
        if let Some(spare) = spare.filter(|_| rows > 0) {
            solutions.enter_row(Lines::default(), spare);
        }
        solutions
    }

    #[inline(always)]
    fn enter_row(&mut self, lines: Lines, spare: u32) {
        let (masks, row) = (&self.masks, self.frames.len());
        let empty_untried = may_be_empty(masks, row, spare);
        let free = masks.open[row] & !self.attacks.on(lines, &self.queens[..row]);
        let untried = if may_hold_queen(masks, row, spare) { free } else { 0 };
        if untried != 0 || empty_untried {
            self.frames.push(Frame { lines, spare, empty_untried, untried });
        }
    }

    /// The next solution, as a mask for each row: its queen's bit, or 0.
    pub(crate) fn advance(&mut self) -> Option<&[u64]> {
        if std::mem::take(&mut self.is_empty_solution_due) {
            return Some(&[]);
        }
        loop {
            let row = self.frames.len().checked_sub(1)?;
            let frame = &mut self.frames[row];
            let leaves_empty = std::mem::take(&mut frame.empty_untried);
            let queen = if leaves_empty { 0 } else { frame.untried & frame.untried.wrapping_neg() };
            if !leaves_empty && queen == 0 {
                self.frames.pop();
                continue;
            }
            frame.untried ^= queen;
            self.queens[row] = queen;
            if row + 1 == self.queens.len() {
                return Some(&self.queens);
            }
            let spare = frame.spare - u32::from(leaves_empty);
            let below = self.attacks.below(frame.lines, queen);
            self.enter_row(below, spare);
        }
    }
}

/// The column of each row's queen, for rows given as one bit or none.
pub(crate) fn columns_of(queens: &[u64]) -> impl Iterator<Item = Option<u32>> {
    queens.iter().map(|&queen| (queen != 0).then(|| queen.trailing_zeros()))
}

impl Iterator for Solutions {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        Some(columns_of(self.advance()?).collect())
    }
}

impl FusedIterator for Solutions {}
