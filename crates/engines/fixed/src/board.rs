//! The board that a generated solver of one size takes.

use bezzel_runtime::board::on_board;
use bezzel_runtime::masks::low_bits;
use bezzel_runtime::{Board, Error, Square};

/// A board for a solver made by [`solver!`](crate::solver). `FixedBoard<8>` is for eight queens on
/// 8 × 8, and `FixedBoard<6, 9, 4>` for four queens on 6 rows and 9 columns. Sides go from 1 to 32.
///
/// ```
/// # extern crate bezzel_fixed as bezzel;
/// # use bezzel::FixedBoard;
/// # use bezzel_runtime::Square;
/// bezzel::solver!(mod eight, size = 8);
///
/// # fn main() -> Result<(), bezzel::Error> {
/// let mut board = FixedBoard::new();
/// board.block(Square::new(0, 0))?;
/// assert_eq!(eight::count(&board), 88);
///
/// // Boards with different prefixes share no solution, so each can go to its own thread.
/// assert_eq!(eight::count(&board.with_prefix(&[1, 3])?), 1);
/// # Ok(()) }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FixedBoard<const N: usize, const COLUMNS: usize = N, const QUEENS: usize = N> {
    open: [u32; N],
    /// Bit `r` is set if row `r` cannot stay empty.
    required: u32,
}

impl<const N: usize, const COLUMNS: usize, const QUEENS: usize> FixedBoard<N, COLUMNS, QUEENS> {
    /// The empty board.
    pub const fn new() -> Self {
        const { assert!(N >= 1 && N <= 32 && COLUMNS >= 1 && COLUMNS <= 32, "sizes go from 1 to 32") };
        let required = if QUEENS >= N { low_bits(N as u32) as u32 } else { 0 };
        Self { open: [low_bits(COLUMNS as u32) as u32; N], required }
    }

    /// Keeps queens off `square`. Attacks still pass through it.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn block(&mut self, square: Square) -> Result<&mut Self, Error> {
        *self.row_of(square)? &= !(1 << square.column);
        Ok(self)
    }

    /// Puts a queen on `square`, which every solution keeps.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn place(&mut self, square: Square) -> Result<&mut Self, Error> {
        *self.row_of(square)? &= 1 << square.column;
        self.required |= 1 << square.row;
        Ok(self)
    }

    /// This board with a queen placed in each of its first rows, in these columns.
    ///
    /// # Errors
    ///
    /// If one of those squares is off the board.
    pub fn with_prefix(mut self, columns: &[u32]) -> Result<Self, Error> {
        for (&column, row) in columns.iter().zip(0..) {
            self.place(Square::new(row, column))?;
        }
        Ok(self)
    }

    fn row_of(&mut self, square: Square) -> Result<&mut u32, Error> {
        on_board(&Board::rectangle(N as u32, COLUMNS as u32)?, square)?;
        Ok(&mut self.open[square.row as usize])
    }
}

/// For each row of `board`, bit `c` is set if column `c` is open.
#[inline]
pub fn open_squares<const N: usize, const COLUMNS: usize, const QUEENS: usize>(
    board: &FixedBoard<N, COLUMNS, QUEENS>,
) -> [u32; N] {
    board.open
}

/// Bit `r` is set if row `r` of `board` cannot stay empty.
#[inline]
pub fn required_rows<const N: usize, const COLUMNS: usize, const QUEENS: usize>(
    board: &FixedBoard<N, COLUMNS, QUEENS>,
) -> u32 {
    board.required
}

/// The inverse of [`open_squares`].
#[inline]
pub fn from_masks<const N: usize>(open: &[u64]) -> FixedBoard<N> {
    FixedBoard { open: std::array::from_fn(|row| open[row] as u32), ..FixedBoard::new() }
}

impl<const N: usize, const COLUMNS: usize, const QUEENS: usize> Default
    for FixedBoard<N, COLUMNS, QUEENS>
{
    fn default() -> Self {
        Self::new()
    }
}
