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
    /// Roughly what the average tuple takes on one core. It is fitted to n = 20 to 30.
    pub(crate) tuple_seconds: f64,
    /// Roughly what a tile of a few hundred tuples takes, which is mostly making its cells.
    pub(crate) piece_seconds: f64,
    /// Roughly the most that a thread holds.
    pub(crate) bytes: f64,
}

/// Which join a colour gets. Its sieve looks at the `key_bits` longest diagonals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JoinPlan {
    Segmented { key_bits: u32 },
    Mixed { key_bits: u32, thresholds: Thresholds },
}

impl JoinPlan {
    /// A plan that keeps to each way of counting hits. The first is the segmented join.
    pub(crate) const EACH_KERNEL: [Self; 5] = {
        const NEVER: u32 = u32::MAX;
        const fn mixed(thresholds: [u32; 3]) -> JoinPlan {
            JoinPlan::Mixed { key_bits: 4, thresholds: Thresholds(thresholds) }
        }
        [
            Self::Segmented { key_bits: 4 },
            mixed([NEVER; 3]),
            mixed([0, NEVER, NEVER]),
            mixed([0, 0, NEVER]),
            mixed([0; 3]),
        ]
    };
}

/// The hits of a block on 64 probe cells from which the mixed join counts them in bulk, with
/// counters of two, three and four bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Thresholds(pub(crate) [u32; 3]);

const THRESHOLDS: Thresholds = Thresholds([300, 6000, 25_000]);

/// A colour with this many more queens than the other has few hits, which suits the mixed join.
const MIXED_EXCESS: u32 = 3;

/// So do cells of this length, since its deeper sieve then saves more than its counters cost.
const MIXED_LENGTH: f64 = 40.0;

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
        // Long lists deepen the sieve, until the lanes outgrow memory or the matrix the cache.
        let columns = ((MOST_LANES / 8.0 / longest) as usize).clamp(16, 256) / 16 * 16;
        let side = columns.min(whole.odd_columns.len().max(whole.even_columns.len())) as f64;
        let rows = (MOST_LANES / side / longest).min(cache_bytes as f64 / (side * side));
        // Where cells are very long, hits are so rare that a larger matrix costs little.
        let most = if longest > 1000.0 { 64 } else { 32 };
        // On an even board a band wastes the Ro that only its last Re takes, so it stays narrow.
        let widest = if class.size() % 2 == 1 {
            most
        } else {
            (whole.even_rows.len() / class.per_rank() / 10).clamp(16, most)
        };
        let rows = (rows as usize).clamp(1, widest).min(whole.even_rows.len());

        let (cells, mut tuple_seconds, mut bytes) = (rows as f64 * side, 0.7e-9, 0.0);
        let is_mixed = Colour::BOTH.map(|colour| {
            let CellLengths { lanes, probes } = lengths[colour as usize];
            let (tests, excess) = (lanes * probes / 512.0, class.excess(colour));
            let is_mixed = excess >= MIXED_EXCESS || lanes.max(probes) > MIXED_LENGTH;
            // Packing takes 24 bytes for a lane, and the longest cells are over half as long again.
            bytes += (38.0 * lanes + 3.0 * side) * cells + 60.0 * probes * side;
            // Each probe is made again for every band.
            tuple_seconds += 8e-9 * probes / cells;
            tuple_seconds += if is_mixed {
                let blocks = (lanes * cells / 512.0).max(1.0);
                (35e-9 * tests / blocks.sqrt() + 0.04e-9 * lanes) * 0.75f64.powf(excess.into())
            } else {
                let segments = segments(lanes);
                3e-9 * tests / segments.sqrt() + 0.15e-9 * segments
            };
            is_mixed
        });
        // Each bit of a key doubles the time to pack, which should stay a small part of a tile's.
        let tile_seconds = tuple_seconds * cells * side * whole.odd_rows.len().min(512) as f64;
        let key_bits = ((tile_seconds / 100e-6).log2() as u32).clamp(10, 20);
        let joins = Colour::BOTH.map(|colour| {
            if is_mixed[colour as usize] {
                bytes += f64::from(16 << key_bits);
                JoinPlan::Mixed { key_bits, thresholds: THRESHOLDS }
            } else {
                let depth = segments(lengths[colour as usize].lanes).log2();
                JoinPlan::Segmented { key_bits: (1.4 * depth) as u32 + 4 }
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
        for join in &mut self.joins {
            if let JoinPlan::Mixed { key_bits, .. } = join {
                *key_bits = 10;
            }
        }
        self
    }
}

/// How many bytes a cell of this length takes in the segmented join.
fn segments(lanes: f64) -> f64 {
    (lanes / 8.0).max(1.0)
}

/// The expected number of placements of `queens` on given rows and columns of a quarter. The
/// chance that two of them share a diagonal is fitted to the 10 × 10 quarter.
fn cell_length(size: u32, queens: u32, density: f64) -> f64 {
    let orders: f64 = (1..=queens).map(|queen| f64::from(queen) * density).product();
    let pairs = f64::from(queens * queens.saturating_sub(1)) / 2.0;
    orders * (-3.3 * pairs / f64::from(size.max(1))).exp()
}
