//! How a class is cut into tiles and joined. A plan changes the time and memory, never the count.
//!
//! The constants here and in the files below were fitted on one core of an AMD EPYC.
//! `cargo bench -p bezzel-split -- N` times each class of a board under its plan, beside the
//! model's figure and beside plans in which one choice is changed.

mod lengths;
mod model;
mod shape;

use super::join::{JoinPlan, MOST_SEGMENTED_LOOKUPS, Thresholds};
use crate::backend::{Quote, Shape};
use crate::cost::excess;
use crate::scheme::class::Class;
use crate::scheme::lines::{Colour, Parity};
use lengths::Lengths;
use model::Load;

/// A colour with this many more queens than the other has few hits, which suits the mixed join.
const MIXED_EXCESS: u32 = 3;

/// So do cells of this length, since its deeper sieve then saves more than its counters cost.
/// The two joins cross between the cells of five queens and those of six, at n = 20 to 24.
const MIXED_LENGTH: f64 = 40.0;

/// Each bit of a key doubles the time to pack. A tile's time pays for a key with each of these.
const SECONDS_PER_KEY: f64 = 100e-6;

/// The layers of a tile that pay for its packing, since a unit or a thread may get no more.
const PAYING_LAYERS: f64 = 512.0;

/// Making and packing a tile's targets takes about this long for each byte that the tile holds.
const LOAD_SECONDS_A_BYTE: f64 = 2e-9;

/// Timing a layer of rings takes three cuts of the rows, each as long as two layers of sets.
const SAMPLED_RING_LAYERS: f64 = 6.0;

const PASS_CELLS: usize = 256;

/// The fewest and the most bits of the mixed join's keys. More than these have found no more.
const KEY_BITS: [u32; 2] = [10, 20];

/// The segmented join's key has this many bits for each doubling of a cell's segments, and this
/// many besides. Fitted to n = 16 to 22.
const SEGMENTED_KEY_BITS: (f64, u32) = (1.4, 4);

/// The segmented join packs this many ranks of Re as a group. Fitted to n = 16 to 22.
const GROUP_RANKS: usize = 8;

/// The ranks of Re in a tile if both colours are packed in groups. The probes are made once for all.
const GROUPED_BAND_RANKS: usize = 64;

/// The way to count one class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// The size of its tiles, and what they are expected to cost.
    pub quote: Quote,
    /// For black and for white.
    pub joins: [JoinPlan; 2],
    /// How many diagonals a sieve of targets in any order can afford to look at.
    pub key_bits: u32,
}

impl Plan {
    /// The plan that the fitted constants give.
    pub fn new(class: &Class) -> Self {
        let mut plan = Self::ungrouped(class);
        for join in plan.joins.iter_mut().filter(|join| join.mixed.is_none()) {
            join.group_ranks = GROUP_RANKS;
        }
        if matches!(class, Class::Sets(_)) && plan.joins.iter().all(|join| join.mixed.is_none()) {
            let Quote { shape, sample_seconds, bytes, .. } = &mut plan.quote;
            let even_rows =
                (GROUPED_BAND_RANKS * class.per_rank()).min(class.whole().even_rows.len());
            let even_rows = even_rows.next_multiple_of(class.per_rank()).max(shape.even_rows);
            let growth = even_rows as f64 / shape.even_rows.max(1) as f64;
            (shape.even_rows, *sample_seconds, *bytes) =
                (even_rows, *sample_seconds * growth, *bytes * growth);
        }
        plan
    }

    /// The plan in which all of a tile's counts are in memory together, as a heat map or a GPU
    /// needs.
    pub fn ungrouped(class: &Class) -> Self {
        let (sets, whole) = (class.sets(), class.whole());
        let lengths = Colour::BOTH.map(|colour| Lengths::new(sets, colour));
        let longest = lengths[0].targets.max(lengths[1].targets).max(1.0);
        // The model is in sets and tuples, so convert. A necklace holds up to `lines` sets. A
        // quadruple of them stands for each choice of four sets, with 2 × 2 choices of first label.
        let (shape, sets_per_position, tuples_per_quadruple) = match class {
            Class::Sets(sets) => (Shape::of_sets(sets, longest), 1.0, 1.0),
            Class::Rings(rings) => {
                let (lines, length) =
                    (f64::from(rings.lines()), lengths[0].targets + lengths[1].targets);
                (Shape::of_rings(rings, length), lines, 4.0 * lines.powi(4))
            }
        };
        let probe_cells = shape.side(&whole) as f64 * sets_per_position;
        let target_cells =
            (shape.even_rows / class.per_rank()) as f64 * sets_per_position * probe_cells;
        let loads = Colour::BOTH.map(|colour| {
            let (lengths, excess) = (lengths[colour as usize], excess(sets, colour));
            let is_mixed = excess >= MIXED_EXCESS
                || lengths.targets.max(lengths.probes) > MIXED_LENGTH
                || sets.queens_in(colour, Parity::Odd) as usize > 2 * MOST_SEGMENTED_LOOKUPS;
            let normal = f64::from(sets.queens_on(colour)) / f64::from(sets.size().max(1));
            let normal = matches!(class, Class::Rings(_)).then_some(normal * normal);
            Load { lengths, excess, is_mixed, target_cells, probe_cells, normal }
        });
        let seconds = model::tuple_seconds(&loads);
        let layers = (whole.odd_rows.len() as f64 * sets_per_position).min(PAYING_LAYERS);
        let tile_seconds = seconds * target_cells * probe_cells * layers;
        let key_bits =
            ((tile_seconds / SECONDS_PER_KEY).log2() as u32).clamp(KEY_BITS[0], KEY_BITS[1]);
        let joins = loads.map(|load| {
            let (slope, least) = SEGMENTED_KEY_BITS;
            let segmented_bits = (slope * load.lengths.segments().log2()) as u32 + least;
            let key_bits = if load.is_mixed { key_bits } else { segmented_bits };
            let mixed = load.is_mixed.then_some(Thresholds::FITTED);
            JoinPlan { key_bits, pass_cells: PASS_CELLS, group_ranks: usize::MAX, mixed }
        });
        let bytes = loads.iter().map(|load| load.bytes(key_bits)).sum();
        let sampled_layers =
            if matches!(class, Class::Rings(_)) { SAMPLED_RING_LAYERS } else { 1.0 };
        let sample_seconds =
            LOAD_SECONDS_A_BYTE * bytes + sampled_layers * seconds * target_cells * probe_cells;
        let tuple_seconds = seconds * tuples_per_quadruple;
        Self { quote: Quote { shape, tuple_seconds, sample_seconds, bytes }, joins, key_bits }
    }
}
