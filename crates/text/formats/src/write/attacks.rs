//! The lines that show which queens attack each other.

use bezzel_runtime::{Attack, Board, Square, board, rules};

/// A line between two queens that attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttackLine {
    /// The two queens, in order.
    pub queens: [Square; 2],
    /// How they attack each other.
    pub attack: Attack,
    columns: u32,
}

/// The lines between those of `queens` that lie on `board` and attack each other. Of three or more
/// on one row, column or diagonal, only neighbours are joined, which draws the same picture in linear space.
pub fn attack_lines(board: &Board, queens: &[Square]) -> Vec<AttackLine> {
    let (queens, columns, mut lines) =
        (on_board(board, queens.to_vec()), board.columns(), Vec::new());
    let joined = |queens, attack| AttackLine { queens, attack, columns };
    let (moves, reach) = (board.moves(), board::reach(board));
    for (family, attack) in rules::families(moves) {
        let line = |queen: Square| rules::lines(moves, queen, columns)[family];
        let mut sorted = queens.clone();
        sorted.sort_by_key(|&queen| line(queen));
        let neighbours = sorted.array_windows().filter(|&&[a, b]| line(a) == line(b));
        lines.extend(neighbours.map(|&pair| joined(pair, attack)));
    }
    for &queen in &queens {
        let hits = reach
            .from(queen)
            .chain(board::held_by_region(board, queen))
            .filter(|to| *to > queen && queens.binary_search(to).is_ok());
        lines.extend(
            hits.filter_map(|to| Some(joined([queen, to], board::attack(board, queen, to)?))),
        );
    }
    lines
}

/// Those of `queens` that lie on `board`, in order, and each once.
pub(super) fn on_board(board: &Board, mut queens: Vec<Square>) -> Vec<Square> {
    queens.retain(|queen| queen.row < board.rows() && queen.column < board.columns());
    queens.sort_unstable();
    queens.dedup();
    queens
}

impl AttackLine {
    /// SVG path data from centre to centre, where a square is one unit and the board's top left
    /// corner is the origin. On a torus, a diagonal may leave by one edge and come back by the other.
    pub fn svg_path(&self) -> String {
        let [[x, y], [end_x, end_y]] =
            self.queens.map(|queen| [queen.column, queen.row].map(|at| f64::from(at) + 0.5));
        let width = f64::from(self.columns);
        let (exit, entry) = match self.attack {
            Attack::FallingDiagonal if end_x < x => (width, 0.0),
            Attack::RisingDiagonal if end_x > x => (0.0, width),
            _ => return format!("M{x} {y}L{end_x} {end_y}"),
        };
        let edge_y = y + (exit - x).abs();
        format!("M{x} {y}L{exit} {edge_y}M{entry} {edge_y}L{end_x} {end_y}")
    }
}
