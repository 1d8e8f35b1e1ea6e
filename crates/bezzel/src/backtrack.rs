//! Cuts a backtracking search into pieces by its first rows. Threads, progress and cancellation
//! all act between pieces, so the engines themselves need none of them.

use bezzel_runtime::Threads;
use bezzel_runtime::generic::Prefixes;
use bezzel_runtime::masks::Masks;

use crate::{Control, Error};

/// Roughly how many nodes a search visits in each row, with no look-ahead.
pub(crate) fn expected_nodes(masks: &Masks) -> impl Iterator<Item = f64> {
    let (rows, width) = (masks.open.len() as f64, f64::from(masks.columns.max(1)));
    let filled = (f64::from(masks.queens) / rows).min(1.0);
    let (mut nodes, mut queens) = (1.0, 0.0);
    masks.open.iter().enumerate().map(move |(row, open)| {
        // A placed queen's attacks are already out of the masks.
        if open.is_power_of_two() && masks.required >> row & 1 == 1 {
            return nodes;
        }
        // Each queen above takes a column, and its diagonals are fitted to the empty board.
        let taken = queens / width;
        let free = (1.0 - taken).max(0.0) * (-taken * (2.05 - 0.6 * taken)).exp();
        nodes *=
            f64::from(open.count_ones()) * free + if filled < 1.0 { 1.0 - filled } else { 0.0 };
        queens += filled;
        nodes
    })
}

/// The pieces of a search in lexicographic order, each with its share of the whole.
pub(crate) struct Pieces {
    masks: Masks,
    prefixes: Prefixes,
    done: f64,
}

impl Pieces {
    /// Pieces of about `most_nodes` each.
    pub(crate) fn new(masks: Masks, most_nodes: f64) -> Self {
        let nodes: Vec<f64> = expected_nodes(&masks).collect();
        let (mut depth, mut prefixes) = (0, 1.0f64);
        while nodes[depth..].iter().sum::<f64>() > most_nodes * prefixes {
            prefixes = nodes[depth];
            depth += 1;
        }
        Self { prefixes: Prefixes::new(masks.clone(), depth), masks, done: 0.0 }
    }
}

impl Iterator for Pieces {
    type Item = (Masks, f64);

    fn next(&mut self) -> Option<Self::Item> {
        let piece = self.masks.with_prefix(self.prefixes.advance()?);
        let before = std::mem::replace(&mut self.done, self.prefixes.share_done());
        Some((piece, self.done - before))
    }
}

/// Counts `masks` with `engine`, which takes about `node_seconds` for each expected node.
pub(crate) fn count(
    masks: &Masks,
    engine: impl Fn(&Masks) -> u128 + Sync,
    node_seconds: f64,
    threads: Threads,
    control: &Control,
) -> Result<u128, Error> {
    const LONGEST_PIECE: f64 = 0.02;
    let parts = masks.reduce_by_symmetry();
    let nodes = |masks: &Masks| expected_nodes(masks).sum::<f64>().max(1.0);
    let all_nodes: f64 = parts.iter().map(|(part, _)| nodes(part)).sum();
    let most_nodes = match threads.count() {
        1 => LONGEST_PIECE / node_seconds,
        count => (LONGEST_PIECE / node_seconds).min(all_nodes / (16 * count) as f64),
    };
    let pieces = parts.into_iter().flat_map(|(part, weight)| {
        let part_share = nodes(&part) / all_nodes;
        Pieces::new(part, most_nodes).map(move |(piece, share)| (piece, weight, share * part_share))
    });
    let sums = threads.share(pieces, |pieces| {
        let mut sum = 0;
        for (piece, weight, share) in pieces {
            control.checkpoint()?;
            sum += u128::from(weight) * engine(&piece);
            control.advance(share);
        }
        Ok::<_, Error>(sum)
    })?;
    Ok(sums.into_iter().sum())
}
