//! The join for short cells. It counts hits a byte at a time and never looks at a single one.
//!
//! Each byte of a block is a *segment*: lanes of the same cell. A probe cell sums the population
//! counts of its probes' hits in registers, and the sums of 16 probe cells are transposed into the
//! rows of the segments' cells.

use bezzel_simd::{Simd, Vector};

use super::funnel::{Funnel, Probes};
use super::route::{self, Step};
use super::table::{Lookup, Table};
use super::{SATURATED, STRIP};
use crate::block::{Block, LANES, Line, PADDING};
use crate::geometry::Half;
use crate::lanes::Lanes;
use crate::placements::Cells;
use crate::sieve::Sieve;

const SEGMENT: usize = 8;

/// How many segments a block has.
const BYTES: usize = LANES / SEGMENT;

/// For each byte of a block, where the row of counts of its cell starts.
type Offsets = [u32; BYTES];

#[derive(Debug)]
pub(super) struct SegmentedJoin {
    sieve: Sieve,
    route: Vec<Step>,
    blocks: Vec<(Block, Offsets)>,
    funnel: Funnel,
    /// For each probe cell, where it ends among the probes that pass the sieve.
    ends: Vec<u32>,
    /// For each probe cell.
    sums: Vec<Line>,
}

impl SegmentedJoin {
    pub(super) fn new(half: &Half, key_bits: u32) -> Self {
        Self {
            sieve: Sieve::new(key_bits, &half.probe_squares),
            route: Vec::new(),
            blocks: Vec::new(),
            funnel: Funnel::default(),
            ends: Vec::new(),
            sums: Vec::new(),
        }
    }

    pub(super) fn pack<S: Simd>(&mut self, simd: S, lanes: &Lanes, row_length: usize) {
        simd.enter(
            #[inline(always)]
            || {
                let (mut grouped, mut rows, mut items, mut order) =
                    (Vec::new(), Vec::new(), Vec::new(), Vec::new());
                for (cell, row) in lanes.cells() {
                    items.clear();
                    items.extend(cell);
                    items.resize(cell.len().next_multiple_of(SEGMENT), PADDING);
                    self.sieve.group(&items, SEGMENT, &mut order);
                    grouped.extend(order.iter().map(|&lane| items[lane as usize]));
                    rows.resize(grouped.len() / SEGMENT, u32::from(row) * row_length as u32);
                }
                grouped.resize(grouped.len().next_multiple_of(LANES), PADDING);
                rows.resize(grouped.len() / SEGMENT, 0);

                items.clear();
                items.extend(
                    grouped
                        .chunks_exact(SEGMENT)
                        .map(|segment| segment.iter().fold(PADDING, |a, b| a & b)),
                );
                self.sieve.group(&items, BYTES, &mut order);
                self.blocks.clear();
                let (route, groups) = route::plan(&items, order.chunks_exact(BYTES));
                self.route = route;
                for group in groups {
                    let block = Block::new(|lane| {
                        grouped[group[lane / SEGMENT] as usize * SEGMENT + lane % SEGMENT]
                    });
                    let offsets = std::array::from_fn(|byte| rows[group[byte] as usize]);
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
        self.funnel.fill::<LOOKUPS>(probes);
        self.sums.clear();
        self.sums.resize(probes.iter().count().next_multiple_of(STRIP), Line::EMPTY);
        self.ends.resize(self.sums.len(), 0);
        for step in &self.route {
            let passing = self.funnel.sift::<S, LOOKUPS>(simd, step);
            if !step.blocks.is_empty() {
                find_ends(passing, &mut self.ends);
            }
            for (block, offsets) in &self.blocks[step.blocks.clone()] {
                let lookup = table.fill::<S, LOOKUPS>(simd, block, step.taken);
                sum_cells(simd, lookup, passing, &self.ends, &mut self.sums);
                add_sums(simd, &self.sums, offsets, counts);
            }
        }
    }
}

fn find_ends(probes: Probes<'_>, ends: &mut [u32]) {
    ends.fill(0);
    for (probe, end) in probes.iter().zip(1..) {
        ends[probe.cell()] = end;
    }
    // An empty cell ends where the one before it does.
    ends.iter_mut().fold(0, |last, end| {
        *end = last.max(*end);
        *end
    });
}

fn sum_cells<S: Simd, const LOOKUPS: usize>(
    simd: S,
    lookup: Lookup<'_, LOOKUPS>,
    probes: Probes<'_>,
    ends: &[u32],
    sums: &mut [Line],
) {
    simd.enter(
        #[inline(always)]
        move || {
            let mut start = 0;
            for (&end, sums) in ends.iter().zip(sums) {
                let mut totals = [Vector::splat(simd, 0u8); Line::MOST_PARTS];
                let totals = &mut totals[..Line::parts::<S>()];
                for probe in probes.range(start as usize..end as usize).iter() {
                    for (part, total) in totals.iter_mut().enumerate() {
                        *total = total.saturating_add(lookup.hits(simd, probe, part).popcounts());
                    }
                }
                totals.iter().enumerate().for_each(|(part, &total)| sums.set_part(part, total));
                start = end;
            }
        },
    );
}

/// Adds `sums[probe cell][byte]` to `counts[offsets[byte] + probe cell]`.
fn add_sums<S: Simd>(simd: S, sums: &[Line], offsets: &Offsets, counts: &mut [u16]) {
    simd.enter(
        #[inline(always)]
        move || {
            let mut highest = Vector::splat(simd, 0u8);
            for part in 0..Line::parts::<S>() {
                for (strip, lines) in sums.as_chunks::<STRIP>().0.iter().enumerate() {
                    let mut rows = [highest; STRIP];
                    for (row, line) in rows.iter_mut().zip(lines) {
                        *row = line.part(simd, part);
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
                mark_saturated(sums, offsets, counts);
            }
        },
    );
}

#[cold]
fn mark_saturated(sums: &[Line], offsets: &Offsets, counts: &mut [u16]) {
    for (probe_cell, line) in sums.iter().enumerate() {
        for (_, &offset) in line.0.iter().zip(offsets).filter(|&(&sum, _)| sum == u8::MAX) {
            counts[offset as usize + probe_cell] = SATURATED;
        }
    }
}
