//! Counts by backtracking, a piece of the board at a time. Threads, progress and cancellation all
//! act between pieces, so the inner loops need none of them.

use crate::agenda::{Agenda, Piece};
use crate::masks::Masks;
use crate::tree::nodes_of_count;
use crate::{Error, Job};

/// How long a piece may take, which is how soon a count notices that it is cancelled.
const PIECE_SECONDS: f64 = 0.02;

/// With this many pieces each, the threads finish at nearly the same time.
const PIECES_A_THREAD: usize = 16;

/// One of several searches whose counts add up to a board's.
#[derive(Clone, Debug)]
pub struct Term {
    /// Its board.
    pub masks: Masks,
    /// How many solutions each of its own stands for.
    pub copies: u32,
    /// Its share of all the work.
    pub share: f64,
}

impl Term {
    /// Smaller terms with the same sum, from `parts` of its board with their multipliers.
    pub fn cut_into(self, parts: Vec<(Masks, u32)>) -> impl Iterator<Item = Self> {
        let size = |masks: &Masks| -> f64 {
            masks.open.iter().map(|open| f64::from(open.count_ones().max(1))).product()
        };
        let all: f64 = parts.iter().map(|(part, _)| size(part)).sum();
        parts.into_iter().map(move |(masks, images)| Self {
            copies: self.copies * images,
            share: self.share * size(&masks) / all,
            masks,
        })
    }
}

/// Adds up the counts of `parts` times their multipliers, by calling `engine` on each piece.
/// `node_seconds` is the engine's time for one node of the search tree, and sets how large the
/// pieces are.
pub fn count(
    parts: Vec<(Masks, u32)>,
    engine: impl Fn(&Masks) -> u128 + Sync,
    node_seconds: f64,
    job: &Job,
) -> Result<u128, Error> {
    let seconds_of = |masks: &Masks| nodes_of_count(masks).max(1.0) * node_seconds;
    let seconds: f64 = parts.iter().map(|(masks, _)| seconds_of(masks)).sum();
    let term = |(masks, copies)| Term { share: seconds_of(&masks) / seconds, masks, copies };
    sum(parts.into_iter().map(term), seconds, seconds_of, engine, job)
}

/// Adds up `terms`, which should take about `seconds` in all. Those that are too slow for one piece
/// are cut until `seconds_of` finds the pieces quick enough.
pub fn sum(
    terms: impl Iterator<Item = Term> + Send,
    seconds: f64,
    seconds_of: impl Fn(&Masks) -> f64 + Sync,
    engine: impl Fn(&Masks) -> u128 + Sync,
    job: &Job,
) -> Result<u128, Error> {
    let longest = PIECE_SECONDS.min(match job.thread_count() {
        1 => f64::INFINITY,
        threads => seconds / (PIECES_A_THREAD * threads) as f64,
    });
    let is_large = &|piece: &Piece| seconds_of(&piece.masks) > longest;
    let pieces = terms.flat_map(|term| {
        let Term { copies, share, .. } = term;
        let (whole, mut agenda) = match share * seconds > longest {
            true => (None, Some(Agenda::new(term.masks))),
            false => (Some(term), None),
        };
        let cut = std::iter::from_fn(move || agenda.as_mut()?.take_small(is_large));
        cut.map(move |piece| Term { masks: piece.masks, copies, share: share * piece.share })
            .chain(whole)
    });
    let sums = job.share(pieces, |pieces| {
        let mut sum = 0;
        for Term { masks, copies, share } in pieces {
            job.checkpoint()?;
            sum += u128::from(copies) * engine(&masks);
            job.advance(share);
        }
        Ok::<_, Error>(sum)
    })?;
    Ok(sums.into_iter().sum())
}
