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

/// Which join a colour gets. Its sieve looks at the `key_bits` longest diagonals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JoinPlan {
    Segmented { key_bits: u32 },
    Mixed { key_bits: u32, thresholds: Thresholds },
}

/// The hits of a block on 64 probe cells from which the mixed join counts them in bulk, with
/// counters of two, three and four bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Thresholds(pub(crate) [u32; 3]);

pub(crate) const THRESHOLDS: Thresholds = Thresholds([300, 6000, 25_000]);

/// A colour with this many more queens than the other has few hits.
const SPARSE_EXCESS: u32 = 3;

/// The most lanes of a colour in a tile, which bounds the memory.
const MOST_LANES: f64 = 14e6;

/// The expected length of the cells of one colour.
#[derive(Clone, Copy, Debug)]
struct CellLengths {
    lanes: f64,
    probes: f64,
}

impl Plan {
    /// `density` is the share of the board's squares that are open, and `cache_bytes` a thread's
    /// share of the last cache.
    pub(crate) fn new(class: &Class, density: f64, cache_bytes: usize) -> Self {
        let lengths = Colour::BOTH.map(|colour| {
            let length = |rows| cell_length(class.size(), class.queens_in(colour, rows), density);
            CellLengths { lanes: length(Parity::Even), probes: length(Parity::Odd) }
        });
        let longest = lengths[0].lanes.max(lengths[1].lanes).max(1.0);
        let whole = class.whole();
        // Long lists deepen the sieve, until the lanes outgrow memory or two matrices the cache.
        let columns = ((MOST_LANES / 8.0 / longest) as usize).clamp(16, 256) / 16 * 16;
        let side = columns.min(whole.odd_columns.len().max(whole.even_columns.len())) as f64;
        // Where cells are very long, hits are so rare that missing the cache costs less.
        let reach = if longest > 1000.0 { 2 } else { 1 };
        let rows =
            (MOST_LANES / side / longest).min((reach * cache_bytes) as f64 / (4.0 * side * side));
        // On an even board a band wastes the Ro that only its last Re takes, so it stays narrow.
        let widest = if class.size() % 2 == 1 {
            32 * reach
        } else {
            (whole.even_rows.len() / class.per_rank() / 10).clamp(16, 32 * reach)
        };
        let rows = (rows as usize).clamp(1, widest).min(whole.even_rows.len());

        let (mut tuple_seconds, mut bytes) = (0.7e-9, 0.0);
        let joins = Colour::BOTH.map(|colour| {
            let CellLengths { lanes, probes } = lengths[colour as usize];
            let queens =
                class.queens_in(colour, Parity::Even) + class.queens_in(colour, Parity::Odd);
            let excess = (2 * queens).saturating_sub(class.size());
            let (tests, all_lanes) = (lanes * probes / 512.0, lanes * rows as f64 * side);
            bytes += 28.0 * all_lanes + 50.0 * probes * side + 2.0 * rows as f64 * side * side;
            // Each probe is made again for every band.
            tuple_seconds += 8e-9 * probes / (rows as f64 * side);
            if excess >= SPARSE_EXCESS || lanes.max(probes) > 40.0 {
                let excess = excess.max(3);
                let depth = (all_lanes / 512.0).max(1.0).log2();
                tuple_seconds +=
                    1.7e-6 * tests * (-0.55 * depth).exp2() / f64::from(excess).powi(3);
                JoinPlan::Mixed {
                    key_bits: ((1.25 * depth + 3.7) as u32).min(20),
                    thresholds: THRESHOLDS,
                }
            } else {
                let segments = (lanes / 8.0).max(1.0);
                tuple_seconds += 3e-9 * tests * segments.powf(-0.47) + 0.15e-9 * segments;
                JoinPlan::Segmented { key_bits: ((1.4 * segments.log2()) as u32 + 4).min(12) }
            }
        });
        Self {
            even_rows: rows * class.per_rank(),
            even_columns: columns,
            odd_columns: columns,
            joins,
            tuple_seconds,
            piece_seconds: 50e-6 + 2e-6 * longest + 1500.0 * tuple_seconds,
            bytes,
        }
    }

    /// This plan with sieves that cost little to set up.
    pub(crate) fn for_small_tiles(mut self) -> Self {
        self.joins = self.joins.map(|join| match join {
            JoinPlan::Segmented { key_bits } => JoinPlan::Segmented { key_bits: key_bits.min(6) },
            JoinPlan::Mixed { key_bits, thresholds } => {
                JoinPlan::Mixed { key_bits: key_bits.min(10), thresholds }
            }
        });
        self
    }
}

/// The expected number of placements of `queens` on given rows and columns of a quarter. The
/// chance that two of them share a diagonal is fitted to the 10 × 10 quarter.
fn cell_length(size: u32, queens: u32, density: f64) -> f64 {
    let orders: f64 = (1..=queens).map(|queen| f64::from(queen) * density).product();
    let pairs = f64::from(queens * queens.saturating_sub(1)) / 2.0;
    orders * (-3.3 * pairs / f64::from(size.max(1))).exp()
}
