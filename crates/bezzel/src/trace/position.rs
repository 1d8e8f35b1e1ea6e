//! The queens that a search has put down, and how many attack each square.

use std::sync::Arc;

use bezzel_runtime::rules::Step;
use bezzel_runtime::{Board, Grid, Square, board};

/// What a blocked square has in place of 0 attackers. It is more than any board has queens.
const BLOCKED: u32 = 1 << 31;

#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub(crate) board: Arc<Board>,
    /// The search's queens in the order that they were put down, without the board's own.
    pub(crate) queens: Vec<Square>,
    rows: Vec<Row>,
    /// For each distance in rows, from the furthest upward, how far to the right a queen attacks.
    reached: Vec<Vec<i32>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// How many queens attack each square. One more entry takes the attacks that miss.
    attackers: Vec<u32>,
    /// How many squares are neither attacked nor blocked.
    pub(crate) free: u32,
}

impl Row {
    pub(crate) fn is_free(&self, column: u32) -> bool {
        self.attackers[column as usize] == 0
    }

    /// How many queens attack the square, or `None` if it is blocked.
    pub(crate) fn attackers(&self, column: u32) -> Option<u32> {
        Some(self.attackers[column as usize]).filter(|&count| count < BLOCKED)
    }
}

impl Position {
    /// The position with only the board's own queens, and the rows that they leave empty.
    pub(crate) fn new(board: &Board) -> (Self, Vec<u32>) {
        let start = |square| if board.allows(square) { 0 } else { BLOCKED };
        let row = |attackers: &[u32]| Row {
            attackers: [attackers, &[BLOCKED]].concat(),
            free: attackers.iter().filter(|&&count| count == 0).count() as u32,
        };
        let rows =
            Grid::from_fn(board.rows(), board.columns(), start).iter_rows().map(row).collect();
        let (height, width) = (board.rows() as i32, board.columns() as i32);
        let mut reached = vec![Vec::new(); 2 * height as usize];
        let lines = (1 - height..height)
            .flat_map(|down| [0, down, -down].map(|across| Step { down, across }));
        let lines =
            lines.filter(|&step| board.moves().attack_on_line(step, board.columns()).is_some());
        for Step { down, across } in lines.chain(board::reach(board).steps) {
            let across = if board.moves().wraps { across.rem_euclid(width) } else { across };
            let in_row = &mut reached[(height - 1 + down) as usize];
            if !in_row.contains(&across) {
                in_row.push(across);
            }
        }
        let mut position =
            Self { board: Arc::new(board.clone()), queens: Vec::new(), rows, reached };
        let is_empty = |&row: &u32| board.placed().all(|queen| queen.row != row);
        let empty: Vec<u32> = (0..board.rows()).filter(is_empty).collect();
        board.placed().for_each(|queen| position.count_attacks(queen, &empty, 1));
        (position, empty)
    }

    pub(crate) fn row(&self, row: u32) -> &Row {
        &self.rows[row as usize]
    }

    /// How many more queens a solution needs.
    pub(crate) fn missing(&self) -> usize {
        self.board.queens() as usize - self.board.placed().len() - self.queens.len()
    }

    /// Adds `queen`. Only `rows` learn of its attacks, since the search looks at no others.
    pub(crate) fn put(&mut self, queen: Square, rows: &[u32]) {
        self.queens.push(queen);
        self.count_attacks(queen, rows, 1);
    }

    /// Takes off the last queen, which was [`put`](Self::put) with the same `rows`.
    pub(crate) fn lift(&mut self, rows: &[u32]) -> Option<Square> {
        let queen = self.queens.pop()?;
        self.count_attacks(queen, rows, -1);
        Some(queen)
    }

    /// Moves queen number `index` to another square of its row.
    pub(crate) fn shift(&mut self, index: usize, to: Square, rows: &[u32]) {
        let from = std::mem::replace(&mut self.queens[index], to);
        self.count_attacks(from, rows, -1);
        self.count_attacks(to, rows, 1);
    }

    fn count_attacks(&mut self, queen: Square, rows: &[u32], change: i32) {
        let width = self.board.columns();
        let lap = if self.board.moves().wraps { width } else { 0 };
        for &row in rows.iter().filter(|&&row| row != queen.row) {
            let reached = &self.reached[self.rows.len() - 1 + row as usize - queen.row as usize];
            let Row { attackers, free } = &mut self.rows[row as usize];
            for &across in reached {
                // An attack that misses goes to the last entry, so that it needs no branch.
                let column = queen.column.wrapping_add_signed(across);
                let count =
                    &mut attackers[column.min(column.wrapping_sub(lap)).min(width) as usize];
                let after = count.wrapping_add_signed(change);
                *free = *free + u32::from(after == 0) - u32::from(*count == 0);
                *count = after;
            }
        }
        for Square { row, column } in
            board::held_by_region(&self.board, queen).filter(|it| rows.contains(&it.row))
        {
            let Row { attackers, free } = &mut self.rows[row as usize];
            let (before, count) = (attackers[column as usize], &mut attackers[column as usize]);
            *count = before.wrapping_add_signed(change);
            *free = *free + u32::from(*count == 0) - u32::from(before == 0);
        }
    }
}
