//! The join for many hits. It counts them a byte at a time and never looks at a single one.
//!
//! Each byte or half byte of a block is a *segment*: lanes of the same cell. A probe cell sums the
//! population counts of its probes' hits in registers, and the sums of 16 probe cells are
//! transposed into the rows of the segments' cells.

use bezzel_runtime::masks::low_bits;
use bezzel_simd::{Simd, Vector};

use super::SATURATED;
use super::funnel::{Funnel, Key, Probe};
use super::table::{Lookup, Table};
use crate::block::{Block, LANES, Line, PADDING};
use crate::geometry::Half;
use crate::lanes::Lanes;
use crate::placements::Cells;
use crate::sieve::Sieve;

const BYTES: usize = LANES / 8;

/// How many probe cells are summed before their sums are transposed.
const STRIP: usize = 16;

/// For each byte of a block, where the row of counts of one of its segments starts.
type Offsets = [u32; BYTES];

/// `SEGMENTS` is how many segments a byte has: 1 or 2.
#[derive(Debug)]
pub(super) struct DenseJoin<const SEGMENTS: usize> {
    sieve: Sieve,
    key_mask: Key,
    /// Blocks that take the same diagonals come together.
    blocks: Vec<(Block, [Offsets; SEGMENTS])>,
    funnel: Funnel,
    /// For each probe cell.
    sums: Vec<[Line; SEGMENTS]>,
}

impl<const SEGMENTS: usize> DenseJoin<SEGMENTS> {
    const SEGMENT_LANES: usize = 8 / SEGMENTS;

    pub(super) fn new(half: &Half, key_bits: u32) -> Self {
        Self {
            sieve: Sieve::new(key_bits, &half.probe_squares),
            key_mask: low_bits(key_bits) as Key,
            blocks: Vec::new(),
            funnel: Funnel::default(),
            sums: Vec::new(),
        }
    }

    pub(super) fn pack<S: Simd>(&mut self, simd: S, lanes: &Lanes, row_length: usize) {
        simd.enter(
            #[inline(always)]
            || {
                let (length, per_block) = (Self::SEGMENT_LANES, BYTES * SEGMENTS);
                let (mut grouped, mut rows, mut items, mut order) =
                    (Vec::new(), Vec::new(), Vec::new(), Vec::new());
                for (cell, row) in lanes.cells() {
                    items.clear();
                    items.extend(cell);
                    items.resize(cell.len().next_multiple_of(length), PADDING);
                    self.sieve.group(&items, length, &mut order);
                    grouped.extend(order.iter().map(|&lane| items[lane as usize]));
                    rows.resize(grouped.len() / length, u32::from(row) * row_length as u32);
                }
                grouped.resize(grouped.len().next_multiple_of(LANES), PADDING);
                rows.resize(grouped.len() / length, 0);

                items.clear();
                items.extend(
                    grouped
                        .chunks_exact(length)
                        .map(|segment| segment.iter().fold(PADDING, |a, b| a & b)),
                );
                self.sieve.group(&items, per_block, &mut order);
                self.blocks.clear();
                let mut groups: Vec<_> = order.chunks_exact(per_block).collect();
                groups.sort_by_cached_key(|group| {
                    let keys = group.iter().map(|&segment| items[segment as usize] as Key);
                    keys.fold(self.key_mask, |all, key| all & key).reverse_bits()
                });
                for group in groups {
                    let block = Block::new(|lane| {
                        grouped[group[lane / length] as usize * length + lane % length]
                    });
                    let offsets = std::array::from_fn(|half| {
                        std::array::from_fn(|byte| rows[group[SEGMENTS * byte + half] as usize])
                    });
                    self.blocks.push((block, offsets));
                }
            },
        );
    }

