//! Counts the pairs of queens that attack each other, which is the cost in a local search.

use bezzel_runtime::board::held_by_region;
use bezzel_runtime::{Square, rules};

use super::verdict::{Fault, Verdict};

/// How many pairs of queens attack each other, whatever stands between them, or why the placement
/// does not fit its board.
pub(super) fn conflicts(Verdict { claim, board, .. }: Verdict<'_>) -> Result<u64, Fault> {
    let (queens, rows, columns) = (Vec::from_iter(claim.queens()), board.rows(), board.columns());
    let outlier = queens.iter().position(|it| it.row >= rows || it.column >= columns);
    let off_board = outlier.map(|index| Fault::OffBoard { queen: index + 1, rows, columns });
    Fault::of_shape(claim, board).or(off_board).map_or(Ok(()), Err)?;
    let (moves, reach) = (board.moves(), bezzel_runtime::board::reach(board));
    let lines = |at: &Square| rules::lines(moves, *at, columns).map(u64::from);
    let pairs_with_same = |key: &dyn Fn([u64; 4]) -> u64| -> u64 {
        let mut keys: Vec<u64> = queens.iter().map(lines).map(key).collect();
        keys.sort_unstable();
        keys.chunk_by(u64::eq).map(|same| same.len() as u64).map(|k| k * (k - 1) / 2).sum()
    };
    // Two queens on one square share all lines, and count as one pair. On a torus, two others can
    // share both diagonals.
    let on_one_square = pairs_with_same(&|[row, column, ..]| row << 32 | column);
    let on_family = |(family, _)| pairs_with_same(&|lines| lines[family]) - on_one_square;
    let mut on_lines = on_one_square + rules::families(moves).map(on_family).sum::<u64>();
    if moves.has_diagonals() {
        on_lines -=
            pairs_with_same(&|[.., rising, falling]| rising << 32 | falling) - on_one_square;
    }
    let standing_on =
        |at: Square| queens.partition_point(|&it| it <= at) - queens.partition_point(|&it| it < at);
    let off_lines: usize = queens
        .iter()
        .flat_map(|&queen| reach.from(queen).chain(held_by_region(board, queen)))
        .map(standing_on)
        .sum();
    Ok(on_lines + off_lines as u64 / 2)
}
