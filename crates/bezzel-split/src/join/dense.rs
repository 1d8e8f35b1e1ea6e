//! The join for many hits. It counts them a byte at a time and never looks at a single one.
//!
//! Each byte of a block is a *segment*: eight lanes of the same cell. A probe cell sums the
//! population counts of its probes' hits in registers, and the sums of 16 probe cells are
//! transposed into the rows of the segments' cells.

use bezzel_simd::{Simd, Vector};

use super::SATURATED;
use super::table::{Lookup, Probe, Table};
use crate::block::{Block, LANES, Line, PADDING};
use crate::geometry::{Half, NO_DIAGONAL};
use crate::placements::Cells;
use crate::sieve::Sieve;

const SEGMENT: usize = 8;
const SEGMENTS: usize = LANES / SEGMENT;

/// How many probe cells are summed before their sums are transposed.
const STRIP: usize = 16;

#[derive(Debug)]
pub(super) struct DenseJoin {
    sieve: Sieve,
    key_mask: u64,
    /// Sorted by what they take, each with the row of counts for each segment.
    blocks: Vec<(Block, [u32; SEGMENTS])>,
    /// The probes that pass the sieve of the current block, and where each cell of them ends.
    passing: Vec<Probe>,
    ends: Vec<usize>,
    sums: Vec<Line>,
}

impl DenseJoin {
    pub(super) fn new(half: &Half, key_bits: u32) -> Self {
        Self {
            sieve: Sieve::new(key_bits, &half.probe_squares),
            key_mask: (1 << key_bits.min(NO_DIAGONAL.into())) - 1,
            blocks: Vec::new(),
            passing: Vec::new(),
            ends: Vec::new(),
            sums: Vec::new(),
        }
    }

    pub(super) fn pack<S: Simd>(&mut self, simd: S, lanes: &Cells, offsets: &[u32]) {
        simd.enter(
            #[inline(always)]
            || {
                let (mut segments, mut items, mut order) = (Vec::new(), Vec::new(), Vec::new());
                for (cell, &offset) in lanes.iter().zip(offsets) {
                    items.clear();
                    items.extend(cell.iter().map(|lane| lane.diagonals));
                    items.resize(cell.len().next_multiple_of(SEGMENT), PADDING);
                    self.sieve.group::<SEGMENT>(&items, &mut order);
                    for group in order.as_chunks::<SEGMENT>().0 {
                        segments.push((group.map(|lane| items[lane as usize]), offset));
                    }
                }
                segments.resize(segments.len().next_multiple_of(SEGMENTS), ([PADDING; SEGMENT], 0));

                items.clear();
                items.extend(
                    segments.iter().map(|(lanes, _)| lanes.iter().fold(PADDING, |a, b| a & b)),
                );
                self.sieve.group::<SEGMENTS>(&items, &mut order);
                self.blocks.clear();
                for group in order.as_chunks::<SEGMENTS>().0 {
                    let segment = |index: usize| &segments[group[index] as usize];
                    let block = Block::new(|lane| segment(lane / SEGMENT).0[lane % SEGMENT]);
                    self.blocks.push((block, std::array::from_fn(|index| segment(index).1)));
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
        self.passing.resize(probes.all().len(), Probe::default());
        self.sums.clear();
        self.sums.resize(probes.iter().count().next_multiple_of(STRIP), Line::EMPTY);
        let mut sifted_for = None;
        for (block, offsets) in &self.blocks {
            let taken = block.taken & self.key_mask;
            if sifted_for.replace(taken) != Some(taken) {
                sift(probes, taken, &mut self.passing, &mut self.ends);
            }
            simd.enter(
                #[inline(always)]
                || {
                    let lookup = table.fill::<S, LOOKUPS>(simd, block, taken);
                    sum_cells(simd, lookup, &self.passing, &self.ends, &mut self.sums);
                },
            );
            simd.enter(
                #[inline(always)]
                || add_sums(simd, &self.sums, offsets, counts),
            );
        }
    }
}

fn sift(probes: &Cells, taken: u64, passing: &mut [Probe], ends: &mut Vec<usize>) {
    ends.clear();
    let mut end = 0;
    for cell in probes.iter() {
        for probe in cell {
            passing[end] = probe.columns.to_le_bytes();
            end += usize::from(probe.diagonals & taken == 0);
        }
        ends.push(end);
    }
}

#[inline(always)]
fn sum_cells<S: Simd, const LOOKUPS: usize>(
    simd: S,
    lookup: Lookup<'_, LOOKUPS>,
    probes: &[Probe],
    ends: &[usize],
    sums: &mut [Line],
) {
    let mut start = 0;
    for (&end, sum) in ends.iter().zip(sums) {
        let mut totals = [Vector::splat(simd, 0u8); Line::MOST_PARTS];
        let totals = &mut totals[..Line::parts::<S>()];
        for probe in &probes[start..end] {
            for (part, total) in totals.iter_mut().enumerate() {
                *total = total.saturating_add(lookup.hits(simd, probe, part).popcounts());
            }
        }
        for (part, &total) in totals.iter().enumerate() {
            sum.set_part(part, total);
        }
        start = end;
    }
}

/// Adds `sums[probe cell][segment]` to `counts[offsets[segment] + probe cell]`.
#[inline(always)]
fn add_sums<S: Simd>(simd: S, sums: &[Line], offsets: &[u32; SEGMENTS], counts: &mut [u16]) {
    let mut highest = Vector::splat(simd, 0u8);
    for (strip, lines) in sums.as_chunks::<STRIP>().0.iter().enumerate() {
        for part in 0..Line::parts::<S>() {
            let mut rows = [highest; STRIP];
            for (row, line) in rows.iter_mut().zip(lines) {
                *row = line.part(simd, part);
                highest = highest.max(*row);
            }
            for (index, vector) in Vector::transpose(rows).iter().enumerate() {
                for (piece, bytes) in vector.lanes().as_chunks::<STRIP>().0.iter().enumerate() {
                    let segment = part * Vector::<S, u8>::LANES + piece * STRIP + index;
                    let cells = &mut counts[offsets[segment] as usize + strip * STRIP..][..STRIP];
                    let total: [u16; STRIP] =
                        std::array::from_fn(|cell| cells[cell].saturating_add(bytes[cell].into()));
                    cells.copy_from_slice(&total);
                }
            }
        }
    }
    if highest.lanes().contains(&u8::MAX) {
        mark_saturated(sums, offsets, counts);
    }
}

#[cold]
fn mark_saturated(sums: &[Line], offsets: &[u32; SEGMENTS], counts: &mut [u16]) {
    for (probe_cell, line) in sums.iter().enumerate() {
        for (_, &offset) in line.0.iter().zip(offsets).filter(|&(&sum, _)| sum == u8::MAX) {
            counts[offset as usize + probe_cell] = SATURATED;
        }
    }
}
