//! The tables that guide importance sampling, which are computed once for all partial boards.
//!
//! A partial board's *importance* includes a forecast of how many completions it has, so that
//! resampling favours promising boards. Each line that the board has used multiplies the forecast
//! by the line's factor, divided by the mass that the line has left in the rows to come or for
//! staying empty. With q queens for R rows to come, there is a further factor C(R, q) × oddsᵠ.
//! After the last row the forecast is the same for every solution, and is divided out. So it
//! changes the estimate's variance, and never its mean.

use bezzel_runtime::Moves;
use bezzel_runtime::rules::Step;

use crate::weights::layout::{COLUMNS, FALLING, RISING, ROWS, SquareId};
use crate::weights::spread::Spread;

/// Sixteen adjacent squares of a row, one in each SIMD lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Block {
    /// What a queen on each square multiplies the forecast by, or 0 where the square is closed.
    pub(super) chances: [f32; 16],
    /// For the column and the two diagonals of each square, its *drift*: the logarithm of the
    /// factor by which moving past this row changes the forecast of a board that has used that
    /// line.
    pub(super) drifts: [[f32; 16]; 3],
}

/// One row.
pub(super) struct Stage {
    pub(super) row: usize,
    pub(super) blocks: Vec<Block>,
    /// The chances are stored scaled so that the largest is 1. Multiply by this to get their true
    /// size.
    pub(super) unit: f64,
    /// The drift for each queen that a board has yet to place.
    pub(super) queen_drift: f64,
    pub(super) may_be_empty: bool,
}

pub(super) struct Plan {
    /// The rows that have an open square, in the order that they are filled.
    pub(super) stages: Vec<Stage>,
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) blocks: usize,
    pub(super) moves: Moves,
    /// The steps of the other moves.
    pub(super) steps: Vec<Step>,
    pub(super) queens: u32,
    /// The logarithm of the forecast at the start over that at the end.
    pub(super) log_start: f64,
}

impl Plan {
    /// Works back from the end, so that what is left of each line only grows.
    pub(super) fn new(spread: &Spread) -> Self {
        let Spread { layout, factors, required, .. } = spread;
        let (rows, columns) = (layout.board.rows() as usize, layout.board.columns() as usize);
        let (mut left, mut log_start) = (factors.clone(), 0.0);
        for line in required.iter().filter(|&line| line >= rows) {
            left[line] = 0.5 / columns as f64;
            log_start -= (factors[line] / left[line]).ln();
        }
        let (blocks, mut stages) = (columns.div_ceil(16), Vec::new());
        let (mut odds, mut expected) = (1.0 / spread.level, 0.0);
        for squares in rows_in_order(spread).into_iter().rev() {
            let mut stage = vec![Block::default(); blocks];
            let lines = |square: SquareId| {
                [COLUMNS, RISING, FALLING].map(|family| usize::from(layout.squares[square][family]))
            };
            let chance = |&square: &SquareId| {
                lines(square).iter().map(|&line| factors[line] / left[line]).product()
            };
            let chances: Vec<f64> = squares.iter().map(chance).collect();
            let highest = chances.iter().copied().fold(0.0, f64::max);
            for (&square, chance) in squares.iter().zip(chances) {
                let (column, mass) = (layout.square(square).column as usize, spread.mass(square));
                let block = &mut stage[column / 16];
                block.chances[column % 16] = (chance / highest) as f32;
                for (drifts, line) in block.drifts.iter_mut().zip(lines(square)) {
                    drifts[column % 16] = (mass / left[line]).ln_1p() as f32;
                    left[line] += mass;
                }
                expected += mass;
            }
            let (row, empty) =
                (layout.squares[squares[0]][ROWS].into(), (stages.len() + 1) as f64 - expected);
            let before = (expected + 0.5) / (empty.max(0.0) + 0.5) / spread.level;
            let (unit, queen_drift) = (highest / odds, (odds / before).ln());
            stages.push(Stage {
                row,
                blocks: stage,
                unit,
                queen_drift,
                may_be_empty: !required.has(row),
            });
            odds = before;
        }
        stages.reverse();
        let ways =
            |queen: u32| (stages.len() as f64 - f64::from(queen)).max(0.0) / f64::from(queen + 1);
        log_start += (0..spread.queens).map(|queen| (ways(queen) * odds).ln()).sum::<f64>();
        Self {
            stages,
            rows,
            columns,
            blocks,
            moves: *layout.board.moves(),
            steps: layout.reach.steps.clone(),
            queens: spread.queens,
            log_start,
        }
    }
}

/// The squares of each row, in the order in which rows are filled. The rows that would have the
/// fewest unattacked squares if left to the end come first. On the empty board those are the middle
/// ones.
fn rows_in_order(spread: &Spread) -> Vec<&[SquareId]> {
    let line = |square: SquareId, family: usize| usize::from(spread.layout.squares[square][family]);
    let stays_free = |square, family| {
        let line = line(square, family);
        if spread.required.has(line) { 0.01 } else { spread.factors[line] }
    };
    let rows = spread.squares.chunk_by(|&a, &b| line(a, ROWS) == line(b, ROWS));
    let left = |row: &[SquareId]| {
        row.iter().map(|&at| stays_free(at, RISING) * stays_free(at, FALLING)).sum()
    };
    let mut rows: Vec<(f64, _)> = rows.map(|row| (left(row), row)).collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    rows.into_iter().map(|(_, row)| row).collect()
}