    pub(super) fn run<S: Simd, const LOOKUPS: usize>(
        &mut self,
        simd: S,
        table: &mut Table<'_>,
        probes: &Cells,
        counts: &mut [u16],
    ) {
        self.funnel.fill(probes);
        self.sums.clear();
        self.sums.resize(probes.iter().count().next_multiple_of(STRIP), [Line::EMPTY; SEGMENTS]);
        let key = |(block, _): &(Block, _)| block.taken as Key & self.key_mask;

        for blocks in self.blocks.chunk_by(|a, b| key(a) == key(b)) {
            let taken = key(&blocks[0]);
            let (passing, ends) = self.funnel.sift(simd, taken);
            for (block, offsets) in blocks {
                let lookup = table.fill::<S, LOOKUPS>(simd, block, taken.into());
                sum_cells(simd, lookup, passing, ends, &mut self.sums);
                for (half, offsets) in offsets.iter().enumerate() {
                    add_sums(simd, &self.sums, half, offsets, counts);
                }
            }
        }
    }
}

fn sum_cells<S: Simd, const LOOKUPS: usize, const SEGMENTS: usize>(
    simd: S,
    lookup: Lookup<'_, LOOKUPS>,
    probes: &[Probe],
    ends: &[u32],
    sums: &mut [[Line; SEGMENTS]],
) {
    simd.enter(
        #[inline(always)]
        move || {
            let mut start = 0;
            for (&end, sums) in ends.iter().zip(sums) {
                let mut totals = [[Vector::splat(simd, 0u8); SEGMENTS]; Line::MOST_PARTS];
                let totals = &mut totals[..Line::parts::<S>()];
                for probe in &probes[start as usize..end as usize] {
                    for (part, totals) in totals.iter_mut().enumerate() {
                        let hits = lookup.hits(simd, probe, part);
                        let found = if SEGMENTS == 1 {
                            [hits.popcounts(); 2]
                        } else {
                            hits.nibble_popcounts()
                        };
                        for half in 0..SEGMENTS {
                            totals[half] = totals[half].saturating_add(found[half]);
                        }
                    }
                }
                for (part, totals) in totals.iter().enumerate() {
                    for half in 0..SEGMENTS {
                        sums[half].set_part(part, totals[half]);
                    }
                }
                start = end;
            }
        },
    );
}

/// Adds `sums[probe cell][half][byte]` to `counts[offsets[byte] + probe cell]`.
fn add_sums<S: Simd, const SEGMENTS: usize>(
    simd: S,
    sums: &[[Line; SEGMENTS]],
    half: usize,
    offsets: &Offsets,
    counts: &mut [u16],
) {
    simd.enter(
        #[inline(always)]
        move || {
            let mut highest = Vector::splat(simd, 0u8);
            for part in 0..Line::parts::<S>() {
                for (strip, lines) in sums.as_chunks::<STRIP>().0.iter().enumerate() {
                    let mut rows = [highest; STRIP];
                    for (row, line) in rows.iter_mut().zip(lines) {
                        *row = line[half].part(simd, part);
                        highest = highest.max(*row);
                    }
                    for (index, vector) in Vector::transpose(rows).iter().enumerate() {
                        for (piece, bytes) in
                            vector.lanes().as_chunks::<STRIP>().0.iter().enumerate()
                        {
                            let byte = part * Vector::<S, u8>::LANES + piece * STRIP + index;
                            let start = offsets[byte] as usize + strip * STRIP;
                            let cells = &mut counts[start..start + STRIP];
                            let total: [u16; STRIP] = std::array::from_fn(|cell| {
                                cells[cell].saturating_add(bytes[cell].into())
                            });
                            cells.copy_from_slice(&total);
                        }
                    }
                }
            }
            if highest.lanes().contains(&u8::MAX) {
                mark_saturated(sums.iter().map(|lines| &lines[half]), offsets, counts);
            }
        },
    );
}

#[cold]
fn mark_saturated<'a>(sums: impl Iterator<Item = &'a Line>, offsets: &Offsets, counts: &mut [u16]) {
    for (probe_cell, line) in sums.enumerate() {
        for (_, &offset) in line.0.iter().zip(offsets).filter(|&(&sum, _)| sum == u8::MAX) {
            counts[offset as usize + probe_cell] = SATURATED;
        }
    }
}
