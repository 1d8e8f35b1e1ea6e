//! The join for few hits. Lanes lie in any order, so the sieve goes deep, and hits are picked out
//! one by one.

use bezzel_runtime::masks::ones;
use bezzel_simd::{Simd, Vector};

use super::ones::Ones;
use super::table::{Lookup, Probe, Table};
use crate::block::{Block, LANES, Line, PADDING};
use crate::geometry::{Half, NO_DIAGONAL};
use crate::placements::Cells;
use crate::sieve::Sieve;

/// A probe, and the index of its cell times [`LANES`], so that adding a lane names a hit.
type Tagged = (Probe, u32);

#[derive(Debug)]
pub(super) struct SparseJoin {
    sieve: Sieve,
    /// Blocks that take the same of these diagonals come together, and share an index.
    shared: u64,
    /// Each with where the row of counts of each lane starts.
    blocks: Vec<(Block, [u32; LANES])>,
    index: ProbeIndex,
    passing: Vec<Tagged>,
    ones: Box<Ones>,
}

/// The probes on their side too, so that 512 of them are sifted at once.
#[derive(Debug, Default)]
struct ProbeIndex {
    /// Past the probes that were kept, these two hold leftovers.
    probes: Vec<Tagged>,
    diagonals: Vec<u64>,
    /// The number of each run of 512 probes.
    chunks: Vec<u32>,
    /// For each diagonal and chunk, the probes that leave the diagonal free.
    free: Vec<Vec<Line>>,
}

impl SparseJoin {
    pub(super) fn new(half: &Half, key_bits: u32, shared_bits: u32) -> Self {
        Self {
            sieve: Sieve::new(key_bits, &half.probe_squares),
            shared: (1 << shared_bits) - 1,
            blocks: Vec::new(),
            index: ProbeIndex::default(),
            passing: Vec::new(),
            ones: Ones::new(),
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
                self.sieve.group(&items, LANES, &mut order);
                self.blocks.clear();
                self.blocks.reserve_exact(padded / LANES);
                let mut groups: Vec<_> = order.as_chunks::<LANES>().0.iter().collect();
                groups.sort_by_cached_key(|group| {
                    group.iter().fold(self.shared, |all, &lane| all & items[lane as usize])
                });
                for group in groups {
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
        let Self { blocks, index, passing, ones, shared, .. } = self;
        let (mut indexed_for, mut sifted_for) = (None, None);
        for (block, offsets) in blocks {
            let shared = block.taken & *shared;
            if indexed_for.replace(shared) != Some(shared) {
                index.fill(simd, probes, shared);
            }
            if sifted_for.replace(block.taken) != Some(block.taken) {
                index.sift(simd, block.taken ^ shared, ones, passing);
            }
            if !passing.is_empty() {
                let lookup = table.fill::<S, LOOKUPS>(simd, block, block.taken);
                count_hits(simd, lookup, passing, ones, offsets, counts);
            }
        }
    }
}

impl ProbeIndex {
    /// Keeps the probes that use none of the diagonals `taken`.
    fn fill<S: Simd>(&mut self, simd: S, probes: &Cells, taken: u64) {
        simd.enter(
            #[inline(always)]
            || {
                self.probes.resize(probes.all().len(), Tagged::default());
                self.diagonals.resize(probes.all().len(), 0);
                let (tagged, diagonals, mut kept) =
                    (&mut self.probes[..], &mut self.diagonals[..], 0);
                for (cell, tag) in probes.iter().zip((0..).step_by(LANES)) {
                    for probe in cell {
                        (tagged[kept], diagonals[kept]) =
                            ((probe.columns.to_le_bytes(), tag), probe.diagonals);
                        kept += usize::from(probe.diagonals & taken == 0);
                    }
                }
                self.chunks.clear();
                self.chunks.extend(0..kept.div_ceil(LANES) as u32);
                self.free.resize(64, Vec::new());
                self.free.iter_mut().for_each(Vec::clear);
                for chunk in diagonals[..kept].chunks(LANES) {
                    let block = Block::new(|lane| chunk.get(lane).copied().unwrap_or(PADDING));
                    self.free
                        .iter_mut()
                        .zip(&block.free)
                        .for_each(|(lines, line)| lines.push(*line));
                }
            },
        );
    }

    /// Lists the probes that use none of the diagonals `taken`.
    fn sift<S: Simd>(&self, simd: S, taken: u64, finder: &mut Ones, passing: &mut Vec<Tagged>) {
        simd.enter(
            #[inline(always)]
            move || {
                // Padding uses every diagonal, so any one of them keeps it out.
                let diagonals = if taken == 0 { 1 << NO_DIAGONAL } else { taken };
                let mut lines = [&[][..]; 64];
                lines
                    .iter_mut()
                    .zip(ones(diagonals))
                    .for_each(|(lines, d)| *lines = &self.free[d as usize]);
                let lines = &lines[..diagonals.count_ones() as usize];
                passing.clear();
                finder.find(
                    simd,
                    &self.chunks,
                    #[inline(always)]
                    |&chunk| {
                        let mut free = [Vector::splat(simd, u8::MAX); Line::MOST_PARTS];
                        for lines in lines {
                            for (part, free) in free[..Line::parts::<S>()].iter_mut().enumerate() {
                                *free = *free & lines[chunk as usize].part(simd, part);
                            }
                        }
                        (chunk * LANES as u32, free)
                    },
                    |found| passing.extend(found.iter().map(|&probe| self.probes[probe as usize])),
                );
            },
        );
    }
}

fn count_hits<S: Simd, const LOOKUPS: usize>(
    simd: S,
    lookup: Lookup<'_, LOOKUPS>,
    probes: &[Tagged],
    finder: &mut Ones,
    offsets: &[u32; LANES],
    counts: &mut [u16],
) {
    simd.enter(
        #[inline(always)]
        move || {
            finder.find(
                simd,
                probes,
                #[inline(always)]
                |&(probe, tag)| {
                    let mut hits = [Vector::splat(simd, 0); Line::MOST_PARTS];
                    for (part, hits) in hits[..Line::parts::<S>()].iter_mut().enumerate() {
                        *hits = lookup.hits(simd, &probe, part);
                    }
                    (tag, hits)
                },
                |hits| tally(hits, offsets, counts),
            );
        },
    );
}

#[inline(never)]
fn tally(hits: &[u32], offsets: &[u32; LANES], counts: &mut [u16]) {
    for &hit in hits {
        let (probe_cell, lane) = (hit as usize / LANES, hit as usize % LANES);
        let count = &mut counts[offsets[lane] as usize + probe_cell];
        *count += u16::from(*count != u16::MAX);
    }
}
