//! A rough model of a backtracking search's size. It is used to forecast times, to pick the engine
//! for `Engine::Auto`, and to cut work into pieces. A poor prediction costs time, but never changes
//! an answer.

use crate::Moves;
use crate::masks::Masks;

/// The expected number of nodes at each depth of a plain row-by-row search: entry `k` is how often
/// it places queen number `k`. The last entry thus estimates the number of solutions.
pub fn expected_nodes(masks: &Masks) -> Vec<f64> {
    let (rows, queens) = (masks.open.len(), masks.queens as usize);
    let Some(spare) = rows.checked_sub(queens) else { return Vec::new() };
    // For each number of queens, the ways to have that many in the rows so far.
    let mut ways = [0.0; 65];
    ways[0] = 1.0;
    let (mut nodes, mut placed) = (vec![0.0; queens], 0);
    for (row, open) in masks.open.iter().enumerate() {
        let required = masks.required >> row & 1 == 1;
        // A placed queen's attacks are already out of the masks.
        let left = free_share(&masks.moves, masks.columns, placed).max(f64::MIN_POSITIVE);
        let is_placed = required && open.is_power_of_two();
        for above in (row.saturating_sub(spare)..queens.min(row + 1)).rev() {
            let free = if is_placed {
                1.0
            } else {
                free_share(&masks.moves, masks.columns, above.max(placed)) / left
            };
            let children = ways[above] * f64::from(open.count_ones()) * free;
            nodes[above] += children;
            ways[above + 1] += children;
            if required {
                ways[above] = 0.0;
            }
        }
        placed += usize::from(is_placed);
    }
    nodes
}

/// The expected number of nodes that a count visits. Where rows may stay empty, the count handles
/// all of a row's squares for the last queen with one popcount, so they make one node.
pub fn nodes_of_count(masks: &Masks) -> f64 {
    let mut nodes = expected_nodes(masks);
    if let Some(last) = nodes.last_mut().filter(|_| (masks.queens as usize) < masks.open.len()) {
        *last /= (f64::from(masks.columns)
            * free_share(&masks.moves, masks.columns, masks.queens as usize - 1))
        .max(1.0);
    }
    nodes.iter().sum()
}

/// The share of a row that this many queens above it leave unattacked.
pub fn free_share(moves: &Moves, columns: u32, queens: usize) -> f64 {
    let width = f64::from(columns.max(1));
    let taken = (queens as f64 / width).min(1.0);
    // The slanted lines through a square, each by its length against a diagonal's, and the leaps
    // that reach it from above.
    let (mut lines, mut leaps) = (f64::from(u8::from(moves.rising) + u8::from(moves.falling)), 0.0);
    for other in moves.others() {
        let directions = other.directions().count() as f64;
        match other.rides {
            true if moves.wraps => lines += directions,
            true => lines += directions / f64::from(other.long),
            false if queens > 0 => leaps += directions,
            false => {}
        }
    }
    // Fitted to the empty board, whose diagonals run off its sides.
    let slanted = if moves.wraps { (1.0 - taken).ln() } else { -taken * (1.025 - 0.3 * taken) };
    // On a full torus the logarithm is infinite, and times no lines it would be NaN.
    (1.0 - taken) * (lines * slanted.max(f64::MIN / 1e3) - 0.825 * leaps / width).exp()
}
