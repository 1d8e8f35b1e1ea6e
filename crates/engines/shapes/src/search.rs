//! Counts the ways to put one queen in each of some given rows.
//!
//! Up to 32 columns, it searches in SIMD batches as the generated counters do, but takes the shape
//! at run time. Wider boards, and processors with no vectors, get plain recursion.

use bezzel_runtime::masks::{Masks, ones};
use bezzel_simd::{Batch, Isa, Levels, Simd, Vector, Word, count_leaves, with_simd};

use crate::attacks::{Attacks, Queens, Row, Target};

/// How many rows beyond the next one must each have a free square, for a board to stay in a batch.
const ROWS_AHEAD: usize = 2;

/// The number of solutions of `masks`, whose queens must be exactly in its required rows. It may
/// not have more rows than columns.
pub(crate) fn count(masks: &Masks, isa: Isa) -> u128 {
    let rows = ones(masks.required).map(|index| Row { open: masks.open[index as usize], index });
    let (rows, width) = (&rows.collect::<Vec<_>>(), masks.columns);
    let mut leaps = [0; _];
    for (down, across) in masks.moves.others().iter().flat_map(|other| other.directions()) {
        leaps[down as usize] = across.unsigned_abs();
    }
    match (masks.moves.wraps, masks.moves.has_others()) {
        (true, _) => Search::new(rows, Attacks::<true, false> { width, leaps }).count::<4>(isa),
        (_, true) => Search::new(rows, Attacks::<false, true> { width, leaps }).count::<5>(isa),
        _ => Search::new(rows, Attacks::<false, false> { width, leaps }).count::<4>(isa),
    }
}

/// How many bits a row of `width` squares takes in a vector, unless it fits none.
pub(crate) fn lane_bits(width: u32, isa: Isa) -> Option<u32> {
    [16, 32].into_iter().find(|&bits| width <= bits && isa != Isa::PORTABLE)
}

struct Search<'a, const WRAPS: bool, const LEAPS: bool> {
    rows: &'a [Row],
    /// For each row, those after it. Near the bottom there are too few, so the last one is repeated.
    below: Vec<[Target; 1 + ROWS_AHEAD]>,
    moves: Attacks<WRAPS, LEAPS>,
}

impl<'a, const WRAPS: bool, const LEAPS: bool> Search<'a, WRAPS, LEAPS> {
    fn new(rows: &'a [Row], moves: Attacks<WRAPS, LEAPS>) -> Self {
        let below = |row: usize| {
            std::array::from_fn(|nth| moves.target(rows, row, (row + 1 + nth).min(rows.len() - 1)))
        };
        Self { rows, below: (0..rows.len()).map(below).collect(), moves }
    }

    /// A board in a batch has `FIELDS` masks: three of lines, the last queen if it can leap, and
    /// the untried squares.
    fn count<const FIELDS: usize>(&self, isa: Isa) -> u128 {
        match (self.rows, lane_bits(self.moves.width, isa)) {
            ([], _) => Some(1),
            ([only], _) => Some(only.open.count_ones().into()),
            ([upper, lower], _) => {
                Some(self.moves.pairs(upper.open, lower.open, lower.index - upper.index).into())
            }
            (_, Some(16)) => self.in_batches::<u16, FIELDS>(isa),
            (_, Some(_)) => self.in_batches::<u32, FIELDS>(isa),
            (_, None) => None,
        }
        .unwrap_or_else(|| {
            let none = Queens { columns: 0, falling: 0, rising: 0, last: [0; 2] };
            with_simd!(isa, |simd| self.recurse(simd, 0, none, self.rows[0].open))
        })
    }

    fn in_batches<W: Word, const FIELDS: usize>(&self, isa: Isa) -> Option<u128> {
        let mut root = [W::default(); FIELDS];
        root[FIELDS - 1] = W::truncate(self.rows[0].open as u32);
        count_leaves(isa, self, root)
    }

    /// The ways to fill the rows from `row` on, whose free squares are `free`.
    fn recurse<S: Simd>(&self, simd: S, row: usize, above: Queens<u64>, free: u64) -> u128 {
        let (moves, targets) = (self.moves, [self.below[row][0], self.below[row][1]]);
        let queens = ones(free).map(|column| above.and(1 << column));
        if row + 3 < self.rows.len() {
            let next_rows = queens.map(|queens| moves.descend(queens, targets[0]));
            let alive = next_rows.filter(|&(_, free)| free != 0);
            return alive.map(|(queens, free)| self.recurse(simd, row + 1, queens, free)).sum();
        }
        // This needs no vectors, but it does need the instruction that counts bits.
        simd.enter(
            #[inline(always)]
            move || {
                let mut ways = 0;
                for queens in queens {
                    ways += moves.last_two(queens, targets);
                }
                ways.into()
            },
        )
    }
}

impl<W: Word, const FIELDS: usize, const WRAPS: bool, const LEAPS: bool> Levels<W, FIELDS>
    for &Search<'_, WRAPS, LEAPS>
{
    fn depth(&self) -> usize {
        self.rows.len() - 2
    }

    fn step<S: Simd>(
        &self,
        simd: S,
        row: usize,
        boards: &mut Batch<W, FIELDS>,
        children: &mut Batch<W, FIELDS>,
    ) -> u32 {
        let (moves, [next, ahead @ ..]) = (self.moves, self.below[row]);
        if row + 3 == self.rows.len() {
            return boards.finish(
                simd,
                #[inline(always)]
                move |board| moves.last_two(with_queen(board), [next, ahead[0]]),
            );
        }
        boards.branch(
            simd,
            children,
            #[inline(always)]
            move |mut board| {
                let queens = with_queen(board);
                let (below, mut untried) = moves.descend(queens, next);
                for target in ahead {
                    untried = untried & !moves.descend(queens, target).1.is_zero();
                }
                [board[0], board[1], board[2], board[3]] =
                    [below.columns, below.falling, below.rising, below.last[0]];
                board[FIELDS - 1] = untried;
                board
            },
        )
    }
}

/// The queens of a `board` in a batch, with the one that its last field is trying.
#[inline(always)]
fn with_queen<S: Simd, W: Word, const FIELDS: usize>(
    board: [Vector<S, W>; FIELDS],
) -> Queens<Vector<S, W>> {
    Queens { columns: board[0], falling: board[1], rising: board[2], last: [board[3]; 2] }
        .and(board[FIELDS - 1])
}
