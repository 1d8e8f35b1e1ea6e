//! A partly filled board, for testing single squares quickly.

use bezzel_runtime::bits::Bits;
use bezzel_runtime::rules::{self, Reach};
use bezzel_runtime::{Board, Diagonal, Square, board};

use crate::solve::solution::EMPTY;

/// The queens so far, which never attack each other, and where a further one may stand.
///
/// It tests a square, and adds or removes a queen, with a few bit operations, and its memory is
/// linear in the side. That is what local search needs on boards with millions of rows. `Board`
/// would have to look through its queens, `Masks` stops at a side of 64, and `Problem` stores every
/// open square.
#[derive(Clone)]
pub(crate) struct Frame<'a> {
    pub(crate) board: &'a Board,
    /// For each row, its queen's column or [`EMPTY`].
    pub(crate) columns: Vec<u32>,
    diagonals: [Bits; 2],
    pub(crate) reach: Reach,
    /// Whether `admits` must also ask the board, because it has blocked squares, regions or excluded
    /// diagonals that the bits in `diagonals` do not record.
    looks_up: bool,
}

impl<'a> Frame<'a> {
    /// The placed queens of `board`, which must not be in conflict.
    pub(crate) fn new(board: &'a Board) -> Self {
        let are_diagonals_plain = board.moves().has_diagonals() && !board.moves().wraps;
        let mut frame = Self {
            board,
            columns: vec![EMPTY; board.rows() as usize],
            diagonals: [(); 2].map(|()| Bits::empty((board.rows() + board.columns()) as usize)),
            reach: board::reach(board),
            looks_up: board.blocked().len() > 0
                || board.regions().is_some()
                || !are_diagonals_plain && board.excluded().len() > 0,
        };
        for diagonal in board.excluded().filter(|_| are_diagonals_plain) {
            match diagonal {
                Diagonal::Rising(sum) => frame.diagonals[0].insert(sum as usize),
                Diagonal::Falling(difference) => frame.diagonals[1]
                    .insert((difference + i64::from(board.columns()) - 1) as usize),
                _ => frame.looks_up = true,
            }
        }
        board.placed().for_each(|queen| frame.put(queen));
        frame
    }

    /// The numbers of the rising and the falling diagonal through `square`.
    #[inline]
    pub(crate) fn diagonals_of(&self, square: Square) -> [u32; 2] {
        let [_, _, rising, falling] =
            rules::lines(self.board.moves(), square, self.board.columns());
        [rising, falling]
    }

    /// Whether a queen may go on `square`, given that its row and column have none.
    #[inline]
    pub(crate) fn admits(&self, square: Square) -> bool {
        let [rising, falling] = self.diagonals_of(square);
        // A step off the board leads to no row, or to a column that no queen has.
        let has_queen = |near: Square| {
            self.columns.get(near.row as usize) == Some(&near.column) && near.column != EMPTY
        };
        let crossed =
            self.diagonals[0].has(rising as usize) | self.diagonals[1].has(falling as usize);
        !(crossed
            || self.looks_up && (!self.board.allows(square) || self.has_queen_in_region(square))
            || self.reach.steps.iter().any(|&step| has_queen(rules::stepped(square, step))))
    }

    /// Only the board's own queens count, since local search gets no board as small as these.
    fn has_queen_in_region(&self, square: Square) -> bool {
        self.board
            .regions()
            .is_some_and(|it| self.board.placed().any(|queen| it.of(queen) == it.of(square)))
    }

    #[inline]
    pub(crate) fn put(&mut self, queen: Square) {
        let [rising, falling] = self.diagonals_of(queen);
        self.diagonals[0].insert(rising as usize);
        self.diagonals[1].insert(falling as usize);
        self.columns[queen.row as usize] = queen.column;
    }

    /// Puts a queen on `square` if the frame [`admits`](Self::admits) it, and says whether it did.
    #[inline]
    pub(crate) fn try_put(&mut self, square: Square) -> bool {
        let admitted = self.admits(square);
        if admitted {
            self.put(square);
        }
        admitted
    }

    /// Takes the queen off `row`, and returns where it stood.
    #[inline]
    pub(crate) fn lift(&mut self, row: u32) -> Square {
        let queen = Square::new(row, std::mem::replace(&mut self.columns[row as usize], EMPTY));
        let [rising, falling] = self.diagonals_of(queen);
        self.diagonals[0].remove(rising as usize);
        self.diagonals[1].remove(falling as usize);
        queen
    }

    pub(crate) fn free_rows(&self) -> impl Iterator<Item = u32> {
        (0..self.board.rows()).filter(|&row| self.columns[row as usize] == EMPTY)
    }

    pub(crate) fn free_columns(&self) -> Vec<u32> {
        let mut taken = Bits::empty(self.board.columns() as usize);
        self.columns
            .iter()
            .filter(|&&column| column != EMPTY)
            .for_each(|&column| taken.insert(column as usize));
        let mut free = Vec::with_capacity(self.board.columns() as usize);
        free.extend((0..self.board.columns()).filter(|&column| !taken.has(column as usize)));
        free
    }

    /// How many queens are still to be placed.
    pub(crate) fn missing(&self) -> usize {
        self.board.queens() as usize
            - self.columns.iter().filter(|&&column| column != EMPTY).count()
    }
}
