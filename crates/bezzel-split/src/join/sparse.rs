//! The join for few hits. Lanes lie in any order, so the sieve goes deep, and hits are picked out
//! one by one.

use bezzel_runtime::masks::ones;
use bezzel_simd::{Simd, Vector};

use super::ones::{BURST, Ones};
use super::table::{Lookup, Probe, Table};
use crate::block::{Block, LANES, Line, PADDING};
use crate::geometry::{Half, NO_DIAGONAL};
use crate::placements::Cells;
use crate::sieve::Sieve;

#[derive(Debug)]
pub(super) struct SparseJoin {
    sieve: Sieve,
    /// Each with the row of counts for each lane.
    blocks: Vec<(Block, [u32; LANES])>,
    index: ProbeIndex,
    positions: Vec<u32>,
    passing: Vec<(Probe, u32)>,
    ones: Box<Ones>,
}

/// The probes on their side too, so that 512 of them are sifted at once.
#[derive(Debug, Default)]
struct ProbeIndex {
    /// For each diagonal, the probes that leave it free.
    free: Vec<Vec<Line>>,
    /// Each probe with the index of its cell.
    probes: Vec<(Probe, u32)>,
}

impl SparseJoin {
    pub(super) fn new(half: &Half, key_bits: u32) -> Self {
        Self {
            sieve: Sieve::new(key_bits, &half.probe_squares),
            blocks: Vec::new(),
            index: ProbeIndex::default(),
            positions: Vec::new(),
            passing: Vec::new(),
            ones: Box::new(Ones::new()),
        }
    }

    pub(super) fn pack<S: Simd>(&mut self, simd: S, lanes: &Cells, offsets: &[u32]) {
        simd.enter(
            #[inline(always)]
            || {
                let padded = lanes.all().len().next_multiple_of(LANES);
                let (mut items, mut rows) =
                    (Vec::with_capacity(padded), Vec::with_capacity(padded));
                for (cell, &offset) in lanes.iter().zip(offsets) {
                    items.extend(cell.iter().map(|lane| lane.diagonals));
                    rows.resize(items.len(), offset);
                }
                items.resize(padded, PADDING);
                rows.resize(padded, 0);
                let mut order = Vec::with_capacity(padded);
                self.sieve.group::<LANES>(&items, &mut order);
                self.blocks.clear();
                for group in order.as_chunks::<LANES>().0 {
                    let block = Block::new(|lane| items[group[lane] as usize]);
                    self.blocks.push((block, group.map(|lane| rows[lane as usize])));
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
        let Self { blocks, index, positions, passing, ones, .. } = self;
        index.fill(simd, probes);
        let mut sifted_for = None;
        for (block, offsets) in blocks {
            let taken = block.taken;
            if sifted_for.replace(taken) != Some(taken) {
                index.sift(simd, taken, ones, positions);
                gather(&index.probes, positions, passing);
            }
            if passing.is_empty() {
                continue;
            }
            let lookup = simd.enter(
                #[inline(always)]
                || table.fill::<S, LOOKUPS>(simd, block, taken),
            );
            find_hits(simd, lookup, passing, ones, positions);
            tally(positions, passing, offsets, counts);
        }
    }
}

impl ProbeIndex {
    fn fill<S: Simd>(&mut self, simd: S, probes: &Cells) {
        simd.enter(
            #[inline(always)]
            || {
                self.probes.clear();
                for (cell, index) in probes.iter().zip(0..) {
                    self.probes
                        .extend(cell.iter().map(|probe| (probe.columns.to_le_bytes(), index)));
                }
                self.free.resize(64, Vec::new());
                self.free.iter_mut().for_each(Vec::clear);
                for chunk in probes.all().chunks(LANES) {
                    let block =
                        Block::new(|lane| chunk.get(lane).map_or(PADDING, |probe| probe.diagonals));
                    self.free
                        .iter_mut()
                        .zip(&block.free)
                        .for_each(|(lines, line)| lines.push(*line));
                }
            },
        );
    }

    /// Lists the probes that use none of the diagonals `taken`.
    fn sift<S: Simd>(&self, simd: S, taken: u64, waiting: &mut Ones, positions: &mut Vec<u32>) {
        simd.enter(
            #[inline(always)]
            || {
                positions.clear();
                // Padding uses every diagonal, so any one of them keeps it out.
                let diagonals = if taken == 0 { 1 << NO_DIAGONAL } else { taken };
                let mut lines = [&[][..]; 64];
                lines
                    .iter_mut()
                    .zip(ones(diagonals))
                    .for_each(|(lines, d)| *lines = &self.free[d as usize]);
                let lines = &lines[..diagonals.count_ones() as usize];
                for first in (0..lines[0].len()).step_by(BURST) {
                    let chunks = first..lines[0].len().min(first + BURST);
                    for chunk in chunks.clone() {
                        let mut free = [Vector::splat(simd, u8::MAX); Line::MOST_PARTS];
                        for lines in lines {
                            for (part, free) in free[..Line::parts::<S>()].iter_mut().enumerate() {
                                *free = *free & lines[chunk].part(simd, part);
                            }
                        }
                        waiting.hold(
                            chunk,
                            #[inline(always)]
                            |part| free[part],
                        );
                    }
                    waiting.drain(chunks.len(), first * LANES, positions);
                }
            },
        );
    }
}

#[inline(never)]
fn gather(probes: &[(Probe, u32)], positions: &[u32], passing: &mut Vec<(Probe, u32)>) {
    passing.clear();
    passing.extend(positions.iter().map(|&position| probes[position as usize]));
}

fn find_hits<S: Simd, const LOOKUPS: usize>(
    simd: S,
    lookup: Lookup<'_, LOOKUPS>,
    probes: &[(Probe, u32)],
    waiting: &mut Ones,
    hits: &mut Vec<u32>,
) {
    simd.enter(
        #[inline(always)]
        move || {
            hits.clear();
            for (index, burst) in probes.chunks(BURST).enumerate() {
                for (line, &(probe, _)) in burst.iter().enumerate() {
                    waiting.hold(
                        line,
                        #[inline(always)]
                        |part| lookup.hits(simd, &probe, part),
                    );
                }
                waiting.drain(burst.len(), index * BURST * LANES, hits);
            }
        },
    );
}

#[inline(never)]
fn tally(hits: &[u32], probes: &[(Probe, u32)], offsets: &[u32; LANES], counts: &mut [u16]) {
    for &hit in hits {
        let (probe, lane) = (hit as usize / LANES, hit as usize % LANES);
        let count = &mut counts[(offsets[lane] + probes[probe].1) as usize];
        *count = count.saturating_add(1);
    }
}
