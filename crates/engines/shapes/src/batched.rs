//! Counts a board as a sum over the ways to choose which rows hold a queen.
//!
//! Once the rows are chosen, every board of a batch is in the same row and has the same number of
//! queens, which is what SIMD needs. If all rows are alike, most choices need no search: moving the
//! chosen rows up or down together, or turning them upside down, does not change the count. On the
//! empty 20 × 20 board with five queens, that leaves 1,956 of 15,504 choices.

use bezzel_runtime::backtrack::{self, Term};
use bezzel_runtime::board::wide;
use bezzel_runtime::masks::{Masks, ones};
use bezzel_runtime::tree::expected_nodes;
use bezzel_runtime::{Board, Error, Job, Moves, error, symmetry};
use bezzel_simd::Isa;

use crate::attacks::FURTHEST_LEAP;
use crate::search;

/// What a node of the search takes with lanes of 16 bits, with lanes of 32, and with no vectors.
const NODE_SECONDS: [f64; 3] = [0.45e-9, 0.8e-9, 4e-9];

/// How many times longer a node takes under other rules than the classic ones.
const OTHER_RULES_SLOWDOWN: f64 = 1.4;

/// Setting up the search of one choice of rows.
const CHOICE_SECONDS: f64 = 1.5e-6;

/// The time of the whole count is forecast from this many terms of the sum.
const SAMPLED_TERMS: usize = 12;

/// The `batched` engine, made ready for one board.
#[derive(Debug)]
pub struct Batched {
    masks: Masks,
    /// The rows that are in every choice, those that may be, and how many of the latter are.
    always: u64,
    optional: Vec<u32>,
    chosen: usize,
    /// Whether the rows are all alike, and not all are chosen. The top one is then always chosen.
    slides: bool,
    choices: u64,
}

impl Batched {
    /// The rules that it [`takes`](Self::takes), in words.
    pub const SCOPE: &str = "only a queen's moves: on a torus, or with leaps of up to two rows";

    /// Whether it can count pieces that move so.
    pub fn takes(moves: &Moves) -> bool {
        moves.has_diagonals() && moves.rows_reached() <= if moves.wraps { 0 } else { FURTHEST_LEAP }
    }

    /// Prepares to count `board`.
    ///
    /// # Errors
    ///
    /// If a side is over 64, or it does not take the rules.
    pub fn new(board: &Board) -> Result<Self, Error> {
        if !Self::takes(board.moves()) {
            return Err(error::unfit_engine(format!("the `batched` engine takes {}", Self::SCOPE)));
        }
        let masks = Masks::new(&wide(board))?;
        let are_alike = masks.open.iter().all(|&open| open == masks.open[0]);
        let slides = are_alike && masks.required == 0 && masks.queens > 0;
        let always = masks.required | u64::from(slides);
        let is_optional = |&row: &u32| always >> row & 1 == 0 && masks.open[row as usize] != 0;
        let optional: Vec<u32> = (0..masks.open.len() as u32).filter(is_optional).collect();
        let chosen = masks.spare_rows().and(masks.queens.checked_sub(always.count_ones()));
        let choices = chosen.map_or(0, |chosen| binomial(optional.len(), chosen as usize));
        let chosen = chosen.unwrap_or(0) as usize;
        Ok(Self { masks, always, optional, chosen, slides, choices })
    }

    /// Whether it counts with vector instructions under `isa`.
    pub fn has_vectors(&self, isa: Isa) -> bool {
        search::lane_bits(self.masks.columns, isa).is_some()
    }

    /// Roughly how long the count takes on one core.
    pub fn expected_seconds(&self, isa: Isa) -> f64 {
        let sample = self.terms().take(if self.choices == 1 { usize::MAX } else { SAMPLED_TERMS });
        let (seconds, share) = sample.fold((0.0, 0.0), |(seconds, share), term| {
            (seconds + seconds_of(&term.masks, isa), share + term.share)
        });
        if share > 0.0 { seconds / share } else { 0.0 }
    }

