//! A rough model of a backtracking search's size. It is used to forecast times, to pick the engine
//! for `Engine::Auto`, and to cut work into pieces. A poor prediction costs time, but never changes
//! an answer.

use crate::masks::{AttackTable, Masks, ones};
use crate::{Moves, Square};

/// The expected number of nodes at each depth of a plain row-by-row search: entry `k` is how often
/// it places queen number `k`. The last entry thus estimates the number of solutions.
pub fn expected_nodes(masks: &Masks) -> Vec<f64> {
    let (rows, queens) = (masks.open.len(), masks.queens as usize);
    let Some(spare) = rows.checked_sub(queens) else { return Vec::new() };
    // For each number of queens, the ways to have that many in the rows so far.
    let mut ways = [0.0; 65];
    ways[0] = 1.0;
    let (mut nodes, mut placed) = (vec![0.0; queens], 0);
    // The columns that are open in several rows. A queen that is placed has its column to itself.
    let shared =
        masks.open.iter().fold((0, 0), |(once, twice), open| (once | open, twice | once & open)).1;
    for (row, open) in masks.open.iter().enumerate() {
        let required = masks.required >> row & 1 == 1;
        // A placed queen's attacks are already out of the masks.
        let left = free_share(&masks.moves, masks.columns, placed).max(f64::MIN_POSITIVE);
        let is_placed = required && open.is_power_of_two() && open & shared == 0;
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

/// The same as [`expected_nodes`], by Knuth's method: each of some random paths stands for all its
/// siblings. That takes some tens of microseconds, but suits any rules. A board is given up if one of
/// the next `rows_ahead` rows needs a queen and has no square.
pub fn sampled_nodes(masks: &Masks, rows_ahead: usize) -> Vec<f64> {
    const PATHS: u32 = 100;
    let (attacks, rng) = (AttackTable::new(masks), &mut fastrand::Rng::with_seed(0));
    let (mut nodes, mut open) = (vec![0.0; masks.queens as usize], Vec::new());
    for _ in 0..masks.spare_rows().map_or(0, |_| PATHS) {
        let (mut placed, mut siblings) = (0, 1.0 / f64::from(PATHS));
        open.clone_from(&masks.open);
        for row in 0..open.len() {
            let (left, missing, free) = (open.len() - row, nodes.len() - placed, open[row]);
            let may_be_empty = masks.required >> row & 1 == 0 && left > missing;
            let chance = if !may_be_empty {
                1.0
            } else if free == 0 {
                0.0
            } else {
                missing as f64 / left as f64
            };
            if missing == 0
                || left == missing && open[row..].iter().take(rows_ahead.max(1)).any(|&it| it == 0)
            {
                break;
            }
            nodes[placed] += siblings * f64::from(free.count_ones() + u32::from(may_be_empty));
            if rng.f64() >= chance {
                siblings /= 1.0 - chance;
                continue;
            }
            let Some(column) = ones(free).nth(rng.usize(..free.count_ones().max(1) as usize))
            else {
                break;
            };
            let attacked = attacks.of(Square::new(row as u32, column));
            open.iter_mut().zip(attacked).for_each(|(open, attacked)| *open &= !attacked);
            (placed, siblings) = (placed + 1, siblings * f64::from(free.count_ones()) / chance);
        }
    }
    nodes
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
