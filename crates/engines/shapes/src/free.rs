//! The free squares of a large board, kept as a count for each line.
//!
//! Two squares share at most one line. So among F free squares, the pairs that attack each other
//! are C(f, 2) for each line with f of them, and the rest of the C(F, 2) pairs are peaceful. Two
//! things need a correction. A leap attacks off the lines. On a torus of even side, two
//! squares that are half the side apart in both directions share both diagonals.

use bezzel_runtime::bits::Bits;
use bezzel_runtime::rules::{self, Reach};
use bezzel_runtime::square::crossing;
use bezzel_runtime::{Board, Error, Job, Moves, Square, board};

/// How many squares are free, and how many pairs of them attack each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally<T> {
    squares: T,
    attacking: T,
}

impl<T: Into<i128>> Tally<T> {
    /// The number of ways to add up to two `queens`.
    pub(crate) fn ways(self, queens: u32) -> u128 {
        match queens {
            0 => 1,
            1 => self.squares.into(),
            _ => pairs(self.squares.into()) - self.attacking.into(),
        }
        .unsigned_abs()
    }
}

fn pairs(items: i128) -> i128 {
    items * (items - 1) / 2
}

impl Tally<i128> {
    /// For the empty board of the shape and rules of `board`, by formula. With sides up to 10⁹,
    /// nothing here is over 10³⁶.
    pub(crate) fn of_empty(board: &Board) -> Self {
        let (rows, columns) = (i128::from(board.rows()), i128::from(board.columns()));
        let (short, long) = (rows.min(columns), rows.max(columns));
        // In each direction, two diagonals have each length below the short side.
        let diagonal = 2 * pairs(short) * (short - 2) / 3 + (long - short + 1) * pairs(short);
        let leaps = board::reach(board).steps.into_iter().filter(|step| step.down > 0);
        let leaps =
            leaps.map(|it| (rows - i128::from(it.down)) * (columns - i128::from(it.across.abs())));
        let slanted = match board.moves().wraps {
            true => 2 * rows * pairs(rows) - (1 - rows % 2) * rows * rows / 2,
            false => 2 * diagonal + leaps.sum::<i128>(),
        };
        let attacking = rows * pairs(columns) + columns * pairs(rows) + slanted;
        Self { squares: rows * columns, attacking }
    }
}

/// A state that [`Free::undo`] can go back to.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize, Tally<i64>);

/// The squares on which a queen can still be put.
#[derive(Clone)]
pub(crate) struct Free {
    rows: u32,
    columns: u32,
    moves: Moves,
    reach: Reach,
    /// Row after row.
    squares: Bits,
    /// The free squares of each row, column, rising diagonal and falling diagonal.
    on_line: [Vec<u16>; 4],
    pub(crate) tally: Tally<i64>,
    /// The squares that were removed, in order.
    trail: Vec<[u16; 2]>,
}

impl Free {
    /// The squares of `board` that are not closed, and not attacked by a placed queen. Its sides
    /// must fit 16 bits.
    pub(crate) fn new(board: &Board, job: &Job) -> Result<Self, Error> {
        let (rows, columns) = (board.rows(), board.columns());
        let (moves, reach) = (*board.moves(), board::reach(board));
        let squares = Bits::empty(rows as usize * columns as usize);
        let on_line = [(); 4].map(|()| vec![0; (rows + columns) as usize]);
        let (tally, trail) = Default::default();
        let mut free = Self { rows, columns, moves, reach, squares, on_line, tally, trail };
        for row in 0..rows {
            job.checkpoint()?;
            for square in (0..columns).map(|column| Square::new(row, column)) {
                free.tally.attacking += free.insert(square) + free.off_line_attacks(square);
            }
        }
        free.tally.squares = i64::from(rows) * i64::from(columns);
        board.blocked().for_each(|square| free.remove(square));
        for diagonal in board.excluded() {
            job.checkpoint()?;
            (0..rows)
                .filter_map(|row| crossing(diagonal, row))
                .for_each(|square| free.remove(square));
            free.forget();
        }
        for queen in board.placed() {
            job.checkpoint()?;
            free.remove_row(queen.row);
            free.remove_attacked(queen, 0);
            free.forget();
        }
        free.forget();
        Ok(free)
    }

    /// The height.
    pub(crate) fn rows(&self) -> u32 {
        self.rows
    }