    /// Counts the solutions.
    ///
    /// # Errors
    ///
    /// If the job is stopped.
    pub fn count(&self, job: &Job) -> Result<u128, Error> {
        let (isa, seconds) = (job.isa, self.expected_seconds(job.isa));
        let engine = |piece: &Masks| search::count(piece, isa);
        backtrack::sum(self.terms(), seconds, |piece| seconds_of(piece, isa), engine, job)
    }

    /// The searches whose counts add up to the board's. They come in a scattered order, so that the
    /// time of the first few tells that of the rest.
    fn terms(&self) -> impl Iterator<Item = Term> + Send {
        let (choices, golden) = (self.choices, (0.618 * self.choices as f64) as u64);
        // Steps that share no factor with the number of choices reach each one exactly once.
        let step = (golden..).find(|&step| choices == 0 || gcd(step, choices) == 1).unwrap_or(1);
        let ranks = (1..=choices).map(move |nth| u128::from(nth) * u128::from(step));
        let choices = ranks.map(move |rank| self.choice((rank % u128::from(choices)) as u64));
        choices.filter_map(|rows| self.term(rows)).flat_map(|term| {
            let parts = match self.masks.spare_rows() {
                Some(0) => symmetry::parts_for(&term.masks, NODE_SECONDS[0]),
                _ => term.masks.reduce_by_symmetry(),
            };
            term.cut_into(parts)
        })
    }

    /// The choice of rows that has this `rank`, in the combinatorial number system.
    fn choice(&self, mut rank: u64) -> u64 {
        let (mut rows, mut missing) = (self.always, self.chosen);
        for (before, row) in self.optional.iter().enumerate().rev() {
            let without = binomial(before, missing);
            if rank >= without {
                (rows, missing, rank) = (rows | 1 << row, missing - 1, rank - without);
            }
        }
        rows
    }

    /// The board with queens in just these `rows`, unless another choice stands for it.
    fn term(&self, rows: u64) -> Option<Term> {
        let (mut images, mut positions) = (1, 1);
        if self.slides {
            let upside_down = rows.reverse_bits() >> rows.leading_zeros();
            images = (rows <= upside_down).then_some(1 + u32::from(rows < upside_down))?;
            positions = self.masks.open.len() as u32 - rows.ilog2();
        }
        let mut open = vec![0; self.masks.open.len()];
        ones(rows).for_each(|row| open[row as usize] = self.masks.open[row as usize]);
        Some(Term {
            masks: Masks { open, required: rows, ..self.masks },
            copies: images * positions,
            share: f64::from(images) / self.choices as f64,
        })
    }
}

/// Roughly how long the search of one choice of rows takes. The last two queens make no nodes.
fn seconds_of(masks: &Masks, isa: Isa) -> f64 {
    let nodes: f64 = expected_nodes(masks).iter().rev().skip(2).sum();
    let width = search::lane_bits(masks.columns, isa).map_or(2, |bits| bits as usize / 32);
    let slowdown = if masks.moves == Moves::QUEEN { 1.0 } else { OTHER_RULES_SLOWDOWN };
    CHOICE_SECONDS + nodes * NODE_SECONDS[width] * slowdown
}

/// The number of ways to choose `chosen` of up to 64 `items`.
fn binomial(items: usize, chosen: usize) -> u64 {
    static PASCAL: [[u64; 65]; 65] = {
        let (mut table, mut index) = ([[0; 65]; 65], 0);
        while index < 65 * 65 {
            table[index / 65][index % 65] = match (index / 65, index % 65) {
                (_, 0) => 1,
                (0, _) => 0,
                (items, chosen) => table[items - 1][chosen - 1] + table[items - 1][chosen],
            };
            index += 1;
        }
        table
    };
    PASCAL[items][chosen]
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
