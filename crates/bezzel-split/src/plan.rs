//! How a class is cut into tiles and joined. A plan changes the time and memory, never the count.

use crate::class::Class;
use crate::geometry::{Colour, Parity};

/// The way to count one class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    /// The most positions of Re in a tile.
    pub(crate) even_rows: usize,
    /// The most positions of Ce in a tile.
    pub(crate) even_columns: usize,
    /// The most positions of Co in a tile.
    pub(crate) odd_columns: usize,
    /// For black and for white.
    pub(crate) joins: [JoinPlan; 2],
    /// Roughly what a tuple takes on one core, which weighs classes against each other.
    pub(crate) tuple_seconds: f64,
    /// Roughly what a tile of a few hundred tuples takes, which is mostly making its cells.
    pub(crate) piece_seconds: f64,
    /// Roughly what a thread holds.
    pub(crate) bytes: f64,
}

/// Which join a colour gets, and how many long diagonals its sieve looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JoinPlan {
    Dense { key_bits: u32 },
    Sparse { key_bits: u32 },
}

/// A colour with this many more queens than the other has few hits.
const SPARSE_EXCESS: u32 = 3;

/// The most lanes of a colour in a tile, which bounds the memory.
const MOST_LANES: f64 = 4e6;

/// The expected length of a cell of one colour.
#[derive(Clone, Copy, Debug)]
struct CellLengths {
    lanes: f64,
    probes: f64,
}

impl Plan {
    /// `density` is the share of the board's squares that are open.
    pub(crate) fn new(class: &Class, density: f64) -> Self {
        let lengths = Colour::BOTH.map(|colour| {
            let length = |rows| cell_length(class.size(), class.queens_in(colour, rows), density);
            CellLengths { lanes: length(Parity::Even), probes: length(Parity::Odd) }
        });
        let longest = lengths[0].lanes.max(lengths[1].lanes);
        let columns = ((MOST_LANES / 16.0 / longest) as usize).clamp(16, 128) / 16 * 16;
        let rows = ((MOST_LANES / columns as f64 / longest) as usize).clamp(1, 16);
        let whole = class.whole();
        let cells = (rows.min(whole.even_rows.len()) * columns.min(whole.odd_columns.len())) as f64;

        let (mut tuple_seconds, mut bytes) = (0.5e-9, 0.0);
        let joins = Colour::BOTH.map(|colour| {
            let CellLengths { lanes, probes } = lengths[colour as usize];
            let queens =
                class.queens_in(colour, Parity::Even) + class.queens_in(colour, Parity::Odd);
            let tests = lanes * probes / 512.0;
            bytes += 50.0 * lanes * cells
                + 50.0 * probes * columns as f64
                + 2.0 * cells * columns as f64;
            if 2 * queens >= class.size() + SPARSE_EXCESS {
                let blocks = (lanes * cells / 512.0).max(1.0);
                tuple_seconds += 14e-9 * tests * blocks.powf(-0.55);
                JoinPlan::Sparse { key_bits: (blocks.log2() as u32 + 5).min(18) }
            } else {
                let segments = (lanes / 8.0).max(1.0);
                tuple_seconds += 3e-9 * tests * segments.powf(-0.37) + 0.1e-9 * segments;
                JoinPlan::Dense { key_bits: (segments.log2() as u32 + 3).min(12) }
            }
        });
        let even_rows = rows * class.per_rank();
        let piece_seconds = 50e-6 + 2e-6 * longest + 1500.0 * tuple_seconds;
        Self {
            even_rows,
            even_columns: columns,
            odd_columns: columns,
            joins,
            tuple_seconds,
            piece_seconds,
            bytes,
        }
    }

    /// This plan with sieves that cost little to set up.
    pub(crate) fn for_small_tiles(mut self) -> Self {
        for JoinPlan::Dense { key_bits } | JoinPlan::Sparse { key_bits } in &mut self.joins {
            *key_bits = (*key_bits).min(8);
        }
        self
    }
}

/// The expected number of placements of `queens` on given rows and columns of a quarter. The
/// chance that two of them share a diagonal is fitted to the 10 × 10 quarter.
fn cell_length(size: u32, queens: u32, density: f64) -> f64 {
    let orders: f64 = (1..=queens).map(|queen| f64::from(queen) * density).product();
    let pairs = f64::from(queens * queens.saturating_sub(1)) / 2.0;
    orders * (-3.3 * pairs / f64::from(size)).exp()
}