    /// The width.
    pub(crate) fn columns(&self) -> u32 {
        self.columns
    }

    /// The state now.
    pub(crate) fn mark(&self) -> Mark {
        Mark(self.trail.len(), self.tally)
    }

    /// Puts back the squares that were removed since `mark`, and returns how many they were.
    pub(crate) fn undo(&mut self, Mark(removed, tally): Mark) -> usize {
        let mut trail = std::mem::take(&mut self.trail);
        let undone = trail.len() - removed;
        for [row, column] in trail.drain(removed..) {
            self.insert(Square::new(row.into(), column.into()));
        }
        (self.trail, self.tally) = (trail, tally);
        undone
    }

    /// Makes all removals so far final, to save their memory.
    pub(crate) fn forget(&mut self) {
        self.trail.clear();
    }

    /// The columns of the free squares of `row`.
    pub(crate) fn in_row(&self, row: u32) -> impl Iterator<Item = u32> {
        (0..self.columns).filter(move |&column| self.has(Square::new(row, column)))
    }

    pub(crate) fn remove_row(&mut self, row: u32) {
        (0..self.columns).for_each(|column| self.remove(Square::new(row, column)));
    }

    /// Removes what `queen` attacks in the rows from `first_row` on, other than along its own row.
    pub(crate) fn remove_attacked(&mut self, queen: Square, first_row: u32) {
        let (width, wraps) = (self.columns, self.moves.wraps);
        for row in first_row..self.rows {
            let distance = row.abs_diff(queen.row);
            // A column off the left edge wraps around as a number, and so is off the right one.
            let (mut left, mut right) =
                (queen.column.wrapping_sub(distance), queen.column + distance);
            if wraps {
                (left, right) =
                    (left.min(left.wrapping_add(width)), right.min(right.wrapping_sub(width)));
            }
            for column in [left, queen.column, right] {
                self.remove(Square::new(row, column));
            }
        }
        for nth in 0..self.reach.steps.len() {
            self.remove(rules::stepped(queen, self.reach.steps[nth]));
        }
    }

    #[inline(always)]
    fn index(&self, square: Square) -> usize {
        square.row as usize * self.columns as usize + square.column as usize
    }

    /// As a constant, the rules cost the inner loops only one test.
    #[inline(always)]
    fn lines(&self, square: Square) -> [u32; 4] {
        match self.moves.wraps {
            true => rules::lines(&const { Moves::QUEEN.torus() }, square, self.columns),
            false => rules::lines(&Moves::QUEEN, square, self.columns),
        }
    }

    /// It takes a square off the board too.
    #[inline(always)]
    fn has(&self, square: Square) -> bool {
        square.row < self.rows
            && square.column < self.columns
            && self.squares.has(self.index(square))
    }

    /// Frees `square`, and returns how many free squares share a line with it.
    #[inline(always)]
    fn insert(&mut self, square: Square) -> i64 {
        self.squares.insert(self.index(square));
        let (lines, mut others) = (self.lines(square), 0);
        for (counts, line) in self.on_line.iter_mut().zip(lines) {
            others += i64::from(counts[line as usize]);
            counts[line as usize] += 1;
        }
        others
    }

    /// Does nothing unless `square` is free.
    #[inline(always)]
    fn remove(&mut self, square: Square) {
        if !self.has(square) {
            return;
        }
        self.squares.remove(self.index(square));
        self.trail.push([square.row as u16, square.column as u16]);
        let is_plain = !self.moves.wraps && !self.moves.has_others();
        let mut attacks = if is_plain { 0 } else { self.off_line_attacks(square) };
        let lines = self.lines(square);
        for (counts, line) in self.on_line.iter_mut().zip(lines) {
            counts[line as usize] -= 1;
            attacks += i64::from(counts[line as usize]);
        }
        self.tally.squares -= 1;
        self.tally.attacking -= attacks;
    }

    /// The correction for the rules: how many more free squares `square` attacks than the counts of
    /// its lines say.
    fn off_line_attacks(&self, square: Square) -> i64 {
        let side = self.columns;
        if self.moves.wraps && side.is_multiple_of(2) {
            let opposite = |line: u32| (line + side / 2) % side;
            return -i64::from(
                self.has(Square::new(opposite(square.row), opposite(square.column))),
            );
        }
        self.reach.from(square).filter(|&to| self.has(to)).count() as i64
    }
}
