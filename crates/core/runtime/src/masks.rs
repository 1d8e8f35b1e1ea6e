//! A board of up to 64 × 64 as one 64-bit mask per row, which is the input of row-by-row search.

use crate::board::{require_no_regions, require_side};
use crate::rules::Step;
use crate::{Board, Error, Moves, Rules, Square};

/// The longest side that fits a word.
pub const MAX_SIDE: u32 = 64;

/// A word with its lowest `count` bits set, for `count` up to 64.
#[inline]
pub const fn low_bits(count: u32) -> u64 {
    if count == 0 { 0 } else { u64::MAX >> (64 - count) }
}

/// The positions of the set bits, lowest first.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(position)
    })
}

/// The squares where a queen may stand. A placed queen is the only open square of a required row.
///
/// This is the fastest form for backtracking row by row: one AND with the attacked columns gives
/// all of a row's candidates, where a [`Board`] needs a set lookup for each square. It is also
/// cheap to copy, as cutting a search into pieces does. The price is the limit of 64 on a side.
#[derive(Clone, Debug)]
pub struct Masks {
    /// For each row, bit `c` is set if column `c` is open.
    pub open: Vec<u64>,
    /// Bit `r` is set if row `r` cannot be left empty.
    pub required: u64,
    /// The board's width.
    pub columns: u32,
    /// How many queens a solution has.
    pub queens: u32,
    /// How they attack.
    pub moves: Moves,
}

impl Masks {
    /// The masks of `board`.
    ///
    /// # Errors
    ///
    /// If a side is over [`MAX_SIDE`], or it has regions.
    pub fn new(board: &Board) -> Result<Self, Error> {
        require_no_regions(board, "a search row by row")?;
        Self::without_regions(board)
    }

    /// The same, but it leaves out any regions. The masks may then have more solutions.
    pub fn without_regions(board: &Board) -> Result<Self, Error> {
        let (rows, columns) = (board.rows(), board.columns());
        require_side(board, MAX_SIDE, "searching with bitmasks")?;
        let open = vec![low_bits(columns); rows as usize];
        let required = if board.queens() >= rows { low_bits(rows) } else { 0 };
        let mut masks =
            Self { open, required, columns, queens: board.queens(), moves: *board.moves() };
        for square in board.blocked() {
            masks.open[square.row as usize] &= !(1 << square.column);
        }
        if board.excluded().len() > 0 {
            masks.retain(|square| board.allows(square));
        }
        if board.placed().len() > 0 {
            let attacks = AttackTable::new(&masks);
            board.placed().for_each(|queen| masks.place(queen, &attacks));
        }
        Ok(masks)
    }

    /// Requires the row of `queen`, and closes all that it attacks.
    pub(crate) fn place(&mut self, queen: Square, attacks: &AttackTable) {
        self.required |= 1 << queen.row;
        let own = self.open[queen.row as usize] & 1 << queen.column;
        self.open.iter_mut().zip(attacks.of(queen)).for_each(|(open, attacked)| *open &= !attacked);
        self.open[queen.row as usize] = own;
    }

    fn retain(&mut self, keep: impl Fn(Square) -> bool) {
        for (open, row) in self.open.iter_mut().zip(0..) {
            for column in ones(*open).filter(|&column| !keep(Square::new(row, column))) {
                *open ^= 1 << column;
            }
        }
    }

    /// How many rows a solution leaves empty, or `None` if the queens cannot fit.
    pub fn spare_rows(&self) -> Option<u32> {
        (self.open.len() as u32).checked_sub(self.queens).filter(|_| self.queens <= self.columns)
    }

    /// The same board, with its first required rows restricted to the columns in `prefix`.
    pub fn with_prefix(&self, prefix: &[u64]) -> Self {
        let mut masks = self.clone();
        ones(self.required).zip(prefix).for_each(|(row, open)| masks.open[row as usize] &= open);
        masks
    }

    /// Converts back to a [`Board`] with the same solutions. A `Board` can require a single row
    /// only by placing its queen, so either all rows must be required, or only rows with one open
    /// square.
    ///
    /// # Errors
    ///
    /// If the rules do not fit the shape. That cannot happen if the masks came from a board.
    pub fn to_board(&self) -> Result<Board, Error> {
        let mut board = Board::rectangle(self.open.len() as u32, self.columns)?;
        board.set_rules(Rules(self.moves))?.set_queens(self.queens);
        for (&open, row) in self.open.iter().zip(0..) {
            if self.required >> row & 1 == 1 && open.is_power_of_two() {
                board.place(Square::new(row, open.trailing_zeros()))?;
                continue;
            }
            for column in ones(low_bits(self.columns) & !open) {
                board.block(Square::new(row, column))?;
            }
        }
        Ok(board)
    }

    /// Whether a reflection from left to right leaves the open squares and the rules as they are.
    pub fn is_own_mirror_image(&self) -> bool {
        let is_kept = |&open: &u64| open.reverse_bits().unbounded_shr(64 - self.columns) == open;
        self.moves.has_mirror() && self.open.iter().all(is_kept)
    }

    /// Uses symmetry to search less. Returns boards with multipliers, such that the sum of count
    /// times multiplier is this board's count. For example, the empty 8 × 8 board becomes one with
    /// its first queen in the left half, counted twice.
    pub fn reduce_by_symmetry(&self) -> Vec<(Self, u32)> {
        let width = self.columns;
        let are_rows_plain = || self.open.iter().all(|&open| open == 0 || open == low_bits(width));
        let has_rows = self.required.count_ones() >= 2;
        let (mirrors, slides) = (
            has_rows && self.is_own_mirror_image(),
            has_rows && self.moves.wraps && are_rows_plain(),
        );
        let starts = bezzel_rules::starts(width, mirrors, slides);
        starts.into_iter().map(|start| (self.with_prefix(&start.rows), start.copies)).collect()
    }
}

/// What a queen attacks in each row of a board, its own square included.
#[derive(Clone, Debug)]
pub struct AttackTable {
    /// For each number of rows down, from the most negative, the columns that a queen in column 0
    /// attacks there. Those to its left are in the lower half of the number.
    reached: Vec<u128>,
}

impl AttackTable {
    /// For the shape and the rules of `masks`.
    pub fn new(Masks { open, columns, moves, .. }: &Masks) -> Self {
        let (rows, width) = (open.len() as i32, *columns as i32);
        let on_lines = |down: i32| -> u128 {
            let around = down - down.signum() * width;
            let lines = [0, down, -down, around, -around].into_iter().filter(|it| it.abs() < width);
            let attacks =
                |&across: &i32| moves.attack_on_line(Step { down, across }, *columns).is_some();
            lines
                .filter(attacks)
                .fold(if down == 0 { u128::MAX } else { 0 }, |all, at| all | 1 << (64 + at))
        };
        let mut reached: Vec<u128> = (1 - rows..rows).map(on_lines).collect();
        for Step { down, across } in moves.other_steps(rows as u32, *columns) {
            reached[(rows - 1 + down) as usize] |= 1 << (64 + across);
        }
        Self { reached }
    }

    /// For each row from the top, the columns that `queen` attacks, and some past the last.
    #[inline]
    pub fn of(&self, queen: Square) -> impl Iterator<Item = u64> {
        let rows = self.reached.len().div_ceil(2);
        let reached = &self.reached[rows - 1 - queen.row as usize..][..rows];
        reached.iter().map(move |reached| (reached << queen.column >> 64) as u64)
    }
}
