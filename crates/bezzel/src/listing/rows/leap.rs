//! Gets near a place in a listing by counting.
//!
//! To reach the millionth solution, count whole pieces and add up, until the next piece holds that
//! rank. Then cut that piece and repeat.
//!
//! Counting the first part of a piece gives the rank at the cut. If the rank at the piece's end is
//! known, counting the second part gives it too, so the smaller part is counted. Every rank that is
//! found stays on the agenda, for later goals.

use bezzel_runtime::Error;
use bezzel_runtime::agenda::Piece;
use bezzel_runtime::masks::Masks;
use bezzel_shapes::Goal;

use super::{Method, RowSearch};

/// Near a goal, a piece this small is listed and no longer counted.
const NEAR_NODES: f64 = 1e5;

/// A piece this large is cut one square at a time. The `split` counting engine gets much faster
/// with a placed queen, but no faster on a row that still has a few open squares.
const SPLIT_NODES: f64 = 1e9;

/// A guess at a piece's solutions may be short by this factor.
const MARGIN: f64 = 1.25;

/// If a piece is its own mirror image and the goal lies more than this share into it, the whole
/// piece is counted. By symmetry, that also gives the rank at its middle.
const MIRROR_DEPTH: f64 = 0.2;

/// The model overestimates the solutions by a factor of e^(this × queens). Fitted to the counts of
/// the empty boards of sizes 12 to 24.
const EXCESS_A_QUEEN: f64 = 0.11;

impl RowSearch {
    /// Skips whole pieces that come before `goal` by counting them, and returns how many solutions
    /// they have. `start` is the rank of the next solution.
    pub(crate) fn leap(&mut self, goal: Goal<'_>, start: u128) -> Result<u128, Error> {
        self.try_refutation()?;
        let is_counted = match goal {
            // The pruning search counts solutions one by one, so it might as well list them.
            Goal::Rank(goal) => goal > start && !matches!(self.method, Method::Pruning),
            Goal::Solution(_) => true,
        };
        let mut rank = start;
        // Nothing counts the unique solutions of a piece.
        while is_counted
            && !self.request.unique
            && let Some(mut piece) = self.agenda.take()
        {
            self.job.checkpoint()?;
            let (depth, is_large) = (self.depth(goal, &piece, rank), piece.exceeds(NEAR_NODES));
            let is_mirrored = is_large && self.is_own_mirror_image(&piece);
            // Until something is found, the model's guess at a small piece means little.
            let is_past =
                depth == f64::INFINITY || depth > MARGIN && (is_large || self.found > 0.0);
            if piece.end.is_none() && (is_past || is_mirrored && depth > MIRROR_DEPTH) {
                piece.end = Some(rank + self.count(&piece.masks, piece.share / 2.0)?);
                piece.share /= 2.0;
                self.agenda.put_back(piece);
            } else if let Some(end) = piece.end.filter(|_| is_past) {
                self.record(&piece, (end - rank) as f64);
                self.job.advance(piece.share);
                rank = end;
            } else if is_large {
                self.cut_toward(piece, depth, rank)?;
            } else {
                self.agenda.put_back(piece);
                (self.nodes, self.seconds) = (NEAR_NODES, 0.0);
                break;
            }
        }
        Ok(rank - start)
    }

    /// Estimates what share of `piece`, which starts at `rank`, comes before `goal`. It is infinite
    /// if the whole piece is known to. Otherwise it can exceed 1 only as a guess, when the piece's
    /// end is not known.
    fn depth(&self, goal: Goal<'_>, piece: &Piece, rank: u128) -> f64 {
        const TRUSTED_FROM: f64 = 100.0;
        match (goal, piece.end) {
            (Goal::Solution(solution), _) if !piece.holds(solution) => f64::INFINITY,
            (Goal::Solution(solution), _) => piece.fork().map_or(0.0, |fork| {
                (f64::from(fork.squares_before(solution)) + 0.5) / f64::from(fork.squares())
            }),
            (Goal::Rank(goal), Some(end)) if end <= goal => f64::INFINITY,
            (Goal::Rank(goal), Some(end)) => (goal - rank) as f64 / (end - rank) as f64,
            (Goal::Rank(goal), None) => {
                // The model's number of solutions, corrected by how it has done so far.
                let at_first = (-EXCESS_A_QUEEN * f64::from(piece.masks.queens)).exp();
                let correction =
                    (self.found + TRUSTED_FROM * at_first) / (self.expected + TRUSTED_FROM);
                (goal - rank) as f64 / (piece.solutions * correction)
            }
        }
    }

    /// Puts `piece` back as two, cut on the nearer side of a goal at `depth`.
    fn cut_toward(&mut self, piece: Piece, depth: f64, rank: u128) -> Result<(), Error> {
        let Some(fork) = piece.fork() else {
            self.agenda.scatter(piece);
            return Ok(());
        };
        let all = fork.squares();
        let most = if piece.nodes > SPLIT_NODES { 1 } else { all - 1 };
        let squares_in = |share: f64| ((share / MARGIN * f64::from(all)) as u32).clamp(1, most);
        let (squares, boundary) = match piece.end {
            Some(end) if depth > MIRROR_DEPTH && self.is_own_mirror_image(&piece) => {
                let middle = self.count(&fork.narrowed(all / 2..all.div_ceil(2)), 0.0)?;
                (all / 2, Some(rank + (end - rank - middle) / 2))
            }
            Some(end) if depth > 0.5 => {
                let squares = all - squares_in(1.0 - depth);
                (squares, Some(end - self.count(&fork.narrowed(squares..all), 0.0)?))
            }
            _ => (squares_in(depth), None),
        };
        self.agenda.cut(piece, squares, boundary);
        Ok(())
    }

    /// Counts `masks`, as this `share` of the listing's work.
    fn count(&self, masks: &Masks, share: f64) -> Result<u128, Error> {
        let purpose = Some("this place in the listing");
        self.request.counter.count_in(&self.board_of(masks)?, purpose, &self.job.step(share))
    }
}
